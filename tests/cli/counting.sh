# shellcheck shell=bash
# For tests that count on the running kernel. Mock PMUs have the software PMU's type, 1, and
# formats that steer their codes into words it ignores, so that what they count is a clock.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# tree DIR COMMAND...: runs functions of tests/machines/lib.sh in DIR.
tree() (
	# shellcheck source=tests/machines/lib.sh
	. "$ROOT/tests/machines/lib.sh"
	mkdir -p "$1" && cd "$1"
	"${@:2}"
)

paranoid() {
	cat /proc/sys/kernel/perf_event_paranoid
}

# These skip only on a refusal for want of privilege, so that any other fault fails the test.
need_counting() {
	event-mon stat -e dummy "$@" true 2>err || ! grep -Eq 'paranoid|forbids|no perf events' err ||
		skip "$(head -n 1 err)"
}

need_system_wide() {
	need_counting -a
}

need_cpus_0_and_1() {
	{ taskset -c 0 true && taskset -c 1 true; } 2>/dev/null || skip "it needs CPUs 0 and 1"
}

# holds CONDITION: jq finds it true of the array of all objects in "out".
holds() {
	jq -se "def near(\$x; \$share): (. - \$x | fabs) <= \$x * \$share; $1" out >/dev/null ||
		fail "not $1:" "$(head -n 20 out)"
}

# stand_in COMMAND...: the command gets the PMUs of stand-in.c.
stand_in() {
	[ -e stand-in.so ] || "${CC:-cc}" -D_GNU_SOURCE -shared -fPIC -o stand-in.so "$ROOT/tests/cli/stand-in.c" -ldl
	ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 LD_PRELOAD=$PWD/stand-in.so "$@"
}

# count_calls COMMAND...: writes how often it allocated, and called read(), to the file "calls".
count_calls() {
	case ${CFLAGS:-} in *-fsanitize*) skip "the sanitizers have their own malloc" ;; esac
	[ -e calls.so ] || "${CC:-cc}" -shared -fPIC -o calls.so "$ROOT/tests/cli/calls.c"
	LD_PRELOAD=$PWD/calls.so "$@" 3>calls >/dev/null 2>&1
}
