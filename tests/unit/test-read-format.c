/* The order of the words that read() gives, and the arithmetic of scaling. */
#include <eventdb/monitor.h>
#include <sys/ioctl.h>

#include "eventdb/base/array.h"
#include "eventdb/base/cleanup.h"
#include "eventdb/monitor/read-format.h"
#include "eventdb/monitor/refusal.h"
#include "tests/support/counting.h"

#define PAGES 40

static int open_software(uint64_t config, uint64_t format, int cpu, int leader)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE,
					.size = sizeof(attr),
					.config = config,
					.read_format = format,
					.disabled = leader < 0,
					.exclude_kernel = 1 };

	return perf_open(&attr, 0, cpu, leader);
}

static uint64_t id_of(int fd)
{
	uint64_t id = 0;

	assert_int_equal(ioctl(fd, PERF_EVENT_IOC_ID, &id), 0);
	return id;
}

static void check_reading(const struct eventdb_reading *reading, uint64_t format, int fd,
			  const struct eventdb_reading *times)
{
	assert_int_equal(reading->enabled, format & READ_ENABLED ? times->enabled : 0);
	assert_int_equal(reading->running, format & READ_RUNNING ? times->running : 0);
	assert_int_equal(reading->id, format & READ_ID ? id_of(fd) : 0);
	assert_int_equal(reading->lost, 0);
}

/*
 * Every word differs from the others: the group is bound to one CPU and works on two, so that
 * running < enabled. A member in the plainest format with both times says what they are.
 */
static bool check_format(uint64_t format, const int cpus[2])
{
	autoclose int faults = open_software(PERF_COUNT_SW_PAGE_FAULTS, format, cpus[0], -1);
	struct eventdb_reading readings[3];
	uint64_t words[32], plain[3];

	if (faults == -EINVAL && format & READ_LOST)
		return false;
	assert_true(faults >= 0);

	autoclose int dummy = open_software(PERF_COUNT_SW_DUMMY, format, cpus[0], faults);
	autoclose int twin = open_software(PERF_COUNT_SW_PAGE_FAULTS, READ_ENABLED | READ_RUNNING,
					   cpus[0], faults);

	move_to(cpus[0]);
	ioctl(faults, PERF_EVENT_IOC_ENABLE, 0);
	touch_pages(PAGES);
	move_to(cpus[1]);
	touch_pages(PAGES);
	ioctl(faults, PERF_EVENT_IOC_DISABLE, 0);

	ssize_t size = read(faults, words, sizeof(words));

	assert_int_equal(read(twin, plain, sizeof(plain)), sizeof(plain));
	assert_true(plain[0] >= PAGES && plain[2] > 0);
	assert_true(cpus[0] == cpus[1] || plain[1] > plain[2]);

	struct eventdb_reading times = { plain[0], plain[1], plain[2] };

	assert_int_equal(read_format_size(format, words[0]), size);
	assert_int_equal(eventdb_reading_decode(format, words, (size_t)size, readings, 3, NULL),
			 format & READ_GROUP ? 3 : 1);
	assert_int_equal(readings[0].value, times.value);
	check_reading(&readings[0], format, faults, &times);
	if (format & READ_GROUP) {
		assert_int_equal(readings[1].value, 0);
		check_reading(&readings[1], format, dummy, &times);
		assert_int_equal(readings[2].value, times.value);
		check_reading(&readings[2], format, twin, &times);
	}
	return true;
}

static void all_32_formats_match_the_running_kernel(void **state)
{
	bool has_all = true;
	int cpus[2];

	(void)state;
	skip_unless_counting();
	find_two_cpus(cpus);
	for (uint64_t format = 0; format < 32; format++)
		has_all &= check_format(format, cpus);
	if (!has_all) {
		print_message("16 formats match; this kernel has no PERF_FORMAT_LOST\n");
		skip();
	}
}

