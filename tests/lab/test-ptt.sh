#!/bin/bash
# event-mon ptt on a real kernel's AUX ring, with a stand-in for the driver. See guest/ptt.sh.
# shellcheck source=tests/lab/lib.sh
. "$(dirname "$0")/lib.sh"

# Reads addresses in hex, and prints the runs of packet numbers that they stand for: "0-9 20-29".
runs() {
	awk 'function number(hex,  i, value) {
		for (i = 1; i <= length(hex); i++)
			value = value * 16 + index("0123456789abcdef", substr(hex, i, 1)) - 1
		return (value - 2 ^ 34) / 64
	}
	NR > 1 && $1 == sprintf("4%08x", 64 * (last + 1)) { last++; next }
	{
		if (NR > 1)
			printf "%d ", last
		last = number($1)
		printf "%d-", last
	}
	END { if (NR) print last }'
}

# The packets that perf finds in a file. Its versions print a DW's bytes in either order, which
# the address's upper DW, always 4, gives away.
runs_by_perf() {
	perf report -D -i "${2:-$RESULTS/$1.data}" 2>perf.err | awk '
		/Header DW2/ { is_reversed = $3 == "04" }
		/Header DW3/ { print 4 (is_reversed ? $6 $5 $4 $3 : $3 $4 $5 $6) }' | runs
}

runs_in_json() {
	grep '"kind":"MWr"' | grep '"requester":"86:00.0"' | grep -o '"address":"[^"]*' |
		cut -d x -f 2 | runs
}

test_list_names_the_drive_behind_its_port() {
	ran 0 list
	json '.ports[], .requesters[] | "\(.address) \(.filter) \(.devices[0])"' \
		'0000:85:02.0 0x80010 nvme0 0000:86:00.0 0x8600 nvme0'
}

test_tune_sets_one_level_and_only_for_root() {
	ran 0 tune
	has out '1 -> 2'
	ran 0 tuned
	equal "$(grep -v ':1$' out | sed 's|.*/||')" qos_tx_np:2
	ran 1 tune-forbidden
	has err 'only root'
}

test_a_million_records_arrive_whole_and_in_order() {
	ran 0 million
	json '[.packets, .bytes, .gaps]' '[1000000,32000000,0]'
	equal "$(runs_by_perf million)" 0-999999
	equal "$(event-mon ptt decode --json "$RESULTS/million.data" | runs_in_json)" 0-999999
}

test_a_recording_names_its_event() {
	run 0 event-rmap --json --recording "$RESULTS/million.data"
	json 'select(.differs == ["filter"]) | .name' ptt_inbound_p_8dw
}

test_a_full_ring_is_reported_and_the_trace_goes_on() {
	ran 0 overflow
	has err 'the ring filled 1 time'
	equal "$(event-mon ptt decode --json "$RESULTS/overflow.data" | runs_in_json)" \
		'0-1048575 1200000-1200999'
}

test_counting_on_the_same_cpu_does_not_disturb_a_trace() {
	ran 0 counted
	has err 'Wrote 300000 packets'
	lacks err missing
}

test_ctrl_c_keeps_the_last_partial_block() {
	ran 0 interrupt
	equal "$(runs_by_perf interrupt)" 0-999
}

test_a_full_disk_leaves_a_readable_file() {
	local kept
	ran 1 full
	has err 'No space left on device'
	kept=$(sed -n 's/^Wrote \([0-9]*\) packets.*/\1/p' err)
	near 0.1 "$kept" $((6 * 1024 * 1024 / 16))
	equal "$(runs_by_perf full)" "0-$((kept - 1))"
}

test_a_pipe_feeds_decode_and_perf() {
	ran 0 pipe
	has err noise
	equal "$(runs_in_json <out)" 0-4999
	equal "$(runs_by_perf pipe - < <(cat "$RESULTS/pipe.data"))" 0-4999
}

test_stdout_that_is_a_file_gets_the_file_format() {
	ran 0 redirected
	equal "$(runs_by_perf redirected out)" 0-9
}

test_a_duration_ends_the_command() {
	ran 0 duration
	has err 'Wrote 0 packets'
}

test_the_status_is_the_commands() {
	ran 7 failing
	equal "$(runs_by_perf failing)" 0-9
}

test_a_file_is_replaced_only_when_asked_and_only_by_a_trace() {
	ran 1 kept
	has err 'kept.data exists' --force
	ran 127 kept-forced
	equal "$(cat "$RESULTS/kept.data")" precious
	ran 0 replaced
	equal "$(runs_by_perf replaced)" 0-9
	lacks "$RESULTS/replaced.data" 99999
}

test_a_second_trace_is_refused() {
	ran 1 busy
	has err 'reserved by another user'
	[ ! -e "$RESULTS/second.data" ]
}

test_privilege_and_locked_memory_are_checked_first() {
	ran 1 forbidden
	has err perf_event_paranoid
	ran 1 memlock
	has err 'locked-memory limit of 8192 KiB' 'ulimit -l 17408'
	ran 0 modest
	equal "$(find "$RESULTS" -name ran -o -name forbidden.data -o -name memlock.data)" ''
}

boot_x86 ptt
run_tests
