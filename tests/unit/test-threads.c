/* One machine shared by many threads, which all race to be the first to read its sysfs. */
#include <pthread.h>
#include <string.h>

#include "eventdb/base/array.h"
#include "tests/support/machines.h"

#define THREADS 8
#define ROUNDS 20

static const struct {
	const char *spec, *device;
	size_t count;
	uint64_t config;
} rows[] = {
	{ "inst_retired.any", NULL, 1, 0xc0 },
	{ "cas_count_read", NULL, 2, 0x304 },
	{ "cpu-cycles:u", NULL, 1, 0x3c },
	{ "iio/event=0x83,umask=4/", "nvme0", 1, 0x4000000483 },
	{ "unc_iio_clockticks", NULL, 4, 0x1 },
	{ "no.such_event", NULL, 0, 0 },
};

struct worker {
	pthread_t thread;
	pthread_barrier_t *start;
	struct eventdb_machine *machine;
	size_t first_row, right;
};

static void *work(void *argument)
{
	struct eventdb_attrs *attrs = eventdb_attrs_new();
	struct worker *worker = argument;
	struct eventdb_error error;

	pthread_barrier_wait(worker->start);
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		size_t row = (worker->first_row + i) % ARRAY_SIZE(rows);
		struct eventdb_resolve_options options = { sizeof(options), rows[row].device };

		eventdb_attrs_clear(attrs);
		eventdb_resolve(worker->machine, rows[row].spec, &options, attrs, &error);
		worker->right += eventdb_attrs_count(attrs) == rows[row].count &&
				 (!rows[row].count ||
				  eventdb_attrs_at(attrs, 0)->config[0] == rows[row].config);
	}
	eventdb_attrs_free(attrs);
	return NULL;
}

static void threads_get_the_same_answers(void **state)
{
	struct worker workers[THREADS];
	pthread_barrier_t start;

	(void)state;
	pthread_barrier_init(&start, NULL, THREADS);
	for (int round = 0; round < ROUNDS; round++) {
		struct eventdb_machine *machine = machine_open("skylakex");

		for (size_t i = 0; i < THREADS; i++) {
			workers[i] = (struct worker){ .start = &start,
						      .machine = machine,
						      .first_row = i / 2 };
			assert_int_equal(
				pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
		}
		for (size_t i = 0; i < THREADS; i++)
			pthread_join(workers[i].thread, NULL);
		for (size_t i = 0; i < THREADS; i++)
			assert_int_equal(workers[i].right, ARRAY_SIZE(rows));
		eventdb_machine_close(machine);
	}
	pthread_barrier_destroy(&start);
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(threads_get_the_same_answers) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
