/* The compiled table through the public header: CPUs by any spelling, events by name and by code.
 */
#include <errno.h>
#include <string.h>

#include "eventdb/base/array.h"
#include "eventdb/machine/machine.h"
#include "eventdb/table/kernel-map.h"
#include "eventdb/table/names.h"
#include "tests/support/machines.h"

#define MAX_MATCHES 128

static const struct eventdb_cpu *cpu_named(const char *spelling)
{
	const struct eventdb_cpu *cpu = NULL;
	struct eventdb_error error;

	if (eventdb_cpu_find(eventdb_builtin(), spelling, &cpu, &error) < 0)
		fail_msg("%s: %s", spelling, error.message);
	return cpu;
}

static void cpus_are_found_by_any_spelling(void **state)
{
	static const char *const rows[][2] = {
		{ "spr", "sapphirerapids" },
		{ " Sapphire Rapids ", "sapphirerapids" },
		{ "Intel Sapphire Rapids", "sapphirerapids" },
		{ "Skylake-SP", "skylakex" },
		{ "Skylake Server", "skylakex" },
		{ "Raptor Lake", "alderlake" },
		{ "znver4", "amdzen4" },
		{ "Genoa", "amdzen4" },
		{ "GenuineIntel-6-8F", "sapphirerapids" },
		{ "GenuineIntel-6-55-4", "skylakex" },
		{ "GenuineIntel-6-55-7", "cascadelakex" },
		{ "GenuineIntel,6,85,4", "skylakex" },
		{ "AuthenticAMD-25-11-1", "amdzen4" },
		{ "AuthenticAMD-23-1-2", "amdzen1" },
		{ "AuthenticAMD-23-31-0", "amdzen2" },
		{ "06_8FH", "sapphirerapids" },
		{ "6/143/8", "sapphirerapids" },
		{ "0x06/0xba/0x02", "alderlake" },
		{ "Family 19h Model 01h", "amdzen3" },
		{ "cpu family: 6, model: 85, stepping: 7", "cascadelakex" },
		{ "0x00000000410fd400", "neoverse-v1" },
		{ "0x414fd0c1", "neoverse-n1" },
		{ "0x41d4f", "neoverse-v2" },
		{ "Graviton3", "neoverse-v1" },
		{ "Kunpeng 920", "hip08" },
		{ "0x004e1202", "power9" },
		{ "128,512", "power10" },
		{ "z16", "cf_z16" },
		{ "IBM,8561,703,T01,3.6,002f", "cf_z15" },
		{ "0x5b7-0x0-0x0", "c900-legacy" },
	};

	(void)state;
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
		assert_string_equal(eventdb_cpu_name(eventdb_builtin(), cpu_named(rows[i][0])),
				    rows[i][1]);
}

static void an_unclear_cpu_is_never_guessed(void **state)
{
	static const struct {
		const char *spelling;
		int code;
		const char *words;
	} rows[] = {
		{ "GenuineIntel-6-55", -EINVAL, "stepping" },
		{ "sk", -ENOENT, "sky" },
		{ "saphirerapids", -ENOENT, "sapphirerapids" },
		{ "", -ENOENT, "eventdb cpus" },
		{ "GenuineIntel-6-2", -ENODATA, "newer data" },
		{ "0x00000000990fd990", -ENODATA, "newer data" },
	};
	const struct eventdb_cpu *cpu = NULL;
	struct eventdb_error error;

	(void)state;
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		assert_int_equal(
			eventdb_cpu_find(eventdb_builtin(), rows[i].spelling, &cpu, &error),
			rows[i].code);
		assert_non_null(strstr(error.hint, rows[i].words));
		assert_null(cpu);
	}
	/* With or without Zen 6's own data, Zen 5's must not answer for it. */
	if (eventdb_cpu_find(eventdb_builtin(), "AuthenticAMD-26-50-0", &cpu, &error) == 0)
		assert_string_equal(eventdb_cpu_name(eventdb_builtin(), cpu), "amdzen6");
	else
		assert_non_null(strstr(error.message, "Zen 6"));
}

