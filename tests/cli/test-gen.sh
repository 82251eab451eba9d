#!/bin/bash
# eventdb-gen on Linux's dialect. Expected configs are worked out from the drivers' format files.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=linux-tree.sh
. "$ROOT/tests/cli/linux-tree.sh"

CODES="SELECT name, config, config1 FROM events WHERE source = 'linux' ORDER BY cpu, name"

# refused ENTRIES TEXT...: the list is refused with a message that has each text.
refused() {
	spr_list "$1"
	shift
	run 1 eventdb-gen --c t.c --db t.db arch
	has err sapphirerapids/pipeline.json "$@"
	[ ! -e t.c ] && [ ! -e t.db ]
}

test_intel_fields_land_in_their_bits() {
	spr_list "$(event A 0xc3 '"UMask": "0x1", "CounterMask": "10", "EdgeDetect": "1", "Invert": "1"'),
		$(event B 0xcd '"UMask": "0x1", "MSRIndex": "0x3F6", "MSRValue": "0x20"'),
		$(event C 0x35 '"UMask": "0xc817fe01", "Unit": "CHA"')"
	generate
	rows "$CODES" 'A|0xa8401c3|0x0 B|0x1cd|0x20 C|0xc817fe00000135|0x0'
}

test_an_amd_event_number_is_split() {
	x86_list arch amdzen4 'AuthenticAMD-25-[[:xdigit:]]+' core.json "$(event a 0x1c1)"
	generate
	rows "$CODES" 'a|0x1000000c1|0x0'
}

test_port_masks_folded_into_an_iio_umask_are_cut_and_counted() {
	spr_list "$(event A 0x83 '"UMask": "0x7001004", "PortMask": "1", "FCMask": "7", "Unit": "IIO"')"
	generate
	has out '1 IIO umask cut'
	rows "$CODES" 'A|0x7001000000483|0x0'
}

test_fixed_and_second_offcore_codes_find_their_event() {
	spr_list '{"EventName": "INST_RETIRED.ANY", "UMask": "0x1", "Counter": "Fixed counter 0"},
		'"$(event OCR.X '0x2A, 0x2B' '"UMask": "1", "MSRIndex": "0x1a6,0x1a7", "MSRValue": "5"')"
	generate
	run 0 event-rmap --db t.db --cpu spr --exact --json 0xc0 0x100 \
		cpu/event=0x2b,umask=1,offcore_rsp=5/
	json '.name + "=" + .config' 'INST_RETIRED.ANY=0xc0 INST_RETIRED.ANY=0xc0 OCR.X=0x12a'
}

test_bonnells_false_fixed_code_is_not_indexed() {
	x86_list arch bonnell GenuineIntel-6-1C pipeline.json \
		"$(event INST_RETIRED.ANY 0xA '"Counter": "Fixed counter 1"')"
	generate
	rows "$CODES" 'INST_RETIRED.ANY|0xc0|0x0'
	run 1 event-rmap --db t.db --cpu bonnell --exact 0xa
}

