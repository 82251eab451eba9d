#!/bin/bash
# Questions that people have asked of other tools, each with an easy wrong answer.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# is_exactly CPU CODE NAME: the first match.
is_exactly() {
	run 0 event-rmap --cpu "$1" --json "$2"
	equal "$(head -n 1 out | jq -r '.match + " " + .name')" "exact $3"
}

# is_only_near CPU CODE NAME...
is_only_near() {
	run 0 event-rmap --cpu "$1" --json "$2"
	equal "$(jq -r .match out | sort -u)" near
	has out "${@:3}"
}

test_a_code_is_named_for_its_own_cpu() {
	is_exactly haswell 0x1c3 MACHINE_CLEARS.CYCLES
	is_exactly sierraforest 0x1c3 MACHINE_CLEARS.SMC
	is_only_near skylakex 0x1c3 MACHINE_CLEARS.COUNT 0x10401c3
	is_exactly skylakex 0x10e UOPS_ISSUED.ANY
	is_only_near skylakex r14a3 CYCLE_ACTIVITY.STALLS_MEM_ANY 0x140014a3
	is_only_near skylakex r1c6 FRONTEND_RETIRED.DSB_MISS FRONTEND_RETIRED.L2_MISS
	is_exactly skylake 0x5301cb HW_INTERRUPTS.RECEIVED
	is_exactly amdzen2 'Event[0x43F960]' l2_request_g1.all_no_prefetch
	is_exactly amdzen4 0x1c7 ex_ret_msprd_brnch_instr_dir_msmtch
	is_exactly skylakex iio/config=0x0000701000400183 UNC_IIO_DATA_REQ_OF_CPU.MEM_WRITE.PART0
	is_only_near sapphirerapids cpu/event=0xd1,umask=0x03/ MEM_LOAD_RETIRED.L{1,2}_HIT
	is_exactly alderlake 0x8000 topdown-retiring
}

test_a_strace_line_is_explained() {
	is_exactly skylakex 'type=PERF_TYPE_HW_CACHE, config=PERF_COUNT_HW_CACHE_L1D|PERF_COUNT_HW_CACHE_OP_READ<<8|PERF_COUNT_HW_CACHE_RESULT_MISS<<16' L1D.REPLACEMENT
	json '[.generic, .config]' '["L1-dcache-load-misses","0x151"]'
}

test_an_iio_event_goes_once_to_each_stack_and_not_to_its_free_running_counters() {
	local tree=$BUILD/machines/sapphirerapids
	[ -d "$tree/bus/event_source/devices/uncore_iio_free_running_2" ]
	run 0 eventdb resolve --sysfs "$tree" --json unc_iio_data_req_of_cpu.mem_read.part0
	equal "$(jq -r .config out | sort -u)" 0x7001000000483
	json .pmu "$(cd "$tree/bus/event_source/devices" && printf '%s\n' uncore_iio_[0-9]* | sort -V | xargs)"
}

test_a_mistake_in_the_data_does_not_reach_the_config() {
	run 0 eventdb resolve --cpu sapphirerapids --json UNC_IIO_COMP_BUF_INSERTS.CMPD.PART0
	equal "$(jq -r .config out | sort -u)" 0x70010000004c2
	run 0 eventdb resolve --cpu icelakex --json UNC_CHA_TOR_INSERTS.MISS
	equal "$(jq -r .config out | sort -u)" 0x200000035
}

test_a_name_has_a_code_on_each_kind_of_core() {
	run 0 eventdb resolve --sysfs "$BUILD/machines/alderlake" --json br_inst_retired.cond
	json '.pmu + " " + .config' 'cpu_atom 0x7ec4 cpu_core 0x11c4'
}

test_a_trace_is_resolved_for_a_root_port() {
	run 0 eventdb resolve --sysfs "$BUILD/machines/kunpeng" --device 0000:00:10.0 --json \
		hisi_ptt/type=p,direction=outbound,format=8dw/
	json '.pmu + " " + .config' 'hisi_ptt0_2 0x101180001'
}

test_an_experimental_event_is_listed_and_marked() {
	run 0 eventdb list --cpu icelakex --json UNC_CHA_HITME_HIT.EX_RDS
	json .experimental true
}

test_five_events_do_not_fit_on_four_counters() {
	run 1 eventdb fit --cpu sapphirerapids --json mem_load_retired.{l1_hit,l2_hit,l3_hit,l3_miss} \
		mem_inst_retired.all_loads cycles instructions
	has out '"fits":false' '5 events can only use counters 0-3'
}

test_every_event_comes_back_from_its_terms_its_config_and_its_name() {
	local cpu
	for cpu in skylakex sapphirerapids alderlake amdzen4 neoverse-n1 power10 z16; do
		eventdb list --cpu $cpu --json | jq -r 'select(.config) |
			(.terms, "config=\(.config),config1=\(.config1)", .name) as $terms |
			"\(.pmu)/\($terms)/ \(.name)"' | sort -u >wanted
		cut -d ' ' -f 1 wanted | uniq >codes
		run 0 event-rmap --cpu $cpu --exact --json - <codes
		equal "$(jq -r '"\(.input) \(.name)"' out | sort -u | comm -23 wanted - | head)" ''
	done
}

run_tests
