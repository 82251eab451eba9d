#!/bin/bash
# The kernel's own event names. The expected codes are those of its drivers.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

DEVICES=bus/event_source/devices

# programs CPU EVENT CODE NAME
programs() {
	run 0 event-rmap --cpu "$1" --json "$2"
	equal "$(jq -r '[.code, .code1, .match, .name] | join(" ")' out | head -n 1)" "$3 exact $4"
}

test_cache_misses_is_another_cache_for_each_vendor() {
	programs skylakex cache-misses '0x412e 0x0' LONGEST_LAT_CACHE.MISS
	programs amdzen4 cache-misses '0x964 0x0' l2_cache_req_stat.ic_dc_miss_in_l2
	programs neoverse-v1 cache-misses '0x3 0x0' L1D_CACHE_REFILL
	programs power9 cache-misses '0x2c04e 0x0' PM_LD_MISS_L1_FIN
}

test_a_cache_event_has_its_config1_its_kernel_and_its_source() {
	programs sapphirerapids LLC-load-misses '0x12a 0x3fbfc00001' OCR.DEMAND_DATA_RD.L3_MISS
	run 0 event-rmap --cpu spr llc-read-miss:u
	has out 'Linux 7.3 programs 0x12a with config1 0x3fbfc00001' Source .json \
		https://perfmon-events.intel.com/
}

test_a_code_that_no_vendor_event_has_shows_the_nearest() {
	run 0 event-rmap --cpu skylakex LLC-load-misses
	has out '0x1b7 with config1 0x3ffc020001' 'not a documented event' DEMAND_DATA_RD.L3_MISS
	run 0 event-rmap --cpu skylakex --json LLC-load-misses
	lacks out '"exact"'
}

test_an_unsupported_event_is_no_answer() {
	run 1 event-rmap --cpu amdzen4 LLC-load-misses
	has out 'not supported by the kernel on AMD Zen 4'
	run 1 event-rmap --cpu amdzen4 --json LLC-load-misses
	json '[.match, .name, .supported]' '["none",null,false]'
}

test_a_driver_without_data_is_not_called_unsupported() {
	run 1 event-rmap --cpu z16 cache-misses
	has out 'no data on what the kernel programs'
	run 1 event-rmap --cpu z16 --generic
	has err 'no data'
}

test_each_kind_of_core_has_its_own_code() {
	run 0 event-rmap --cpu adl --json LLC-load-misses
	equal "$(jq -r '.pmu + " " + .code + " " + .code1' out | sort -u | paste -sd ,)" \
		'cpu_atom 0x1b7 0x3f84400001,cpu_core 0x12a 0x3fbfc00001'
}

test_pseudo_codes_have_the_kernels_names() {
	run 0 event-rmap --cpu alderlake --json 0x8000
	json '[.pmu, .match, .name]' '["cpu_core","exact","topdown-retiring"]'
	run 0 event-rmap --cpu spr --json cpu/event=0,umask=0x87/ 0x8000ull
	json .name 'topdown-mem-bound topdown-retiring'
	run 1 event-rmap --cpu icx 0x8700
	run 1 event-rmap --cpu skx 0x8000
	programs power10 cycles '0x600f4 0x0' PM_CYC
}

test_aliases_are_known_without_sysfs() {
	run 0 event-rmap --cpu spr --json cpu/mem-loads,ldlat=128/P
	json '[.name, .mapping]' '["MEM_TRANS_RETIRED.LOAD_LATENCY_GT_128","Linux 6.12"]'
	run 0 event-rmap --cpu spr --json mem-loads
	equal "$(jq -r .name out | head -n 1)" MEM_TRANS_RETIRED.LOAD_LATENCY_GT_4
	programs spr slots '0x400 0x0' TOPDOWN.SLOTS
}

test_the_users_terms_are_not_put_down_to_the_kernel() {
	run 0 event-rmap --cpu skx cpu/cycles,cmask=1/
	has out 'programs 0x3c for cpu-cycles.'
}

test_sysfs_goes_before_the_built_in_table() {
	cp -a "$BUILD/machines/skylakex" tree
	put tree/$DEVICES/cpu/events/cache-misses event=0xd1,umask=0x20
	rm -f tree/$DEVICES/cpu/events/bus-cycles
	run 0 event-rmap --sysfs tree --json cache-misses L1-dcache-load-misses
	json '[.name, .mapping]' '["MEM_LOAD_RETIRED.L3_MISS","sysfs"] ["L1D.REPLACEMENT","Linux 7.3"]'
	run 1 event-rmap --sysfs tree bus-cycles
	has out 'not supported'
}

test_sysfs_names_the_events_of_other_pmus() {
	cp -a "$BUILD/machines/skylakex" tree
	put tree/$DEVICES/power/type 99
	put tree/$DEVICES/power/format/event config:0-7
	put tree/$DEVICES/power/events/energy-pkg event=0x02
	run 0 event-rmap --sysfs tree --json power/event=2/ power/energy-pkg/ 'type 99 config 0x2'
	json .name 'energy-pkg energy-pkg energy-pkg'
	run 0 event-rmap --sysfs tree uncore_imc/cas_count_read/ cas_count_read
	equal "$(grep -c '^Exact *UNC_M_CAS_COUNT.RD ' out)" 2
}

test_an_arm_core_has_only_the_events_it_implements() {
	cp -a "$BUILD/machines/neoverse-n1" tree
	local events=tree/$DEVICES/armv8_pmuv3_0/events
	put $events/br_retired event=0x21
	put $events/pc_write_retired event=0x0c
	run 0 event-rmap --sysfs tree --json branches
	json .code 0x21
	rm $events/br_retired
	run 0 event-rmap --sysfs tree --json branches
	json '[.code, .name]' '["0xc","PC_WRITE_RETIRED"]'
	rm $events/pc_write_retired
	run 1 event-rmap --sysfs tree branches
}

test_the_whole_table_has_every_generic_event_and_alias() {
	run 0 event-rmap --cpu zen3 --generic --json
	[ "$(jq -r .mapping out | sort -u)" != sysfs ] || skip "this machine is a Zen 3"
	equal "$(jq -r .input out | uniq | wc -l)" 42
	run 0 event-rmap --cpu adl --generic
	has out 'Alder Lake P-cores, as Linux 7.3' 'Alder Lake E-cores' topdown-retiring 'not supported'
	grep -Eq '^  cache-misses +0x412e +LONGEST_LAT_CACHE.MISS$' out
	run 2 event-rmap --cpu adl --generic cycles
}

test_the_table_lists_only_cpus_that_are_known() {
	local cpu
	grep '^[^#]' "$ROOT/data/generic-events.tsv" | cut -f 2 | tr ' ' '\n' >cpus
	has cpus sapphirerapids
	while read -r cpu; do
		[[ $cpu = - || $cpu = arch:* ]] || grep -q "^${cpu%/*}"$'\t' "$ROOT/data/cpus.tsv" ||
			fail "no CPU $cpu"
	done <cpus
}

run_tests