static void instances_belong_to_their_kind_alone(void **state)
{
	static const struct {
		const char *name, *kind;
		bool belongs;
	} rows[] = {
		{ "uncore_iio_3", "uncore_iio", true },
		{ "iio", "uncore_iio", true },
		{ "uncore_iio_free_running_3", "uncore_iio", false },
		{ "uncore_iio_10", "uncore_iio_1", false },
		{ "hisi_sccl1_l3c2", "hisi_sccl_l3c", true },
		{ "hisi_sccl,l3c", "hisi_sccl_l3c", true },
		{ "hisi_sccl11_ddrc0", "hisi_sccl1_ddrc", false },
		{ "hisi_ptt0_2", "hisi_ptt", true },
		{ "ali_drw_27a80", "ali_drw", true },
		{ "cpum_cf_diag", "cpum_cf", false },
		{ "cpu_core", "cpu", false },
	};

	(void)state;
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
		if (pmu_name_is_of_kind(slice_of(rows[i].name), slice_of(rows[i].kind)) !=
		    rows[i].belongs)
			fail_msg("%s and %s", rows[i].name, rows[i].kind);
}

static void codes_give_the_vendors_names(void **state)
{
	static const struct {
		const char *cpu, *pmu;
		uint64_t config, config1;
		const char *first;
	} rows[] = {
		{ "haswell", "cpu", 0x1c3, 0, "MACHINE_CLEARS.CYCLES" },
		{ "skylakex", "cpu", 0x1c3, 0, NULL },
		{ "skylake", "cpu", 0x5301cb, 0, "HW_INTERRUPTS.RECEIVED" },
		{ "skylakex", "cpu", 0x1c6, 0, NULL },
		{ "skylakex", "cpu", 0x1c6, 0x11, "FRONTEND_RETIRED.DSB_MISS" },
		{ "sapphirerapids", "cpu", 0x12b, 0x104004477, "OCR.READS_TO_CORE.LOCAL_DRAM" },
		{ "skylakex", "iio_2", 0x701000400183, 0,
		  "UNC_IIO_DATA_REQ_OF_CPU.MEM_WRITE.PART0" },
		{ "alderlake", "cpu_atom", 0x1c3, 0, "MACHINE_CLEARS.SMC" },
	};
	const struct eventdb *db = eventdb_builtin();
	const struct eventdb_event *event;

	(void)state;
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		const struct eventdb_pmu *pmu =
			eventdb_pmu_find(db, cpu_named(rows[i].cpu), rows[i].pmu);
		size_t count =
			eventdb_lookup_code(db, pmu, rows[i].config, rows[i].config1, &event, 1);

		assert_string_equal(count ? eventdb_event_name(db, event) : "none",
				    rows[i].first ? rows[i].first : "none");
	}
}

static void intels_own_offcore_names_are_found(void **state)
{
	const struct eventdb *db = eventdb_builtin();
	const struct eventdb_event *event;

	(void)state;
	assert_int_equal(
		eventdb_lookup_name(db, cpu_named("clx"),
				    "OFFCORE_RESPONSE:request=DEMAND_RFO:response=ANY_RESPONSE",
				    &event, 1),
		1);
	assert_int_equal(eventdb_event_config1(db, event), 0x10002);
	assert_int_equal(eventdb_lookup_name(db, cpu_named("nehalemep"),
					     "offcore_response_0.any_data.local_dram", &event, 1),
			 1);
	assert_int_equal(eventdb_event_config1(db, event), 0x4011);
}

static bool holds(const struct eventdb_event **events, size_t count,
		  const struct eventdb_event *event)
{
	assert_in_range(count, 1, MAX_MATCHES);
	while (count--)
		if (events[count] == event)
			return true;
	return false;
}

