#!/bin/bash
# eventdb fit. The expected limits are those of Linux's drivers and the vendors' manuals.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# fits CPU ARGUMENT...
fits() {
	run 0 eventdb fit --json --cpu "$@"
	json '[.fits, .reason]' '[true,null]'
}

# splits GROUPS REASON CPU ARGUMENT...
splits() {
	run 1 eventdb fit --json --cpu "${@:3}"
	json '[.fits, (.groups | length)]' "[false,$1]"
	has out "$2"
}

LOADS=(mem_load_retired.l{1,2,3}_hit mem_load_retired.l3_miss)
BRANCHES=(br_inst_retired.{all_branches,near_call,near_return,far_branch})

test_five_events_do_not_fit_four_counters() {
	splits 2 '5 events can only use counters 0-3' sapphirerapids "${LOADS[@]}" \
		mem_inst_retired.all_loads cycles instructions
	json '.reason | test("cycles")' false
	json '.groups | flatten | length' 7
}

test_every_group_of_a_split_fits_and_resolves() {
	eventdb list --cpu spr --pmu cpu --json | jq -r .name >events
	run 1 eventdb fit --cpu spr --json - <events
	json '.groups | flatten | length' "$(wc -l <events)"
	eventdb resolve --cpu spr "$(jq -r .perf out)" >/dev/null
	jq -r '.groups[] | join(",")' out | while read -r group; do
		eventdb fit --cpu spr "$group" >/dev/null
	done
}

test_perf_gets_terms_for_a_name_that_it_would_program_wrongly() {
	run 0 eventdb fit --cpu gnr --json frontend_retired.late_swpf:u inst_retired.any_p
	json .groups '[["frontend_retired.late_swpf:u","inst_retired.any_p"]]'
	json .perf '{cpu/event=0xc6,umask=0x3,frontend=0xa/u,inst_retired.any_p}'
}

test_an_event_that_can_use_any_counter_makes_room() {
	fits spr "${BRANCHES[@]}" "${LOADS[@]}" cycles instructions ref-cycles topdown.slots
	json '[.events[].counter | select(startswith("counter"))[8:]] | .[4:] | sort | join("")' 0123
	json '[.events[8:][].counter[14:]] | join("")' 1023
}

test_a_pseudo_code_has_only_its_fixed_counter() {
	fits skx cycles cycles
	splits 2 'fixed counter 2' skx ref-cycles cpu_clk_unhalted.ref_tsc
	fits skx ref-cycles r13c
}

test_a_modified_event_cannot_use_a_fixed_counter() {
	fits skx "${LOADS[@]}" inst_retired.any
	splits 2 'counters 0-3' skx "${LOADS[@]}" inst_retired.any/cmask=1/
}

test_codes_have_the_limits_of_their_events() {
	splits 2 'only use counter 2' hsw 0x148 cycle_activity.cycles_l1d_pending
	splits 2 'counters 0-3' spr r1d1,r2d1,r4d1,r8d1,r77d1
}

test_smt_off_frees_counters_for_some_events() {
	splits 2 'counters 0-3' skx "${BRANCHES[@]}" "${LOADS[@]}"
	fits skx --smt-off "${BRANCHES[@]}" "${LOADS[@]}"
	splits 2 'counters 0-3' skx --smt-off "${LOADS[@]}" mem_inst_retired.all_loads
}

test_sysfs_tells_whether_smt_is_off() {
	"$ROOT/tests/machines/build" skylakex sys
	put sys/devices/system/cpu/smt/active 0
	fits skx --sysfs sys "${BRANCHES[@]}" "${LOADS[@]}"
	splits 2 counters skx --sysfs sys --smt-on "${BRANCHES[@]}" "${LOADS[@]}"
}

test_haswells_load_events_halve_the_counters_under_smt() {
	splits 2 erratum hsw mem_load_uops_retired.l{1,2,3}_hit
	fits hsw --smt-off mem_load_uops_retired.l{1,2,3}_hit
}

