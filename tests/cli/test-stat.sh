#!/bin/bash
# event-mon stat on the running kernel.
# Dollar signs in single quotes are for jq and for commands under test.
# shellcheck disable=SC2016
# shellcheck source=tests/cli/counting.sh
. "$(dirname "$0")/counting.sh"

busy='i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done'

hybrid() {
	tree sys sockets 0-1
	tree sys put ./cpuid GenuineIntel-6-97-2
	tree sys pmu cpu_core 1 cpus=0 format/event=config:0-7 events/ticks=event=1
	tree sys pmu cpu_atom 1 cpus=1 format/event=config:0-7 events/ticks=event=1
}

boxes() {
	local box=(format/event=config:0-7 events/ticks=event=0 events/ticks.scale=1e-9 events/ticks.unit=s)
	tree sys sockets 0-1
	tree sys pmu box_0 1 "${box[@]}" cpumask=0
	tree sys pmu box_1 1 "${box[@]}" cpumask=0
	tree sys pmu package 1 format/event=config:0-7 events/once=event=0 events/once.per-pkg=1 \
		events/level=event=0 events/level.snapshot=1
}

unprivileged() {
	if [ "$(id -u)" = 0 ]; then setpriv --bounding-set=-all --inh-caps=-all "$@"; else "$@"; fi
}

test_the_report_goes_to_stderr_and_the_status_is_the_commands() {
	need_counting
	run 7 event-mon stat sh -c 'echo hello; exit 7'
	equal "$(cat out)" hello
	has err "Counts for sh -c 'echo hello; exit 7'" 'msec task-clock' page-faults 'seconds elapsed'
	run 137 event-mon stat -- sh -c 'kill -9 $$'
	run 127 event-mon stat -- ./missing
	has err 'cannot run ./missing: No such file'
	lacks err task-clock
	run 126 event-mon stat -- /dev/null
}

test_json_has_stdout_to_itself() {
	need_counting
	run 0 event-mon stat --json -e task-clock:u -e '{faults:u,dummy/name=idle/u}' echo hello
	equal "$(cat err)" hello
	json '[.event, .unit]' '["task-clock:u","msec"] ["faults:u",null] ["idle",null]'
	holds 'all(.time > 0 and .enabled > 0 and .running == .enabled)'
	holds '(.[0] | .raw / 1e6 / .value | near(1; 1e-9)) and .[1].value == .[1].raw and .[2].value == 0'
}

test_an_event_shows_the_modifiers_of_its_group() {
	need_counting
	run 0 event-mon stat --json -e '{faults,dummy:H,software/config=2/,dummy:u}:u' true
	json .event 'faults:u dummy:Hu software/config=2/u dummy:u'
}

test_a_file_takes_the_report() {
	need_counting
	run 0 event-mon stat --json -o counts -e faults:u echo hello
	equal "$(cat out err)" hello
	run 0 event-mon stat --json -o counts --append -e dummy:u true
	run 1 event-mon stat --json -o counts -e software/config=9999/u true
	equal "$(jq -r .event counts | paste -sd ' ')" 'faults:u dummy:u'
	run 1 event-mon stat -o /dev/full true
	has err 'cannot write /dev/full: No space left'
	run 1 event-mon stat -o no/such touch ran
	[ ! -e ran ]
}

test_csv_has_perfs_columns_and_quotes_a_separator() {
	need_counting
	run 0 event-mon stat -x, -e 'software/config=2,config1=0/u' true
	grep -Eqx '[1-9][0-9]*,,"software/config=2,config1=0/u",[0-9]+,100.00,,,' err || fail "$(cat err)"
}

test_children_are_counted_unless_told_not_to() {
	need_counting
	local ten='for i in 1 2 3 4 5 6 7 8 9 10; do env true; done' own
	run 0 event-mon stat --json -i -e faults sh -c "$ten"
	own=$(jq .value out)
	run 0 event-mon stat --json -e faults sh -c "$ten"
	holds ".[0].value > $own + 300"
}

test_the_command_inherits_nothing_of_ours() {
	need_counting
	local state='ulimit -n; ls /proc/self/fd; grep -E "^Sig(Blk|Ign)" /proc/self/status'
	ulimit -Sn 200
	run 0 event-mon stat -o counts sh -c "$state"
	equal "$(cat out)" "$(sh -c "$state")"
}

