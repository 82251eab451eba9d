/*
 * Times libeventdb beside libpfm4 in one process, on the Skylake-X core events that both know.
 * Prints the median seconds per call of each job in `jobs`, a line each.
 */
#include <err.h>
#include <perfmon/pfmlib_perf_event.h>
#include <stdbool.h>
#include <stdio.h>

#include "eventdb/eventdb.h"
#include "tests/bench/timing.h"

enum {
	MAX_CASES = 4096,
	MIN_CASES = 100,
	ROUNDS = 101
};

struct event_case {
	const char *name;
	char our_modified[160], their_modified[160];
	uint64_t config, config1;
};

static const struct eventdb *db;
static const struct eventdb_pmu *core;
static struct eventdb_machine *machine;
static struct eventdb_attrs *attrs;

static bool our_attr(const char *spec)
{
	struct perf_event_attr attr;

	eventdb_attrs_clear(attrs);
	return !eventdb_resolve(machine, spec, NULL, attrs, NULL) &&
	       !eventdb_attr_export(eventdb_attrs_at(attrs, 0), &attr, sizeof(attr), NULL);
}

static bool their_attr(const char *spec)
{
	struct perf_event_attr attr = { 0 };
	pfm_perf_encode_arg_t arg = { .attr = &attr, .size = sizeof(arg) };

	return pfm_get_os_event_encoding(spec, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &arg) ==
	       PFM_SUCCESS;
}

static bool our_name(const struct event_case *event)
{
	return our_attr(event->name);
}

static bool their_name(const struct event_case *event)
{
	return their_attr(event->name);
}

static bool our_modified(const struct event_case *event)
{
	return our_attr(event->our_modified);
}

static bool their_modified(const struct event_case *event)
{
	return their_attr(event->their_modified);
}

static bool our_code(const struct event_case *event)
{
	const struct eventdb_event *found[8];

	return eventdb_lookup_code(db, core, event->config, event->config1, found, 8) > 0;
}

static bool (*const jobs[])(const struct event_case *) = {
	our_name, their_name, our_modified, their_modified, our_code,
};
#define JOBS (sizeof(jobs) / sizeof(*jobs))

static void open_libraries(void)
{
	struct eventdb_machine_options options = { .size = sizeof(options), .cpu = "skylakex" };
	const struct eventdb_cpu *cpu;
	struct eventdb_error error;

	setenv("LIBPFM_FORCE_PMU", "skx", 1);
	if (pfm_initialize() != PFM_SUCCESS)
		errx(1, "libpfm4 does not start");
	db = eventdb_builtin();
	if (eventdb_machine_open(db, &options, &machine, &error) ||
	    eventdb_machine_cpu(machine, &cpu, &error))
		errx(1, "%s", error.message);
	core = eventdb_pmu_at(db, cpu, 0);
	attrs = eventdb_attrs_new();
	if (!attrs)
		err(1, "eventdb_attrs_new");
}

/* The events that libpfm4 takes in both forms. A job that fails on one of them is fatal. */
static size_t choose_cases(struct event_case *cases)
{
	const struct eventdb_event *event;
	size_t count = 0;

	for (size_t i = 0; count < MAX_CASES && (event = eventdb_event_at(db, core, i)); i++) {
		struct event_case *next = &cases[count];

		next->name = eventdb_event_name(db, event);
		next->config = eventdb_event_config(db, event);
		next->config1 = eventdb_event_config1(db, event);
		snprintf(next->our_modified, sizeof(next->our_modified), "cpu/%s,cmask=2,inv=1/u",
			 next->name);
		snprintf(next->their_modified, sizeof(next->their_modified), "%s:c=2:i=1:u",
			 next->name);
		count += their_name(next) && their_modified(next);
	}
	if (count < MIN_CASES)
		errx(1, "libpfm4 knows only %zu of the events", count);
	return count;
}

int main(void)
{
	static struct event_case cases[MAX_CASES];
	static double times[JOBS][ROUNDS];
	size_t count;

	open_libraries();
	count = choose_cases(cases);
	for (size_t round = 0; round < ROUNDS; round++) {
		for (size_t job = 0; job < JOBS; job++) {
			double began = seconds_now();

			for (size_t i = 0; i < count; i++)
				if (!jobs[job](&cases[i]))
					errx(1, "job %zu fails on %s", job, cases[i].name);
			times[job][round] = (seconds_now() - began) / (double)count;
		}
	}
	for (size_t job = 0; job < JOBS; job++)
		printf("%.12f\n", median(times[job], ROUNDS));
	return 0;
}