/* A full map would drop the rows that follow. */
static void the_kernel_map_has_room_for_every_pmus_rows(void **state)
{
	const struct eventdb *db = eventdb_builtin();
	struct kernel_map map = { 0 };

	(void)state;
	for (size_t i = 0; i < db->pmu_count; i++) {
		kernel_map_read(&map, db, &db->pmus[i]);
		assert_in_range(map.count, 0, KERNEL_MAP_MAX_RUNS - 1);
	}
}

static void check_round_trip(struct eventdb_machine *machine, struct eventdb_attrs *attrs,
			     const struct eventdb_event *event)
{
	const struct eventdb *db = eventdb_builtin();
	const struct eventdb_pmu *pmu = eventdb_event_pmu(db, event);
	const char *name = eventdb_event_name(db, event);
	const struct eventdb_event *found[MAX_MATCHES];
	const struct eventdb_attr *attr;
	struct eventdb_error error;
	size_t at = 0;

	assert_true(holds(
		found, eventdb_lookup_name(db, eventdb_pmu_cpu(db, pmu), name, found, MAX_MATCHES),
		event));
	if (eventdb_event_flags(db, event) & EVENTDB_EVENT_NO_CONFIG)
		return;
	assert_true(holds(found,
			  eventdb_lookup_code(db, pmu, eventdb_event_config(db, event),
					      eventdb_event_config1(db, event), found, MAX_MATCHES),
			  event));
	/* A PTT event is complete only with a device. */
	if (eventdb_event_flags(db, event) & EVENTDB_EVENT_UNPROGRAMMABLE ||
	    strcmp(eventdb_pmu_name(db, pmu), "hisi_ptt") == 0)
		return;
	eventdb_attrs_clear(attrs);
	if (eventdb_resolve(machine, name, NULL, attrs, &error) < 0)
		fail_msg("%s on %s: %s", name, eventdb_machine_cpu_id(machine), error.message);
	while ((attr = eventdb_attrs_at(attrs, at)) && attr->event != event)
		at++;
	if (!attr || !holds(found,
			    eventdb_lookup_code(db, pmu, attr->config[0], attr->config[1], found,
						MAX_MATCHES),
			    event))
		fail_msg("%s on %s does not come back", name, eventdb_machine_cpu_id(machine));
}

static void every_event_survives_name_to_config_to_name(void **state)
{
	const struct eventdb *db = eventdb_builtin();
	struct eventdb_attrs *attrs = eventdb_attrs_new();
	const struct eventdb_event *event;
	const struct eventdb_cpu *cpu;
	const struct eventdb_pmu *pmu;
	size_t total = 0;

	(void)state;
	for (size_t c = 0; (cpu = eventdb_cpu_at(db, c)); c++) {
		struct eventdb_machine_options options = { sizeof(options),
							   eventdb_cpu_name(db, cpu) };
		struct eventdb_machine *machine;

		assert_int_equal(eventdb_machine_open(db, &options, &machine, NULL), 0);
		/* On the very CPU, this kernel's PMUs would answer in place of the built-in
		 * layouts. */
		machine->is_other_model = true;
		machine->instances = NULL;
		for (size_t p = 0; (pmu = eventdb_pmu_at(db, cpu, p)); p++)
			for (size_t e = 0; (event = eventdb_event_at(db, pmu, e)); e++, total++)
				check_round_trip(machine, attrs, event);
		eventdb_machine_close(machine);
	}
	eventdb_attrs_free(attrs);
	assert_true(total > 40000);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cpus_are_found_by_any_spelling),
		cmocka_unit_test(an_unclear_cpu_is_never_guessed),
		cmocka_unit_test(instances_belong_to_their_kind_alone),
		cmocka_unit_test(codes_give_the_vendors_names),
		cmocka_unit_test(intels_own_offcore_names_are_found),
		cmocka_unit_test(the_kernel_map_has_room_for_every_pmus_rows),
		cmocka_unit_test(every_event_survives_name_to_config_to_name),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
