#!/bin/bash
# eventdb resolve, as its users see it.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

skylakex=$BUILD/machines/skylakex

test_json_has_one_object_for_each_instance() {
	run 0 eventdb resolve --sysfs "$skylakex" --json '{cas_count_read:D,unc_m_cas_count.wr}'
	json '[.pmu, .type, .config, .leader] | join(",")' \
		'uncore_imc_0,36,0x304,0 uncore_imc_0,36,0xc04,0 uncore_imc_1,37,0x304,2 uncore_imc_1,37,0xc04,2'
	json 'select(.name == "cas_count_read" and .type == 36) | [.flags, .cpus, .scale, .unit, .device]' \
		'[["pinned"],[0,4],6.103515625e-05,"MiB",null]'
}

test_flags_are_only_what_the_string_sets() {
	run 0 eventdb resolve --sysfs "$skylakex" --json inst_retired.any cpu/r3c,freq=99/upp mem:0x10:w
	json .flags '[] ["exclude_kernel","exclude_hv","precise_ip=2","sample_freq=99"] ["bp_type=2"]'
	json '[.leader, .cpus]' '[null,null] [null,null] [null,null]'
}

test_what_only_sysfs_could_tell_is_null() {
	run 0 eventdb resolve --cpu lunarlake --json cycles
	json '[.pmu, .type, .config, .cpus, .offline]' \
		'["cpu_atom",0,null,null,true] ["cpu_core",0,"0x400000000",null,true]'
	run 0 eventdb resolve --cpu snr --json unc_iio_clockticks
	json '[.pmu, .type, .config]' '["uncore_iio",null,"0x1"]'
}

test_an_error_has_a_caret_and_a_hint() {
	run 1 eventdb resolve --cpu spr 'cpu/event=0xd1,umask=0x1ff/u'
	equal "$(cat err)" "eventdb: resolve: umask 0x1ff does not fit in 8 bits
  cpu/event=0xd1,umask=0x1ff/u
                       ^~~~~
hint: umask is config bits 8-15, so at most 0xff"
	equal "$(cat out)" ""
}

test_a_built_in_alias_is_for_every_kind_of_core_or_for_none() {
	run 0 eventdb resolve --cpu lunarlake --json topdown-bad-spec
	json 'select(.name != "slots") | [.pmu, .config]' '["cpu_atom","0x73"] ["cpu_core","0x8100"]'
	put events.json '[{"EventName": "A", "EventCode": "1", "Unit": "cpu_atom"},
		{"EventName": "B", "EventCode": "2", "Unit": "cpu_core"}]'
	run 0 eventdb-gen --db new.db --cpu pantherlake events.json
	run 1 eventdb resolve --db new.db --cpu pantherlake topdown-bad-spec
	has err --sysfs
	run 0 eventdb resolve --db new.db --cpu pantherlake cpu_core/topdown-bad-spec/
}

test_another_cpus_name_leads_to_port() {
	run 1 eventdb resolve --cpu spr uops_retired.retire_slots
	has err 'has it' '--to sapphirerapids NAME'
}

test_stdin_goes_on_past_failures_however_it_was_saved() {
	printf '\xef\xbb\xbfr1\r\n\r\n  nothing \r\nr2' >in
	run 1 eventdb resolve --cpu skx --json - <in
	json '[.spec, .config, has("error")]' '["r1","0x1",false] ["nothing",null,true] ["r2","0x2",false]'
}

test_an_overlong_line_is_refused_and_the_next_is_read() {
	{ head -c 300000 /dev/zero | tr '\0' a && printf '\nr2\n'; } >in
	run 1 eventdb resolve --cpu skx --json - <in
	has err 'line 1 is longer than 65536 bytes'
	json .config 0x2
}

test_a_strings_text_stays_text() {
	run 1 eventdb resolve --cpu skx --json $'a"\\\033[31m\xff\xc2\x9b'
	json '.spec | explode' '[97,34,92,27,91,51,49,109,65533,155]'
	lacks err $'\033'
	lacks err $'\xc2\x9b'
	run 1 eventdb resolve --cpu skx --json $'\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80\xed\xa0\x80\xc3'
	json '.spec | explode' '[233,8364,128512,65533,65533,65533,65533]'
	has err $'\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80????'
}

test_as_perf_needs_no_event_table() {
	run 0 eventdb resolve --sysfs "$skylakex" --as perf '{cycles,uops_issued.any:c1}:u,cs' \
		frontend_retired.dsb_miss:pp 'cpu/r3c,name=x,period=7/' 'sched:sched_s*'
	equal "$(cat out)" "{cycles:u,cpu/event=0xe,umask=0x1,cmask=0x1/u},context-switches
cpu/event=0xc6,umask=0x1,frontend=0x11/pp
cpu/event=0x3c,period=7,name='x'/
sched:sched_switch"
	run 0 eventdb resolve --sysfs "$skylakex" --as perf mem-loads,cpu/event=0xcd,ldlat=30/
	equal "$(cat out)" cpu/event=0xcd,umask=0x1,ldlat=0x3/,cpu/event=0xcd,ldlat=0x1e/
	run 0 eventdb resolve --cpu neoverse-n1 --as perf l1d_cache_refill:k
	equal "$(cat out)" r3:k
}

