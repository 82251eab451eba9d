#!/bin/bash
# Intel's and Arm's JSON, on small files in their forms. Configs are worked out by hand from the
# drivers' format/ files.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=linux-tree.sh
. "$ROOT/tests/cli/linux-tree.sh"

VENDORS="FROM events WHERE source != 'eventdb' ORDER BY cpu, pmu, name"

# intel_list ID FILE TYPE ENTRIES [ROLE]: one list of the tree "intel", and its row in the map file.
intel_list() {
	local array=Events
	[ "$3" != metrics ] || array=Metrics
	put "intel/X/$2" "{\"Header\": {\"Version\": \"1\"}, \"$array\": [$4]}"
	echo "GenuineIntel-$1,V1.02,/X/$2,$3,,,${5-}" >>intel/mapfile.csv
}

# arm_list FILE ID CPU EVENTS
arm_list() {
	put "arm/$1" "{\"_type\": \"Events\", \"cpuid\": \"$2\", \"cpu\": \"$3\", \"events\": [$4]}"
}

# telemetry FILE PART EVENTS [MORE MEMBERS]
telemetry() {
	put "telemetry/$1" '{"product_configuration": {"product_name": "Cortex Z9", "implementer":
		"0x41", "part_num": "'"$2"'", "major_revision": "4", "minor_revision": 1},
		"events": {'"$3"'}'"${4:+, $4}"'}'
}

# refused PATH TEXT...
refused() {
	run 1 eventdb-gen --db refused.db "$1"
	has err "${@:2}"
	[ ! -e refused.db ] || fail "a database was written"
}

test_intels_extension_bits_reach_the_config() {
	intel_list 6-C5 arl_core.json hybridcore "$(event A 0xC4 '"UMask": "0", "UMaskExt": "0x01"')" Core
	intel_list 6-3F hsx_uncore.json uncore "$(event B 2 '"Unit": "QPI LL", "UMask": "1", "ExtSel": "1"')"
	intel_list 6-6A icx_uncore.json uncore "$(event C 0x35 '"Unit": "CHA", "UMask": "1",
		"UMaskExt": "0xC817FE"'), $(event D 0x83 '"Unit": "IIO", "UMask": "4",
		"PortMask": "1", "FCMask": "7", "UMaskExt": "0x70010"')"
	run 0 eventdb-gen --db t.db intel
	rows "SELECT cpu, pmu, config $VENDORS" "arrowlake|cpu_core|0x100000000c4 \
haswellx|uncore_qpi|0x200102 icelakex|uncore_cha|0xc817fe00000135 icelakex|uncore_iio|0x7001000000483"
}

test_an_intel_filter_is_a_value_or_is_left_to_the_user() {
	intel_list 6-55-0 skx_uncore.json 'uncore experimental' "$(event A 0x35 '"Unit": "CHA",
		"Filter": "Filter1", "FILTER_VALUE": "0x40433", "Errata": "null"'),
		$(event B 0x34 '"Unit": "CHA", "Filter": "CHAFilter0[26:17]", "FILTER_VALUE": "0"')"
	run 0 eventdb-gen --db t.db intel
	rows "SELECT config1, experimental, errata $VENDORS" '0x4043300000000|1| 0x0|1|'
	run 0 eventdb show --db t.db --cpu skx B
	has out 'CHAFilter0[26:17]'
}

test_counters_without_a_code_get_the_drivers() {
	local free='"CounterType": "FREERUN", "Unit"'
	intel_list 6-6A icx_uncore.json uncore "$(event UNC_IIO_BANDWIDTH_IN.PART3_FREERUN 0 "$free: \"IIO\""),
		$(event UNC_IIO_BANDWIDTH_OUT.PART1_FREERUN 0 "$free: \"IIO\""),
		$(event UNC_NEW_FREERUN 0 "$free: \"iMC\""),
		$(event UNC_U_CLOCKTICKS 0 '"Unit": "UBOX", "UMask": "1", "Counter": "FIXED"')"
	intel_list 6-8C tgl_uncore.json uncore "$(event UNC_MC1_WRCAS_COUNT_FREERUN 0 "$free: \"imc\"")"
	run 0 eventdb-gen --db t.db intel
	rows "SELECT pmu, config, obstacle IS NOT NULL $VENDORS" "uncore_iio_free_running|0x23ff|0 \
uncore_iio_free_running|0x31ff|1 uncore_imc|0x0|1 uncore_ubox|0xff|0 uncore_imc_free_running|0x30ff|0"
}

