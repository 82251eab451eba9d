/* Event strings and their attrs. Expected values are perf's, the vendors' or the drivers'. */
#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/encode/attrs.h"
#include "eventdb/machine/cpu-list.h"
#include "tests/support/machines.h"

/* "pmu type config [config1] [modifiers] [^leader] [@cpus]" for each attr, with "; " between. */
static void describe(const struct eventdb_attrs *attrs, bool with_place, char *text, size_t size)
{
	const struct eventdb_attr *attr;
	char letters[MODIFIERS_SIZE], cpus[64];

	text[0] = '\0';
	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++) {
		text_append(text, size, "%s%s %d %" PRIx64, i ? "; " : "", attr->pmu,
			    (int)attr->type, attr->config[0]);
		for (int word = 1; word < CONFIG_WORDS; word++)
			if (attr->config[word])
				text_append(text, size, " %d=%" PRIx64, word, attr->config[word]);
		modifiers_format(attr, letters);
		if (letters[0])
			text_append(text, size, " :%s", letters);
		if (attr->leader >= 0)
			text_append(text, size, " ^%d", attr->leader);
		cpu_list_format(attr->cpus, attr->cpu_count, cpus, sizeof(cpus));
		if (with_place)
			text_append(text, size, " @%s %s%s", cpus,
				    attr->device ? attr->device : "-",
				    attr->flags & EVENTDB_ATTR_INFERRED ? " inferred" : "");
	}
}

struct row {
	const char *spec;
	const char *expected; /* describe()'s text; or '!', the span at fault, '!' and part of the
				 error */
	const char *device;
};

static void check_error(const struct row *row, const struct eventdb_error *error)
{
	const char *words = strchr(row->expected + 1, '!') + 1;
	char span[256];

	snprintf(span, sizeof(span), "!%.*s!", (int)error->length, row->spec + error->offset);
	if (strncmp(span, row->expected, strlen(span)) != 0 ||
	    (!strstr(error->message, words) && !strstr(error->hint, words)))
		fail_msg("%s: got %s%s (%s), not %s", row->spec, span, error->message, error->hint,
			 row->expected);
}

static void check_rows(const char *machine_name, const struct row *rows, size_t count)
{
	cleanup(eventdb_machine_close_at) struct eventdb_machine *machine =
		machine_open(machine_name);
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();
	struct eventdb_error error;
	char text[1024];

	for (const struct row *row = rows; row < rows + count; row++) {
		struct eventdb_resolve_options options = { sizeof(options), row->device };

		eventdb_attrs_clear(attrs);

		int result = eventdb_resolve(machine, row->spec, &options, attrs, &error);

		describe(attrs, row->device != NULL, text, sizeof(text));
		if (result < 0 && row->expected[0] == '!') {
			check_error(row, &error);
			assert_int_equal(eventdb_attrs_count(attrs), 0);
			assert_int_equal(eventdb_resolve(machine, row->spec, &options, attrs, NULL),
					 result);
		} else if (result < 0 || strcmp(text, row->expected) != 0) {
			fail_msg("%s: got '%s', not '%s'", row->spec,
				 result < 0 ? error.message : text, row->expected);
		}
	}
}

#define CHECK(machine, ...)                                                                        \
	do {                                                                                       \
		static const struct row rows[] = { __VA_ARGS__ };                                  \
		(void)state;                                                                       \
		check_rows(machine, rows, ARRAY_SIZE(rows));                                       \
	} while (0)

static void terms_are_placed_by_sysfs(void **state)
{
	CHECK("skylakex", { "r01c2", "cpu 4 1c2" }, { "r0x1a8:u", "cpu 4 1a8 :u" },
	      { "cpu/r1a8/", "cpu 4 1a8" }, { "cpu/event=60, umask=0/", "cpu 4 3c" },
	      { "cpu/event=0xa8,umask=0x1,cmask=0x1,inv/", "cpu 4 18001a8" },
	      { "cpu/event=0xb7,umask=0x1,offcore_rsp=0x3fbc000491/", "cpu 4 1b7 1=3fbc000491" },
	      { "cpu/config=0x3c,config2=0x5,config3=7/", "cpu 4 3c 2=5 3=7" },
	      { "cpu/event=0xc4,name='BR:a/b=1,x'/u", "cpu 4 c4 :u" },
	      { "cpu/event=l2_rqsts.miss/", "cpu 4 3f24" },
	      { "cpu/event=0xc0,call-graph=fp,period=5/", "cpu 4 c0" },
	      { "uops_issued.any/cmask=1,edge/", "cpu 4 104010e" },
	      { "cpu/uops_issued.stall_cycles,cmask=2/", "cpu 4 280010e" },
	      { "cpu/mem-loads,ldlat=30/pp", "cpu 4 1cd 1=1e :pp" });
}

