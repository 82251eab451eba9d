#!/bin/bash
# event-rmap on whatever people paste. The expected codes are those of the vendors' manuals.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# names CPU NAME SPELLING...: each spelling is exactly that event.
names() {
	local cpu=$1 name=$2 spelling
	shift 2
	for spelling; do
		run 0 event-rmap --cpu "$cpu" --exact --json -- "$spelling"
		equal "$spelling: $(jq -r .name out | head -n 1)" "$spelling: $name"
	done
}

# refused CPU SPELLING MESSAGE
refused() {
	run 1 event-rmap --cpu "$1" -- "$2"
	has err "$3"
}

test_hex_in_every_form() {
	names hsw MACHINE_CLEARS.CYCLES 0x1c3 0X01C3 1c3 01c3 0x1c3ull 0x1C3UL 1C3H 01c3h ' 0x1c3 ' \
		r1c3 r1C3 r001c3 r0x1c3 r5301c3:u r1c3:upp 'raw 0x1c3:u' cpu/r1c3/ 'r1c3/name=x/k'
}

test_a_register_value_loses_its_control_bits() {
	names skylake HW_INTERRUPTS.RECEIVED 0x5301cb 0x4301cb
	names skx MACHINE_CLEARS.COUNT 0x15701c3
	names amdzen2 l2_request_g1.all_no_prefetch 'Event[0x43F960]'
	run 0 event-rmap --cpu skylake 0x5301cb
	has out '0x530000 (enable, interrupt, kernel and user)'
}

test_digits_are_read_as_hex_and_as_decimal() {
	run 0 event-rmap --cpu hsw --exact --json 451
	json '[.reading, .name]' '["decimal","MACHINE_CLEARS.CYCLES"]'
	run 0 event-rmap --cpu neoverse-n1 --json 17
	json '[.reading, .name]' '["hex","L2D_CACHE_REFILL"] ["decimal","CPU_CYCLES"]'
	run 0 event-rmap --cpu neoverse-n1 17
	has out 'Read as hex (0x17)' 'Read as decimal (0x11)'
	run 0 event-rmap --cpu icx --pmu cha --exact --json 56320275519635766
	json '[.reading, .name]' '["decimal","UNC_CHA_TOR_OCCUPANCY.IA_MISS_DRD_LOCAL"]'
	run 0 event-rmap --cpu neoverse-n1 --json 0017
	json .name L2D_CACHE_REFILL
}

test_a_cpu_number_points_to_live() {
	run 0 event-rmap --cpu neoverse-n1 3
	has err '--live 3'
	run 2 event-rmap
	has err --live
}

test_perfs_terms() {
	names skx MACHINE_CLEARS.COUNT cpu/event=0xc3,umask=1,edge,cmask=1/u \
		event=0xc3,umask=0x01,edge=1,cmask=1 'event=195, umask=1, edge, cmask=1' \
		'event=0xc3 umask=0x01 cmask=1 edge' \
		"cpu/event=0xc3,umask=1,edge,cmask=1,name='A.B/c,d',period=9/" \
		cpu/machine_clears.count/ cpu/config=0x10401c3/ 'machine_clears.count/period=9/k'
	names adl BR_INST_RETIRED.COND cpu_core/br_inst_retired.cond/ cpu_atom/event=0xc4,umask=0x7e/
	names skx UNC_M_CAS_COUNT.WR uncore_imc_1/unc_m_cas_count.wr/
}

test_a_metrics_escapes() {
	run 0 event-rmap --cpu skx 'cpu@DTLB_LOAD_MISSES.STLB_HIT\,cmask\=1@'
	has out 'DTLB_LOAD_MISSES.STLB_HIT with cmask=1' 'cpu/event=0x8,umask=0x20,cmask=1/'
	names spr topdown-retiring 'cpu@topdown\-retiring@' 'topdown\-retiring'
}