test_a_count_bound_to_a_cpu_is_scaled_or_not_counted() {
	need_counting && need_cpus_0_and_1
	run 0 taskset -c 0 event-mon stat --json -e task-clock/cpu=0/,task-clock \
		sh -c "$busy; exec taskset -c 1 sh -c '$busy'"
	holds '.[1].value as $all | .[0] | .running < .enabled * 0.95 and (.value | near($all; 0.02))'
	run 0 taskset -c 0 event-mon stat -e task-clock/cpu=0/ taskset -c 1 sh -c "$busy"
	grep -Eq '\(ran [0-9]+\.[0-9]{2}%\)' err || fail "$(cat err)"
	run 0 taskset -c 1 event-mon stat --json -e faults/cpu=0/ true
	json '[.value, .running, .enabled > 0]' '[null,0,true]'
	run 0 taskset -c 1 event-mon stat -e faults/cpu=0/ true
	has err '<not counted>' 'never had a counter'
}

test_a_task_on_a_hybrid_machine_is_counted_once() {
	need_counting && need_cpus_0_and_1 && hybrid
	run 0 taskset -c 0 event-mon stat --sysfs sys --json \
		-e task-clock,ticks,cpu_core/ticks/,cpu_atom/ticks/ sh -c "$busy; taskset -c 1 sh -c '$busy'"
	holds '.[0].raw as $all | (.[1].value | near($all; 0.02)) and (.[2].value + .[3].value | near($all; 0.02))'
	holds 'all(.running == .enabled) and .[2].value > 0 and .[3].value > 0'
	run 0 event-mon stat --sysfs sys --json -e task-clock,ticks \
		sh -c "for cpu in 0 1 0 1; do taskset -c \$cpu sh -c '$busy'; done"
	holds '.[0].raw as $all | .[1].value | near($all; 0.02)'
	run 0 taskset -c 1 event-mon stat --sysfs sys --json --per-pmu -e ticks true
	equal "$(jq -c '[.pmu, .value > 0, .enabled > 0]' out | sort | paste -sd ' ')" \
		'["cpu_atom",true,true] ["cpu_core",false,false]'
}

test_uncore_instances_are_opened_once_and_summed_in_their_unit() {
	need_system_wide && need_cpus_0_and_1 && boxes
	run 0 event-mon stat --sysfs sys --json -e ticks sleep 0.05
	holds 'length == 1 and (.[0] | .unit == "s" and .pmu == null and .value >= 0.1 and .value <= 2.02 * .time + 0.1)'
	run 0 event-mon stat --sysfs sys --json -a -A --per-pmu -e ticks true
	json '[.pmu, .cpu]' '["box_0",0] ["box_1",0]'
	run 0 event-mon stat --sysfs sys --json -C 1 -A -e ticks,box_0/ticks,cpu=0-1/ true
	json .cpu '0 0'
}

test_a_per_package_event_is_read_on_one_cpu_of_each() {
	need_system_wide && need_cpus_0_and_1 && boxes
	run 0 event-mon stat --sysfs sys --json -C 0,1 -A -e 'once,{once,dummy}' true
	json '"\(.event)@\(.cpu)"' 'once@0 once@0 dummy@0 dummy@1'
	rm -r sys && tree sys sockets 0-0 1-1
	tree sys pmu package 1 format/event=config:0-7 events/once=event=0 events/once.per-pkg=1
	tree sys pmu box 1 format/event=config:0-7 cpumask=0
	run 0 event-mon stat --sysfs sys --json -C 0,1 -A -e once true
	json .cpu '0 1'
	run 1 event-mon stat --sysfs sys -C 1 -e box/event=0/ true
	has err 'none of the chosen CPUs' 'on box it needs one of the CPUs 0'
}

test_intervals_are_differences_but_a_snapshot_is_a_level() {
	need_system_wide && need_cpus_0_and_1 && boxes
	run 0 event-mon stat --sysfs sys --json -C 0 -I 20 -n 3 -e '{cpu-clock,level}'
	holds 'length == 6 and (.[0].raw + .[2].raw + .[4].raw) as $sum | .[5].value | near($sum; 0.05)'
}

