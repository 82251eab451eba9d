#!/bin/bash
# eventdb list and search. The expected codes are those of Intel's and AMD's manuals.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# machine ID: a sysfs root, "sys", of a machine with that CPU and no PMU.
machine() {
	put sys/cpuid "$1"
}

test_every_spelling_of_a_pmu_lists_one_kind() {
	eventdb list --cpu spr --pmu uncore_iio --json >expected
	for pmu in iio uncore_iio_3; do
		run 0 eventdb list --cpu spr --pmu $pmu --json
		cmp out expected
	done
	equal "$(jq -r .pmu out | sort -u)" uncore_iio
	json 'select(.name == "UNC_IIO_DATA_REQ_OF_CPU.MEM_READ.PART0") | .config' 0x7001000000483
}

test_an_object_has_the_documented_keys() {
	run 0 eventdb list --cpu skx --json 'machine_clears.coun[t]'
	json '[.cpu, .pmu, .name, .config, .config1, .deprecated]' \
		'["skylakex","cpu","MACHINE_CLEARS.COUNT","0x10401c3","0x0",false]'
	json '[.description, .source] | map(length > 0)' '[true,true]'
}

test_a_word_matches_any_part_and_a_glob_the_whole_name() {
	run 0 eventdb list --cpu skx Clears.SM --json
	json .name MACHINE_CLEARS.SMC
	run 0 eventdb list --cpu skx '*clears.sm?' --json
	json .name MACHINE_CLEARS.SMC
	run 1 eventdb list --cpu skx 'clears.sm*'
}

test_several_globs_give_each_event_once_and_a_barren_one_fails() {
	printf '\xef\xbb\xbfclears.smc\r\n no_such_thing \r\nmachine_clears.s*\r\n' >globs
	run 1 eventdb list --cpu skx --json - <globs
	json .name MACHINE_CLEARS.SMC
	has err no_such_thing
}

test_a_pipe_gets_one_whole_line_for_each_event() {
	run 0 eventdb list --cpu spr
	equal "$(wc -l <out)" "$(eventdb list --cpu spr --json | wc -l)"
	equal "$(awk '$1 == "OCR.DEMAND_DATA_RD.L3_MISS" { print $2, $3 }' out)" \
		"cpu 0x12a,config1=0x3fbfc00001"
	lacks out $'\033'
}

test_a_terminal_gets_no_line_wider_than_itself() {
	for command in 'list --cpu icx --pmu iio' 'list --cpu all --pmu iio' 'list --cpu zen4' \
		'search --cpu spr tlb miss' 'show --cpu spr unc_iio_data_req_of_cpu.mem_read.part0' \
		'list --cpu spr ocr' 'diff skx spr --pmu iio' 'port --cpu skx --to spr r1c4' \
		'pmus --cpu spr' 'pmus --cpu all' cpus info; do
		NO_COLOR=1 script -qec "stty cols 80 rows 24; eventdb $command" /dev/null >out
		equal "$(tr -d '\r' <out | LC_ALL=C.UTF-8 grep -E '^.{81}')" ""
	done
}

test_a_machine_without_the_pmu_lists_the_cpus_that_have_it() {
	for id in AuthenticAMD-25-11-1 GenuineIntel-99-1-0; do
		machine $id
		run 0 eventdb list --sysfs sys --pmu uncore_iio
		has err 'uncore_iio' 'Choose one with --cpu'
		grep -qE '^UNC_IIO_DATA_REQ_OF_CPU.MEM_READ.PART0 +uncore_iio +0x701000000483 +clx,skx ' out
	done
}

test_perf_cpuid_stands_in_for_a_machine_without_the_pmu() {
	PERF_CPUID=AuthenticAMD-25-11-1 run 0 eventdb list --pmu uncore_iio
	has err 'This CPU (AMD Zen 4) has no uncore_iio'
	has out UNC_IIO_DATA_REQ_OF_CPU.MEM_READ.PART0
}

