#!/bin/bash
# The vendors' real files. $ARCHIVES has a .tar.xz for each version in data/sources.tsv, and for
# Linux 6.12. What is expected is worked out here from the files themselves, without our importers.
# shellcheck source=../cli/lib.sh
. "$(dirname "$0")/../cli/lib.sh"

TREES=$(mktemp -d)
trap 'rm -rf "$TREES"' EXIT
OLD=linux-6.12-pmu-events NEW=linux-7.3-pmu-events
SIX=("$NEW" intel-perfmon arm-data arm-telemetry arm-streamline amd-codexl)

for name in "$OLD" "${SIX[@]}"; do
	tar -xf "$ARCHIVES/$name.tar.xz" -C "$TREES" || exit
	eventdb-gen --db "$TREES/$name.db" "$TREES/$name" >"$TREES/$name.log" || exit
done
eventdb-gen --db "$TREES/all.db" "${SIX[@]/#/$TREES/}" >"$TREES/all.log" || exit

# query DATABASE SQL: the rows, sorted and without repeats.
query() {
	eventdb sql --db "$TREES/$1.db" "$2" | tail -n +2 | sort -u
}

# same_lines COUNT: the files "want" and "got" agree, and have at least so many lines.
same_lines() {
	diff want got >difference || fail "$(head -n 20 difference)"
	[ "$(wc -l <want)" -ge "$1" ] || fail "only $(wc -l <want) lines"
}

