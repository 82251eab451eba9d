/* What an embedder relies on: struct sizes, limits, and properties that hold for any terms. */
#include <inttypes.h>
#include <linux/perf_event.h>

#include "eventdb/encode/render.h"
#include "tests/support/machines.h"

struct fixture {
	struct eventdb_machine *machine;
	struct eventdb_attrs *attrs;
	struct eventdb_error error;
	unsigned short seed[3];
};

static int set_up(void **state)
{
	struct fixture *fixture = malloc(sizeof(*fixture));

	*fixture = (struct fixture){ machine_open("skylakex"), eventdb_attrs_new(),
				     .seed = { 1, 2, 3 } };
	*state = fixture;
	return 0;
}

static int tear_down(void **state)
{
	struct fixture *fixture = *state;

	eventdb_attrs_free(fixture->attrs);
	eventdb_machine_close(fixture->machine);
	free(fixture);
	return 0;
}

static int resolve(struct fixture *fixture, const char *spec)
{
	eventdb_attrs_clear(fixture->attrs);
	return eventdb_resolve(fixture->machine, spec, NULL, fixture->attrs, &fixture->error);
}

static const struct eventdb_attr *first_of(struct fixture *fixture, const char *spec)
{
	if (resolve(fixture, spec) < 0)
		fail_msg("%s: %s", spec, fixture->error.message);
	return eventdb_attrs_at(fixture->attrs, 0);
}

static void an_attr_exports_to_any_published_size(void **state)
{
	union {
		struct perf_event_attr attr;
		uint64_t words[32];
	} out;
	const struct eventdb_attr *attr = first_of(*state, "cpu/event=0xcd,ldlat=3,freq=99/upp");

	memset(&out, 0xff, sizeof(out));
	assert_int_equal(eventdb_attr_export(attr, &out.attr, 64, NULL), 0);
	assert_true(out.attr.type == 4 && out.attr.size == 64 && out.attr.config == 0xcd &&
		    out.attr.config1 == 3);
	assert_true(out.attr.freq && out.attr.sample_freq == 99 && out.attr.precise_ip == 2);
	assert_true(out.attr.exclude_kernel && out.attr.exclude_hv && !out.attr.exclude_user &&
		    !out.attr.disabled);
	assert_int_equal(out.words[8], UINT64_MAX);

	attr = first_of(*state, "cpu/config3=7/");
	assert_int_equal(eventdb_attr_export(attr, &out.attr, 128, NULL), -E2BIG);
	assert_int_equal(eventdb_attr_export(attr, &out.attr, 176, NULL), 0);
	assert_true(out.attr.size == 176 && out.words[16] == 7 && out.words[21] == 0 &&
		    out.words[22] == UINT64_MAX);
}

static void an_unknown_type_is_not_exported(void **state)
{
	cleanup(eventdb_machine_close_at) struct eventdb_machine *machine =
		machine_open("@knightslanding");
	struct fixture *fixture = *state;
	struct perf_event_attr out;

	assert_int_equal(
		eventdb_resolve(machine, "uncore_cha/event=1/", NULL, fixture->attrs, NULL), 0);
	assert_true(eventdb_attrs_at(fixture->attrs, 0)->flags & EVENTDB_ATTR_OFFLINE);
	assert_int_equal(
		eventdb_attr_export(eventdb_attrs_at(fixture->attrs, 0), &out, sizeof(out), NULL),
		-ENODEV);
}

static void options_of_another_size_work_unless_they_ask_for_more(void **state)
{
	struct fixture *fixture = *state;
	struct {
		struct eventdb_resolve_options known;
		long unknown;
	} options = { { sizeof(size_t), "ignored" }, 0 };

	assert_int_equal(
		eventdb_resolve(fixture->machine, "cs", &options.known, fixture->attrs, NULL), 0);
	options.known = (struct eventdb_resolve_options){ sizeof(options) };
	assert_int_equal(
		eventdb_resolve(fixture->machine, "cs", &options.known, fixture->attrs, NULL), 0);
	options.unknown = 1;
	assert_int_equal(
		eventdb_resolve(fixture->machine, "cs", &options.known, fixture->attrs, NULL),
		-E2BIG);
	options.known.size = 0;
	assert_int_equal(
		eventdb_resolve(fixture->machine, "cs", &options.known, fixture->attrs, NULL),
		-EINVAL);
}

static void strings_add_to_a_list_and_a_failure_leaves_it(void **state)
{
	struct fixture *fixture = *state;

	first_of(fixture, "cas_count_read");
	assert_int_equal(
		eventdb_resolve(fixture->machine, "cs,nothing", NULL, fixture->attrs, NULL),
		-ENOENT);
	assert_int_equal(
		eventdb_resolve(fixture->machine, "{cs,cycles}", NULL, fixture->attrs, NULL), 0);
	assert_int_equal(eventdb_attrs_count(fixture->attrs), 4);
	for (unsigned i = 0; i < 4; i++) {
		assert_int_equal(eventdb_attrs_at(fixture->attrs, i)->origin, i < 2 ? 0 : i - 1);
		assert_int_equal(eventdb_attrs_at(fixture->attrs, i)->leader, i < 2 ? -1 : 2);
	}
}

static void an_alias_brings_its_scale_unit_and_cpus(void **state)
{
	const struct eventdb_attr *attr = first_of(*state, "uncore_imc_1/CAS_COUNT_READ/");

	assert_true(attr->scale == 64.0 / (1 << 20));
	assert_string_equal(attr->unit, "MiB");
	assert_string_equal(attr->name, "cas_count_read");
	assert_true(attr->flags & EVENTDB_ATTR_SYSTEM_WIDE && attr->cpu_count == 2 &&
		    attr->cpus[1] == 4);
	assert_true(first_of(*state, "msr/cpu_thermal_margin/")->flags & EVENTDB_ATTR_SNAPSHOT);
}