static void names_reach_every_instance_in_natural_order(void **state)
{
	CHECK("skylakex", { "INST_RETIRED.ANY", "cpu 4 c0" },
	      { "unc_m_cas_count.rd", "uncore_imc_0 36 304; uncore_imc_1 37 304" },
	      { "cas_count_read", "uncore_imc_0 36 304; uncore_imc_1 37 304" },
	      { "iio/event=1/",
		"uncore_iio_0 17 1; uncore_iio_1 18 1; uncore_iio_2 19 1; uncore_iio_10 20 1" },
	      { "uncore_iio_1/event=1/", "uncore_iio_1 18 1" },
	      { "uncore_iio_[02]/event=1/", "uncore_iio_0 17 1; uncore_iio_2 19 1" },
	      { "uncore_i*/bw_in_port0/", "uncore_iio_free_running_1 24 20ff" });
	CHECK("sapphirerapids", { "uncore_type_1_6/event=1/", "uncore_iio_6 24 1" });
	CHECK("kunpeng",
	      { "hisi_sccl*_l3c*/rd_hit_cpipe/", "hisi_sccl1_l3c2 9 2; hisi_sccl3_l3c0 10 2" },
	      { "r11", "armv8_pmuv3_0 4 11" });
}

static void the_kernels_own_events_resolve(void **state)
{
	CHECK("skylakex", { "cycles", "cpu 0 0" }, { "cpu-cycles", "cpu 4 3c" },
	      { "dTLB-store-misses:u", "cpu 3 10103 :u" }, { "l1d-miss-read", "cpu 3 10000" },
	      { "cs,page-faults:k", "software 1 3; software 1 2 :k" },
	      { "software/cs/", "software 1 3" }, { "sched:sched_switch:k", "tracepoint 2 12c :k" },
	      { "sch*:*", "tracepoint 2 12c; tracepoint 2 12d" },
	      { "mem:0x1000", "breakpoint 5 0 1=1000 2=4" },
	      { "mem:4096/2:r:u", "breakpoint 5 0 1=1000 2=2 :u" },
	      { "mem:0x1000/8:w/name=x/", "breakpoint 5 0 1=1000 2=8" });
}

static void other_tools_spellings_resolve(void **state)
{
	CHECK("skylakex", { "MACHINE_CLEARS:COUNT", "cpu 4 10401c3" },
	      { "skx::UOPS_ISSUED:ANY:k=1:u=0:e=1:c=2:t=0:intx=0", "cpu 4 204010e :k" },
	      { "skx_unc_imc1::UNC_M_CAS_COUNT:RD", "uncore_imc_1 37 304" },
	      { "UOPS_ISSUED.ANY:c1:e1:i1:SUP", "cpu 4 184010e :k" },
	      { "UOPS_ISSUED.ANY:u0x20:USER", "cpu 4 200e :u" },
	      { "UOPS_ISSUED.ANY:e", "cpu 4 10e :e" },
	      { "OFFCORE_RESPONSE:ocr_msr_val=0x10001", "cpu 4 1b7 1=10001" },
	      { "UNC_M_CAS_COUNT.RD:c2", "uncore_imc_0 36 2000304; uncore_imc_1 37 2000304" },
	      { "L2_RQSTS_MISS:u", "cpu 4 3f24 :u" }, { "cpu/l2_rqsts_miss/", "cpu 4 3f24" },
	      { "spr::INST_RETIRED:ANY_P", "!spr!Sapphire Rapids" });
	CHECK("alderlake", { "adl_grt::BR_INST_RETIRED:COND", "cpu_atom 10 7ec4" });
}

