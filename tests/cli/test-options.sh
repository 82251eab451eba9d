#!/bin/bash
# What every tool does alike: options, usage errors, output failures and completion.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

test_options_stand_anywhere_and_beat_the_environment() {
	run 0 eventdb --json resolve uops_issued.any --cpu=spr
	json .config 0x1ae
	PERF_CPUID=GenuineIntel-6-55-4 run 0 eventdb resolve --json uops_issued.any
	json .config 0x10e
	PERF_CPUID=skx run 0 eventdb resolve --cpu spr --json -- uops_issued.any
	json .config 0x1ae
	SYSFS_PATH=$BUILD/machines/skylakex run 0 eventdb resolve --json msr/tsc/
	json .type 8
}

test_a_usage_error_names_its_cause() {
	run 2 eventdb
	has err 'name a command' "Try 'eventdb --help'."
	run 2 eventdb reslove
	has err 'did you mean resolve?'
	run 2 eventdb resolve --devcie x
	has err "unknown option '--devcie'" 'device?' "Try 'eventdb resolve --help'."
	run 2 eventdb resolve -q
	has err "unknown option '-q'"
	run 2 eventdb resolve cs --cpu
	has err '--cpu needs a value'
	run 2 eventdb resolve cs --json=1
	has err '--json takes no value'
	run 2 eventdb resolve cs --color=pink
	has err 'auto, always or never'
}

test_every_command_has_help_that_fits_a_screen() {
	local command
	all_commands >commands
	has commands 'event-mon ptt summary'
	while read -ra command; do
		run 0 "${command[@]}" --help
		has out "Usage: ${command[*]} " Examples
		[ "$(wc -l <out)" -le 34 ] || fail "${command[*]} --help is too long"
		run 0 "${command[@]}" --version
		has out "${command[0]} 1."
	done <commands
}

test_colour_is_for_terminals_unless_asked_for() {
	run 0 eventdb resolve cs
	lacks out $'\033'
	run 0 eventdb resolve cs --color=always
	has out $'\033['
}

test_a_full_disk_is_a_failure() {
	local status=0
	eventdb resolve cs >/dev/full 2>err || status=$?
	equal $status 1
	has err 'cannot write the output: No space left on device'
}

test_a_closed_pipe_ends_an_endless_input() {
	(trap '' PIPE && yes cs 2>/dev/null | timeout 20 eventdb resolve - 2>err | head -n 1 >out)
	has err 'Broken pipe'
	has out 'cs software'
}

test_an_answer_is_flushed_before_the_next_line_is_read() {
	local line
	coproc eventdb resolve --json -
	echo cs >&"${COPROC[1]}"
	read -rt 20 line <&"${COPROC[0]}"
	kill "$COPROC_PID"
	equal "$(jq .type <<<"$line")" 1
}

test_completion_knows_commands_options_and_names() {
	equal "$(eventdb --complete reso)" resolve
	equal "$(eventdb --complete resolve --dev)" --device
	equal "$(eventdb --complete resolve --as '' | paste -sd ' ')" 'perf raw c'
	equal "$(eventdb --complete list --cpu sapph)" sapphirerapids
	equal "$(eventdb --complete list --cpu=sapph)" --cpu=sapphirerapids
	equal "$(eventdb --complete --cpu spr list --pmu uncore_iio_)" uncore_iio_free_running
	equal "$(eventdb --complete resolve --cpu skx cs,machine_clears.s)" cs,machine_clears.smc
	equal "$(eventdb --complete show --cpu=skx MACHINE_CLEARS.S)" MACHINE_CLEARS.SMC
	equal "$(eventdb --complete resolve --cpu nothing --db '' 2>&1)" ''
}

run_tests
