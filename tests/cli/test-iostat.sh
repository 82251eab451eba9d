#!/bin/bash
# event-mon iostat, on trees whose IIO PMUs are backed by the running kernel's clocks.
# shellcheck source=tests/cli/counting.sh
. "$(dirname "$0")/counting.sh"

# The umask becomes the software event: a write (1) is task-clock, which gives 4 bytes a nanosecond,
# and a read (4) is cpu-migrations, which gives next to nothing.
iio=(format/umask=config:0-7 format/event=config1:0-7 format/ch_mask=config1:8-19
	format/fc_mask=config1:20-22 'cpumask=0,1')

# drive NAME PORT BUS SPEED WIDTH: "-" is a device with no name.
drive() {
	local port=pci${2%:*}/$2 function=0000:$3:00.0
	port "$port" && pci "$port/$function"
	[ "$1" = - ] || named nvme "$port/$function/nvme/$1"
	put "devices/$port/current_link_speed" "$4 GT/s PCIe"
	put "devices/$port/current_link_width" "$5"
}

skylake() {
	put ./cpuid GenuineIntel-6-55-4
	sockets 0-0 1-1
	pmu uncore_iio_0 1 "${iio[@]}" die0=0000:00
	pmu uncore_iio_2 1 "${iio[@]}" die0=0000:17 die1=0000:85
	pmu uncore_iio_10 1 "${iio[@]}" die1=0000:ae
	drive nvme0 0000:17:00.0 18 16.0 4
	drive nvme1 0000:17:02.0 19 8.0 16
	drive - 0000:85:00.0 86 2.5 16
	drive nvme2 0000:00:1c.0 01 8.0 1
	pci pci0000:00/0000:00:17.0 0x010601 && named block pci0000:00/0000:00:17.0/ata1/block/sda
}

set_up() {
	need_system_wide && need_cpus_0_and_1
	tree sys skylake
}

test_the_list_has_every_stack_in_use_with_its_devices() {
	tree sys skylake
	run 0 event-mon iostat --sysfs sys --list --json
	json '"\(.port)/\(.pmu)/\(.cpu)/\(.socket)/\(.devices | join("+"))/\(.inferred)"' \
		'0000:00/uncore_iio_0/0/0/nvme2+sda/false 0000:17/uncore_iio_2/0/0/nvme0+nvme1/false 0000:85/uncore_iio_2/1/1/0000:86:00.0/false 0000:ae/uncore_iio_10/1/1//false'
	run 0 event-mon iostat --sysfs sys --list --by port
	has out 'Gen4 x4    7.9 GB/s  nvme0' 'Gen3 x16  15.8 GB/s  nvme1' 'Gen1 x16   4.0 GB/s'
}

test_ports_get_their_parts_and_the_chipset_is_one() {
	tree sys skylake
	run 0 event-mon iostat --sysfs sys --list --by port --json
	json '"\(.port)=\(.ch_mask)"' '0000:00=0x1 0000:17:00.0=0x1 0000:17:02.0=0x4 0000:85:00.0=0x1 0000:ae=0xf'
	json .link_capacity 'null 7876923077 15753846154 4000000000 null'
}

test_operands_choose_rows_in_their_order() {
	tree sys skylake
	run 0 event-mon iostat --sysfs sys --list --json 0000:ae,nvme1 nvme0 uncore_iio_0
	json .port '0000:ae 0000:17 0000:00'
	run 0 event-mon iostat --sysfs sys --list --json --by port nvme1 0:17 /dev/sda
	json .port '0000:17:02.0 0000:17:00.0 0000:00'
	run 1 event-mon iostat --sysfs sys nvme9
	has err "no device 'nvme9'"
	run 1 event-mon iostat --sysfs sys 0000:3a
	has err 'serves 0000:3a' --list
}

