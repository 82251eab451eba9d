#!/usr/bin/env bash
# The recording commands on real files from other machines, which are in $SAMPLES.
# shellcheck source=../cli/lib.sh
. "$(dirname "$0")/../cli/lib.sh"

unpack() {
	xz -dc "$SAMPLES/$1.data.xz" >"$1"
}

test_blocks_match_the_reference_tables() {
	local table name
	for table in "$SAMPLES"/*.blocks.tsv; do
		name=$(basename "$table" .blocks.tsv)
		unpack "$name"
		run 0 event-mon blocks --json "$name"
		diff <(jq -r '[.object, .start, .end, .count, .cycles] | @tsv' out | sort) <(tail -n +2 "$table" | sort)
	done
}

# The sums are those of `perf script -F brstack`.
test_every_cycle_is_counted() {
	local row
	for row in lbr-skx-3procs:659096:148448 lbr-skx-user:473896:119424 lbr-skl-kernel:50938:416; do
		run 0 event-mon blocks - < <(xz -dc "$SAMPLES/${row%%:*}.data.xz")
		equal "$(awk 'NR == 1 { print $1 ":" $4 }' out)" "${row#*:}"
	done
}

test_every_other_file_is_read_to_its_end_and_has_no_blocks() {
	local file
	for file in "$SAMPLES"/*.data.xz; do
		[ ! -e "${file%.data.xz}.blocks.tsv" ] || continue
		run 1 event-mon blocks - < <(xz -dc "$file")
		has err "perf record -b"
	done
}

test_events_are_named() {
	local name text options
	while read -r name text options; do
		unpack "$name"
		run 0 event-rmap ${options:+"$options"} --recording "$name"
		grep -qiF "$text" out || fail "no $text for $name in:" "$(cat out)"
	done <<-END
		pipe-bdx-raw IDQ.MS_UOPS
		branch-zen4-raw ex_ret_brn_tkn
		groups-bdx-cache LONGEST_LAT_CACHE.MISS
		hybrid-rpl cpu_atom/c
		i686-atom BR_INST_RETIRED
		aux-intel-pt intel_pt/config=0x300e601/
		pipe-aux-intel-pt CPU_CLK_UNHALTED
		pipe-no-ids CPU_CLK_UNHALTED
		pipe-skx CPU_CLK_UNHALTED
		zstd1-arm CPU_CYCLES
		pipe-zstd1-arm CPU_CYCLES
		zstd2 CPU_CLK_UNHALTED
		pipe-zstd2-dwarf CPU_CLK_UNHALTED
		branch-snb-callchain CPU_CLK_UNHALTED --cpu=snb
		branch-arm-hwindex INST_RETIRED --cpu=cortex-a76
	END
	run 1 event-rmap --recording branch-snb-callchain
	has err --cpu
}

test_ptt_traces_decode_and_intel_pt_is_refused() {
	local name
	for name in ptt-4dw-constructed ptt-8dw-constructed aux-intel-pt pipe-aux-intel-pt; do
		unpack $name
	done
	run 0 event-mon ptt decode --json ptt-4dw-constructed
	json '[.kind, .requester]' '["CplD","51:00.1"] ["MRd","00:10.0"]'
	run 0 event-mon ptt decode --json ptt-8dw-constructed
	json .address "0x820ab44e710 0x402810040 0x402810040 0x402810040"
	for name in aux-intel-pt pipe-aux-intel-pt; do
		run 1 event-mon ptt decode $name
		has err "Intel PT"
	done
}

[ -f "${SAMPLES-}/lbr-skx-3procs.data.xz" ] || fail "SAMPLES must name the directory of recordings"
run_tests