static void a_changed_event_loses_its_vendor_name(void **state)
{
	assert_string_equal(first_of(*state, "uops_issued.any:u")->name, "UOPS_ISSUED.ANY");
	assert_string_equal(first_of(*state, "uops_issued.any:c1")->name, "uops_issued.any:c1");
	assert_string_equal(first_of(*state, "uops_issued.any/cmask=1,name='a b'/")->name, "a b");
}

static void the_longest_string_resolves_and_a_longer_is_refused(void **state)
{
	autofree char *spec = malloc(EVENTDB_SPEC_MAX + 2);
	struct fixture *fixture = *state;

	for (size_t i = 0; i <= EVENTDB_SPEC_MAX; i++)
		spec[i] = "r3c,"[i % 4];
	spec[EVENTDB_SPEC_MAX + 1] = '\0';
	assert_int_equal(resolve(fixture, spec), -E2BIG);
	spec[EVENTDB_SPEC_MAX - 1] = '0';
	spec[EVENTDB_SPEC_MAX] = '\0';
	assert_int_equal(resolve(fixture, spec), 0);
	assert_int_equal(eventdb_attrs_count(fixture->attrs), EVENTDB_SPEC_MAX / 4);
}

static unsigned draw(struct fixture *fixture, unsigned below)
{
	return (unsigned)nrand48(fixture->seed) % below;
}

static void random_terms_land_on_their_bits_or_are_refused(void **state)
{
	struct fixture *fixture = *state;
	char spec[128];

	for (int round = 0; round < 2000; round++) {
		uint64_t event = draw(fixture, 280), mask = draw(fixture, 280),
			 thresh = draw(fixture, 4400);

		snprintf(spec, sizeof(spec),
			 "uncore_iio_1/event=0xff,thresh=%" PRIu64 ",ch_mask=%#" PRIx64
			 ",event=%" PRIu64 "/",
			 thresh, mask, event);
		if (event > 0xff || mask > 0xff || thresh > 0xfff)
			assert_int_equal(resolve(fixture, spec), -ERANGE);
		else
			assert_int_equal(first_of(fixture, spec)->config[0],
					 event | thresh << 24 | mask << 36);
	}
}

static void a_random_attr_survives_being_written_for_perf(void **state)
{
	static const char *const heads[] = { "cpu/config=%#x,config1=%#x/",
					     "uncore_imc_0/config=%#x,period=%u/",
					     "cycles/period=%u,freq=%u/", "mem:%#x/%u:w:" };
	static const char *const modifiers[] = { "u", "kh", "G", "Hpp", "DeI", "ukP" };
	struct fixture *fixture = *state;
	char spec[128], text[SPELL_SIZE];

	for (int round = 0; round < 2000; round++) {
		struct perf_event_attr before, after;
		const char *head = heads[draw(fixture, ARRAY_SIZE(heads))];
		unsigned first = draw(fixture, 1U << draw(fixture, 31)) + 1,
			 second = draw(fixture, 8) + 1;

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
		int length = snprintf(spec, sizeof(spec), head, first, second);

		snprintf(spec + length, sizeof(spec) - (size_t)length, "%s",
			 modifiers[draw(fixture, ARRAY_SIZE(modifiers))]);
		assert_int_equal(
			eventdb_attr_export(first_of(fixture, spec), &before, sizeof(before), NULL),
			0);
		assert_int_equal(render_for_perf(first_of(fixture, spec), text, NULL), 0);
		assert_int_equal(
			eventdb_attr_export(first_of(fixture, text), &after, sizeof(after), NULL),
			0);
		if (memcmp(&before, &after, sizeof(before)) != 0)
			fail_msg("%s came back as %s", spec, text);
	}
}

static void a_split_field_fills_from_its_lowest_bit(void **state)
{
	uint64_t config[CONFIG_WORDS] = { 0xff00 };
	struct field field;
	char bits[32];

	(void)state;
	assert_int_equal(
		field_parse(&field, slice_of("event"), slice_of("config:0-7,32-35,59-60"), NULL),
		0);
	assert_int_equal(field_set(&field, 0x2fc3, config, NULL), 0);
	assert_int_equal(config[0], 0x1000000f0000ffc3);
	assert_int_equal(field_get(&field, config), 0x2fc3);
	assert_int_equal(field_set(&field, 0x4000, config, NULL), -ERANGE);
	field_format_bits(&field, bits, sizeof(bits));
	assert_string_equal(bits, "0-7,32-35,59-60");
	assert_int_equal(field_parse(&field, slice_of("x"), slice_of("config:7-64"), NULL),
			 -EINVAL);
	assert_int_equal(field_parse(&field, slice_of("x"), slice_of("config9:0"), NULL), -EINVAL);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(an_attr_exports_to_any_published_size),
		TEST(an_unknown_type_is_not_exported),
		TEST(options_of_another_size_work_unless_they_ask_for_more),
		TEST(strings_add_to_a_list_and_a_failure_leaves_it),
		TEST(an_alias_brings_its_scale_unit_and_cpus),
		TEST(a_changed_event_loses_its_vendor_name),
		TEST(the_longest_string_resolves_and_a_longer_is_refused),
		TEST(random_terms_land_on_their_bits_or_are_refused),
		TEST(a_random_attr_survives_being_written_for_perf),
		TEST(a_split_field_fills_from_its_lowest_bit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
