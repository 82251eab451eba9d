#!/bin/bash
# event-mon iostat on two dies, with a stand-in for the IIO driver. guest/iio.sh sets the rates.
# shellcheck source=tests/lab/lib.sh
. "$(dirname "$0")/lib.sh"

# rates PORT "MB/S...": the four rates on each line of that port are within 3% of these.
rates() {
	near 3 "$(jq --arg port "$1" 'select(.port == $port) |
		.inbound_read, .inbound_write, .outbound_read, .outbound_write | . / 1e6' out)" "$2"
}

test_each_root_bus_has_its_stack_its_die_and_its_devices() {
	ran 0 list
	json '[.port, .pmu, .cpu]' "$(paste -sd ' ' <<-END
		["0000:00","uncore_iio_0",0]
		["0000:17","uncore_iio_1",0]
		["0000:85","uncore_iio_1",2]
		["0000:ae","uncore_iio_2",2]
	END
	)"
	json 'select(.devices | index("nvme0")) | .port' 0000:85
}

test_the_rates_of_two_dies_are_on_the_right_buses() {
	ran 0 total
	rates 0000:00 '0 0 0 0'
	rates 0000:17 '600 900 41 53'
	rates 0000:85 '1500 3000 50 70'
	rates 0000:ae '900 20 300 400'
}

test_every_interval_has_its_own_rates() {
	ran 0 intervals
	jq -c 'select(.port == "0000:85")' out | head -n 2 >whole && mv whole out
	rates 0000:85 '1500 3000 50 70 1500 3000 50 70'
}

test_root_ports_that_share_a_stack_are_told_apart() {
	ran 0 ports
	rates 0000:17:00.0 '100 200 30 40'
	rates 0000:17:02.0 '500 700 11 13'
	rates 0000:85:02.0 '1500 3000 50 70'
	rates 0000:ae:01.0 '900 20 300 400'
}

# QEMU's devices have one lane at 2.5 GT/s: 250 MB/s each way. This one sends 200 + 30 MB/s.
test_a_ports_share_of_its_link_is_that_of_the_busier_direction() {
	ran 0 ports
	near 3 "$(jq 'select(.port == "0000:17:00.0") | .link_capacity, .link_share' out)" '250e6 0.92'
}

test_a_drive_chooses_its_bus() {
	ran 0 drive
	json .port 0000:85
	rates 0000:85 '1500 3000 50 70'
}

test_stat_counts_each_die_once() {
	ran 0 stat
	near 3 "$(jq '.value * 4 / .time / 1e6' out)" $((700 + 3000))
}

test_a_user_without_privilege_is_told_the_cure() {
	ran 1 forbidden
	has err perf_event_paranoid
}

boot_x86 iio
run_tests