test_as_perf_says_which_cpu_a_device_needs() {
	run 0 eventdb resolve --sysfs "$skylakex" --device nvme2 --as perf iio/event=0x83/
	equal "$(cat out)" uncore_iio_1/event=0x83,ch_mask=0x1/
	has err '-C 4'
}

test_as_raw_is_refused_where_it_would_lose_something() {
	run 0 eventdb resolve --cpu skx --as raw machine_clears.count:u
	equal "$(cat out)" r10401c3:u
	run 1 eventdb resolve --cpu skx --as raw frontend_retired.dsb_miss
	has err 'lose config1'
	run 1 eventdb resolve --cpu skx --as raw unc_m_cas_count.rd
	has err 'lose its PMU'
	run 1 eventdb resolve --cpu adl --as raw br_inst_retired.cond
	has err 'cpu_atom'
	equal "$(cat out)" ""
}

test_as_c_compiles_to_the_same_attr() {
	run 0 eventdb resolve --sysfs "$skylakex" --as c 'cpu/mem-loads,freq=9/upp,cas_count_read,mem:0x10:w'
	cat >attrs.c <<-END
		#include <linux/perf_event.h>
		static const struct perf_event_attr a[] = { $(cat out) };
		int main(void)
		{
			return !(a[0].config == 0x1cd && a[0].config1 == 3 && a[0].freq && a[0].exclude_kernel &&
				 a[0].precise_ip == 2 && a[2].type == 37 && a[3].bp_addr == 0x10 && a[3].bp_type == 2);
		}
	END
	"${CC:-cc}" -Wall -Werror attrs.c -o attrs
	./attrs
	run 1 eventdb resolve --cpu knl --as c unc_m_cas_count.rd
	has err 'given out at boot'
}

test_unreadable_configuration_space_is_explained() {
	cp -a "$BUILD/machines/sapphirerapids" tree
	truncate -s 64 tree/bus/pci/devices/0000:{7e:00.3,7f:1e.3}/config
	run 1 eventdb resolve --sysfs tree --device nvme0 unc_iio_clockticks
	has err CAP_SYS_ADMIN '--device uncore_iio_3'
	run 0 eventdb resolve --sysfs tree --device 2 --json unc_iio_clockticks
	json '[.pmu, .cpus]' '["uncore_iio_2",[0,4]]'
}

test_a_die_is_not_an_index_into_the_cpumask() {
	cp -a "$skylakex" tree
	put tree/devices/uncore_iio_2/cpumask 5
	run 0 eventdb resolve --sysfs tree --device 0000:ae --json unc_iio_clockticks
	json '[.pmu, .cpus]' '["uncore_iio_2",[5]]'
}

test_sysfs_has_the_last_word_on_where_a_term_goes() {
	cp -a "$skylakex" tree
	put tree/devices/uncore_iio_1/format/fc_mask config:48-50
	run 0 eventdb resolve --sysfs tree --json uncore_iio_[01]/unc_iio_data_req_of_cpu.mem_read.part0/
	json .config '0x701000000483 0x7001000000483'
	rm tree/devices/cpu/format/frontend
	run 1 eventdb resolve --sysfs tree frontend_retired.dsb_miss
	has err "no term 'frontend'"
}

test_a_damaged_sysfs_file_is_named() {
	cp -a "$skylakex" tree
	put tree/devices/cpu/type four
	run 1 eventdb resolve --sysfs tree r3c
	has err "cpu/type holds 'four'"
	rm tree/devices/msr/events/tsc && mkdir tree/devices/msr/events/tsc
	run 1 eventdb resolve --sysfs tree msr/tsc/
	has err 'cannot read' msr/events/tsc
	run 1 eventdb resolve --sysfs nowhere r3c
	has err "cannot use 'nowhere'"
}

test_a_copied_tree_tells_its_own_cpu() {
	cp -a "$BUILD/machines/sapphirerapids" tree
	rm tree/cpuid
	put tree/devices/system/cpu/modalias 'cpu:type:x86,ven0000fam0006mod008F:feature:,0000'
	run 0 eventdb resolve --sysfs tree --json uops_issued.any
	json .config 0x1ae
}

test_an_offline_cluster_is_not_taken_for_another() {
	cp -a "$BUILD/machines/big-little" tree
	mv tree/devices/system/cpu/cpu{2,3}/regs
	run 0 eventdb resolve --sysfs tree --json l1d_cache_rd
	json .pmu armv8_cortex_a72
	rm -r tree/devices/system/cpu/cpu3/regs
	run 0 eventdb resolve --sysfs tree --json ext_mem_req
	json .pmu armv8_cortex_a53
}

test_ptt_works_on_a_cpu_without_data() {
	run 0 eventdb resolve --sysfs "$BUILD/machines/kunpeng" --cpu 0x48fff --device eth0 --json \
		hisi_ptt/type=p,direction=outbound,format=8dw/
	json '[.pmu, .config, .cpus, .device]' '["hisi_ptt0_2","0x101100101",[0],"0000:01:00.1"]'
}

run_tests