static void groups_split_by_pmu(void **state)
{
	CHECK("skylakex", { "{cycles:k,instructions}:u", "cpu 0 0 :uk ^0; cpu 4 c0 :u ^0" },
	      { "cs,{r3c,rc0}:D", "software 1 3; cpu 4 3c :D ^1; cpu 4 c0 ^1" },
	      { "{cs,cycles,msr/tsc/}", "software 1 3 ^0; cpu 0 0 ^0; msr 8 0 ^0" },
	      { "{unc_m_cas_count.rd,unc_m_cas_count.wr}",
		"uncore_imc_0 36 304 ^0; uncore_imc_0 36 c04 ^0; uncore_imc_1 37 304 ^2; uncore_imc_1 37 c04 ^2" });
	CHECK("alderlake",
	      { "{cycles,instructions}:D",
		"cpu_atom 0 a00000000 :D ^0; cpu_atom 10 c0 ^0; cpu_core 0 400000000 :D ^2; cpu_core 4 c0 ^2" });
}

static void topdown_events_follow_slots(void **state)
{
	CHECK("sapphirerapids", { "topdown-retiring:u", "cpu 4 400 :u ^0; cpu 4 8000 :u ^0" },
	      { "cs,topdown-retiring,cs,topdown-bad-spec",
		"software 1 3; cpu 4 400 ^1; cpu 4 8000 ^1; cpu 4 8100 ^1; software 1 3" },
	      { "topdown-retiring,slots", "cpu 4 400 ^0; cpu 4 8000 ^0" },
	      { "{cycles,topdown-retiring,slots}:D",
		"cpu 4 400 :D ^0; cpu 0 0 ^0; cpu 4 8000 ^0" });
	CHECK("alderlake",
	      { "topdown-retiring", "cpu_atom 10 c2; cpu_core 4 400 ^1; cpu_core 4 8000 ^1" });
	CHECK("skylakex", { "r8000", "cpu 4 8000" });
}

static void each_core_type_has_its_own_codes(void **state)
{
	CHECK("alderlake", { "br_inst_retired.cond", "cpu_atom 10 7ec4; cpu_core 4 11c4" },
	      { "LLC-load-misses", "cpu_atom 3 a00010002; cpu_core 3 400010002" },
	      { "r1a", "cpu_core 4 1a" }, { "cpu/event=0x3c/", "!cpu!cpu_atom or cpu_core" },
	      { "cpu_core/topdown_fe_bound.all/", "!topdown_fe_bound.all!an event of cpu_atom" });
	CHECK("big-little",
	      { "cycles", "armv8_cortex_a53 0 800000000; armv8_cortex_a72 0 900000000" },
	      { "cpu_cycles", "armv8_cortex_a53 8 11; armv8_cortex_a72 9 11" },
	      { "ext_mem_req", "armv8_cortex_a53 8 c0" },
	      { "l1d_cache_rd", "armv8_cortex_a72 9 40" });
}

static void soc_tables_go_by_identifier(void **state)
{
	CHECK("neoverse-n1", { "hnf_cache_miss", "arm_cmn_0 10 10005" },
	      { "arm_cmn_1/watchpoint_up,wp_val=0x10/", "arm_cmn_1 11 7770 1=10" },
	      { "arm_cmn_1/watchpoint_up/", "!watchpoint_up!needs a value for wp_val" });
}

static void built_in_layouts_stand_in_for_sysfs(void **state)
{
	CHECK("@sapphirerapids",
	      { "unc_iio_data_req_of_cpu.mem_read.part0", "uncore_iio -1 7001000000483" },
	      { "uncore_iio_3/event=0x83,fc_mask=7/", "uncore_iio_3 -1 7000000000083" },
	      { "cycles,inst_retired.any", "cpu 0 0; cpu 4 c0" }, { "slots", "cpu 4 400" },
	      { "cpu/mem-stores/", "cpu 4 2cd" });
	CHECK("@skylakex", { "topdown-total-slots", "!topdown-total-slots!--sysfs" },
	      { "cpu/topdown-total-slots/", "!topdown-total-slots!--sysfs" });
	CHECK("@amdzen4", { "cpu/event=0x28f,umask=0x3/", "cpu 4 20000038f" });
	CHECK("@neoverse-n1", { "hnf_cache_miss", "arm_cmn -1 10005" },
	      { "armv8_pmuv3/inst_retired/", "armv8_pmuv3 -1 8" });
	CHECK("@GenuineIntel-6-2", { "cycles,r3c", "cpu 0 0; cpu 4 3c" },
	      { "cpu/config=1/", "cpu 4 1" }, { "cpu/event=1/", "!event!not known" },
	      { "a.b", "!a.b!no event data" });
}