test_an_old_power_unit_has_occ_sel_for_a_umask() {
	intel_list 6-3F hsx_uncore.json uncore "$(event A 0x80 '"Unit": "PCU", "UMask": "0xC0"')"
	run 0 eventdb-gen --db t.db intel
	rows "SELECT terms, config $VENDORS" 'event=0x80,occ_sel=0x3|0xc080'
}

test_an_offcore_event_has_its_registers_umask_and_linuxs_name() {
	local common='"UMask": "0x01,0x02", "MSRValue": "0x100 ", "MSRIndex"'
	intel_list 6-57 knl_core.json core "$(event OFFCORE_RESPONSE_0.A 0xB7 "$common: \"0x1a6,0x1a7\""),
		$(event OFFCORE_RESPONSE:request=B:response=C 0XB7 "$common: \"0x1a7\"")"
	run 0 eventdb-gen --db t.db intel
	rows "SELECT name, config, config1 $VENDORS" \
		'OFFCORE_RESPONSE.A|0x1b7|0x100 OFFCORE_RESPONSE.B.C|0x2b7|0x100'
}

test_one_intel_list_serves_each_of_its_cpus_once() {
	intel_list 6-97 adl_core.json hybridcore "$(event A 1)" Atom
	intel_list 6-9A adl_core.json hybridcore "$(event A 1)" Atom
	intel_list 6-BE adl_core.json core "$(event A 1)"
	intel_list 6-FE FooLake_core.json core "$(event B 2)"
	run 0 eventdb-gen --db t.db intel
	rows "SELECT cpu, pmu FROM claims WHERE source = 'intel-perfmon' ORDER BY cpu" \
		'alderlake|cpu_atom alderlaken|cpu foolake|cpu'
	run 0 event-rmap --db t.db --cpu GenuineIntel-6-FE --exact 0x2
}

test_intel_wins_over_linux_whose_own_names_stay() {
	intel_list 6-8F spr_core.json core "$(event A 1)"
	spr_list "$(event a 2 '"Errata": "SPR1"'), $(event B 3)"
	run 0 eventdb-gen --db t.db arch intel
	rows "SELECT name, config, errata, source $VENDORS" 'A|0x1|SPR1|intel-perfmon B|0x3||linux'
}

test_an_intel_metric_has_names_for_its_letters() {
	intel_list 6-8F spr_core.json core "$(event A 1)"
	intel_list 6-8F spr_metrics.json metrics '{"MetricName": "M", "Formula": "max(a, 1.0e3) / b",
		"Events": [{"Name": "A", "Alias": "a"}], "Constants": [{"Name": "TSC", "Alias": "b"}]},
		{"MetricName": "N", "Formula": "'"$(printf 'a + %.0s' {1..600})"'1", "BaseFormula": "600 * m"}'
	run 0 eventdb-gen --db t.db intel
	rows 'SELECT formula FROM metrics ORDER BY name' 'max(A, 1.0e3) / TSC 600 * m'
}

test_intel_files_that_are_left_out_are_counted() {
	intel_list 6-8F spr_core.json core "$(event A 1)"
	intel_list 6-8F spr_matrix.json offcore '{"MATRIX_REQUEST": "DEMAND"}'
	cp intel/X/spr_core.json intel/X/spare.json
	echo 'GenuineIntel-6-8F,V1,/X/gone.json,core,,,' >>intel/mapfile.csv
	run 0 eventdb-gen --db t.db intel
	has out "1 file skipped: Intel's tables" "1 file skipped: Intel's map" '1 map file row skipped'
}

