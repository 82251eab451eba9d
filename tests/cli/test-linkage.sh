#!/usr/bin/env bash
# What the built files load and export, and that the public headers stand alone.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

skip_if_instrumented() {
	[[ ${CFLAGS-} != *-fsanitize* && ${CFLAGS-} != *--coverage* ]] ||
		skip "an instrumented build links its runtime"
}

needed() {
	readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | grep -v '^ld-' | paste -sd ' '
}

exported() {
	nm -D --defined-only "$1" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort
}

test_the_tools_and_the_library_load_only_libc() {
	skip_if_instrumented
	local file
	for file in "$BUILD"/bin/* "$BUILD/lib/libeventdb.so"; do
		[[ $file = */eventdb-gen ]] || equal "$file: $(needed "$file")" "$file: libc.so.6"
	done
}

test_the_library_exports_the_functions_of_its_headers_and_no_others() {
	cat "$ROOT"/include/eventdb/*.h | ${CC:-cc} -E -P -I"$ROOT/include" - |
		grep -o '\beventdb_[a-z0-9_]*(' | tr -d '(' | sort -u >declared
	has declared eventdb_resolve
	exported "$BUILD/lib/libeventdb.so" | diff declared -
}

test_the_static_library_keeps_its_inner_names_local() {
	nm -g --defined-only "$BUILD/lib/libeventdb.a" | awk 'NF == 3 { print $3 }' >global
	has global eventdb_resolve
	run 1 grep -Ev '^(eventdb_|__)' global
}

test_the_library_never_prints_exits_or_reads_the_environment() {
	skip_if_instrumented
	nm -D --undefined-only "$BUILD/lib/libeventdb.so" | sed 's/.* //; s/@.*//' >imported
	has imported free
	run 1 grep -Ex 'std(out|err)|(__)?printf(_chk)?|puts|perror|exit|(secure_)?getenv' imported
}

test_each_public_header_compiles_alone_as_c_and_as_cxx() {
	local header strict=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$ROOT/include")
	for header in "$ROOT"/include/eventdb/*.h; do
		printf '#include <eventdb/%s>\n' "${header##*/}" "${header##*/}" >twice
		${CC:-cc} -x c -std=c99 "${strict[@]}" twice
		${CXX:-c++} -x c++ -std=c++11 "${strict[@]}" twice
	done
}

test_a_cxx_program_links_with_the_shared_library() {
	skip_if_instrumented
	cat >main.cc <<-END
		#include <eventdb/eventdb.h>
		int main() { return !eventdb_cpu_at(eventdb_builtin(), 0); }
	END
	${CXX:-c++} -I"$ROOT/include" main.cc -L"$BUILD/lib" -leventdb
	equal "$(needed a.out | grep -o 'libeventdb[^ ]*')" libeventdb.so.1
	LD_LIBRARY_PATH=$BUILD/lib run 0 ./a.out
}

run_tests
