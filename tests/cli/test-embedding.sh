#!/bin/bash
# The programs in docs/library.md, built as C and as C++ against both forms of the library.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

read -ra flags <<<"${CFLAGS:-} -Wall -Wextra -Werror"

# example N: the page's Nth block of C.
example() {
	awk -v n="$1" '/^```/ { inside = $0 == "```c" && ++seen == n; next } inside' "$ROOT/docs/library.md"
}

test_the_example_resolves_opens_and_reads() {
	example 1 >count.c
	"${CC:-cc}" "${flags[@]}" -I"$ROOT/include" count.c "$BUILD/lib/libeventdb.a" -o count
	run 1 ./count task-clokc
	has err 'did you mean task-clock?'
	./count >out 2>err || skip "perf_event_open is not allowed here: $(cat err)"
	grep -Eq '^task-clock: [0-9.]*[1-9][0-9.]* msec$' out || fail "$(cat out)"
}

test_the_example_names_a_code_from_cxx() {
	example 2 >names.c
	"${CC:-cc}" "${flags[@]}" -I"$ROOT/include" -x c++ names.c -L"$BUILD/lib" -leventdb -lstdc++ -o names
	equal "$(LD_LIBRARY_PATH=$BUILD/lib ./names)" MACHINE_CLEARS.CYCLES
}

test_the_library_has_no_writable_global() {
	case ${CFLAGS:-} in *-fsanitize* | *--coverage*) skip "instrumented code has globals of its own" ;; esac
	objdump -t "$BUILD/lib/libeventdb.a" | grep -E ' O \.(data|bss|tdata|tbss)' | grep -v '\.data\.rel\.ro' >out || true
	equal "$(cat out)" ""
	nm -u "$BUILD/lib/libeventdb.a" | grep -Ew '(_?exit|abort|getenv|signal|sigaction|f?puts|f?printf|perror)' >out || true
	equal "$(cat out)" ""
}

run_tests
