#!/bin/bash
# Arm's and AMD's XML, on small files in their forms, and what the XML reader refuses.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=linux-tree.sh
. "$ROOT/tests/cli/linux-tree.sh"

VENDORS="FROM events WHERE source != 'eventdb' ORDER BY cpu, pmu, name"
A53='<pmu id="A53" cpuid="0x41d03" core_name="Cortex-A53"/>'

# streamline PMUS SET EVENTS: the tree "gator". The events start on line 3.
streamline() {
	put gator/pmus.xml "<?xml version=\"1.0\"?><pmus>$1</pmus>"
	put "gator/events-$2.xml" "<counter_set name=\"$2_cnt\" count=\"6\"/>
		<category counter_set=\"$2_cnt\" per_cpu=\"yes\">
		$3</category>"
}

# codexl FILE UNIT EVENTS: a file of the tree "amd". The events start on line 2.
codexl() {
	put "amd/$1" "<cpu_events> ;;;; <source unit=\"$2\">
		$3</source></cpu_events>"
}

# amd_event VALUE MNEMONIC [CHILDREN]
amd_event() {
	echo "<event name=\"Prose\" value=\"$1\"><op_name name=\"op\" value=\"$2\"/>${3-}</event>"
}

test_streamline_names_are_made_of_the_labels() {
	streamline "$A53" A53 '<event event="0x3" title="L1 Data Cache" name="Refill (read)"/>
		<event event="0x4" title="L1 Data Cache" name="Refill: read"/>
		<event event="0x5" title="64-bit" name="Ops" description="Arm&apos;s &lt;µ&gt;"/>
		<!-- <event event="0x6" title="In" name="a comment"/> -->
		<event counter="Linux_meminfo" title="Memory" name="Used"/>'
	run 0 eventdb-gen --db t.db gator
	has out '1 event left out: it has no code'
	rows "SELECT name, config $VENDORS" \
		'EVENT_64_BIT.OPS|0x5 L1_DATA_CACHE.REFILL_READ|0x3 L1_DATA_CACHE.REFILL_READ_0x4|0x4'
	rows "SELECT description FROM events WHERE name LIKE '%.OPS'" "Arm's <µ>"
	run 0 eventdb resolve --db t.db --cpu a53 --json l1_data_cache.refill_read_0x4 EVENT_64_BIT.OPS:u
	json .config '0x4 0x5'
}

test_streamline_borrows_a_mnemonic_in_either_order_of_paths() {
	streamline "$A53" A53 '<event event="0x11" title="Cycles" name="CPU"/>
		<event event="0x12" title="Branch" name="Predicted"/>'
	put arm/a53.json '{"_type": "Events", "cpuid": "0x41d03",
		"events": [{"code": 17, "name": "CPU_CYCLES"}]}'
	run 0 eventdb-gen --db t.db gator arm
	rows "SELECT name, source $VENDORS" 'BRANCH.PREDICTED|arm-streamline CPU_CYCLES|arm-data'
	run 0 eventdb-gen --db other.db arm gator
	cmp t.db other.db
}

test_a_set_serves_every_cpu_that_names_it() {
	streamline "$A53"'<pmu id="K" counter_set="A53" core_name="Kryo 9 (Gold)">
		<cpuid id="0x51ff0"/><cpuid id="0x51ff1"/></pmu>
		<pmu id="Absent" cpuid="0x41d07" core_name="Cortex-A57"/>' A53 '<event event="1" name="A"/>'
	put gator/events-Spare.xml '<category counter_set="Spare_cnt"><event event="1"/></category>'
	run 0 eventdb-gen --db t.db gator
	has out '1 PMU of pmus.xml skipped' '1 event left out: pmus.xml ties'
	rows "SELECT cpu $VENDORS" 'cortex-a53 kryo-9-gold'
	run 0 event-rmap --db t.db --cpu 0x51ff1 --exact 0x1
}

test_options_multiply_an_interconnects_events() {
	streamline '<uncore_pmu id="CCI_400" core_name="CCI_400"/>' CCI_400 '<option_set name="M">
		<option event_delta="0xa0" name="M0"/><option event_delta="0xc0" name="M1"/></option_set>
		<event event="0x14" option_set="M" title="CCI" name="Retry"/>'
	run 0 eventdb-gen --db t.db gator
	rows "SELECT cpu, pmu, name, terms, config $VENDORS" "\
cci-400|CCI_400|CCI.RETRY.M0|event=0x14,source=0x5|0xb4 cci-400|CCI_400|CCI.RETRY.M1|event=0x14,source=0x6|0xd4"
}

test_an_smmus_events_go_by_its_identifier() {
	local name pmu
	streamline '<smmuv3 id="SMMUv3_TBU_484_43b" core_name="CoreLink MMU-600 (TBU)" counter_set="T"/>' \
		T '<event event="0x80" title="MMU" name="Hit"/>'
	run 0 eventdb-gen --db t.db gator
	for name in 100:0x4841043b 200:0x4831043b; do
		pmu=sys/bus/event_source/devices/smmuv3_pmcg_${name%:*}
		put "$pmu/type" "${name%:*}"
		put "$pmu/identifier" "${name#*:}"
		put "$pmu/format/event" config:0-15
	done
	run 0 eventdb resolve --db t.db --sysfs sys --json MMU.HIT
	json '[.pmu, .config]' '["smmuv3_pmcg_100","0x80"]'
}

test_a_pmu_that_we_have_not_checked_is_listed_and_refused() {
	streamline '<uncore_pmu id="mystery%d" core_name="Mystery"/>' Mystery '<event event="1" name="A"/>'
	run 0 eventdb-gen --db t.db gator
	rows "SELECT cpu, pmu, config, obstacle IS NOT NULL $VENDORS" 'mystery|mystery||1'
}

