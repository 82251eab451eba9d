#!/bin/bash
# eventdb port and diff. The expected codes are those of Intel's and AMD's manuals.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# port STATUS FROM TO EVENT...
port() {
	run "$1" eventdb port --json --cpu "$2" --to "$3" "${@:4}"
}

test_a_code_is_ported_by_its_name_with_a_warning_about_the_old_code() {
	port 0 skylakex sapphirerapids 0x1c4
	json '[.input, .from, .name, .config, .config1, .status, .old_code_means]' \
		'["0x1c4","BR_INST_RETIRED.COND","BR_INST_RETIRED.COND","0x11c4","0x0","re-encoded","BR_INST_RETIRED.COND_TAKEN"]'
	run 0 eventdb port --cpu skx --to spr 0x1c4
	has out re-encoded 0x11c4 'the old code is BR_INST_RETIRED.COND_TAKEN'
}

test_a_name_is_the_same_or_re_encoded() {
	port 0 skylakex sapphirerapids uops_issued.any mem_load_retired.l3_miss
	json '[.from_config, .config, .status]' '["0x10e","0x1ae","re-encoded"] ["0x20d1","0x20d1","same"]'
}

test_every_spelling_of_a_code_has_one_answer() {
	port 0 skx spr r10e 10e 0x53010e cpu/event=0x0e,umask=1/ 'EventSel=0EH UMask=01H' UOPS_ISSUED:ANY
	equal "$(jq -r .config out | uniq -c | xargs)" "6 0x1ae"
}

test_a_fixed_counters_code_is_its_event() {
	port 0 skx spr r100 r300
	json '[.config, .terms]' '["0xc0",null] ["0x300",null]'
}

test_a_new_name_comes_with_its_evidence() {
	port 0 skx spr br_inst_retired.conditional mem_load_l3_hit_retired.xsnp_hitm
	json '[.name, .status, .guess, .evidence != null]' \
		'["BR_INST_RETIRED.COND","renamed",false,true] ["MEM_LOAD_L3_HIT_RETIRED.XSNP_FWD","renamed",false,true]'
}

test_a_guess_is_labelled() {
	port 0 hsw skx mem_load_uops_retired.l3_miss
	json '[.name, .status, .guess]' '["MEM_LOAD_RETIRED.L3_MISS","renamed",true]'
	run 0 eventdb port --cpu hsw --to skx mem_load_uops_retired.l3_miss
	has out 'a guess'
	run 0 eventdb port --cpu hsw --to skx --as perf mem_load_uops_retired.l3_miss
	has err guessed
}

test_a_code_that_was_dealt_out_anew_is_no_counterpart() {
	port 1 bdx skx unc_c_tor_inserts.wb
	json '[.name, .status]' '[null,"missing"]'
}

test_the_kernels_generic_events_tie_vendors_together() {
	port 0 skx zen4 br_misp_retired.all_branches
	json '[.name, .config, .old_code_means]' '["ex_ret_brn_misp","0xc3","ex_ret_brn_tkn_misp"]'
	port 0 zen4 neoverse-v1 ex_ret_instr
	json .name INST_RETIRED
}

test_a_generic_event_keeps_its_name_where_it_is_supported() {
	port 0 skx spr LLC-load-misses
	json '[.config, .config1, .perf]' '["0x12a","0x3fbfc00001","LLC-load-misses"]'
	port 1 skx zen4 LLC-load-misses
	json .status missing
	port 0 z15 z16 cycles
	json '[.config, .perf, .problem != null]' '[null,"cycles",true]'
}

test_a_missing_event_has_candidates_and_fails() {
	port 1 skx spr l1d_pend_miss.pending_cycles_any
	json '[.name, .config, .status, .candidates[0]]' \
		'[null,null,"missing","L1D_PEND_MISS.PENDING_CYCLES"]'
}

test_modifiers_go_along_or_the_event_is_missing() {
	port 0 skx spr uops_issued.any/cmask=3,edge/
	json '[.name, .config]' '["UOPS_ISSUED.ANY","0x30401ae"]'
	port 1 skx spr uops_issued.any/any=1/
	json .status missing
	port 1 skx spr cpu/event=0xb7,umask=1,offcore_rsp=0x1234/
	json .status missing
}

test_an_undocumented_code_is_not_ported_as_its_neighbour() {
	port 1 skx srf 0x1c3
	json '[.from, .name, .old_code_means]' '[null,null,"MACHINE_CLEARS.SMC"]'
}

test_a_hybrid_has_an_answer_for_each_core() {
	port 0 spr adl br_inst_retired.cond
	json '[.pmu, .config, .status]' '["cpu_core","0x11c4","same"] ["cpu_atom","0x7ec4","re-encoded"]'
	port 0 adl mtl cpu_atom/br_inst_retired.cond/
	json .pmu cpu_atom
}

test_an_uncore_event_is_re_encoded_when_its_fields_move() {
	port 0 skx icx unc_iio_data_req_of_cpu.mem_read.part0
	json '[.pmu, .config, .status]' '["uncore_iio","0x7001000000483","re-encoded"]'
	port 1 skx zen4 unc_iio_data_req_of_cpu.mem_read.part0
}