test_an_intel_list_without_its_map_needs_a_cpu_and_only_adds() {
	intel_list 6-8F spr_core.json core "$(event A 1)"
	run 0 eventdb-gen --db t.db intel
	sed 's/"A"/"B"/' intel/X/spr_core.json >lone.json
	refused lone.json 'lone.json does not say which CPU' --cpu
	run 1 eventdb import --db t.db --cpu adl lone.json
	has err 'kinds of core'
	run 0 eventdb import --db t.db --cpu spr lone.json
	rows "SELECT name, source $VENDORS" 'A|intel-perfmon B|user'
}

test_bad_intel_input_is_named() {
	local members message
	while IFS='|' read -r members message; do
		rm -rf intel
		intel_list 6-55-0 skx.json uncore "$(event BAD 1 "$members")"
		refused intel 'skx.json: BAD: ' "$message"
	done <<-'EOF'
		"Unit": "CHA", "UMask": "0x100"|does not fit
		"Unit": "CHA", "UMask3": "0x1"|unknown key 'UMask3'
		"Unit": "CHA", "FILTER_VALUE": "1", "Filter": "Filter2"|not Filter1
		"Unit": "CHA", "FILTER_VALUE": "0x100000000", "Filter": "Filter1"|32 bits
		"UMask": "1"|no Unit
	EOF
	head -c 40 intel/X/skx.json >short && mv short intel/X/skx.json
	refused intel 'skx.json: line 1' 'ends too soon'
	intel_list 6-97 adl.json hybridcore "$(event A 1)" Medium
	refused intel 'mapfile.csv: line 2' "'Medium'"
	rm -r intel
	intel_list 6-97 adl.json offdie "$(event A 1)"
	refused intel 'mapfile.csv: line 1' "'offdie'"
}

test_a_wrong_encoding_is_corrected_only_where_it_is_found() {
	local snp='"Unit": "QPI", "UMask"'
	x86_list arch haswellx GenuineIntel-6-3F a.json "$(event UNC_Q_RxL_FLITS_G1.SNP 2 "$snp: 1"),
		$(event LLC_REFERENCES.PCIE_WRITE 0x35 '"Unit": "CBOX", "UMask": 1,
			"Filter": "filter_opc=0x1c8,filter_tid=0x3e"')"
	x86_list arch broadwellx GenuineIntel-6-4F a.json "$(event UNC_Q_RxL_FLITS_G1.SNP 2 "$snp: 9")"
	generate
	rows "SELECT config, corrected_from IS NOT NULL $VENDORS" '0x902|0 0x80135|1 0x200102|1'
}

test_corrections_are_derived_from_what_differs() {
	local same pcie tor
	same=$(event SAME 1)
	pcie=$(event PCIE 0x35 '"Unit": "CBOX", "Filter": "filter_tid=0x3e"')
	tor=$(event TOR 0x35 '"Unit": "CHA", "Filter": "config1=0x40401"')
	intel_list 6-3F hsx_core.json core "$same, $(event OLD 2 '"UMask": "2"')"
	intel_list 6-4F hsx_core.json core "$same, $(event OLD 2 '"UMask": "2"')"
	x86_list one haswellx GenuineIntel-6-3F a.json "$same, $(event OLD 2), $pcie"
	x86_list two broadwellx GenuineIntel-6-4F a.json "$(event OLD 2)"
	x86_list two cascadelakex GenuineIntel-6-55-7 a.json "$tor"
	run 0 "$BUILD/tests/derive-corrections" intel one two
	equal "$(grep -v '^#' out | tr '\t' '|')" "\
broadwellx haswellx|cpu|OLD|event=0x2|event=0x2,umask=0x2
haswellx|uncore_cbox|PCIE|event=0x35,filter_tid=0x3e|event=0x35,tid_en=0x1,filter_tid=0x3e
cascadelakex|uncore_cha|TOR|event=0x35,config1=0x40401|event=0x35,filter_rem=0x1,filter_opc0=0x202"
	run 1 "$BUILD/tests/derive-corrections" one intel
}

test_arm_codes_are_decimal_and_may_lack_a_name() {
	arm_list a53.json 0x41d03 Cortex-A53 '{"code": 17, "name": "CPU_CYCLES", "event_lsb": 3},
		{"code": "0xc8", "description": "Snooped data (SCU). More prose."}, {"code": 201},
		{"name": "NO_CODE"}'
	put arm/common.json '{"_type": "Events", "cpu": "common ARMv8.0", "events": [{"code": 1}]}'
	run 0 eventdb-gen --db t.db arm
	has out '1 event left out: it has no code' "1 event left out: Arm's common"
	rows "SELECT cpu, name, config $VENDORS" \
		'cortex-a53|CPU_CYCLES|0x11 cortex-a53|EVENT_0xc9|0xc9 cortex-a53|SNOOPED_DATA_SCU|0xc8'
}

test_telemetry_has_pmu_events_and_grouped_metrics() {
	telemetry n1.json 0xd0c '"A": {"code": "0x0011", "title": "Short", "description": "Long",
		"accesses": ["PMU", "ETE"]}, "B": {"code": "0x400d", "accesses": ["ETE"]}' \
		'"metrics": {"m": {"formula": "A / 2"}},
		"groups": {"metrics": {"G": {"metrics": ["m"]}, "H": {"metrics": ["m", "absent"]}}}'
	run 0 eventdb-gen --db t.db telemetry
	has out '1 event left out: only the trace unit'
	rows "SELECT cpu, name, config, brief, description $VENDORS" 'neoverse-n1|A|0x11|Short|Long'
	run 0 eventdb show --db t.db --cpu n1 --json m
	json '[.formula, .groups]' '["A / 2",["G","H"]]'
}

