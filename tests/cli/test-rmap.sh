#!/bin/bash
# event-rmap on hex, raw and term codes. The expected codes are those of the vendors' manuals.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

test_exact_matches_come_before_near_ones() {
	run 0 event-rmap --cpu haswell --json 0x1c3
	json '[.match, .name, .config, .differs]' \
		'["exact","MACHINE_CLEARS.CYCLES","0x1c3",[]] ["near","MACHINE_CLEARS.COUNT","0x10401c3",["edge","cmask"]]'
	json '[.input, .cpu, .pmu, .config1]' \
		'["0x1c3","haswell","cpu","0x0"] ["0x1c3","haswell","cpu","0x0"]'
}

test_a_code_means_something_else_on_another_cpu() {
	run 0 event-rmap --cpu sierraforest 0x1c3
	has out '0x1c3 is MACHINE_CLEARS.SMC on Sierra Forest.' 'perf stat -e '
}

test_a_near_match_says_what_the_code_lacks() {
	run 0 event-rmap --cpu skx 0x1c3
	has out 'not a documented event on Skylake-X' 'MACHINE_CLEARS.COUNT  0x10401c3' \
		'It needs edge=1 and cmask=1, which your code lacks.'
	lacks out MACHINE_CLEARS.SMC
	run 0 event-rmap --cpu skx r14a3
	has out 'CYCLE_ACTIVITY.STALLS_MEM_ANY  0x140014a3' 'cmask=20'
}

test_the_same_low_bits_are_not_an_exact_match() {
	run 0 event-rmap --cpu skx --json --exact 0x10e
	json .name UOPS_ISSUED.ANY
}

test_under_exact_a_near_match_is_no_answer() {
	run 1 event-rmap --cpu skx --json --exact 0x1c3
	json '[.match, .name]' '["none",null]'
}

test_an_unused_event_number_has_no_near_match() {
	run 1 event-rmap --cpu skx --json 0x1fe01
	json .match none
	run 1 event-rmap --cpu skx --json 0x7700
	json .match none
}

test_amd_codes_have_two_readings() {
	run 0 event-rmap --cpu zen4 --json 0x1c1
	json '[.reading, .match, .name, .config]' \
		'["PMCx","exact","ex_ret_ucode_instr","0x1000000c1"] ["config","near","ex_ret_ops","0xc1"]'
	run 0 event-rmap --cpu zen4 0x1c3
	has out ex_ret_brn_misp 'umask=0x1, which this event does not define' \
		"Read as AMD's PMCx1C3 (config 0x1000000c3), it is not a documented event"
	run 0 event-rmap --cpu zen4 --json r1c1
	json .name ex_ret_ops
}

test_config1_is_part_of_an_event() {
	run 0 event-rmap --cpu bdx --json 'cpu/umask=0x1,(null)=0x3f1,event=0xcd,ldlat=0x80/'
	json '[.match, .name, .config1]' '["exact","MEM_TRANS_RETIRED.LOAD_LATENCY_GT_128","0x80"]'
	run 0 event-rmap --cpu bdx cpu/event=0xcd,umask=1,ldlat=128/
	has out 'no rNNN form' 'ldlat=0x80/'
}

test_no_name_is_passed_off_when_only_config1_could_tell() {
	run 0 event-rmap --cpu skx r1c6
	has out 'FRONTEND_RETIRED events' 'only config1 tells them apart'
	lacks out Nearest
	run 0 event-rmap --cpu skx --json r1c6
	equal "$(jq -c '[.match, .differs]' out | sort -u)" '["near",["frontend"]]'
}

test_a_long_tail_is_summarised_for_people_and_whole_in_json() {
	run 0 event-rmap --cpu clx 0x1b7
	[ "$(wc -l <out)" -lt 30 ] || fail "$(wc -l <out) lines"
	has out '--json lists all'
	run 0 event-rmap --cpu clx --json 0x1b7
	[ "$(wc -l <out)" -gt 1000 ] || fail "only $(wc -l <out) matches"
}

test_the_second_offcore_code_is_the_same_event() {
	run 0 event-rmap --cpu spr --json cpu/event=0x2b,umask=1,offcore_rsp=0x104004477/
	json '[.match, .name, .config]' '["exact","OCR.READS_TO_CORE.LOCAL_DRAM","0x12a"]'
	run 0 event-rmap --cpu spr --json 0x12b
	has out OCR.READS_TO_CORE.LOCAL_DRAM
}

