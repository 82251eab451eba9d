# shellcheck shell=bash
# Sourced by every command-line test. A test is a function whose name starts with "test_" and reads
# as a claim; it runs in an empty directory of its own, and fails at its first failing command.
# The file ends with run_tests.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD/bin:$PATH
export LC_ALL=C
unset PERF_CPUID SYSFS_PATH EVENTDB_DB NO_COLOR COLUMNS

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

skip() {
	echo "$*"
	exit 77
}

# run STATUS COMMAND...: leaves its output in the files "out" and "err".
run() {
	local expected=$1 status=0
	shift
	"$@" >out 2>err || status=$?
	[ "$status" = "$expected" ] || fail "exit $status, not $expected: $*" "$(head -n 20 out err)"
}

# has FILE TEXT...: each text is in the file.
has() {
	local file=$1 text
	shift
	for text; do
		grep -aqF -- "$text" "$file" || fail "no '$text' in:" "$(head -n 40 "$file")"
	done
}

lacks() {
	! grep -aqF -- "$2" "$1" || fail "'$2' in:" "$(head -n 40 "$1")"
}

# equal ACTUAL EXPECTED
equal() {
	[ "$1" = "$2" ] || fail "got:" "$1" "expected:" "$2"
}

# json FILTER EXPECTED: jq's raw, compact output for the lines of "out", joined by spaces.
json() {
	equal "$(jq -rc "$1" out | paste -sd ' ')" "$2"
}

# put FILE TEXT: writes one line, making the directories on the way.
put() {
	mkdir -p "$(dirname "$1")"
	printf '%s\n' "$2" >"$1"
}

# Every tool and subcommand, a line each.
all_commands() {
	local command tools=("$BUILD"/bin/*)
	[ $# != 0 ] || set -- "${tools[@]##*/}"
	for command; do
		echo "$command"
		$command --help | sed -n "/^Commands/,/^\$/s/^  \([a-z]*\) .*/$command \1/p" |
			while read -r command; do all_commands "$command"; done
	done
}

run_tests() {
	local name work status
	work=$(mktemp -d)
	for name in $(compgen -A function test_); do
		mkdir "$work/$name"
		(
			set -e
			cd "$work/$name"
			"$name"
		) >"$work/log" 2>&1
		status=$?
		case $status in
		0) echo "ok - $name" ;;
		77) echo "ok - # SKIP $name: $(tail -n 1 "$work/log")" ;;
		*) echo "not ok - $name" && sed 's/^/# /' "$work/log" ;;
		esac
	done
	rm -rf "$work"
}