test_the_watchdog_holds_a_counter() {
	fits skx --nmi-watchdog "${LOADS[@]}" instructions
	splits 2 watchdog skx --nmi-watchdog "${LOADS[@]}" cycles
	run 0 eventdb fit --cpu skx --no-nmi-watchdog "${LOADS[@]}" cycles
	has out 'they would not fit'
}

test_a_vm_has_fewer_counters() {
	splits 2 'counters 0-1' spr --counters 2 "${LOADS[@]}"
	splits 1 'no counter' spr --fixed-counters 3 topdown.slots cycles
	json '[.events[].group]' '[0,null]'
}

test_two_offcore_responses_fit_and_equal_ones_share() {
	local two=(ocr.demand_data_rd.l3_miss ocr.demand_rfo.l3_miss)
	fits spr "${two[@]}" LLC-load-misses
	splits 2 offcore spr "${two[@]}" ocr.demand_code_rd.l3_miss
	splits 2 offcore nehalemep offcore_response.any_data.{any_dram,local_dram}
}

test_an_event_that_is_taken_alone_leaves_only_the_fixed_counters() {
	fits spr frontend_retired.dsb_miss cycles instructions
	splits 2 TakenAlone spr frontend_retired.dsb_miss uops_issued.any
	splits 2 'front-end' spr frontend_retired.{dsb,l1i}_miss
}

test_the_most_precise_events_need_counter_0() {
	fits spr mem_load_retired.l{1,2}_hit:pp
	splits 2 'only use counter 0' spr mem_load_retired.l{1,2}_hit:ppp
}

test_top_down_metrics_stay_behind_slots_and_need_no_counter() {
	splits 2 counters spr "${LOADS[@]}" mem_inst_retired.all_loads topdown-{retiring,bad-spec}
	json '.groups[0] | [.[0], (map(select(test("topdown"))) | length)]' '["cpu/slots/",2]'
}

test_each_pmu_has_counters_of_its_own() {
	fits adl br_inst_retired.cond cycles cs
	json '[.events[].pmu] | unique' '["cpu_atom","cpu_core","software"]'
	splits 3 'on cpu_atom' adl "${BRANCHES[@]}" br_inst_retired.cond{,_taken} br_misp_retired.cond
}

test_uncore_events_have_limits_too() {
	fits spr unc_iio_data_req_of_cpu.mem_read.part{0,1} unc_iio_bandwidth_in.part{0,1,2,3,4}_freerun
	splits 2 'counters 0-1' spr unc_iio_data_req_of_cpu.mem_read.part{0,1,2}
	fits spr uncore_iio_{0,1,2}/event=0x83,umask=4/
}

test_instances_in_sysfs_count_as_one_pmu() {
	"$ROOT/tests/machines/build" skylakex sys
	splits 2 uncore_iio skx --sysfs sys iio/event=0x83,umask={1,2,4}/
	json '.groups[0][0]' uncore_iio/event=0x83,umask=0x1/
}

test_a_box_has_one_filter() {
	fits skx unc_cha_tor_{inserts,occupancy}.ia_miss_drd
	splits 2 filter skx unc_cha_tor_inserts.ia_miss_{drd,rfo}
}

test_amd_has_six_counters_and_flops_take_two() {
	fits zen4 r76 rc0 rc1 rc2 rc3 rc4
	json '.assumed | length' 1
	splits 2 'takes two' zen4 r76 rc0 rc1 rc2 rc3 fp_ret_sse_avx_ops.all
}

test_what_the_data_does_not_say_is_stated_as_assumed() {
	fits neoverse-n1 cycles r1 r2 r3 r4 r5 r8
	has out 'the data gives no limits'
	splits 2 counters neoverse-n1 cycles r1 r2 r3 r4 r5 r8 r10
}

test_a_power_code_names_its_counter() {
	splits 2 'PMC 1' power9 r100f8 r100f6
	fits power9 r100f8 r200f8 r500fa r600f4
}

test_a_mistake_gives_no_answer_for_the_rest() {
	run 1 eventdb fit --cpu spr cycles uops_isued.any
	equal "$(cat out)" ""
	has err UOPS_ISSUED.ANY
	splits 1 'does not support' zen4 cycles LLC-load-misses
}

run_tests