test_a_new_arm_cpu_is_one_cpu_in_all_sources() {
	telemetry z9.json 0xfff '"A": {"code": "1", "title": "Newer"}'
	arm_list z9.json 0x41fff Cortex-Z9 '{"code": 1, "name": "A"}, {"code": 2, "name": "B"}'
	run 0 eventdb-gen --db t.db arm telemetry
	rows "SELECT cpu, name, source $VENDORS" 'cortex-z9|A|arm-telemetry cortex-z9|B|arm-data'
	run 0 event-rmap --db t.db --cpu 0x411ffff2 --exact 0x2
}

test_bad_arm_input_is_named() {
	arm_list a.json 0x41d03 A53 '{"code": 65536, "name": "WIDE"}'
	refused arm 'a.json: WIDE: ' 'does not fit'
	arm_list a.json 0x41d03 A53 '{"code": 1, "name": "MORE", "umask": 2}'
	refused arm 'a.json: MORE: ' "unknown key 'umask'"
	arm_list a.json 0x41d03 A53 '{"code": 1}, {"code": -2}'
	refused arm 'a.json: entry 2: ' "code '-2'"
	arm_list a.json '' A53 '{"code": 1}'
	refused arm 'a.json: it has no cpuid'
	arm_list a.json 0x41d03 A53 '{"code": 1}'
	put arm/cut.json '{"_ty'
	refused arm 'cut.json: line'
	telemetry t.json 0xd0c '"NONE": {"title": "No code"}'
	refused telemetry 't.json: NONE: it has no code'
	telemetry t.json 0x1d0c '"A": {"code": 1}'
	refused telemetry 't.json: ' part_num
}

test_two_trees_of_one_source_are_refused() {
	arm_list old/a.json 0x41d03 A53 '{"code": 1}'
	arm_list new/a.json 0x41d03 A53 '{"code": 1}'
	refused arm 'two Arm data trees'
	intel_list 6-8F spr_core.json core "$(event A 1)"
	mkdir both && cp -r intel both/old && cp -r intel both/new
	refused both 'two Intel perfmon trees'
}

run_tests
