#!/bin/bash
# eventdb show, cpus, pmus and info.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

PMUS=sys/bus/event_source/devices

# A Sapphire Rapids with two IIO stacks, and a PMU that no vendor describes.
sapphire_rapids() {
	put sys/cpuid GenuineIntel-6-8F-8
	put $PMUS/msr/type 9
	for stack in 2 10; do
		put $PMUS/uncore_iio_$stack/type $((20 + stack))
		put $PMUS/uncore_iio_$stack/cpumask 0,56
		put $PMUS/uncore_iio_$stack/format/event config:0-7
	done
}

test_show_draws_the_bit_fields() {
	run 0 eventdb show --cpu spr unc_iio_data_req_of_cpu.mem_read.part0
	has out 'UNC_IIO_DATA_REQ_OF_CPU.MEM_READ.PART0 is 0x7001000000483 on uncore_iio' \
		'│fc_mask│  ch_mask   │   thresh   │inv│edge│ umask  │ event  │' \
		'│  111  │000000000001│000000000000│ 0 │ 0  │00000100│10000011│' \
		'uncore_iio/event=0x83,umask=0x4,ch_mask=0x1,fc_mask=0x7/' 'Sapphire Rapids'
}

test_show_draws_a_split_field_in_its_two_places() {
	run 0 eventdb show --cpu zen4 ex_ret_msprd_brnch_instr_dir_msmtch
	has out 35-32 '│0001 │00000000│ 0 │ 0  │00000000│11000111│' r1000000c7
}

test_show_gives_config1_and_no_raw_form_that_would_lose_it() {
	run 0 eventdb show --cpu bdx mem_trans_retired.load_latency_gt_128
	has out 'is 0x1cd,config1=0x80' ldlat 0000000010000000 precisely
	lacks out r1cd
}

test_show_answers_for_each_core_of_a_hybrid() {
	run 0 eventdb show --cpu adl machine_clears.smc --json
	equal "$(jq -r '.pmu + "=" + .config' out | sort | paste -sd ' ')" \
		"cpu_atom=0x1c3 cpu_core=0x4c3"
	run 0 eventdb show --cpu adl --pmu cpu_atom machine_clears.smc --json
	json .config 0x1c3
}

test_show_has_one_page_for_the_cpus_that_share_a_code() {
	run 0 eventdb show --cpu all --pmu iio unc_iio_data_req_of_cpu.mem_read.part0
	equal "$(grep -c ' is 0x' out)" 2
	grep -qE 'Same on +skx$' out
}

test_show_says_why_an_event_cannot_be_programmed() {
	name=$(eventdb list --cpu spr --pmu m2hbm --json | jq -r .name | sed -n 1p)
	run 0 eventdb show --cpu spr "$name"
	has out 'cannot be programmed: Linux has no PMU'
	run 0 eventdb show --cpu spr "$name" --json
	json .perf null
}

test_show_gives_a_metric_its_formula_and_events() {
	run 0 eventdb show --cpu zen4 branch_misprediction_ratio --json
	json '[.kind, .config, .events]' '["metric",null,["ex_ret_brn_misp","ex_ret_brn"]]'
	run 0 eventdb show --cpu zen4 branch_misprediction_ratio
	has out 'd_ratio(ex_ret_brn_misp, ex_ret_brn)'
}

test_show_follows_a_metric_through_the_metrics_it_builds_on() {
	run 0 eventdb show --cpu zen4 retiring --json
	json '[.metrics, .events]' '[["total_dispatch_slots"],["ex_ret_ops","ls_not_halted_cyc"]]'
}

test_show_goes_on_past_a_mistake_and_suggests_the_name() {
	run 1 eventdb show --cpu skx --json machine_claers.smc uops_issued.any
	json .config 0x10e
	has err 'did you mean MACHINE_CLEARS.SMC'
	run 1 eventdb show --cpu skx cycles
	has err event-rmap
	run 1 eventdb show --cpu skx ex_ret_brn_misp
	has err 'it exists on'
}

test_cpus_lists_names_that_cpu_takes() {
	run 0 eventdb cpus --json
	jq -r .name out >names
	has names sapphirerapids amdzen4 neoverse-n1 power10
	run 0 eventdb cpus --json - <names
	equal "$(jq -r .name out)" "$(cat names)"
}

test_cpus_looks_up_an_id_or_part_of_a_name() {
	run 0 eventdb cpus --cpu spr --json GenuineIntel-6-8F
	json '[.name, .title, .current]' '["sapphirerapids","Sapphire Rapids",true]'
	json .events "$(eventdb list --cpu spr | wc -l)"
	run 0 eventdb cpus neoverse
	has out neoverse-n1 neoverse-v1
	run 1 eventdb cpus zebra
}

test_pmus_joins_the_table_with_sysfs() {
	sapphire_rapids
	run 0 eventdb pmus --sysfs sys --json
	json 'select(.name == "uncore_iio") | .instances[] | [.name, .type, .cpus]' \
		'["uncore_iio_2",22,[0,56]] ["uncore_iio_10",30,[0,56]]'
	json 'select(.name == "msr") | [.cpu, .events]' '[null,0]'
	json 'select(.name == "uncore_cha") | .instances' '[]'
}

test_pmus_says_which_bus_and_devices_each_stack_serves() {
	"$ROOT/tests/machines/build" skylakex sys
	run 0 eventdb pmus --sysfs sys iio --json
	# shellcheck disable=SC2016
	json '.instances[] | .name as $name | .serves[] | select(.port == "0000:17") | [$name, .cpu]' \
		'["uncore_iio_1",0]'
	run 0 eventdb pmus --sysfs sys
	grep -qE '^uncore_iio_1 +0000:17 .*nvme0' out
}

test_pmus_says_which_ports_a_ptt_traces() {
	"$ROOT/tests/machines/build" kunpeng sys
	run 0 eventdb pmus --sysfs sys
	grep -qE '^hisi_ptt0_2 +0000:00:10.0' out
}

test_pmus_shows_the_terms_of_one_kind() {
	run 0 eventdb pmus --cpu skx iio
	grep -qE 'fc_mask +config:44-46' out
}

test_pmus_lists_sysfs_on_a_cpu_without_data() {
	sapphire_rapids
	put sys/cpuid GenuineIntel-99-1-0
	run 0 eventdb pmus --sysfs sys --json
	json .name 'msr uncore_iio_2 uncore_iio_10'
	has err GenuineIntel-99-1
}

test_info_describes_a_snapshot_without_probing_this_machine() {
	sapphire_rapids
	run 0 eventdb info --sysfs sys --json
	json '[.name, .id, .pmus, .counting]' \
		'["sapphirerapids","GenuineIntel-6-8F-8",["uncore_iio","msr"],null]'
	json '.sources | length > 0' true
}

test_info_answers_on_a_cpu_without_data() {
	put sys/cpuid GenuineIntel-99-1-0
	run 0 eventdb info --sysfs sys --json
	json '[.name, .id]' '[null,"GenuineIntel-99-1-0"]'
}

test_info_gives_a_reason_for_whatever_cannot_be_counted() {
	run 0 eventdb info --json
	json '[.counting[] | .works != (.reason != null)]' '[true,true,true,true,true]'
	compgen -G '/sys/bus/event_source/devices/*/cpus' >/dev/null ||
		[ -e /sys/bus/event_source/devices/cpu ] || [ -e /sys/bus/event_source/devices/cpum_cf ] ||
		json '.counting.user.reason | test("PMU")' true
}

run_tests