test_a_named_cpu_without_the_pmu_is_an_error_that_names_others() {
	run 1 eventdb list --cpu zen4 --pmu iio
	has err 'AMD Zen 4 has no events for uncore_iio' 'try --cpu'
	equal "$(cat out)" ""
}

test_a_soc_pmu_is_listed_with_any_cpu() {
	run 0 eventdb list --cpu spr --pmu arm_cmn 'hnf_cache_mis[s]' --json
	equal "$(jq -r .config out | sort -u)" 0x10005
	run 0 eventdb list --cpu zen4 --pmu hisi_ptt --json
	equal "$(jq -r .pmu out | uniq)" hisi_ptt
}

test_a_soc_table_applies_by_the_identifier_in_sysfs() {
	machine 0x00000000410fd0c0
	put sys/bus/event_source/devices/arm_cmn_0/identifier 43401
	run 0 eventdb list --sysfs sys 'hnf_cache_mis[s]' --json
	json .pmu arm_cmn
	put sys/bus/event_source/devices/arm_cmn_0/identifier 99999
	run 1 eventdb list --sysfs sys 'hnf_cache_mis[s]'
}

test_cpu_means_every_core_of_a_hybrid() {
	run 0 eventdb list --cpu adl --pmu cpu 'br_inst_retired.con[d]' --json
	equal "$(jq -r '.pmu + "=" + .config' out | sort | paste -sd ' ')" \
		"cpu_atom=0x7ec4 cpu_core=0x11c4"
}

test_mistakes_get_suggestions() {
	run 1 eventdb list --cpu spr --pmu uncore_iiio
	has err 'did you mean uncore_iio'
	run 1 eventdb list --cpu spr uncore_iio
	has err '--pmu uncore_iio'
	run 1 eventdb list --cpu spr ex_ret_brn_misp
	has err zen4
	run 1 eventdb list --cpu saphirerapids
	has err sapphirerapids
}

test_a_cpu_without_data_is_named_by_its_id() {
	machine GenuineIntel-99-1-0
	run 1 eventdb list --sysfs sys
	has err GenuineIntel-99-1
}

test_an_experimental_event_is_listed_and_marked() {
	run 0 eventdb list --cpu icx UNC_CHA_HITME_HIT.EX_RDS
	has out '[experimental]'
}

test_metrics_are_listed_by_name_or_group_and_only_on_request() {
	run 0 eventdb list --cpu spr --metrics TopdownL1 --json
	has out '"tma_retiring"' '"tma_frontend_bound"'
	run 1 eventdb list --cpu spr tma_retiring
	has err --metrics
}

test_search_puts_the_general_event_first() {
	run 0 eventdb search --cpu skx --limit 1 --json machine clears
	json '.name | startswith("MACHINE_CLEARS.")' true
	run 0 eventdb search --cpu zen4 --limit 1 --json mispredicted branches
	json .name ex_ret_brn_misp
	run 0 eventdb search --cpu spr --limit 1 --json inst_retired.any
	json .name INST_RETIRED.ANY
}

test_search_reads_descriptions_and_needs_every_word() {
	run 0 eventdb search --cpu skx --json 'self-modifying code'
	has out MACHINE_CLEARS.SMC
	run 1 eventdb search --cpu skx self-modifying zebra
	run 2 eventdb search --cpu skx
	run 0 eventdb search --cpu skx l3-miss
	has out MEM_LOAD_RETIRED.L3_MISS
	run 1 eventdb search --cpu skx 0x1c3
	has err event-rmap
}

test_search_across_cpus_finds_all_that_the_database_has() {
	for word in snoop ITLB y_p; do
		run 0 eventdb search --cpu all --json $word
		equal "$(wc -l <out)" "$(eventdb sql "SELECT count(*) FROM events WHERE instr(lower(name
			|| ' ' || ifnull(brief, '') || ' ' || ifnull(description, '')), lower('$word'))" | tail -n 1)"
	done
}

test_search_answers_each_line_of_stdin() {
	printf 'zebra\ninst_retired.any\n' >searches
	run 1 eventdb search --cpu spr --limit 1 --json - <searches
	json .name INST_RETIRED.ANY
}

run_tests
