/* The monitor against the running kernel, with software events. */
#include <fcntl.h>

#include "eventdb/monitor/monitor.h"
#include "tests/support/counting.h"

struct bench {
	struct eventdb_machine *machine;
	struct eventdb_attrs *attrs;
	struct eventdb_monitor *monitor;
	struct eventdb_error error;
	int cpus[2];
};

static int set_up(void **state)
{
	struct bench *bench = *state = calloc(1, sizeof(*bench));

	bench->attrs = eventdb_attrs_new();
	find_two_cpus(bench->cpus);
	return eventdb_machine_open(eventdb_builtin(), NULL, &bench->machine, NULL);
}

static int tear_down(void **state)
{
	struct bench *bench = *state;

	eventdb_monitor_close(bench->monitor);
	eventdb_attrs_free(bench->attrs);
	eventdb_machine_close(bench->machine);
	free(bench);
	return 0;
}

static int try_open(struct bench *bench, const char *spec, struct eventdb_monitor_options options)
{
	options.size = sizeof(options);
	assert_int_equal(eventdb_resolve(bench->machine, spec, NULL, bench->attrs, NULL), 0);
	return eventdb_monitor_open(bench->attrs, &options, &bench->monitor, &bench->error);
}

static void start(struct bench *bench, const char *spec, struct eventdb_monitor_options options)
{
	skip_unless_counting();
	assert_int_equal(try_open(bench, spec, options), 0);
	assert_int_equal(eventdb_monitor_enable(bench->monitor, NULL), 0);
}

/* Counts the calling thread while it is on the first CPU, and moves it there. */
static void start_on_first_cpu(struct bench *bench, const char *spec)
{
	if (bench->cpus[0] == bench->cpus[1])
		skip();
	move_to(bench->cpus[0]);
	start(bench, spec, (struct eventdb_monitor_options){ .cpus = bench->cpus, .cpu_count = 1 });
}

static const struct eventdb_count *read_first(struct bench *bench, enum eventdb_span span)
{
	assert_int_equal(eventdb_monitor_read(bench->monitor, span, NULL), 0);
	return eventdb_monitor_count_at(bench->monitor, 0);
}

static void intervals_add_up_to_the_total(void **state)
{
	struct bench *bench = *state;

	start(bench, "page-faults:u", (struct eventdb_monitor_options){ 0 });
	touch_pages(1000);

	uint64_t first = read_first(bench, EVENTDB_SPAN_INTERVAL)->estimate;

	touch_pages(300);
	eventdb_monitor_disable(bench->monitor, NULL);
	touch_pages(1000);

	uint64_t second = read_first(bench, EVENTDB_SPAN_INTERVAL)->estimate;

	assert_in_range(first, 1000, 1250);
	assert_in_range(second, 300, 400);
	assert_int_equal(read_first(bench, EVENTDB_SPAN_TOTAL)->estimate, first + second);
	assert_int_equal(read_first(bench, EVENTDB_SPAN_INTERVAL)->flags,
			 EVENTDB_COUNT_NOT_COUNTED);
}

/* A clock counts its own running time, so its estimate must be the time that it was enabled. */
static void a_count_that_ran_for_a_part_of_the_time_is_scaled(void **state)
{
	struct bench *bench = *state;

	start_on_first_cpu(bench, "task-clock:u");
	spin(10);
	move_to(bench->cpus[1]);
	spin(30);

	const struct eventdb_count *count = read_first(bench, EVENTDB_SPAN_TOTAL);

	assert_true(count->running >= 9000000 && count->enabled - count->running >= 29000000);
	assert_in_range(count->estimate, count->enabled / 100 * 99, count->enabled / 100 * 101);

	/* Stored, so that an x87 rounds it to a double too. */
	volatile double scaled = (double)count->estimate * 1e-6;

	assert_true(count->value == scaled);
	assert_int_equal(count->flags, 0);
}