test_as_perf_keeps_groups_and_modifiers() {
	run 0 eventdb port --cpu skx --to spr --as perf '{r10e,cycles}:u,cs' 0x1c4:k
	equal "$(cat out)" '{cpu/event=0xae,umask=0x1/u,cycles:u},cs,cpu/event=0xc4,umask=0x11/k'
	run 0 eventdb port --cpu skx --to spr --as perf 'cpu/event=0xe,umask=1,period=7,name=x/,cycles/freq=9/u'
	equal "$(cat out)" "cpu/event=0xae,umask=0x1,period=7,name='x'/,cycles/freq=9/u"
	run 0 eventdb port --cpu adl --to spr --as perf '{br_inst_retired.cond,instructions}'
	equal "$(cat out)" '{cpu/event=0xc4,umask=0x11/,instructions}'
}

test_as_perf_fails_for_what_it_leaves_out() {
	run 1 eventdb port --cpu skx --to spr --as perf r10e l1d_pend_miss.pending_cycles_any
	equal "$(cat out)" cpu/event=0xae,umask=0x1/
	has err l1d_pend_miss.pending_cycles_any
}

test_port_goes_on_past_a_mistake() {
	printf 'uops_isued.any\r\n r10e \r\n' >events
	port 1 skx spr - <events
	json .config 'null 0x1ae'
	has err 'did you mean UOPS_ISSUED.ANY'
	run 2 eventdb port --cpu skx r10e
}

test_diff_agrees_with_the_two_lists() {
	for cpu in skx spr; do
		eventdb list --cpu $cpu --json |
			jq -r '"\(.pmu)/\(.name | ascii_upcase) \(.config),\(.config1)"' | sort >$cpu.txt
	done
	join -a 1 -a 2 -e - -o 0,1.2,2.2 skx.txt spr.txt |
		awk '$2 != $3 { print $1, $2 == "-" ? "added" : $3 == "-" ? "removed" : "re-encoded" }' >expected
	run 0 eventdb diff skx spr --json
	jq -r '"\(.pmu)/\(.name | ascii_upcase) \(.change)"' out | sort | cmp - expected
	has expected 'cpu/UOPS_ISSUED.ANY re-encoded'
	equal "$(eventdb diff skx spr | wc -l)" "$(wc -l <expected)"
}

test_diff_takes_one_pmu() {
	run 0 eventdb diff skx icx --pmu iio --json
	equal "$(jq -r .pmu out | uniq)" uncore_iio
	run 1 eventdb diff zen3 zen4 --pmu iio
	run 2 eventdb diff skx
}

test_diff_compares_a_core_with_its_like_in_a_hybrid() {
	run 0 eventdb diff spr adl --pmu cpu --json
	json 'select(.name == "BR_INST_RETIRED.COND") | [.pmu, .change]' '["cpu_atom","added"]'
	run 0 eventdb diff spr adl --pmu cpu_atom --json
	json 'select(.name == "BR_INST_RETIRED.COND") | [.old_config, .config]' '["0x11c4","0x7ec4"]'
}

test_a_cpu_does_not_differ_from_itself() {
	run 0 eventdb diff adl raptorlake
	equal "$(cat out)" ""
}

test_groups_and_modifiers_are_kept_in_spellings_that_perf_lacks() {
	run 0 eventdb port --cpu skx --to spr --as perf '{0x10e,C4H/01H}:u,0x10e:k:pp'
	equal "$(cat out)" '{cpu/event=0xae,umask=0x1/u,cpu/event=0xc4,umask=0x11/u},cpu/event=0xae,umask=0x1/kpp'
	run 0 eventdb port --cpu skx --to spr --as perf 'core/config=0x43010e,name=X,period=9/u'
	equal "$(cat out)" "cpu/event=0xae,umask=0x1,period=9,name='X'/u"
	run 0 eventdb port --cpu skx --to spr --as perf 'cpu@event\=0xe\,umask\=1\,period\=7@'
	equal "$(cat out)" "cpu/event=0xae,umask=0x1,period=7/"
	run 0 eventdb port --cpu skx --to spr --as perf "$(printf 'cpu@event=0xe,umask=1%2000s@u' '')"
	equal "$(cat out)" "cpu/event=0xae,umask=0x1/u"
}

test_any_latency_threshold_goes_along() {
	run 0 eventdb port --cpu skx --to spr --as perf cpu/event=0xcd,umask=1,ldlat=30/ cpu/mem-loads,ldlat=50/P
	equal "$(cat out)" cpu/event=0xcd,umask=0x1,ldlat=0x1e/,cpu/event=0xcd,umask=0x1,ldlat=0x32/P
}

test_a_description_alone_is_only_a_guess() {
	port 0 skx spr RS_EVENTS.EMPTY_CYCLES
	json '[.name, .guess]' '["RS.EMPTY",true]'
}

test_a_group_is_split_by_kind_of_core() {
	run 0 eventdb port --cpu skx --to adl --as perf '{r1c4,cycles,cs}:u,{cycles,instructions}'
	equal "$(cat out)" '{cpu_core/event=0xc4,umask=0x11/u,cpu_core/cycles/u,context-switches:u},{cpu_atom/event=0xc4,umask=0x7e/u,cpu_atom/cycles/u},{cycles,instructions}'
	run 0 eventdb port --cpu adl --to mtl --as perf cpu_atom/instructions/,cycles
	equal "$(cat out)" cpu_atom/instructions/,cycles
}

test_a_dumped_generic_event_stays_generic() {
	run 0 eventdb port --cpu skx --to zen4 --as perf 'type: 0, size: 128, config: 0x3'
	equal "$(cat out)" cache-misses
}

run_tests