test_a_whole_list_is_one_operand() {
	run 0 event-rmap --cpu skx --exact --json -- \
		"-e '{r10e,cpu/event=0xd1,umask=1/u}:k,cs,{idq.dsb_uops}'"
	json '[.input, .name]' \
		'["r10e","UOPS_ISSUED.ANY"] ["cpu/event=0xd1,umask=1/u","MEM_LOAD_RETIRED.L1_HIT"] ["cs","context-switches"] ["idq.dsb_uops","IDQ.DSB_UOPS"]'
	run 1 event-rmap --cpu skx --exact --json r10e,0xzz,r879
	json .name 'UOPS_ISSUED.ANY null IDQ.DSB_UOPS'
}

test_dumps_of_an_attr() {
	names skx MEM_LOAD_RETIRED.L3_MISS 'type: 4, size: 128, config: 0x20d1' 'config   0x20d1' \
		'r20d1:u: type: 4 (PERF_TYPE_RAW), size: 136, config: 0x20d1, sample_type: IP|TID' \
		'{type=PERF_TYPE_RAW, size=0x88 /* PERF_ATTR_SIZE_??? */, config=0x20d1, ...}' \
		'.type = PERF_TYPE_RAW, .config = 0x20d1ULL,' 'type=4,config=0x20d1'
	names skx FRONTEND_RETIRED.DSB_MISS \
		$'perf_event_attr:\n  type   4\n  size   128\n  config   0x1c6\n  { bp_addr, config1 }  0x11\n' \
		'type=PERF_TYPE_RAW, config=0x1c6, bp_type=0, config1=0x11'
	# perf leaves out a type of 0.
	names skx LONGEST_LAT_CACHE.MISS 'size: 128, config: 0x3' PERF_COUNT_HW_CACHE_MISSES
	run 0 event-rmap --cpu skx --exact --json \
		$'cache-misses: size: 128, config: 0x3\nr10e: type: 4, size: 128, config: 0x10e'
	json .name 'LONGEST_LAT_CACHE.MISS UOPS_ISSUED.ANY'
	names skx page-faults 'type=PERF_TYPE_SOFTWARE, config=PERF_COUNT_SW_PAGE_FAULTS'
}

test_straces_cache_constants_in_either_order() {
	local p=PERF_COUNT_HW_CACHE
	names skylakex L1D.REPLACEMENT \
		"type=PERF_TYPE_HW_CACHE, config=${p}_RESULT_MISS<<16|${p}_OP_READ<<8|${p}_L1D" \
		"${p}_L1D | (${p}_OP_READ << 8) | (${p}_RESULT_MISS << 16)"
	run 0 event-rmap --cpu skylakex \
		"type=PERF_TYPE_HW_CACHE, config=${p}_L1D|${p}_OP_READ<<8|${p}_RESULT_MISS<<16"
	has out 'L1-dcache-load-misses is L1D.REPLACEMENT' 0x151
}

test_a_dynamic_type_needs_sysfs_or_a_pmu() {
	local tree=$BUILD/machines/alderlake type
	type=$(cat "$tree/bus/event_source/devices/cpu_atom/type")
	run 0 event-rmap --sysfs "$tree" --exact --json "type: $type, config: 0x1c3" \
		"type=PERF_TYPE_HARDWARE, config=$type<<32|PERF_COUNT_HW_INSTRUCTIONS" 'type 4 config 0x4c3'
	json '[.pmu, .name]' \
		'["cpu_atom","MACHINE_CLEARS.SMC"] ["cpu_atom","INST_RETIRED.ANY"] ["cpu_atom","INST_RETIRED.ANY_P"] ["cpu_core","MACHINE_CLEARS.SMC"]'
	refused skx 'type: 23, config: 0x304' 'name the PMU with --pmu'
}

test_intels_manuals() {
	names skx MEM_LOAD_RETIRED.L1_HIT 'EventSel=D1H UMask=01H' D1H/01H 'Event D1, Umask 01' \
		'EventSel=D1H UMask=01H Counter=0,1,2,3 PEBS:[Precise, DataLinearAddress]' \
		'"EventCode": "0xD1", "UMask": "0x01",'
	names skx LONGEST_LAT_CACHE.MISS 'Event select 2EH, Umask 41H' \
		'Event Select: 0x2E, Unit Mask: 0x41' 0x2e:0x41
	names spr OCR.DEMAND_DATA_RD.ANY_RESPONSE \
		'EventSel=(2AH,2BH) UMask=01H MSR_OFFCORE_RSPx(1A6H,1A7H)=10001H'
	names skx CYCLE_ACTIVITY.STALLS_MEM_ANY 'EventSel=A3H UMask=14H CMask=20' \
		'EventSel=A3H UMask=14H CMask=14H'
	names skx FRONTEND_RETIRED.DSB_MISS 'EventSel=C6H UMask=01H MSR_PEBS_FRONTEND(3F7H)=11H'
}