test_an_xml_file_outside_its_tree_needs_a_cpu() {
	streamline "$A53" A53 '<event event="1" name="A"/>'
	codexl mine.xml FP "$(amd_event 1 B)"
	run 1 eventdb-gen gator/events-A53.xml
	has err 'events-A53.xml does not say which Arm CPU' --cpu
	run 1 eventdb-gen amd
	has err 'mine.xml: its name does not say which AMD CPU' --cpu
	run 0 eventdb-gen --db t.db --cpu a72 gator/events-A53.xml
	run 0 eventdb import --db t.db --cpu k10 amd/mine.xml
	rows "SELECT cpu, name, source $VENDORS" 'amdfam10h|B|user cortex-a72|A|user'
}

test_codexl_values_are_hex_and_masks_are_bit_numbers() {
	codexl 0x10.xml FR "$(amd_event 76 CLOCKS:) $(amd_event 1C0 X87 '<mask value="0" name="Add ops"/>
		<mask value="2" name="Divide. Slow."/>') $(amd_event F000 IBS_FETCH)
		<event name=\"No mnemonic\" value=\"5\"/> $(amd_event 77 CLOCKS)"
	run 0 eventdb-gen --db t.db amd
	has out '1 event left out: CodeXL derives it from IBS'
	rows "SELECT name, config $VENDORS" "CLOCKS|0x76 CLOCKS_0x77|0x77 NO_MNEMONIC|0x5 \
X87|0x1000005c0 X87.ADD_OPS|0x1000001c0 X87.DIVIDE|0x1000004c0"
}

test_codexls_file_name_and_unit_choose_the_cpu_and_pmu() {
	codexl 0xf.xml NB "$(amd_event E0 A)"
	codexl 0x15_0x3.xml NB '<event name="B" value="1e0" counters="C"/>'
	codexl 0x16_0x0.xml L2I "$(amd_event d07d C)"
	codexl 0x16_0x3.xml FP "$(amd_event 1 D)"
	run 0 eventdb-gen --db t.db amd
	rows "SELECT cpu, pmu, config, counters $VENDORS" "amdfam0fh|cpu|0xe0| \
amdfam15h-m30h|amd_nb|0x1000000e0|2,3 amdfam16h|amd_l2|0x7d| amdfam16h-m30h|cpu|0x1|"
	run 0 event-rmap --db t.db --cpu AuthenticAMD-22-30 --exact 0x1
}

test_bad_events_are_named_by_file_and_line() {
	local xml message
	while IFS='|' read -r xml message; do
		streamline "$A53" A53 "$xml"
		run 1 eventdb-gen gator
		has err 'events-A53.xml: line 3: ' "$message"
	done <<-'EOF'
		<event event="0x10000" name="A"/>|does not fit
		<event event="eleven" name="A"/>|'eleven' is not a number
		<event event="1" umask="0x2" name="A"/>|unknown attribute 'umask'
		<event event="1" option_set="None" name="A"/>|'None'
		<event event="1" event="2"/>|bad XML
		<event event="1" name="&nbsp;"/>|bad XML
	EOF
	while IFS='|' read -r xml message; do
		codexl 0x10.xml FP "$xml"
		run 1 eventdb-gen amd
		has err '0x10.xml: ' "$message"
	done <<-'EOF'
		<event name="A"/>|line 2: the event has no value
		<event name="WIDE" value="1000"/>|WIDE: event 0x1000 does not fit
		<event name="A" value="1"><mask value="8" name="M"/></event>|line 2: mask 8
		<event name="A" value="1"><umask value="3"/></event>|line 2: the unknown element <umask>
	EOF
}

test_a_truncated_or_empty_file_is_refused() {
	streamline "$A53" A53 '<event event="1" name="A"/>'
	sed -i 's,</category>,,' gator/events-A53.xml
	run 1 eventdb-gen gator
	has err 'events-A53.xml: line 3' 'ends too soon'
	: >gator/events-A53.xml
	run 1 eventdb-gen gator
	has err 'events-A53.xml is empty'
}

test_a_bom_crlf_and_spaces_change_nothing() {
	streamline "$A53" A53 '<event event="0x11" title="Cycles" name="CPU" description="One
		two"/>'
	run 0 eventdb-gen --c clean.c gator
	sed -i '1s/^/\xef\xbb\xbf\n /; s/$/\r/; s/\(event\|cpuid\|title\)="\([^"]*\)"/\1=" \2 "/g' gator/*
	run 0 eventdb-gen --c saved.c gator
	cmp clean.c saved.c
}

test_no_entity_is_loaded_or_expanded() {
	local entities
	put secret.txt LEAKED
	for entities in "<!ENTITY x SYSTEM \"$PWD/secret.txt\">" \
		'<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;"><!ENTITY x "&b;&b;&b;&b;">'; do
		codexl 0x10.xml FP "$(amd_event 1 A '<description>&x;</description>')"
		sed -i "1i<?xml version=\"1.0\"?>\n<!DOCTYPE cpu_events [$entities]>" amd/0x10.xml
		run 1 eventdb-gen amd
		has err '0x10.xml: line 2: a DOCTYPE'
	done
}

test_xml_past_a_limit_is_refused() {
	codexl 0x10.xml FP "$(printf '<a>%.0s' {1..300})"
	run 1 eventdb-gen amd
	has err 'line 2: XML nests deeper than 256'
	codexl 0x10.xml FP "<a $(printf 'a%d="" ' {1..1001})/>"
	run 1 eventdb-gen amd
	has err 'line 2: an element has more than 1000 attributes'
	head -c 9M /dev/zero | tr '\0' ' ' >>amd/0x10.xml
	run 1 eventdb-gen amd
	has err 'limit of 8 MiB'
}

run_tests
