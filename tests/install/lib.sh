# shellcheck shell=bash
# Sourced by the slow tests, each of which builds the whole project again in $STAGE.
# shellcheck source=../cli/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

STAGE=$(mktemp -d)
trap 'rm -rf "$STAGE"' EXIT
# These builds are a user's: they get nothing from the make that runs the tests.
# shellcheck disable=SC2034 # for the tests
DATA=${VENDOR_DATA:-$ROOT/data/vendor}
unset MAKEFLAGS MAKELEVEL MFLAGS O CC CFLAGS VENDOR_DATA

# build DIR ARGUMENT...: make, shown only if it fails.
build() {
	make -j"$(nproc)" -C "$@" >"$STAGE/make.log" 2>&1 || fail "make -C $*" "$(tail -n 30 "$STAGE/make.log")"
}
