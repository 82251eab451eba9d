#!/usr/bin/env bash
# A cross build for arm64, run under qemu-user beside the native one. apt provides arm64's libraries.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

for tool in apt-get aarch64-linux-gnu-gcc qemu-aarch64; do
	if ! command -v "$tool" >/dev/null; then
		echo "ok - # SKIP the arm64 build needs $tool"
		exit
	fi
done

sysroot=$STAGE/sysroot cross=$STAGE/build
if ! "$ROOT/scripts/private-apt" "$STAGE/apt" arm64 apt-get -qq install --download-only \
	libjson-c-dev libxml2-dev libsqlite3-dev libzstd-dev libdw-dev; then
	echo "ok - # SKIP apt cannot get arm64's libraries"
	exit
fi
for package in "$STAGE"/apt/archives/*.deb; do dpkg-deb -x "$package" "$sysroot"; done
build "$ROOT" O="$cross" VENDOR_DATA="$DATA" CC="aarch64-linux-gnu-gcc --sysroot=$sysroot" \
	CFLAGS='-O2 -Werror' CC_FOR_BUILD=cc CFLAGS_FOR_BUILD=-O0 \
	PKG_CONFIG="PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig pkg-config"

on_arm64() {
	qemu-aarch64 -L "$sysroot" "$cross/bin/$1" "${@:2}"
}

# agree TOOL ARGUMENT...
agree() {
	run 0 "$@"
	[ -s out ] || fail "no output: $*"
	on_arm64 "$@" | cmp - out
}

test_the_tools_give_the_same_answers() {
	agree event-rmap --cpu all 0x1c3
	agree event-rmap --cpu clx --json r1b7
	agree eventdb list --cpu all --json
	agree eventdb search --cpu spr cache miss
	agree eventdb resolve --cpu spr --json 'cpu/event=0x3c,cmask=2/u' UNC_IIO_CLOCKTICKS
}

test_the_database_gives_the_same_answers() {
	agree eventdb sql 'SELECT count(*) FROM events'
	agree eventdb list --db "$cross/events.db" --cpu neoverse-n1 --json
}

test_the_generator_writes_the_same_table_on_arm64() {
	# shellcheck disable=SC2086 # several directories
	run 0 on_arm64 eventdb-gen --c table.c $DATA
	cmp table.c "$BUILD/obj/table.c"
}

run_tests