test_raw_codes_get_every_name_that_fits() {
	need_counting
	tree sys sockets 0-1
	tree sys put ./cpuid GenuineIntel-6-55-4
	tree sys pmu cpu 1 format/event=config:0-7 format/umask=config:8-15
	put events.json '[{"EventName": "FIRST", "EventCode": "0x2"}, {"EventName": "SECOND", "EventCode": "0x2"},
		{"EventName": "ONLY", "EventCode": "0x9"}]'
	cp "$BUILD/events.db" my.db
	eventdb import --db my.db --cpu skx events.json >/dev/null
	put sys/devices/cpu/events/instructions event=2
	run 0 event-mon stat --db my.db --sysfs sys --json -e cpu/event=2/u,cpu/r9/u,only:u,cpu/event=5/u,instructions:u true
	json .names '["FIRST","SECOND"] ["ONLY"] [] [] []'
	run 0 event-mon stat --db my.db --sysfs sys -e cpu/event=2/u true
	has err 'cpu/event=2/u  FIRST or SECOND'
}

test_a_raw_code_is_named_for_each_type_of_core() {
	need_counting && need_cpus_0_and_1 && hybrid
	put events.json '[{"EventName": "BIG", "EventCode": "0x2", "Unit": "cpu_core"},
		{"EventName": "SMALL", "EventCode": "0x2", "Unit": "cpu_atom"},
		{"EventName": "BIG_ONLY", "EventCode": "0x9", "Unit": "cpu_core"}]'
	cp "$BUILD/events.db" my.db
	eventdb import --db my.db --cpu alderlake events.json >/dev/null
	run 0 event-mon stat --db my.db --sysfs sys -e ticks/event=2/u,ticks/event=9/u true
	has err 'cpu_atom: SMALL' 'cpu_core: BIG' 'cpu_atom: undocumented' 'cpu_core: BIG_ONLY'
	run 0 event-mon stat --db my.db --sysfs sys --json --per-pmu -e ticks/event=2/u true
	equal "$(jq -c '[.pmu, .names[]]' out | sort | paste -sd ' ')" '["cpu_atom","SMALL"] ["cpu_core","BIG"]'
}

test_a_count_that_misses_a_type_of_core_says_so() {
	need_counting && need_cpus_0_and_1 && hybrid
	run 0 stand_in event-mon stat --sysfs sys -e r2:u,cpu_core/r2/u,ticks:u true
	equal "$(grep -F '(cpu_core only)' err | grep -Eo '[^ ]*r2[^ ]*')" r2:u
	equal "$(grep -c only err)" 1
}

# ratio EVENT PER FACTOR UNIT: the event's line of the CSV in "err" has that ratio.
ratio() {
	awk -F';' -v event="$1" -v per="$2" -v factor="$3" -v unit="$4" '
		{ value[$3] = $1; shown[$3] = $6; units[$3] = $7 }
		END { gap = shown[event] - factor * value[event] / value[per]
			exit !(units[event] == unit && shown[event] > 0 && gap * gap < 1e-6) }' err ||
		fail "$1 is not divided by $2:" "$(cat err)"
}

# As on x86, some generic events are aliases in sysfs, and the rest have the kernel's own type.
test_generic_events_get_their_ratios() {
	need_counting -e faults:k
	tree sys sockets 0-1
	tree sys pmu cpu 1 format/event=config:0-7 events/instructions=event=0 events/branch-misses=event=2
	run 0 stand_in event-mon stat --sysfs sys -x';' sh -c "$busy"
	ratio cycles task-clock 1e-6 GHz
	ratio instructions cycles 1 'per cycle'
	ratio branch-misses branches 100 '% of branches'
	run 0 stand_in event-mon stat --sysfs sys -e task-clock,cycles:u,instructions,cpu/event=2,name=instructions/u true
	lacks err GHz && lacks err 'per cycle'
}

