#!/bin/bash
# event-rmap --live, on files that stand in for the msr device.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# registers CPU NUMBER=VALUE...: the file ends after the last one, as missing registers would.
registers() {
	local file=msr/$1/msr pair byte
	mkdir -p "msr/$1"
	touch "$file"
	shift
	for pair; do
		for byte in 0 8 16 24 32 40 48 56; do
			printf '%b' "\\x$(printf %02x $((${pair#*=} >> byte & 255)))"
		done | dd of="$file" bs=8 seek=$((${pair%=*})) conv=notrunc iflag=fullblock status=none
	done
}

live() {
	run "$1" event-rmap --msr-dir msr --live "${@:2}"
}

test_intel_counters_are_named_with_their_extra_registers() {
	registers 0 0x186=0x43010e 0x187=0x5301bb 0x188=0x4101cd 0x189=0x03003c 0x1a6=0x10001 0x1a7=0x10002 \
		0x38d=0xb2 0x38f=0x300000006 0x3f1=0x400000004 0x3f6=0x80
	live 0 0 --cpu skx --json
	json 'select(.match == "exact" and (.fixed | not)) | [.counter, .name, .modes]' \
		'[0,"UOPS_ISSUED.ANY",["user","kernel","stopped"]] [1,"OFFCORE_RESPONSE.DEMAND_RFO.ANY_RESPONSE",["user","kernel","interrupt"]] [2,"MEM_TRANS_RETIRED.LOAD_LATENCY_GT_128",["user","precise"]]'
	json 'select(.match == "exact" and .fixed) | [.counter, .name, .modes]' \
		'[0,"INST_RETIRED.ANY",["user"]] [1,"CPU_CLK_UNHALTED.THREAD",["user","kernel","interrupt"]]'
}

test_each_cpu_has_its_own_registers_and_equal_ones_are_shown_together() {
	registers 0 0x186=0x4301c6 0x3f7=0x11
	registers 1 0x186=0x4301c6 0x3f7=0x12
	registers 2 0x186=0x4301c6 0x3f7=0x11
	registers 3 0x186=0
	live 0 0-3 --cpu skx
	has out 'CPUs 0,2 (Skylake-X)' FRONTEND_RETIRED.DSB_MISS FRONTEND_RETIRED.L1I_MISS 'CPU 3 (Skylake-X): no counter'
}

test_a_hybrids_cores_use_their_own_lists() {
	registers 0 0x186=0x4304c3
	registers 4 0x186=0x4301c3
	live 0 0,4 --sysfs "$BUILD/machines/alderlake" --json
	json 'select(.match == "exact") | [.logical_cpu, .pmu, .name]' \
		'[0,"cpu_core","MACHINE_CLEARS.SMC"] [4,"cpu_atom","MACHINE_CLEARS.SMC"]'
}

test_amd_counters_have_twelve_bit_events() {
	registers 0 0xc0010200=0x201004300c1 0xc0010202=0xf004000ff 0xc001020a=0x5300c3 0xc0000301=0x3f
	live 0 0 --cpu zen4 --json
	json 'select(.match == "exact") | [.counter, .name, .modes[-1]]' \
		'[0,"ex_ret_ucode_instr","host-only"] [5,"ex_ret_brn_misp","interrupt"]'
}

test_what_is_missing_is_named() {
	live 1 0 --cpu skx
	has err 'cannot open msr/0/msr' 'modprobe msr'
	registers 0
	live 1 0 --cpu skx
	has err 'no event-select registers' 'virtual machine'
	live 1 0 --cpu neoverse-n1
	has err "only Intel's and AMD's"
	live 2 first --cpu skx
	run 2 event-rmap --live --cpu bonnell
	has err 'not Bonnell'
}

run_tests
