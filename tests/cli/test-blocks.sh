#!/usr/bin/env bash
# event-mon blocks, and through it the reader's formats and faults.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=recordings.sh
. "$(dirname "$0")/recordings.sh"

ROW='"\(.object):\(.start)-\(.end)x\(.count)=\(.cycles)"'
LOOP='app:0x1010-0x1020x2=30 app:0x1030-0x1040x1=7'

# Two blocks that take 37 cycles, and 5 cycles in an oldest entry.
loop() {
	map 1 7 0x400000 0x1000 0x1000 /bin/app
	sample 2 7 0x400020:0x400030:10 0x400040:0x400010:7 0x400020:0x400030:5
	pass 3 7 0x400010 0x400020 20
}

# blocks_of RECORDS [FEATURE...]
blocks_of() {
	save in "$(file_mode "$(attr 0 0)" "$@")"
	run 0 event-mon blocks --json in
}

test_every_container_gives_the_same_blocks() {
	local mode records
	for ORDER in little big; do
		for records in "$(loop)" "$(compressed 81 50 "$(loop)")" "$(compressed 83 33 "$(loop)")"; do
			for mode in file_mode pipe_mode; do
				save in "$("$mode" "$(attr 0 0)" "$records")"
				run 0 event-mon blocks --json in
				json "$ROW" "$LOOP"
				run 0 event-mon blocks --json - < <(cat in)
				json "$ROW" "$LOOP"
			done
		done
	done
}

test_perf_reads_the_same_branches_from_our_test_files() {
	perf --version >/dev/null 2>&1 || skip "no perf"
	for ORDER in little big; do
		save in "$(file_mode "$(attr 0 0)" "$(loop)" "3:$(string host)")"
		run 0 perf script -f -i in -F pid,brstack
		equal "$(grep -o '0x400020/0x400030/[^ ]*' out | cut -d/ -f6 | paste -sd ' ')" "10 5"
	done
}

test_the_table_accounts_for_every_cycle() {
	blocks_of "$(loop && pass 4 7 0x400020 0x400010 3 && pass 4 7 0x900000 0x900010 5)"
	has err "13 of 50 cycles belong to no block"
	run 0 event-mon blocks in
	equal "$(cat out)" "50 cycles in 9 branches of 4 samples; 2 blocks.

  SHARE CYCLES PASSES  AVG    AVG%  BLOCK           OBJECT
 60.00%     30      2 15.0  68.18%  0x1010..0x1020  app
 14.00%      7      1  7.0  31.82%  0x1030..0x1040  app
 10.00%      5      1 no block: the start is older than the stack
 10.00%      5      1 no block: in no recorded mapping
  6.00%      3      1 no block: not a straight run of code"
}

test_top_and_percent_limit_cut_the_list() {
	blocks_of "$(loop)"
	run 0 event-mon blocks --top 1 in
	has out "1 more block"
	run 0 event-mon blocks --json --percent-limit 16.7 in
	json .cycles 30
	run 0 event-mon blocks --json --percent-limit 16.6% in
	json .cycles "30 7"
	run 2 event-mon blocks --percent-limit nan in
	run 2 event-mon blocks --top 0 in
	run 2 event-mon blocks --symfs absent in
	run 2 event-mon blocks
}

test_mappings_apply_by_time_and_not_by_place_in_the_file() {
	blocks_of "$(
		pass 15 7 0x1010 0x1020 9
		map 20 7 0x1000 0x1000 0 /new
		record 68 0 && record 68 0 && record 68 0
		pass 25 7 0x1010 0x1020 8
		pass 19 7 0x1010 0x1020 9
		pass 5 7 0x1010 0x1020 1
		map 10 7 0x1000 0x1000 0 /old
	)"
	json "$ROW" "old:0x10-0x20x2=18 new:0x10-0x20x1=8"
}