test_a_ratio_never_mixes_types_of_core() {
	need_counting -e faults:k && need_cpus_0_and_1 && hybrid
	put sys/devices/cpu_core/events/instructions event=2
	put sys/devices/cpu_core/events/cpu-cycles event=5
	taskset -pc 0 $BASHPID >/dev/null
	run 0 stand_in event-mon stat --sysfs sys -x';' \
		-e task-clock,cycles,cpu_atom/cycles/,cpu_core/cpu-cycles/,cpu_core/instructions/ true
	ratio cpu_core/instructions/ cpu_core/cpu-cycles/ 1 'per cycle'
	equal "$(grep GHz err | cut -d';' -f3)" cycles
}

test_a_report_that_cannot_be_written_is_a_failure() {
	need_counting
	run 1 sh -c 'exec event-mon stat true 2>/dev/full'
	run 3 sh -c 'exec event-mon stat sh -c "exit 3" 2>/dev/full'
}

test_a_closed_pipe_leaves_no_command_behind() {
	need_counting
	event-mon stat --json -I 5 -e dummy sh -c 'echo $$ >pid; exec sleep 60' 2>err |
		until [ -s pid ]; do sleep 0.01; done
	[ ! -e "/proc/$(cat pid)" ] || fail "the command still runs"
}

test_a_signal_ends_a_report_whose_reader_has_stalled() {
	need_counting
	mkfifo fifo
	exec 4<>fifo
	dd if=/dev/zero of=fifo oflag=nonblock bs=4096 2>/dev/null || true
	run 143 event-mon stat -o fifo -e dummy sh -c 'kill $PPID; exec sleep 60'
	has err 'cannot write fifo'
}

test_ctrl_c_in_a_terminal_reaches_the_command_once() {
	need_counting
	local status=0
	put command 'trap "echo >>interrupts" INT; touch started; until [ -e interrupts ]; do sleep 0.01; done; sleep 0.1; exit 5'
	{ until [ -e started ]; do sleep 0.01; done; printf '\003'; } |
		env --default-signal=INT script -qec 'exec event-mon stat -e faults sh command' /dev/null >out || status=$?
	equal "$status $(wc -l <interrupts)" '5 1'
	has out faults 'seconds elapsed'
}

test_a_process_is_counted_until_it_ends() {
	need_counting
	mkfifo gate
	sh -c "read -r _ <gate; $busy" &
	event-mon stat --json -I 10 -e task-clock -p $!,$! >out &
	until [ -s out ]; do sleep 0.01; done
	echo >gate
	wait $!
	holds '(map(.raw) | add) as $sum | $sum > 1e6 and $sum < .[-1].time * 1e9'
	run 1 event-mon stat -p 2147483647
	has err 'there is no process 2147483647'
}

test_a_signal_ends_the_command_and_gives_the_report() {
	need_counting
	local status=0
	event-mon stat -e faults sh -c 'touch started; exec sleep 60' 2>err &
	until [ -e started ]; do sleep 0.01; done
	kill -TERM $!
	wait $! || status=$?
	equal $status 143
	has err faults 'seconds elapsed'
}

test_an_interval_costs_one_read_for_each_group_and_no_allocation() {
	need_counting
	local form allocations reads
	for form in --color=never --json '-x,'; do
		count_calls event-mon stat $form -p $$ -I 1 -n 2 -e '{task-clock,faults},dummy'
		read -r allocations reads <calls
		count_calls event-mon stat $form -p $$ -I 1 -n 52 -e '{task-clock,faults},dummy'
		equal "$(cat calls)" "$allocations $((reads + 2 * 50))"
	done
}

test_without_privilege_the_fallback_is_visible_and_a_refusal_has_a_cure() {
	need_counting
	[ "$(paranoid)" = 2 ] || skip "it needs kernel.perf_event_paranoid=2"
	run 0 unprivileged event-mon stat --json -e faults,software/config=2/,faults:u true
	json '[.event, .user_only]' '["faults:u",true] ["software/config=2/u",true] ["faults:u",false]'
	run 0 unprivileged event-mon stat true
	has err page-faults:u 'user code only'
	lacks err context-switches
	run 1 unprivileged event-mon stat -e faults:k true
	has err 'kernel.perf_event_paranoid is 2' 'perf_event_paranoid=1'
	run 1 unprivileged event-mon stat -a true
	has err 'perf_event_paranoid=0'
}