test_an_inferred_map_says_so() {
	run 0 event-mon iostat --sysfs "$BUILD/machines/sapphirerapids" --list --json nvme0
	json '[.port, .pmu, .cpu, .inferred]' '["0000:97","uncore_iio_2",4,true]'
	run 0 event-mon iostat --sysfs "$BUILD/machines/sapphirerapids" --list
	has err inferred
}

test_every_interval_is_a_rate() {
	set_up
	run 0 event-mon iostat --sysfs sys --json -I 30 -n 3
	holds 'length == 12 and all((.inbound_write, .outbound_write | near(4e9; 0.03)) and .inbound_read < 1e7 and .outbound_read < 1e7)'
}

test_a_port_has_its_share_of_the_link() {
	set_up
	run 3 event-mon iostat --sysfs sys --json --by port nvme0 nvme1 -- sh -c 'sleep 0.05; echo hi; exit 3'
	equal "$(cat err)" hi
	holds 'length == 2 and (.[0].link_share | near(0.508; 0.03)) and (.[1].link_share | near(0.254; 0.03))'
	run 0 event-mon iostat --sysfs sys --by port nvme0 -- sleep 0.05
	grep -Eq '^0000:17:00.0 +0 +0.0 +[34][0-9]{3}.[0-9] .* 5[0-2]% +nvme0$' out || fail "$(cat out)"
}

test_a_link_that_speeds_up_is_read_again() {
	set_up
	local port=sys/bus/pci/devices/0000:85:00.0
	put $port/max_link_speed '16.0 GT/s PCIe'
	run 0 event-mon iostat --sysfs sys --json --by port 0000:85 -- \
		sh -c "echo 16.0 GT/s PCIe >$port/current_link_speed"
	json .link_capacity 31507692308
}

test_stacks_go_by_number_when_no_bus_is_known() {
	set_up
	rm sys/devices/uncore_iio_*/die?
	run 0 event-mon iostat --sysfs sys --json iio_10 -- sleep 0.03
	json '[.port, .pmu, .socket]' '[null,"uncore_iio_10",0] [null,"uncore_iio_10",1]'
	holds 'all(.inbound_write | near(4e9; 0.03))'
	has err 'shown by number'
	run 1 event-mon iostat --sysfs sys nvme0
	has err 'cannot find nvme0' 'by its number'
}

test_csv_has_a_heading_and_rows_of_its_length() {
	set_up
	run 0 event-mon iostat --sysfs sys -x, -I 10 -n 2 0000:17
	has out time,port,pmu, inbound_read,inbound_write,outbound_read,outbound_write ',0000:17,uncore_iio_2,0,0,nvme0 nvme1,false,'
	equal "$(awk -F, '{ print NF }' out | paste -sd ' ')" '15 15 15'
}

test_an_interval_costs_one_read_for_each_row_and_no_allocation() {
	set_up
	local form allocations reads
	for form in --color=never --json '-x,'; do
		count_calls event-mon iostat --sysfs sys --by port $form -I 1 -n 2
		read -r allocations reads <calls
		count_calls event-mon iostat --sysfs sys --by port $form -I 1 -n 22
		equal "$(cat calls)" "$allocations $((reads + 5 * 20))"
	done
}

test_a_terminal_redraws_the_table_and_a_narrow_one_has_no_bars() {
	set_up
	local iostat='event-mon iostat --sysfs sys --by port --color never -I 20 -n 3'
	run 0 script -qec "stty cols 80 rows 24; $iostat nvme0" /dev/null </dev/null
	has out $'\e[3A\e[J' '% █████'
	run 0 script -qec "stty cols 64 rows 24; $iostat nvme0" /dev/null </dev/null
	has out '%  nvme0'
}

test_a_machine_without_iio_and_bad_options_are_explained() {
	run 1 event-mon iostat --sysfs "$BUILD/machines/alderlake"
	has err 'no uncore_iio PMU' 'Intel server'
	run 2 event-mon iostat --by lane
	run 2 event-mon iostat --list -- true
}

run_tests