test_units_become_kinds_with_the_cores_first() {
	x86_list arch alderlake GenuineIntel-6-97 all.json "
		$(event A 0xff '"UMask": "0x20", "Unit": "imc_free_running_1"'),
		$(event B 1 '"Unit": "cpu_atom"'), $(event B 2 '"Unit": "cpu_core"'),
		{\"Unit\": \"cpu_core\", \"CountersNumFixed\": \"4\", \"CountersNumGeneric\": 8}"
	generate
	rows "SELECT name, general_counters, fixed_counters FROM pmus WHERE cpu = 'alderlake'" \
		'cpu_core|8|4 cpu_atom|0|0 uncore_imc_free_running|0|0'
	rows 'SELECT instance FROM traits WHERE instance NOT NULL' uncore_imc_free_running_1
}

test_an_arm_table_serves_each_part_and_inherits_standard_events() {
	put arch/arm64/mapfile.csv '0x00000000410fd490,v1,arm/neoverse-n2-v2,core
0x00000000410fd4f0,v1,arm/neoverse-n2-v2,core'
	put arch/arm64/common.json "[$(event CPU_CYCLES 0x11 '"BriefDescription": "Standard"')]"
	put arch/arm64/arm/neoverse-n2-v2/a.json \
		'[{"ArchStdEvent": "cpu_cycles", "PublicDescription": "Local"}]'
	generate
	rows "SELECT cpu, name, config, brief, description FROM events WHERE source = 'linux'
		ORDER BY cpu" \
		'neoverse-n2|CPU_CYCLES|0x11|Standard|Local neoverse-v2|CPU_CYCLES|0x11|Standard|Local'
}

test_a_soc_table_goes_by_its_identifier() {
	put arch/arm64/mapfile.csv '# no CPUs'
	put arch/arm64/arm/cmn/sys/cmn.json '[{"EventName": "hnf_cache_miss", "EventidCode": "0x1",
		"NodeType": "0x5", "Unit": "arm_cmn", "Compat": "(434|436).*"}]'
	generate
	rows "$CODES" 'hnf_cache_miss|0x10005|0x0'
	rows "SELECT identifier FROM pmus WHERE cpu = 'cmn'" '(434|436).*'
}

test_a_new_cpu_works_under_its_directorys_name() {
	x86_list arch futurelake 'GenuineIntel-19-[12]' a.json \
		"$(event A 0xc4), $(event U 1 '"Unit": "NEW"')"
	generate
	has out '1 event without a config'
	run 0 eventdb list --db t.db --cpu GenuineIntel-19-2 --json
	json '[.cpu, .pmu, .config]' '["futurelake","cpu","0xc4"] ["futurelake","uncore_new",null]'
}

test_an_alias_that_gets_a_table_becomes_a_cpu_of_its_own() {
	x86_list arch pantherlake GenuineIntel-6-CC a.json "$(event A 1)"
	x86_list arch wildcatlake GenuineIntel-6-D5 a.json "$(event A 2)"
	generate
	put mine.json "[$(event B 3 '"Unit": "cpu_core"')]"
	run 0 eventdb import --db t.db --cpu ptl mine.json
	for pair in ptl=0x1 GenuineIntel-6-CC=0x1 'Wildcat Lake=0x2' GenuineIntel-6-D5=0x2; do
		run 0 eventdb list --db t.db --cpu "${pair%=*}" --json A
		json .config "${pair#*=}"
	done
	run 1 eventdb list --db t.db --cpu wcl
}

test_a_catch_all_does_not_answer_for_another_generation() {
	x86_list arch amdzen5 'AuthenticAMD-26-[[:xdigit:]]+' a.json "$(event a 1)"
	generate
	run 0 eventdb list --db t.db --cpu AuthenticAMD-26-2
	run 1 eventdb list --db t.db --cpu AuthenticAMD-26-50
	has err 'Zen 6'
}

test_events_that_linux_cannot_program_say_why() {
	x86_list arch jaketown GenuineIntel-6-2D a.json "$(event A 3 '"Unit": "PCU", "ExtSel": "1"'),
		$(event B 3 '"Unit": "PCU"'), $(event C 1 '"Unit": "IRP"')"
	generate
	rows "SELECT name, config, obstacle NOT NULL FROM events WHERE cpu = 'jaketown' ORDER BY 1" \
		'A|0x200003|1 B|0x3|0 C|0x1|1'
}

test_what_is_left_out_is_counted() {
	spr_list "$(event A 1)"
	echo GenuineIntel-6-CF,v1,emeraldrapids,core >>arch/x86/mapfile.csv
	put arch/test/test_soc/cpu/a.json "[$(event t 1), $(event u 2)]"
	put arch/x86/sapphirerapids/metricgroups.json '{"Group": "Text"}'
	put arch/x86/sapphirerapids/extra-metricgroups.json '{"Generated": "Text"}'
	put arch/x86/sapphirerapids/m.json '[{"MetricName": "ipc", "MetricExpr": "a / b"}]'
	generate
	has out '1 event and 1 metric' '2 entries left out' '1 map file row skipped'
}

