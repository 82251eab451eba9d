#!/bin/bash
# event-mon ptt list and tune, and what record refuses. tests/lab records through a kernel.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# A copy of the machine, to change.
kunpeng() {
	cp -a "$BUILD/machines/kunpeng" sys
	export SYSFS_PATH=$PWD/sys
}

# The settings that are no longer at 1.
changed() {
	(cd sys/devices && grep -rvx 1 hisi_ptt*/tune | sort | paste -sd ' ')
}

test_list_shows_each_filter_with_its_devices() {
	kunpeng
	run 0 event-mon ptt list
	has out 'hisi_ptt12_0  CPUs 4-7' 'root port  0000:00:10.0  filter=0x80001  eth0'
	run 0 event-mon ptt list --json
	json '[.pmu, .ports[].filter, .requesters[].filter, .requesters[].devices[]]' \
		'["hisi_ptt0_2","0x80001","0x80010","0x101","eth0"] ["hisi_ptt12_0","0x80001"]'
}

test_list_explains_a_kernel_that_lists_no_filters() {
	kunpeng
	rm -r sys/devices/hisi_ptt12_0/*_filters
	run 0 event-mon ptt list
	has out 'before Linux 6.5'
}

test_a_machine_without_ptt_is_named_as_the_cause() {
	local command
	for command in list tune 'record --device eth0'; do
		# shellcheck disable=SC2086
		run 1 event-mon ptt $command --sysfs "$BUILD/machines/skylakex"
		has err 'no hisi_ptt PMU'
	done
}

test_tune_reads_every_pmu_or_one() {
	kunpeng
	put sys/devices/hisi_ptt12_0/tune/qos_tx_p 2
	run 0 event-mon ptt tune --json qos_tx_p
	json '[.pmu, .value]' '["hisi_ptt0_2",1] ["hisi_ptt12_0",2]'
	run 0 event-mon ptt tune --json --device hisi_ptt12_0
	json .value '1 1 2 1 1'
}

test_tune_writes_only_what_was_asked() {
	kunpeng
	run 0 event-mon ptt tune --json --device eth0 qos_tx_cpl=2 qos_tx_p ' RX_alloc_buf_level = 0'
	json '[.previous, .value]' '[1,2] [null,1] [1,0]'
	equal "$(changed)" 'hisi_ptt0_2/tune/qos_tx_cpl:2 hisi_ptt0_2/tune/rx_alloc_buf_level:0'
}

test_tune_writes_nothing_unless_all_is_right() {
	local bad
	kunpeng
	for bad in qos_tx_p=3 qos_tx_p= qos_tx_p=-1 qos_tx_p=high ../type=1 qos_tx_dp=1; do
		run 1 event-mon ptt tune --device eth0 qos_tx_cpl=2 "$bad"
	done
	has err "no setting 'qos_tx_dp'" 'did you mean'
	run 2 event-mon ptt tune --device eth0 qos_tx_cpl=2 qos_tx_cpl=0
	run 2 event-mon ptt tune qos_tx_cpl=2
	has err 'choose one with --device'
	run 1 event-mon ptt tune --device hisi_ptt1_1 qos_tx_cpl=2
	equal "$(changed)" ''
}

test_record_refuses_a_bad_request_before_it_runs_or_writes_anything() {
	local status options text
	kunpeng
	while IFS='|' read -r status options text; do
		# shellcheck disable=SC2086
		run "$status" event-mon ptt record $options -- touch ran
		has err "$text"
	done <<-END
		2||--device
		2|-d eth0 --duration soon|--duration takes seconds
		2|-d eth0 --duration -1|--duration takes seconds
		2|-d eth0 --ring 8|from 16 to 1024
		2|-d eth0 --ring 24|power of two
		2|-d eth0 --type p,filter=1|--type cannot be
		2|-d eth0 --json -o -|cannot share stdout
		2|-d eth0 -e ptt_inbound --type p|write type= in the event
		1|-d eth9|eth9
		1|-d 00:10.0,80:00.0|one trace uses one PMU
		1|-d eth0 --direction outbound|only one type of outbound
		1|-d eth0 --direction outbound --type p,np|only one type of outbound
		1|-d eth0 --format 8dw|direction 2 or direction 3
		1|-d eth0|cannot trace with hisi_ptt0_2
		1|-e cycles|one event on one hisi_ptt PMU
		1|-e hisi_ptt/filter=0x80001,type=p/|one event on one hisi_ptt PMU
	END
	equal "$(ls)" $'err\nout\nsys'
}

run_tests