static void an_interval_without_a_counter_is_not_counted(void **state)
{
	struct bench *bench = *state;

	start_on_first_cpu(bench, "page-faults:u");
	touch_pages(100);
	move_to(bench->cpus[1]);
	assert_true(read_first(bench, EVENTDB_SPAN_INTERVAL)->raw >= 100);
	touch_pages(100);

	const struct eventdb_count *count = read_first(bench, EVENTDB_SPAN_INTERVAL);

	assert_int_equal(count->flags, EVENTDB_COUNT_NOT_COUNTED);
	assert_true(count->enabled > 0 && count->running == 0);
}

static void a_task_on_several_cpus_is_counted_once(void **state)
{
	struct bench *bench = *state;

	move_to(bench->cpus[0]);
	start(bench, "page-faults:u",
	      (struct eventdb_monitor_options){ .cpus = bench->cpus, .cpu_count = 2 });
	touch_pages(1000);
	move_to(bench->cpus[1]);
	touch_pages(1000);
	spin(20);
	assert_in_range(read_first(bench, EVENTDB_SPAN_TOTAL)->estimate, 2000, 2500);
}

static void the_descriptors_can_be_read_directly(void **state)
{
	struct bench *bench = *state;
	struct eventdb_reading readings[2];
	uint64_t words[8];

	start(bench, "{dummy:u,page-faults:u},task-clock:u", (struct eventdb_monitor_options){ 0 });
	touch_pages(50);
	eventdb_monitor_disable(bench->monitor, NULL);
	read_first(bench, EVENTDB_SPAN_TOTAL);

	const struct eventdb_counter *member = eventdb_monitor_counter_at(bench->monitor, 1);
	const struct eventdb_counter *alone = eventdb_monitor_counter_at(bench->monitor, 2);
	ssize_t size = read(member->leader_fd, words, sizeof(words));

	assert_int_equal(member->leader_fd, eventdb_monitor_counter_at(bench->monitor, 0)->fd);
	assert_int_equal(alone->leader_fd, alone->fd);
	assert_null(eventdb_monitor_counter_at(bench->monitor, 3));
	assert_int_equal(fcntl(member->fd, F_GETFD), FD_CLOEXEC);
	assert_int_equal(eventdb_reading_decode(EVENTDB_MONITOR_READ_FORMAT, words, (size_t)size,
						readings, 2, NULL),
			 2);
	assert_true(readings[1].value >= 50);
	assert_memory_equal(&readings[1], &member->total, sizeof(*readings));
}

static void a_failed_open_leaves_no_descriptor(void **state)
{
	struct bench *bench = *state;
	int before = dup(STDERR_FILENO);

	close(before);
	skip_unless_counting();
	assert_int_equal(try_open(bench, "faults:u,{dummy:u,software/config=9999/u}",
				  (struct eventdb_monitor_options){ 0 }),
			 -ENOENT);
	assert_non_null(strstr(bench->error.message, "cannot count software/config=9999/u: "));

	autoclose int after = dup(STDERR_FILENO);

	assert_int_equal(after, before);
}

static void another_model_is_refused(void **state)
{
	struct bench *bench = *state;
	const struct eventdb_cpu *own = NULL;

	eventdb_machine_cpu(bench->machine, &own, NULL);

	bool is_skylake = own && strcmp(eventdb_cpu_name(eventdb_builtin(), own), "skylakex") == 0;

	eventdb_machine_close(bench->machine);
	bench->machine = machine_open(is_skylake ? "@icelakex" : "@skylakex");
	assert_int_equal(try_open(bench, "inst_retired.any", (struct eventdb_monitor_options){ 0 }),
			 -ENODEV);
	assert_non_null(strstr(bench->error.message, "this machine is not "));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(intervals_add_up_to_the_total),
		TEST(a_count_that_ran_for_a_part_of_the_time_is_scaled),
		TEST(an_interval_without_a_counter_is_not_counted),
		TEST(a_task_on_several_cpus_is_counted_once),
		TEST(the_descriptors_can_be_read_directly),
		TEST(a_failed_open_leaves_no_descriptor),
		TEST(another_model_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