static void errors_point_at_the_fault(void **state)
{
	CHECK("skylakex", { "cpu/event=0xd1,umask=0x1ff/u", "!0x1ff!does not fit in 8 bits" },
	      { "cpu/event=0x10000000000000000/", "!0x10000000000000000!64 bits" },
	      { "cpu/event=c3/", "!c3!write hex as 0xc3" },
	      { "cpu/event/", "!event!needs a value" },
	      { "cpu/event=1,umsk=1/", "!umsk!did you mean umask" },
	      { "cpu/event=1,,umask=1/", "!,!missing" }, { "cpu/event=0x3c", "!!closing '/'" },
	      { "cpu/name='x/", "!'!never closed" },
	      { "cpu/mem-loads,instructions/", "!instructions!already" },
	      { "cycles/cmask=1/", "!cycles/cmask=1/!generic" },
	      { "cs,inst_retierd.any:u", "!inst_retierd.any!INST_RETIRED.ANY" },
	      { "0x1c3", "!0x1c3!r1c3" }, { "r10000000000000000", "!r10000000000000000!64 bits" },
	      { "cycles:pppp", "!p!ppp" }, { "duration_time", "!duration_time!by itself" },
	      { "cpu@r3c@", "!cpu@r3c@!formula" },
	      { "MEM_LOAD_RETIRED:L1_HIT:L2_HIT", "!L2_HIT!several umasks" },
	      { "cycles:uu", "!u!twice" }, { "inst_retired.any:z", "!z!unknown modifier" },
	      { "cycles:", "!!missing" }, { "{cycles,instructions", "!{!never closed" },
	      { "{cycles,{cs}}", "!{!cannot hold a group" }, { "cycles}", "!}!closes no group" },
	      { "cycles,", "!!missing" }, { "", "!!missing" },
	      { "uncore_iio_6/event=1/", "!uncore_iio_6!no PMU" },
	      { "unc_cha_clockticks", "!unc_cha_clockticks!uncore_cha, which this machine lacks" },
	      { "sched:nothing", "!sched:nothing!no event" }, { "..:sched", "!..:sched!no event" },
	      { "mem:0x1000:rx", "!rx!either" }, { "mem:here", "!here!address" });
}

#define READ_ALL "iio/event=0x83,umask=4,fc_mask=7/"

static void iio_events_follow_their_device(void **state)
{
	CHECK("skylakex", { READ_ALL, "uncore_iio_1 18 704000000483 @0 0000:17:02.0", "nvme0n1p1" },
	      { READ_ALL, "uncore_iio_1 18 704000000483 @0 0000:17:02.0", "/dev/dm-0" },
	      { READ_ALL, "uncore_iio_1 18 701000000483 @0 0000:17:00.0", "eth0" },
	      { READ_ALL, "uncore_iio_1 18 705000000483 @0 0000:17:00.0,0000:17:02.0",
		"19:00.0,0000:17:02.0" },
	      { READ_ALL, "uncore_iio_1 18 708000000483 @4 10000:00:03.0", "nvme1" },
	      { READ_ALL, "uncore_iio_1 18 701000000483 @4 0000:85:00.0", "nvme2n1p1" },
	      { READ_ALL, "uncore_iio_2 19 700000000483 @4 0000:ae", "0000:ae" },
	      { READ_ALL, "uncore_iio_0 17 700000000483 @0 0000:00", "0:0" },
	      { "iio/event=0x83,ch_mask=0xf/", "uncore_iio_1 18 f000000083 @0 0000:17", "nvme0" },
	      { "unc_iio_data_req_of_cpu.mem_read.part0,cs",
		"uncore_iio_1 18 701000000483 @0 0000:17; software 1 3 @ -", "nvme0" },
	      { "bw_in_port0", "uncore_iio_free_running_1 24 20ff @4 0000:85", "nvme2" },
	      { READ_ALL, "!!not a PCI device", "lo" },
	      { READ_ALL, "!!no device 'nvme9'", "nvme9" },
	      { READ_ALL, "!!no IIO stack serves", "0000:3a" },
	      { READ_ALL, "!!two IIO stacks", "nvme0,nvme2" },
	      { "uncore_iio_2/event=1/", "!uncore_iio_2!does not serve", "nvme0" },
	      { "cycles", "!!only IIO and PTT", "nvme0" });
	CHECK("sapphirerapids",
	      { "unc_iio_data_req_of_cpu.mem_read.all_parts",
		"uncore_iio_2 20 7010000000483 @4 0000:97:05.0 inferred", "nvme0" },
	      { "iio/event=1/", "uncore_iio_6 24 1 @0 0000:37 inferred", "0000:37" },
	      { "iio/event=1/", "uncore_iio_6 24 1 @0,4 -", "uncore_iio_6" });
	CHECK("@sapphirerapids", { READ_ALL, "!!--sysfs", "0000:37" });
}

