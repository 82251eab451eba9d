/* The attrs behind iostat, against the codes that perf iostat and the vendor's files give. */
#include "eventdb/encode/attrs.h"
#include "eventdb/traffic/traffic.h"
#include "tests/support/machines.h"

static const uint64_t codes[FLOW_COUNT] = {
	[INBOUND_READ] = 0x483,
	[INBOUND_WRITE] = 0x183,
	[OUTBOUND_READ] = 0x4c0,
	[OUTBOUND_WRITE] = 0x1c0,
};

static const struct row {
	const char *tree, *cpu, *device;
	bool by_port;
	const char *pmu;
	int on_cpu;
	uint64_t masks; /* fc_mask and ch_mask, in place */
} rows[] = {
	{ "skylakex", "skylakex", "nvme2", false, "uncore_iio_1", 4, 0x70f000000000 },
	{ "skylakex", "cascadelakex", "nvme0", true, "uncore_iio_1", 0, 0x704000000000 },
	{ "sapphirerapids", "sapphirerapids", "nvme0", false, "uncore_iio_2", 4, 0x70ff000000000 },
	{ "sapphirerapids", "sapphirerapids", "nvme0", true, "uncore_iio_2", 4, 0x7010000000000 },
	/* These borrow a tree for its formats, which are theirs too. */
	{ "sapphirerapids", "icelakex", "0000:00", false, "uncore_iio_2", 0, 0x70ff000000000 },
	{ "sapphirerapids", "snowridgex", "0000:00", false, "uncore_iio_1", 0, 0x70ff000000000 },
	{ "sapphirerapids", "emeraldrapids", "0000:15", false, "uncore_iio_1", 0, 0x70ff000000000 },
	{ "sapphirerapids", "graniterapids", "0000:15", false, "uncore_iio_2", 0, 0x70ff000000000 },
};

static void check_row(const struct row *row)
{
	struct eventdb_machine_options options = { sizeof(options), row->cpu,
						   machine_tree(row->tree) };
	cleanup(eventdb_machine_close_at) struct eventdb_machine *machine = NULL;
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();
	cleanup(routes_release) struct routes routes = { 0 };
	autofree char *device = strdup(row->device);
	struct eventdb_error error;

	if (eventdb_machine_open(eventdb_builtin(), &options, &machine, &error) < 0 ||
	    routes_read(&routes, machine, row->by_port, &error) < 0 ||
	    routes_choose(&routes, machine, &device, 1, &error) < 0 ||
	    traffic_resolve(machine, &routes, attrs, &error) < 0)
		fail_msg("%s: %s", row->cpu, error.message);
	for (size_t flow = 0; flow < FLOW_COUNT; flow++) {
		const struct eventdb_attr *attr = eventdb_attrs_at(attrs, flow);

		assert_int_equal(attr->config[0], row->masks | codes[flow]);
		assert_string_equal(attr->pmu, row->pmu);
		assert_int_equal(attr->leader, 0);
		assert_int_equal(attr->cpu_count, 1);
		assert_int_equal(attr->cpus[0], row->on_cpu);
	}
}

static void each_generation_gets_its_own_codes(void **state)
{
	(void)state;
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
		check_row(&rows[i]);
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(each_generation_gets_its_own_codes) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