test_without_times_the_order_is_the_files() {
	SAMPLE_TYPE=0x803
	blocks_of "$(map 0 7 0x1000 0x1000 0 /old && pass 0 7 0x1010 0x1020 9 &&
		map 0 7 0x1000 0x1000 0 /new && pass 0 7 0x1010 0x1020 8)"
	json "$ROW" "old:0x10-0x20x1=9 new:0x10-0x20x1=8"
}

test_a_fork_copies_the_mappings_and_an_exec_drops_them() {
	blocks_of "$(
		map 1 7 0x1000 0x1000 0 /shell
		forked 2 8 7 && forked 2 7 7 && forked 2 9 7 0x2000
		map 3 7 0x1000 0x1000 0 /later
		pass 4 8 0x1010 0x1020 9
		pass 4 9 0x1010 0x1020 100
		execed 5 8
		pass 6 8 0x1010 0x1020 100
		pass 6 7 0x1010 0x1020 8
	)"
	json "$ROW" "shell:0x10-0x20x1=9 later:0x10-0x20x1=8"
}

test_code_on_the_heap_or_in_huge_pages_is_each_processes_own() {
	local name
	for name in '[heap]' '/anon_hugepage (deleted)' '/dev/zero (deleted)'; do
		blocks_of "$(for pid in 7 8; do
			map 1 $pid 0x1000 0x1000 0 "$name" && pass 2 $pid 0x1010 0x1020 $pid
		done)"
		json "$ROW" "[anon:8]:0x1010-0x1020x1=8 [anon:7]:0x1010-0x1020x1=7"
	done
}

test_a_mapping_splits_the_one_below_it() {
	blocks_of "$(
		map 1 7 0x1000 0x3000 0 /wide && map 2 7 0x2000 0x1000 0 /narrow
		pass 3 7 0x1010 0x1020 9 && pass 3 7 0x2010 0x2020 8 && pass 3 7 0x3010 0x3020 7
		pass 3 7 0x1ff0 0x2010 100
	)"
	json "$ROW" "wide:0x10-0x20x1=9 narrow:0x10-0x20x1=8 wide:0x2010-0x2020x1=7"
}

test_one_file_is_one_object_and_two_files_are_two() {
	blocks_of "$(
		map2 1 7 0x1000 0x1000 0 /app 1 && map2 1 8 0x5000 0x1000 0 /app 1
		map2 1 9 0x1000 0x1000 0 /app 2
		map 1 7 0x9000 0x1000 0 //anon && map 1 8 0x9000 0x1000 0 //anon
		pass 2 7 0x1010 0x1020 9 && pass 2 8 0x5010 0x5020 9 && pass 2 9 0x1010 0x1020 8
		pass 2 7 0x9010 0x9020 7 && pass 2 8 0x9010 0x9020 6
	)"
	json "$ROW" "app:0x10-0x20x2=18 app:0x10-0x20x1=8 [anon:7]:0x9010-0x9020x1=7 [anon:8]:0x9010-0x9020x1=6"
}

test_the_stack_is_found_after_every_field_that_can_precede_it() {
	local first second
	SAMPLE_TYPE=0x10807 ID=1 first=$(attr 0 0)
	second=$(SAMPLE_TYPE=0x10fff READ_FORMAT=0x1f BRANCH_TYPE=0x20008 attr 0 1)
	save in "$(file_mode "$first $second" "$(
		loop
		record 9 2 "$(
			u64 2 0 && u32 7 7 && u64 9 0 2 0 0 1 # up to the period
			u64 2 1 1 5 1 0 6 2 0                 # a group of two counts
			u64 2 0x400001 0x400002               # the call chain
			u32 4 0 && u64 2 31                   # raw data; two branches and hw_idx
			branches 0x400060:1:1 1:0x400050:0
		)"
	)")"
	run 0 event-mon blocks --json in
	json "$ROW" "$LOOP app:0x1050-0x1060x1=1"
}