# Bit positions are those of the drivers' format/ files.
intel_configs() {
	local file name unit code umask ext sel port fc cmask inv edge any msr value filter
	while IFS=$'\t' read -r file name unit code umask ext sel port fc cmask inv edge any msr value filter; do
		[ "$msr" != 0x1a7 ] || umask=${umask#*,}
		((port == 0 && fc == 0)) || ext=0
		[[ $file != @(SKX|CLX)/* ]] && fc=$((fc << 4))
		[ "$unit" != core ] || ext=$((ext << 8))
		printf '%s\t%s\t0x%x\t0x%x\n' "$file" "$name" $((${code%%,*} | ${umask%%,*} << 8 |
			edge << 18 | (any | sel) << 21 | inv << 23 | cmask << 24 | ext << 32 |
			port << 36 | fc << 44)) $((value | filter << 32))
	done
}

test_perfmon_gives_the_bits_of_its_fields() {
	local fixed='^(INST_RETIRED.ANY(_P)?|CPU_CLK_UNHALTED.(THREAD(_ANY)?|CORE|REF))$'
	(cd "$TREES/intel-perfmon" && jq -r --arg fixed "$fixed" '.Events[] | select(.EventName)
		| select(.CounterType != "FREERUN" and (.EventName | test($fixed) | not))
		| select(.Unit == null or (.Counter | ascii_downcase) != "fixed")
		| [input_filename, .EventName, .Unit // "core", (.EventCode, .UMask, .UMaskExt, .ExtSel,
		   .PortMask, .FCMask, .CounterMask, .Invert, .EdgeDetect, .AnyThread, .MSRIndex,
		   .MSRValue, .FILTER_VALUE | . // "0")] | @tsv' ./*/events/*.json) |
		sed -E 's,^\./,,; s/RESPONSE_0\./RESPONSE./; s/:(request|response)=/./g' |
		intel_configs | sort -u >want
	query intel-perfmon "SELECT file, name, config, config1 FROM events" |
		awk -F '\t' 'NR == FNR { wanted[$1, $2]; next } ($1, $2) in wanted' want - >got
	same_lines 44000
	equal "$(query intel-perfmon "SELECT count(*), count(DISTINCT cpu) FROM events
		WHERE source = 'intel-perfmon'")" $'45256\t41'
}

# differences DATABASE: where its events are not as perfmon has them.
differences() {
	local all='SELECT cpu, pmu, upper(name), config, config1 FROM events'
	query intel-perfmon "$all" >intel
	query "$1" "$all" | awk -F '\t' '
		NR == FNR { right[$1, $2, $3] = $4 FS $5; next }
		($1, $2, $3) in right { shared++; if (right[$1, $2, $3] != $4 FS $5) print $1, $3 }
		END { if (shared < 40000) print "only", shared, "shared events" }' intel - | paste -sd ' '
}

test_either_linux_alone_and_the_merge_have_perfmons_encodings() {
	local name added='broadwellx UNC_C_LLC_LOOKUP.ANY haswellx UNC_C_LLC_LOOKUP.ANY'
	for name in "$OLD" "$NEW" all; do
		equal "$(differences "$name")" "$added"
	done
}

test_the_committed_corrections_are_those_that_the_files_give() {
	"$BUILD/tests/derive-corrections" "$TREES"/{intel-perfmon,"$OLD","$NEW"} >got
	cp "$ROOT/data/corrections.tsv" want
	same_lines 100
}

test_arm_data_has_every_code_under_its_name() {
	(cd "$TREES/arm-data/pmu" && jq -r 'select(.cpuid) | .events[] | select(.code)
		| [input_filename, .code, .name // "-"] | @tsv' ./*.json) |
		awk -F '\t' '{ printf "%s\t0x%x\t%s\n", substr($1, 3), $2, $3 }' | sort -u >want
	query arm-data "SELECT file, config, name FROM events WHERE source = 'arm-data'" |
		awk -F '\t' -v OFS='\t' 'NR == FNR { name[$1, $2] = $3; next }
			name[$1, $2] == "-" { $3 = "-" } 1' want - | sort -u >got
	same_lines 5545
}

test_telemetry_has_every_event_that_the_pmu_sees() {
	find "$TREES/arm-telemetry/data" -name '*.json' -exec jq -r '
		(.product_configuration.product_name | ascii_downcase | sub(" "; "-")) as $cpu
		| .events | to_entries[] | select(.value.accesses | index("PMU"))
		| [$cpu, .key, (.value.code | ascii_downcase | sub("0x0*(?=.)"; "0x"))] | @tsv' {} + |
		sort -u >want
	query arm-telemetry "SELECT cpu, name, config FROM events WHERE source = 'arm-telemetry'" >got
	same_lines 2700
}

# without_comments FILE: an XML file with one element a line.
without_comments() {
	tr '\r\n\t' '   ' <"$1" | sed 's/-->/\n/g' | sed 's/<!--.*//' | tr '<' '\n'
}

test_streamline_has_every_code_of_arms_cores() {
	local file code
	for file in "$TREES"/arm-streamline/daemon/events-{Cortex,Neoverse,C1}-*.xml; do
		without_comments "$file" | sed -n 's/^event.* event="\([^"]*\)".*/\1/p' |
			while read -r code; do printf '%s\t0x%x\n' "${file##*/}" "$code"; done
	done | sort -u >want
	query arm-streamline "SELECT file, config FROM events" | grep -E '^events-(Cortex|Neoverse|C1)-' >got
	same_lines 6000
}

test_codexl_has_every_event_and_mask() {
	local file tag value code
	for file in "$TREES"/amd-codexl/CodeXL/Components/CpuProfiling/Data/Events/Public/*.xml; do
		without_comments "$file" | sed -En 's/^(event|mask) (.* )?value="([^"]*)".*/\1 \3/p' |
			while read -r tag value; do
				[ "$tag" = mask ] || code=$((16#$value))
				[ "$tag" = mask ] && value=$((1 << value)) || value=0
				((code >= 0xf000)) ||
					printf '%s\t%d\t%d\n' "${file##*/}" $((code & 0xfff)) "$value"
			done
	done | sort -u >want
	query amd-codexl "SELECT file, config FROM events WHERE source = 'amd-codexl'" |
		while read -r file code; do
			value=$((code >> 8 & 0xff)) code=$((code & 0xff | code >> 32 << 8))
			printf '%s\t%d\t0\n' "$file" "$code"
			((value & (value - 1))) || printf '%s\t%d\t%d\n' "$file" "$code" "$value"
		done | sort -u >got
	same_lines 3600
}

test_the_merge_loses_no_code_of_any_source() {
	local name codes='SELECT cpu, pmu, config FROM events'
	query all "$codes" >merged
	for name in "${SIX[@]}"; do
		equal "$(query "$name" "$codes" | comm -23 - merged | head)" ''
	done
}

test_a_made_up_name_gives_way_to_a_mnemonic() {
	equal "$(query all "SELECT cpu, name FROM events WHERE source = 'arm-streamline'
		AND (cpu, pmu, config) IN
		(SELECT cpu, pmu, config FROM events WHERE source != 'arm-streamline')")" ''
	equal "$(query all "SELECT name FROM events WHERE cpu = 'cortex-a53' AND config = '0x3'")" \
		L1D_CACHE_REFILL
}

test_every_name_from_arm_and_amd_can_be_typed() {
	local cpu
	query all "SELECT cpu, name, config FROM events WHERE source GLOB 'a*' AND obstacle IS NULL" >want
	for cpu in $(cut -f1 want | uniq); do
		awk -v cpu="$cpu" '$1 == cpu { print $2 }' want |
			eventdb resolve --db "$TREES/all.db" --cpu "$cpu" --json - |
			jq -r --arg cpu "$cpu" '[$cpu, .spec, .config] | @tsv'
	done | sort -u >got
	same_lines 14000
}

test_the_order_of_the_paths_changes_no_byte() {
	mapfile -t reversed < <(printf '%s\n' "${SIX[@]/#/$TREES/}" | tac)
	run 0 eventdb-gen --db reversed.db "${reversed[@]}"
	cmp reversed.db "$TREES/all.db"
}

run_tests