test_the_version_comes_from_a_stamp_or_the_kernels_makefile() {
	x86_list top/tools/perf/pmu-events/arch haswell GenuineIntel-6-3C a.json "$(event A 1)"
	run 0 eventdb-gen --db t.db top
	rows "SELECT version IS NULL FROM sources WHERE name = 'linux'" 1
	printf 'name=linux\nversion=6.12.9\n' >top/eventdb-source
	run 0 eventdb-gen --db t.db top/tools/perf
	rows "SELECT version FROM sources WHERE name = 'linux'" 6.12.9
	printf 'VERSION = 7\nPATCHLEVEL = 3\nSUBLEVEL = 1\n' >top/Makefile
	run 0 eventdb-gen --db t.db top
	rows "SELECT version FROM sources WHERE name = 'linux'" 7.3.1
}

test_the_same_input_gives_the_same_bytes_from_anywhere_in_any_order() {
	spr_list "$(event A 1 '"BriefDescription": "Text"')"
	put arch/s390/mapfile.csv '^IBM.393[12].*$,3,cf_z16,core'
	put arch/s390/cf_z16/a.json "[$(event S 128 '"Unit": "CPU-M-CF"')]"
	cp -r arch elsewhere
	run 0 eventdb-gen --c 1.c --db 1.db arch/x86 arch/s390
	run 0 eventdb-gen --c 2.c --db 2.db elsewhere/s390 elsewhere
	cmp 1.c 2.c
	cmp 1.db 2.db
}

test_text_stays_text_in_the_generated_c() {
	local text='a \"quote\" \\ */ ??/ \u00d7\n0%s'
	spr_list "$(event A 1 "\"BriefDescription\": \"$text\"")"
	run 0 eventdb-gen --c t.c arch
	cat >main.c <<-'END'
		#include <stdio.h>
		#include "t.c"
		int main(void) { return fputs(strings + events[0].brief, stdout) < 0; }
	END
	"${CC:-cc}" -trigraphs -D_GNU_SOURCE -I"$ROOT" -I"$ROOT/include" -o main main.c
	equal "$(./main)" "$(jq -r '.[0].BriefDescription' arch/x86/*/pipeline.json)"
}

test_files_as_people_save_them_read_like_clean_ones() {
	spr_list "$(event A 0xc3 '"UMask": "0x1", "CounterMask": "2", "BriefDescription": "Größe"')"
	generate
	mv t.db clean.db
	printf '\xef\xbb\xbf GenuineIntel-6-8F , v1.07 ,"sapphirerapids",core\r\n\r\n' \
		>arch/x86/mapfile.csv
	printf '\xef\xbb\xbf[{"EventName": " A ",\r\n"EventCode": 195, "umask": " 0X01 ",\r
		"CounterMask": 2.0, "Invert": false, "Errata": null, "BriefDescription": "Größe "}]\r\n' \
		>arch/x86/sapphirerapids/pipeline.json
	generate
	cmp clean.db t.db
}

test_bad_json_is_refused_with_its_line() {
	refused '{"EventName": "A",
		"EventCode" "1"}' 'line 2'
	refused '{"EventName": "A", "UMask": "1",
		"UMask": "2"}' 'line 2' "'UMask' is given twice"
	refused "$(printf '[%.0s' {1..100})" 'deeper than 32'
	printf '[{"EventName": "A", "EventCo' >arch/x86/sapphirerapids/pipeline.json
	run 1 eventdb-gen arch
	has err pipeline.json 'ends too soon'
	: >arch/x86/sapphirerapids/pipeline.json
	run 1 eventdb-gen arch
	has err 'pipeline.json is empty'
}

