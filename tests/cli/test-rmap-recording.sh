#!/usr/bin/env bash
# event-rmap --recording.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=recordings.sh
. "$(dirname "$0")/recordings.sh"

SKYLAKE_X=GenuineIntel,6,85,4

# recording "ATTR..." [FEATURE...]
recording() {
	save in "$(file_mode "$1" "$(record 68 0)" "${@:2}")"
}

# names NAMES: the first match of each event, in upper case.
names() {
	equal "$(jq -rs 'group_by(.event) | map(.[0].name // "-" | ascii_upcase) | join(" ")' out)" "$1"
}

test_codes_are_named_by_the_files_cpu_and_pmu_numbers() {
	local mode
	for mode in little:file_mode little:pipe_mode big:file_mode big:pipe_mode; do
		ORDER=${mode%:*}
		save in "$("${mode#*:}" "$(attr 4 0x5301d1) $(attr 77 0x1) $(attr 0 5) $(attr 1 2)" \
			"$(record 68 0)" "$(cpu_id $SKYLAKE_X)" "$(pmus 4=cpu 77=uncore_iio_3)")"
		PERF_CPUID=AuthenticAMD-25-11-1 run 0 event-rmap --json --recording - < <(cat in)
		names "MEM_LOAD_RETIRED.L1_HIT UNC_IIO_CLOCKTICKS BR_MISP_RETIRED.ALL_BRANCHES PAGE-FAULTS"
	done
}

test_a_32_bit_big_endian_writers_features_are_found() {
	ORDER=big
	LONG=4 recording "$(attr 4 0x1d1)" "3:$(string host)" "$(cpu_id $SKYLAKE_X)"
	run 0 event-rmap --json --recording in
	names MEM_LOAD_RETIRED.L1_HIT
}

test_hybrid_events_go_to_their_own_cores() {
	recording "$(attr 0 0x400000001) $(attr 0 0x900000001) $(attr 9 0x1c3) $(attr 0 1)" \
		"$(cpu_id GenuineIntel,6,151,2)" "$(pmus 4=cpu_core 9=cpu_atom)"
	run 0 event-rmap --json --recording in
	equal "$(jq -r '"\(.event):\(.pmu)"' out | uniq | paste -sd ' ')" \
		"0:cpu_core 1:cpu_atom 2:cpu_atom 3:cpu_core"
	has out MACHINE_CLEARS.SMC
}

test_big_and_little_arm_cores_are_told_apart_or_not_named() {
	recording "$(attr 8 0x11) $(attr 9 0x11)" "$(cpu_id 0x00000000410fd050)" \
		"$(pmus 8=armv8_cortex_a55 9=armv8_cortex_a76)"
	run 0 event-rmap --json --recording in
	json .cpu "cortex-a55 cortex-a76"
	recording "$(attr 9 0x11)" "$(cpu_id 0x00000000410fd050)" "$(pmus 8=armv8_pmuv3_0 9=armv8_pmuv3_1)"
	run 1 event-rmap --json --recording in
	names -
	has err "several kinds of core" --cpu
}

test_a_file_with_no_cpu_id_asks_for_one() {
	recording "$(attr 4 0x1d1) $(attr 1 0)"
	run 1 event-rmap --json --recording in
	names "- CPU-CLOCK"
	has err --cpu
	run 0 event-rmap --json --cpu skx --recording in
	names "MEM_LOAD_RETIRED.L1_HIT CPU-CLOCK"
}

test_a_ptt_recording_needs_no_cpu_id() {
	recording "$(attr 42 0x101280001)" "$(pmus 42=hisi_ptt0_2)"
	run 0 event-rmap --recording in
	has out "posted requests" 8DW
}

test_the_cpu_option_overrules_the_file_and_says_so() {
	recording "$(attr 4 0x1c3)" "$(cpu_id $SKYLAKE_X)"
	run 0 event-rmap --json --cpu hsw --recording in
	names MACHINE_CLEARS.CYCLES
	has err "recorded on Skylake"
	run 1 event-rmap --exact --recording in
	run 2 event-rmap --recording in 0x1c3
}

test_an_unknown_pmu_number_is_never_looked_up_here() {
	recording "$(attr 9 0x1c3) $(attr 0 0x900000001)" "$(cpu_id GenuineIntel,6,151,2)"
	run 1 event-rmap --json --sysfs "$BUILD/machines/alderlake" --recording in
	names "- -"
	has err "which PMU had type 9"
}

test_a_tracepoint_keeps_its_recorded_name_as_text() {
	recording "$(attr 2 300)" "$(event_name "$(attr 2 300)" $' sched:\e[1m"x')"
	run 0 event-rmap --recording in
	has out 'recorded as sched:?[1m"x' tracepoint
	run 0 event-rmap --json --recording in
	json .recorded.name $'sched:\e[1m"x'
}

test_a_damaged_file_is_named_and_then_reported() {
	recording "$(attr 4 0x1d1)" "$(cpu_id $SKYLAKE_X)" "16:$(u32 -1 4 8)"
	run 1 event-rmap --json --recording in
	names MEM_LOAD_RETIRED.L1_HIT
	has err "corrupt at offset 276" "list of PMUs"
}

test_a_real_recording_is_named() {
	perf record -q -e cpu-clock,page-faults -o in true >/dev/null 2>&1 || skip "perf cannot record here"
	run 0 event-rmap --json --recording in
	json 'select(.event < 2) | .name' "cpu-clock page-faults"
}

run_tests