test_amds_manuals() {
	names zen4 ex_ret_brn_tkn PMCx0C4
	names zen4 ex_ret_ucode_instr PMCx1C1 0x1c1 0x1000000c1
	names amdzen4 ex_ret_msprd_brnch_instr_dir_msmtch 0x1c7
	run 0 event-rmap --cpu zen4 --json L3PMCx04
	equal "$(jq -r '.pmu + " " + (.name | split(".")[0])' out | sort -u)" 'amd_l3 l3_lookup_state'
	run 0 event-rmap --cpu zen4 PMCx029
	has out 'has no umask' ls_dispatch.ld_dispatch
	run 1 event-rmap --cpu skx PMCx0C4
	has out "PMCx numbers are AMD's" ex_ret_brn_tkn
}

test_intels_modifiers() {
	names skx MACHINE_CLEARS.COUNT MACHINE_CLEARS.SMC:u0x1:c1:e1 machine_clears.count:SUP \
		MACHINE_CLEARS.COUNT:USER MACHINE_CLEARS.COUNT:u
	names spr TOPDOWN.SLOTS TOPDOWN.SLOTS:perf_metrics
	names skx UOPS_ISSUED.STALL_CYCLES UOPS_ISSUED.ANY:c1:i1
	names spr OCR.READS_TO_CORE.LOCAL_DRAM OCR.DEMAND_DATA_RD.L3_MISS:ocr_msr_val=0x104004477
}

test_pcm() {
	names skx BR_MISP_RETIRED.ALL_BRANCHES core/config=0x00000000004300c5,name=X
	names skylakex UNC_IIO_DATA_REQ_OF_CPU.MEM_WRITE.PART0 iio/config=0x0000701000400183
	run 0 event-rmap --cpu skx --pmu iio ev_sel=0x83,umask=0x1,ch_mask=1,fc_mask=0x7
	has out 'is UNC_IIO_DATA_REQ_OF_CPU.MEM_WRITE.PART0 on'
}

test_libpfm4_and_likwid() {
	names skx MACHINE_CLEARS.COUNT MACHINE_CLEARS:COUNT machine_clears_count
	names skx L2_RQSTS.MISS L2_RQSTS_MISS L2_RQSTS_MISS:PMC0
	# The prefix chooses the CPU.
	names zen4 MACHINE_CLEARS.COUNT skx::MACHINE_CLEARS:COUNT:k=1:u=1:e=1:i=0:c=1:t=0:intx=0
	names zen4 UNC_M_CAS_COUNT.RD skx_unc_imc0::UNC_M_CAS_COUNT:RD
}

test_added_modifiers_come_out_beside_the_name() {
	run 0 event-rmap --cpu skx r2000879
	has out 'r2000879 is IDQ.DSB_UOPS with cmask=2'
	run 0 event-rmap --cpu skx --json IDQ.DSB_UOPS:c2
	equal "$(jq -c '[.name, .match, .differs, .given]' out | head -n 1)" \
		'["IDQ.DSB_UOPS","near",["cmask"],{"cmask":"0x2"}]'
}

test_ored_umasks_come_out_as_the_events_they_cover() {
	for spelling in cpu/event=0xd1,umask=0x03/ MEM_LOAD_RETIRED:L1_HIT:L2_HIT; do
		run 0 event-rmap --cpu sapphirerapids --json $spelling
		json '[.match, .name]' \
			'["near","MEM_LOAD_RETIRED.L1_HIT"] ["near","MEM_LOAD_RETIRED.L2_HIT"]'
	done
	run 0 event-rmap --cpu spr 0x3d1
	has out 'covers MEM_LOAD_RETIRED.L1_HIT and MEM_LOAD_RETIRED.L2_HIT'
}