/* The kernel above loses nothing, so only words written by hand can show where `lost` is. */
static void lost_follows_the_id(void **state)
{
	const uint64_t alone[] = { 10, 20, 30, 40, 50 }, group[] = { 2, 20, 30, 1, 2, 3, 4, 5, 6 };
	struct eventdb_reading readings[2] = { 0 };

	(void)state;
	assert_int_equal(eventdb_reading_decode(0x17, alone, sizeof(alone), readings, 2, NULL), 1);
	assert_memory_equal(readings, &((struct eventdb_reading){ 10, 20, 30, 40, 50 }),
			    sizeof(*readings));
	assert_int_equal(eventdb_reading_decode(0x1f, group, sizeof(group), readings, 1, NULL), 2);
	assert_int_equal(readings[1].value, 0);
	assert_int_equal(eventdb_reading_decode(0x1f, group, sizeof(group), readings, 2, NULL), 2);
	assert_memory_equal(&readings[1], &((struct eventdb_reading){ 4, 20, 30, 5, 6 }),
			    sizeof(*readings));
}

static void a_block_of_the_wrong_size_is_refused(void **state)
{
	const uint64_t two[] = { 2, 7, 8 }, wraps[] = { UINT64_C(1) << 61 };
	struct eventdb_reading readings[2];
	struct eventdb_error error;

	(void)state;
	assert_int_equal(eventdb_reading_decode(READ_GROUP, two, 16, readings, 2, NULL), -EINVAL);
	assert_int_equal(eventdb_reading_decode(READ_GROUP, wraps, 8, readings, 2, NULL), -EINVAL);
	assert_int_equal(eventdb_reading_decode(0, two, 0, readings, 2, NULL), -EINVAL);
	assert_int_equal(eventdb_reading_decode(32, two, 8, readings, 2, &error), -EINVAL);
	assert_string_equal(error.message, "read_format 0x20 has an unknown bit");
}

static void counts_are_scaled_exactly(void **state)
{
	static const struct {
		struct eventdb_reading reading;
		uint64_t estimate;
	} rows[] = {
		{ { 1000, 300, 100 }, 3000 },
		{ { 1000, 300, 300 }, 1000 },
		{ { 1000, 300, 301 }, 1000 },
		{ { 0, 300, 100 }, 0 },
		{ { 10, 10, 3 }, 33 },
		/* An hour at 3 GHz, a third of it counted. */
		{ { 3600000000001, 3600000000000, 1200000000000 }, 10800000000003 },
		{ { UINT64_MAX / 2, UINT64_MAX - 1, UINT64_MAX / 2 }, UINT64_MAX - 1 },
		{ { UINT64_MAX - 2, UINT64_MAX, UINT64_MAX - 1 }, UINT64_MAX - 2 },
		{ { UINT64_MAX / 2, 3, 1 }, UINT64_MAX },
	};
	uint64_t estimate;

	(void)state;
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		assert_int_equal(eventdb_reading_scale(&rows[i].reading, &estimate), 0);
		assert_int_equal(estimate, rows[i].estimate);
	}
	assert_int_equal(
		eventdb_reading_scale(&(struct eventdb_reading){ 1000, 300, 0 }, &estimate),
		-ENODATA);
}

#ifdef __SIZEOF_INT128__
static uint64_t random_bits(unsigned short seed[3])
{
	uint64_t bits = (uint64_t)jrand48(seed) << 32 | (uint32_t)jrand48(seed);

	return bits >> nrand48(seed) % 40;
}

static void scaling_agrees_with_128_bit_arithmetic(void **state)
{
	unsigned short seed[3] = { 1, 2, 3 };
	uint64_t estimate;

	(void)state;
	for (int i = 0; i < 100000; i++) {
		uint64_t value = random_bits(seed), a = random_bits(seed) | 1,
			 b = random_bits(seed) | 1;
		struct eventdb_reading reading = { value, a > b ? a : b, a > b ? b : a };
		unsigned __int128 exact =
			(unsigned __int128)value * reading.enabled / reading.running;

		assert_int_equal(eventdb_reading_scale(&reading, &estimate), 0);
		assert_int_equal(estimate, exact >> 64 ? UINT64_MAX : (uint64_t)exact);
	}
}
#endif

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(all_32_formats_match_the_running_kernel),
		cmocka_unit_test(lost_follows_the_id),
		cmocka_unit_test(a_block_of_the_wrong_size_is_refused),
		cmocka_unit_test(counts_are_scaled_exactly),
#ifdef __SIZEOF_INT128__
		cmocka_unit_test(scaling_agrees_with_128_bit_arithmetic),
#endif
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