test_a_recording_of_no_use_is_told_how_to_make_one() {
	save in "$(file_mode "$(SAMPLE_TYPE=7 attr 0 0)" "$(record 68 0)")"
	run 1 event-mon blocks in
	has err "no branch stacks" "perf record -b"
	save in "$(file_mode "$(attr 0 0)" "$(pass 1 7 0x10 0x20 0)")"
	run 1 event-mon blocks in
	has err "no cycle counts" "perf record -b"
	save in "$(file_mode "$(BRANCH_TYPE=16 attr 0 0)" "$(loop)")"
	run 1 event-mon blocks in
	has err "only some kinds of branch"
}

test_a_real_recording_is_read_to_its_end() {
	local options
	perf record -q -e cpu-clock -o probe true >/dev/null 2>&1 || skip "perf cannot record here"
	for options in "" -z; do
		perf record -q ${options:+"$options"} -e cpu-clock -o - ls -R "$ROOT/docs" >in 2>/dev/null || continue
		run 1 event-mon blocks in
		has err "no branch stacks"
	done
}

# ---- Bad input ----

test_a_truncated_file_gives_what_came_before() {
	save whole "$(file_mode "$(attr 0 0)" "$(loop)")"
	head -c -1 whole >in
	run 1 event-mon blocks --json in
	json .cycles "10 7"
	has err "in: truncated at offset 392"
}

test_a_file_cut_anywhere_is_reported() {
	local size
	save whole "$(file_mode "$(attr 0 0)" "$(compressed 83 99 "$(loop)")" "$(cpu_id x)" "20:$(u64 0)")"
	for ((size = $(wc -c <whole) - 1; size >= 0; size -= 5)); do
		head -c "$size" whole >in
		run 1 event-mon blocks in
		has err "truncated at offset"
	done
}

test_a_recording_that_perf_never_finished_is_read_and_reported() {
	save in "$(file_mode "$(attr 0 0)" "$(loop)")"
	patch_at in 48 "$(u64 0)"
	run 1 event-mon blocks --json in
	json "$ROW" "$LOOP"
	has err "offset 480" "never finished"
}

test_a_corrupt_record_ends_the_reading_at_its_offset() {
	local bad
	for bad in "$(u32 9 && u16 0 0)" "$(record 9 2 "$(u64 0 0 9 0x0aaaaaaaaaaaaaab)")" \
		"$(record 81 0 "$(u64 1 2 3)")" "$(record 83 0 "$(u64 -1)")" "$(record 10 2 "$(u64 1 2)")" \
		"$(record 71 0 "$(u64 -1)")"; do
		save in "$(file_mode "$(attr 0 0)" "$(loop)$bad$(loop)")"
		run 1 event-mon blocks --json in
		json "$ROW" "$LOOP"
		has err "corrupt at offset 480"
	done
}

test_huge_sizes_in_the_header_are_refused() {
	local offset
	for offset in 16 24 32 40 48 192 200; do
		save in "$(file_mode "$(attr 0 0)" "$(loop)")"
		patch_at in "$offset" "$(u64 0x7000000000000020)"
		run 1 event-mon blocks in
		has err "at offset"
	done
}

test_other_files_are_refused() {
	put in "these are not the bytes of a recording"
	run 1 event-mon blocks in
	has err "not a perf.data file"
	run 1 event-mon blocks absent
	has err "absent: No such file"
	run 1 event-mon blocks .
	has err "Is a directory"
}

test_names_stay_text() {
	local name=$'a\e[2J"\\\n\xffz'
	blocks_of "$(map 1 7 0x1000 0x1000 0 "/$name" && pass 2 7 0x1010 0x1020 9)"
	json '.object | explode[:8]' '[97,27,91,50,74,34,92,10]'
	lacks err $'\e'
	run 0 event-mon blocks in
	has out 'a?[2J"\ ?z'
}

# ---- Symbols ----

BUILD_ID=0123456789abcdef