static void ptt_events_follow_their_device(void **state)
{
	CHECK("kunpeng",
	      { "hisi_ptt/type=p,direction=outbound,format=8dw/",
		"hisi_ptt0_2 30 101180001 @0 0000:00:10.0", "0000:00:10.0" },
	      { "hisi_ptt/type=p+np+cpl,direction=inbound/",
		"hisi_ptt0_2 30 7000101 @0 0000:01:00.1", "eth0" },
	      { "hisi_ptt/direction=inbound,type=np,format=8DW/",
		"hisi_ptt0_2 30 102280011 @0 0000:00:10.0,0000:00:12.0", "00:10.0,00:12.0" },
	      { "hisi_ptt/type=1/", "hisi_ptt12_0 31 1080001 @4 0000:80:00.0", "0000:80" },
	      { "hisi_ptt0_2/filter=0x101,type=7/", "hisi_ptt0_2 30 7000101" },
	      { "hisi_ptt/type=1/", "!!several root ports or one requester", "00:10.0,eth0" },
	      { "hisi_ptt/type=1/", "!!one PMU", "00:10.0,80:00.0" },
	      { "hisi_ptt/type=1/", "!!lists 05:00.0", "05:00.0" },
	      { "hisi_ptt/type=1/", "!hisi_ptt/type=1/!--device" },
	      { "hisi_ptt/type=q/", "!q!p, np and cpl" },
	      { "hisi_ptt0_2/filter=0x102,type=1/",
		"!hisi_ptt0_2/filter=0x102,type=1/!no requester 01:00.2" },
	      { "hisi_ptt/filter=0x80000,type=1/",
		"!hisi_ptt/filter=0x80000,type=1/!no root port" },
	      { "hisi_ptt/type=1,format=1/", "!hisi_ptt/type=1,format=1/!reserved", "eth0" },
	      { "hisi_ptt/type=3,direction=1/", "!hisi_ptt/type=3,direction=1/!one type", "eth0" },
	      { "hisi_ptt/type=cpl,direction=inbound,format=8dw/",
		"!hisi_ptt/type=cpl,direction=inbound,format=8dw/!direction 2 or direction 3",
		"eth0" });
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(terms_are_placed_by_sysfs),
		cmocka_unit_test(names_reach_every_instance_in_natural_order),
		cmocka_unit_test(the_kernels_own_events_resolve),
		cmocka_unit_test(other_tools_spellings_resolve),
		cmocka_unit_test(groups_split_by_pmu),
		cmocka_unit_test(topdown_events_follow_slots),
		cmocka_unit_test(each_core_type_has_its_own_codes),
		cmocka_unit_test(soc_tables_go_by_identifier),
		cmocka_unit_test(built_in_layouts_stand_in_for_sysfs),
		cmocka_unit_test(errors_point_at_the_fault),
		cmocka_unit_test(iio_events_follow_their_device),
		cmocka_unit_test(ptt_events_follow_their_device),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
