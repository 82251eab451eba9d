#!/bin/bash
# event-mon stat on Linux's own Arm driver and an emulated PMU with six counters. See guest/arm.sh.
# shellcheck source=tests/lab/lib.sh
. "$(dirname "$0")/lib.sh"

INSTRUCTIONS=200000005 # see guest/loop.S

# repeated N WORD
repeated() {
	yes "$2" | head -n "$1" | paste -sd ' '
}

test_six_events_count_exactly() {
	ran 0 six
	json .value "$(repeated 6 $INSTRUCTIONS)"
	json '.running == .enabled' "$(repeated 6 true)"
}

test_twelve_multiplexed_events_recover_the_count() {
	ran 0 twelve
	near 10 "$(jq '.running / .enabled' out)" "$(repeated 12 0.5)"
	near 0.5 "$(jq .value out)" "$(repeated 12 $INSTRUCTIONS)"
}

test_a_multiplexed_count_shows_its_share() {
	ran 0 twelve-text
	equal "$(grep -Ec 'ran (4[5-9]|5[0-4])\.?[0-9]*%' err)" 12
}

test_each_interval_is_scaled_by_itself() {
	ran 0 intervals
	# The loop retires one instruction in each nanosecond.
	jq 'select(.time > 0.075 and .enabled > 40e6) | .value / .enabled' out >rates
	[ "$(wc -l <rates)" -ge 24 ]
	near 2 "$(cat rates)" "$(repeated "$(wc -l <rates)" 1)"
}

test_children_are_counted_and_the_status_is_the_commands() {
	ran 3 children
	near 0.5 "$(jq .value out)" $((2 * INSTRUCTIONS))
}

test_a_raw_code_is_shown_with_its_name() {
	ran 0 raw
	has err 200,000,005 INST_RETIRED
}

test_the_default_events_are_ones_that_this_pmu_has() {
	ran 0 defaults
	near 0.5 "$(jq 'select(.event == "instructions") | .value' out)" $INSTRUCTIONS
	json 'select(.value == null) | .event' ''
}

test_a_group_that_cannot_fit_is_refused() {
	ran 1 big-group
	has err group
}

test_a_user_without_privilege_is_told_what_is_left_out() {
	ran 1 forbidden
	has err perf_event_paranoid
	ran 0 user-only
	has err 200,000,005 inst_retired:u
}

boot_arm arm
run_tests