# compile FILE BUILD_ID: sets `offset` to the place of the function hot() in the file.
compile() {
	mkdir -p "$(dirname "$1")"
	printf '%s\n' 'int hot(int n)' '{ return n * n + 1; }' 'int main(int n, char **v) { return hot(n); }' \
		'__asm__(".globl _text; .set _text, hot");' >app.c
	"${CC:-cc}" -g -O1 -no-pie -fno-inline -Wl,--build-id="0x$2" -o "$1" app.c
	offset=$(objdump -dF "$1" | sed -n 's/.*<\(hot\|_text\)> (File Offset: \(0x[0-9a-f]*\)):$/\2/p')
}

# record_app PATH
record_app() {
	blocks_of "$(map 1 7 0x7000000 0x100000 0 "$1" &&
		pass 2 7 $((0x7000000 + offset)) $((0x7000002 + offset)) 9)" "$(build_id "$1" $BUILD_ID)"
}

PLACE='[.start_at.symbol, .end_at.offset, .end_at.line]'

test_a_binary_with_the_recorded_build_id_gives_symbols_and_lines() {
	compile app $BUILD_ID
	record_app "$PWD/app"
	json "$PLACE" '["hot","0x2",2]'
	run 0 event-mon blocks in
	has out "hot+0x0..0x2 (app.c:2)"
	blocks_of "$(map2 1 7 0x1000 0x100000 0 "$PWD/app" id=$BUILD_ID &&
		pass 2 7 $((0x1000 + offset)) $((0x1002 + offset)) 9)"
	json "$PLACE" '["hot","0x2",2]'
}

test_another_build_or_an_unknown_one_gives_offsets() {
	compile app ff23456789abcdef
	record_app "$PWD/app"
	json '[.start, .start_at]' "[\"$offset\",null]"
	has err "another build"
	blocks_of "$(map 1 7 0x1000 0x100000 0 "$PWD/app" && pass 2 7 $((0x1000 + offset)) $((0x1002 + offset)) 9)"
	json .start_at null
	has err "no build id"
}

test_binaries_are_found_under_symfs_and_in_perfs_cache() {
	compile root/opt/app $BUILD_ID
	record_app /opt/app
	has err "not found"
	run 0 event-mon blocks --json --symfs root in
	json "$PLACE" '["hot","0x2",2]'
	run 0 event-mon blocks --json --symfs root/opt in
	json "$PLACE" '["hot","0x2",2]'
	install -D root/opt/app ".debug/.build-id/01/${BUILD_ID:2}/elf"
	HOME=$PWD run 0 event-mon blocks --json in
	json "$PLACE" '["hot","0x2",2]'
}

test_a_stripped_binary_uses_its_debug_file_and_no_server() {
	local debug=root/usr/lib/debug/.build-id/01/${BUILD_ID:2}.debug
	compile root/app $BUILD_ID
	mkdir -p "$(dirname "$debug")" "server/buildid/$BUILD_ID"
	objcopy --only-keep-debug root/app "server/buildid/$BUILD_ID/debuginfo"
	strip root/app
	record_app /app
	DEBUGINFOD_URLS=file://$PWD/server DEBUGINFOD_CACHE_PATH=$PWD/cache \
		run 0 event-mon blocks --json --symfs root in
	json .start_at null
	[ ! -e cache ]
	cp "server/buildid/$BUILD_ID/debuginfo" "$debug"
	run 0 event-mon blocks --json --symfs root in
	json "$PLACE" '["hot","0x2",2]'
}

test_the_kernel_is_named_only_from_its_own_vmlinux() {
	local text=0xffffffff9a000000
	compile root/vmlinux $BUILD_ID
	blocks_of "$(map 0 -1 $text 0x1000000 $text '[kernel.kallsyms]_text' && pass 2 7 $text $text+2 9)" \
		"$(build_id '[kernel.kallsyms]' $BUILD_ID)"
	json '[.object, .start, .start_at]' "[\"[kernel]\",\"$text\",null]"
	run 0 event-mon blocks --json --symfs root in
	json "$PLACE" '["hot","0x2",2]'
}

run_tests
