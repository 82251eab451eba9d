#!/bin/bash
# event-mon ptt record, with stand-in.c for the driver. tests/lab records through a kernel.
# shellcheck source=tests/cli/counting.sh
. "$(dirname "$0")/counting.sh"

BLOCK=262144 # packets

set_up() {
	cp -a "$BUILD/machines/kunpeng" sys
	put sys/devices/hisi_ptt0_2/type 4242
	export SYSFS_PATH=$PWD/sys PACKETS=$1
}

record() {
	stand_in event-mon ptt record --device eth0 "$@"
}

# holds_packets FILE COUNT: that many, and the last has the last address.
holds_packets() {
	equal "$(event-mon ptt summary --json "$1" | jq 'select(.section == "total").tlps')" "$2"
	equal "$(event-mon ptt decode --json --address "$(printf %x+4096 $((4 * $2 - 4)))" "$1" | wc -l)" 1
}

# The recorder's command tells its pid, and that the trace has started.
signal_when_started() {
	until [ -s recorder ]; do sleep 0.01; done
	kill "-$1" "$(cat recorder)"
}

# shellcheck disable=SC2016
WAIT=(sh -c 'echo $PPID >recorder; exec sleep 60')

test_a_trace_lasts_as_long_as_its_command_and_has_its_status() {
	set_up $((BLOCK + 7))
	run 3 record --json sh -c 'echo hello; exit 3'
	json '[.file, .pmu, .packets, .gaps]' "[\"ptt.data\",\"hisi_ptt0_2\",$PACKETS,0]"
	has err hello
	holds_packets ptt.data "$PACKETS"
	equal "$(stat -c %a ptt.data)" 600
}

test_a_duration_ends_the_command_and_is_no_failure() {
	set_up 3
	run 0 record --duration 20ms sleep 60
	has err 'Wrote 3 packets'
}

test_a_file_is_replaced_only_when_asked_and_when_the_command_runs() {
	set_up 3
	put ptt.data precious
	run 1 record true
	has err 'ptt.data exists' --force
	run 127 record --force ./missing
	equal "$(cat ptt.data)" precious
	run 0 record --force true
	holds_packets ptt.data 3
	run 1 record -o no/such true
	has err 'cannot write no/such'
}

test_stdout_takes_a_file_or_a_stream_but_no_terminal() {
	set_up 3
	run 0 record -o - echo hello
	mv out file && holds_packets file 3
	equal "$(record -o - true | event-mon ptt decode --json - | jq -r .address | paste -sd ' ')" '0x0 0x4 0x8'
	run 1 stand_in script -qec 'event-mon ptt record -d eth0 -o - true' /dev/null </dev/null
	has out 'a trace is binary'
}

test_a_ring_that_filled_is_reported_and_the_trace_goes_on() {
	set_up $((4 * BLOCK + 9))
	mkfifo fifo
	record --ring 16 -o fifo "${WAIT[@]}" 2>err &
	{ head -c $((16 * 4 * BLOCK + 1)) && signal_when_started TERM && cat; } <fifo >stream
	wait $! || true
	has err 'the ring filled 1 time'
	holds_packets stream "$PACKETS"
	run 0 event-mon ptt summary stream
	has err 'TLPs are missing'
}

test_the_ring_shrinks_to_what_may_be_locked() {
	set_up 3
	LOCKABLE_MIB=8 run 1 record touch ran
	has err 'a ring of 16 MiB does not fit' 'ulimit -l 17408'
	[ ! -e ran ] && [ ! -e ptt.data ]
	LOCKABLE_MIB=16 run 1 record --ring 32 true
	LOCKABLE_MIB=16 run 0 record true
}

test_a_full_disk_leaves_a_readable_file() {
	set_up $BLOCK
	run 1 record -o /dev/full true
	has err 'No space left'
	ulimit -f 17000 # it must hold the stand-in's ring
	PACKETS=$((5 * BLOCK)) run 1 record --duration 20
	has err 'cannot write ptt.data: File too large'
	holds_packets ptt.data "$(sed -n 's/^Wrote \([0-9]*\) .*/\1/p' err)"
}

test_ctrl_c_keeps_every_packet() {
	set_up $((BLOCK + 7))
	signal_when_started INT &
	run 130 stand_in env --default-signal=INT event-mon ptt record -d eth0 "${WAIT[@]}"
	holds_packets ptt.data "$PACKETS"
}

test_a_reader_that_has_seen_enough_ends_the_trace() {
	set_up $BLOCK
	set -o pipefail
	record -o - sleep 60 | head -c 8 >/dev/null
}

test_a_signal_ends_a_trace_whose_reader_has_stalled() {
	set_up $BLOCK
	mkfifo fifo
	exec 4<>fifo
	signal_when_started TERM &
	run 1 record -o fifo "${WAIT[@]}"
	has err 'nothing reads fifo'
}

run_tests