test_a_ptt_config_is_explained_on_any_cpu() {
	local cpu
	for cpu in skx all GenuineIntel-6-FE-1; do
		run 0 event-rmap --cpu $cpu --pmu hisi_ptt 0x101180001
		has out 'root ports with device number 0' posted outbound 8DW
	done
	run 0 event-rmap --cpu skx --json hisi_ptt0_2/type=p,direction=outbound,format=8dw,filter=0x100/
	json '[.config, .differs, .ptt.filter]' '["0x101100000",["filter"],"requester 01:00.0"]'
	run 0 event-rmap --cpu skx --pmu hisi_ptt 0x3000100
	has out 'posted requests and non-posted requests'
	run 1 event-rmap --cpu skx --pmu hisi_ptt 0x101080001
	has out 'direction 0 is reserved'
}

test_what_cannot_be_read_is_refused_with_its_cause() {
	refused skx machine_clears.cuont 'did you mean MACHINE_CLEARS.COUNT'
	refused skx '0x1c3 0x10e' 'separate events with commas'
	refused skx event=1,umask=1,event=2 "'event' is given twice"
	refused skx 'EventSel=C3H Colour=5' "no term 'Colour'"
	refused skx r1c3:q "unknown modifier 'q'"
	refused skx uops_issued.any:q "unknown modifier 'q'"
	refused skx '{ bp_addr, config1 }  0x11' 'without its config'
	refused skx '{ sample_period, sample_freq }  4000' 'must follow a group'
	refused skx cpu// 'no term says what to count'
	refused skx nonesuch::uops_issued 'names no CPU'
	refused skx 'type: 2, config: 0x13c' tracepoint
	refused skx 'type=PERF_TYPE_RAW, config=1<<64' '64 bits'
}

test_a_repeated_code_gets_the_same_answer_and_the_same_error() {
	local format
	for format in --exact --json; do
		printf '%s\n' 0x10e 0x1c3 0xzz 0X10E cycles >five
		run 1 event-rmap --cpu skx $format - <five
		for _ in {1..400}; do cat five; done >many
		for _ in {1..400}; do grep . out; done >expected
		run 1 event-rmap --cpu skx $format - <many
		grep . out | cmp - expected
		equal "$(grep -c '^event-rmap:' err)" 400
	done
}

test_an_attrs_value_is_read_as_c_reads_it() {
	run 0 event-rmap --cpu skx --json --exact 'type=4, config=((16|32)<<8)+0x79 /* any */'
	json .name IDQ.MS_UOPS
	run 1 event-rmap --cpu skx 'type=4, config=0x3c * 2'
	has err 'only |, << and +'
	run 1 event-rmap --cpu skx "type=4, config=$(printf '(%.0s' {1..99})1"
	has err "'(' are open"
}

test_terms_that_only_one_pmu_has_need_no_pmu() {
	run 0 event-rmap --cpu skx --json --exact ev_sel=0x83,umask=0x1,ch_mask=1,fc_mask=0x7
	equal "$(jq -r .pmu out | uniq)" uncore_iio
	has out UNC_IIO_DATA_REQ_OF_CPU.MEM_WRITE.PART0
	run 1 event-rmap --cpu skx event=0x1,thresh=1
}

test_an_uncore_code_without_its_pmu_gets_a_hint() {
	run 1 event-rmap --cpu spr --exact 0x7001000000483
	has out 'With --pmu uncore_iio, it is UNC_IIO_DATA_REQ_OF_CPU.MEM_READ.PART0'
	run 0 event-rmap --cpu skx 0x1c3
	lacks out 'With --pmu'
}

test_what_perf_makes_of_a_field_set_twice_is_told() {
	run 0 event-rmap --cpu skx cpu/mem_load_retired.l1_hit,umask=2/
	has out 'is MEM_LOAD_RETIRED.L2_HIT' 'perf ORs the two, and programs 0x3d1'
	run 0 event-rmap --cpu skx --json --exact cpu/mem-loads,ldlat=4/ cpu/r1d1,umask=0x1/
	json .ored_config1 '0x7 null'
}

run_tests