# The numbers are EPERM, ENOENT, EIO, ENXIO, EBUSY and EINVAL, on every architecture.
test_each_refusal_of_the_kernel_has_its_cause() {
	need_counting
	local refusal
	for refusal in '1=does not permit this event' '2=does not have the event' '5=Input/output error' \
		'6=as in a virtual machine' '16=reserved by another user' "22=rejects the event's code"; do
		REFUSAL=${refusal%%=*} run 1 stand_in event-mon stat -e faults touch ran
		has err 'cannot count faults' "${refusal#*=}"
	done
	[ ! -e ran ]
}

test_a_pmu_that_takes_no_modifiers_says_so() {
	[ -e /sys/bus/event_source/devices/msr ] || skip "it needs the msr PMU"
	need_counting -e faults:k
	run 1 event-mon stat -e msr/tsc/u true
	has err 'cannot tell user, kernel and guest code apart'
}

test_too_few_descriptors_are_named_as_the_cause() {
	need_counting
	ulimit -n 30
	run 1 event-mon stat -e "$(printf 'faults,%.0s' {1..40})dummy" touch ran
	has err 'too few file descriptors: the limit is 30' 'ulimit -n'
	[ ! -e ran ]
}

# The kernel limits a group by the size of its read, which stands in for a lack of counters.
test_a_group_that_does_not_fit_is_refused_unless_it_is_weak() {
	need_counting
	[ "$(ulimit -Hn)" -gt 2200 ] || skip "it needs 2200 descriptors"
	local group
	group="{$(printf 'dummy,%.0s' {1..2099})dummy}"
	run 1 event-mon stat -e "$group" true
	has err 'does not fit in its group' ':W'
	run 0 event-mon stat --json -e "$group:W" true
	holds 'length == 2100'
}

test_another_models_codes_are_never_programmed() {
	local other=skx
	! eventdb info --json | grep -q skylakex || other=icx
	run 1 event-mon stat --cpu $other -e inst_retired.any touch ran
	has err 'this machine is not' 'leave out --cpu'
	PERF_CPUID=$other run 1 event-mon stat touch ran
	[ ! -e ran ]
	run 2 event-mon stat --cpu 0-3 true
	has err '-C 0-3'
}

test_a_tree_cannot_point_a_code_at_a_real_pmu_of_another_name() {
	local real=/sys/bus/event_source/devices/uprobe
	[ -e $real ] || skip "it needs the uprobe PMU as a bystander"
	tree sys pmu box "$(cat $real/type)" format/event=config:0-7
	run 1 event-mon stat --sysfs sys -e box/event=0/ true
	has err "would be programmed on this machine's uprobe"
}

test_a_machine_without_a_core_pmu_says_so() {
	local pmus=/sys/bus/event_source/devices
	if [ -e $pmus/cpu ] || compgen -G "$pmus/*/cpus" >/dev/null; then skip "there is a core PMU"; fi
	run 1 event-mon stat -e cycles true
	has err 'cannot count cycles' 'no core PMU' 'virtual machine'
}

test_bad_options_are_usage_errors() {
	local options
	for options in '-I 0' '-I x' '-n 3' '-p x' '-p 1,0' '-p 1 -a' '-C 3-1' '-A' '-x, --json' \
		'--append' '--device nvme0' '--cpu all'; do
		# shellcheck disable=SC2086
		run 2 event-mon stat $options true
	done
	run 1 event-mon stat -C 60000 true
	has err 'CPU 60000 is not online'
	run 1 event-mon stat -e task-clokc true
	has err 'did you mean task-clock?'
}

test_the_example_in_the_manual_counts() {
	need_counting
	awk '/^```/ { inside = $0 == "```c"; next } inside' "$ROOT/docs/monitor.md" >count.c
	# shellcheck disable=SC2086
	"${CC:-cc}" ${CFLAGS:-} -Wall -Wextra -Werror -I"$ROOT/include" count.c "$BUILD/lib/libeventdb.a" -o count
	run 0 ./count
	grep -Eq '^page-faults: [1-9][0-9]* +\(ran 100%\)$' out || fail "$(cat out)"
}

run_tests