test_bad_values_are_refused_with_their_event() {
	refused "$(event A.B 1 '"UMask": "0x1ff"')" A.B 'umask 0x1ff does not fit in 8 bits'
	refused "$(event A.B 1 '"UMask": "0x1ff", "PortMask": "1", "Unit": "IIO"')" A.B 'not fit in 8'
	refused "$(event A.B 1 '"UMask": "1", "Filter": "umask=2"')" A.B 'both 0x1 and 0x2'
	refused "$(event A.B c3)" A.B 'write hex as 0xc3'
	refused "$(event A.B 0x10000000000000001)" A.B '64 bits'
	refused '{"EventName": "A.B", "ConfigCode": 18446744073709551617}' A.B '64 bits'
	refused "$(event A.B -1)" A.B 'needs a number'
	refused "$(event A.B 1 '"MSRIndex": "0x123", "MSRValue": "1"')" A.B 'MSRIndex 0x123'
	refused "$(event A.B 1 '"Filter": "nosuch=1"')" A.B "no term 'nosuch'"
	refused "$(event A.B 1), $(event a.b 2)" 'defined twice'
	refused '{"ArchStdEvent": "NOPE"}' NOPE 'no such ArchStdEvent'
	refused '{"EventCode": "1"}' 'entry 1' 'no EventName'
	refused "$(event A.B 1 '"Unit": "IIO."')" A.B "Unit 'IIO.'"
	refused "$(event 'A\nB' 1)" 'control character'
}

test_an_unknown_key_is_refused_only_if_it_could_be_an_encoding() {
	refused "$(event A.B 1 '"UMask3": "0x4"')" A.B UMask3
	refused "$(event A.B 1 '"Edge": "true"')" A.B Edge
	spr_list "$(event A.B 1 '"UMask3": "0", "Remark": "Some words"')"
	generate
	has out '2 unknown keys ignored' "the first is 'UMask3'"
}

test_a_bad_map_row_is_refused_with_its_line() {
	spr_list "$(event A 1)"
	cp arch/x86/mapfile.csv good
	for row in 'GenuineIntel-6-CF,v1' 'GenuineIntel-6-(CF,v1,sapphirerapids,core' \
		'GenuineIntel-6-((C{99}){99}){99},v1,sapphirerapids,core'; do
		{ cat good && echo "$row"; } >arch/x86/mapfile.csv
		run 1 eventdb-gen arch
		has err 'mapfile.csv: line 2'
	done
}

test_limits_are_refused() {
	spr_list "$(event A 1)"
	truncate -s 65M arch/x86/sapphirerapids/huge.json
	run 1 eventdb-gen arch
	has err huge.json '64 MiB'
	spr_list "$(seq 500001 | sed 's/.*/{}/' | paste -sd ,)"
	run 1 eventdb-gen arch
	has err pipeline.json '500000 JSON objects'
	mkdir -p "deep$(printf '/d%.0s' {1..70})"
	run 1 eventdb-gen deep
	has err 'deeper than 64'
	spr_list "$(seq 65535 | sed 's/.*/{"EventName": "E&"}/' | paste -sd ,)"
	run 1 eventdb-gen arch
	has err 'at most 65534'
}

test_links_are_followed_but_not_in_circles() {
	spr_list "$(event A 1)"
	echo GenuineIntel-6-CF,v1,emeraldrapids,core >>arch/x86/mapfile.csv
	ln -s sapphirerapids arch/x86/emeraldrapids
	ln -s .. arch/x86/sapphirerapids/up
	generate
	rows "SELECT cpu FROM events WHERE name = 'A'" 'emeraldrapids sapphirerapids'
}

test_no_data_and_two_trees_are_refused() {
	mkdir empty
	run 1 eventdb-gen --c t.c empty
	has err 'found no events'
	spr_list "$(event A 1)"
	cp -r arch second
	run 1 eventdb-gen --c t.c arch second
	has err 'two Linux trees'
	run 2 eventdb-gen --c t.c
	[ ! -e t.c ]
}

test_each_formula_of_a_metric_stays_once() {
	spr_list "$(event A 1)$(printf ', {"MetricName": "m", "MetricExpr": "%s"}' a b a)"
	generate
	rows 'SELECT formula FROM metrics' 'a b'
}

run_tests