test_current_names_come_before_deprecated_ones() {
	run 0 event-rmap --cpu skx --pmu iio --exact --json 0x701000000183
	equal "$(jq -r 'select(.deprecated | not) | .name' out | grep -c MEM_WRITE.PART0)" 1
	json .deprecated 'false true'
}

test_a_hybrid_cpu_answers_for_each_kind_of_core() {
	run 0 event-rmap --cpu adl --json 0x1c3
	json '[.pmu, .match, .name]' \
		'["cpu_atom","exact","MACHINE_CLEARS.SMC"] ["cpu_core","near","MACHINE_CLEARS.COUNT"]'
	run 0 event-rmap --cpu adl --json cpu_core/event=0xc3,umask=4/
	json '[.pmu, .name]' '["cpu_core","MACHINE_CLEARS.SMC"]'
}

test_arm_has_no_control_bits() {
	run 0 event-rmap --cpu neoverse-n1 --json r3
	json .name L1D_CACHE_REFILL
	run 1 event-rmap --cpu neoverse-n1 --exact 0x530003
}

test_terms_of_another_cpu_are_named_for_that_one() {
	run 1 event-rmap --cpu zen4 cpu/event=0x2a,umask=0x01,offcore_rsp=0x104004477/
	has out 'not valid on AMD Zen 4' offcore_rsp OCR.READS_TO_CORE.LOCAL_DRAM 'Sapphire Rapids'
	run 1 event-rmap --cpu zen4 --json cpu/event=0x2a,umask=0x01,offcore_rsp=0x104004477/
	json '[.match, .name]' '["none",null]'
}

test_all_cpus_are_grouped_by_meaning() {
	run 0 event-rmap --cpu all 0x1c3
	equal "$(grep -c 'MACHINE_CLEARS.CYCLES  0x1c3' out)" 1
	has out 'Alder Lake E-cores' Haswell
	run 0 event-rmap --cpu all --exact --json 0x1c3
	json 'select(.cpu == "haswell" or .cpu == "sierraforest" or .cpu == "skylakex") | .name' \
		'MACHINE_CLEARS.SMC MACHINE_CLEARS.CYCLES'
}

test_an_unknown_cpu_gets_the_meanings_on_others() {
	run 0 event-rmap --cpu GenuineIntel-6-FE-1 0x1c3
	has err GenuineIntel-6-FE
	has out 'On other CPUs' MACHINE_CLEARS.SMC MACHINE_CLEARS.CYCLES
}

test_without_an_exact_match_here_other_cpus_are_a_hint_for_people() {
	PERF_CPUID=GenuineIntel-6-55-4 run 0 event-rmap 0x1c3
	has out 'On other CPUs, 0x1c3 is exactly' MACHINE_CLEARS.CYCLES
	PERF_CPUID=GenuineIntel-6-55-4 run 0 event-rmap --json 0x1c3
	json .cpu skylakex
	PERF_CPUID=GenuineIntel-6-3C-3 run 0 event-rmap 0x1c3
	lacks out 'On other CPUs'
}

test_standard_input_goes_on_past_failures() {
	printf '0x10e\r\n\n  0xzz\n r1c3 \n0x10e\n0x10e' >codes
	run 1 event-rmap --cpu hsw --exact --json - <codes
	json .name 'UOPS_ISSUED.ANY null MACHINE_CLEARS.CYCLES UOPS_ISSUED.ANY UOPS_ISSUED.ANY'
	has err 0xzz
}

test_a_repeated_code_gets_the_answer_it_got_before() {
	printf 'r%x\n' {256..2400} >codes
	run 1 event-rmap --cpu skx --exact --json - <codes
	cat out out >twice
	cat codes codes | run 1 event-rmap --cpu skx --exact --json -
	cmp out twice
}

test_bad_input_is_refused_with_its_cause() {
	run 1 event-rmap --cpu skx 0x10000000000000000
	has err '64 bits'
	run 1 event-rmap --cpu skx cpu/event=0xd1,umask=0x1ffffff/
	has err 'umask 0x1ffffff does not fit in 8 bits'
	run 1 event-rmap --cpu skx cpu/event=c3/
	has err 'write hex as 0xc3'
	run 1 event-rmap --cpu skx --pmu nonesuch 0x1
	has err nonesuch
	run 1 event-rmap --cpu skx ''
	has err empty
	run 2 event-rmap --cpu skx
}

run_tests
