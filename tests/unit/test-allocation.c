/*
 * Fails each allocation of a job in turn. The job must then give -ENOMEM or its usual result, and
 * leak nothing. The linker sends the allocating calls here; see mk/allocation.mk.
 */
#include <fcntl.h>

#include "eventdb/base/text.h"
#include "eventdb/monitor/monitor.h"
#include "eventdb/report/lines.h"
#include "tests/support/machines.h"

#define RESULT_SIZE 2048

static long countdown = -1, outstanding;

static bool is_the_failing_one(void)
{
	if (countdown < 0 || countdown-- > 0)
		return false;
	errno = ENOMEM;
	return true;
}

static void *counted(void *memory)
{
	outstanding += memory != NULL;
	return memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WRAP(type, name, ...)                                                                      \
	type __real_##name(__VA_ARGS__);                                                           \
	type __wrap_##name(__VA_ARGS__);                                                           \
	type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size)
{
	return is_the_failing_one() ? NULL : counted(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size)
{
	return is_the_failing_one() ? NULL : counted(__real_calloc(count, size));
}

WRAP(void *, reallocarray, void *old, size_t count, size_t size)
{
	void *memory = is_the_failing_one() ? NULL : __real_reallocarray(old, count, size);

	return old ? memory : counted(memory);
}

WRAP(void, free, void *memory)
{
	outstanding -= memory != NULL;
	__real_free(memory);
}

/* An arena rarely needs more memory, but any of its callers may be the one that finds none. */
WRAP(void *, arena_alloc, struct arena *arena, size_t size)
{
	return is_the_failing_one() ? NULL : __real_arena_alloc(arena, size);
}

WRAP(char *, arena_copy, struct arena *arena, struct slice text)
{
	return is_the_failing_one() ? NULL : __real_arena_copy(arena, text);
}

WRAP(DIR *, opendir, const char *path)
{
	return is_the_failing_one() ? NULL : __real_opendir(path);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* The library's one use of it is perf_event_open, which here takes any machine's events. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
long syscall(long number, ...)
{
	(void)number;
	return open("/dev/null", O_RDONLY | O_CLOEXEC);
}

struct job {
	const char *tree, *cpu, *spec, *device;
	const struct eventdb_monitor_options *monitor;
};

static int open_monitor(const struct eventdb_attrs *attrs,
			const struct eventdb_monitor_options *options, char result[RESULT_SIZE],
			struct eventdb_error *error)
{
	cleanup(eventdb_monitor_close_at) struct eventdb_monitor *monitor = NULL;
	cleanup(arena_release) struct arena arena = { 0 };
	const struct eventdb_counter *counter;
	struct lines lines;
	int code = eventdb_monitor_open(attrs, options, &monitor, error);

	if (code < 0 || (code = lines_build(monitor, &arena, &lines, error)) < 0)
		return code;
	for (size_t i = 0; (counter = eventdb_monitor_counter_at(monitor, i)); i++)
		text_append(result, RESULT_SIZE, "%d,", counter->cpu);
	text_append(result, RESULT_SIZE, "%zu clocks;", monitor->clocks.count);
	for (size_t i = 0; i < lines.count; i++)
		text_append(result, RESULT_SIZE, "%s=%s;", lines.items[i].event,
			    lines.items[i].meaning);
	return 0;
}

static int lowest_free_descriptor(void)
{
	autoclose int fd = dup(STDERR_FILENO);

	return fd;
}

static int run_job(const struct job *job, char result[RESULT_SIZE], struct eventdb_error *error)
{
	struct eventdb_machine_options where = { sizeof(where), job->cpu,
						 job->tree ? machine_tree(job->tree) : NULL };
	struct eventdb_resolve_options options = { sizeof(options), job->device };
	cleanup(eventdb_machine_close_at) struct eventdb_machine *machine = NULL;
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();
	const struct eventdb_attr *attr;
	int code = attrs ? eventdb_machine_open(eventdb_builtin(), &where, &machine, error)
			 : error_no_memory(error);

	result[0] = '\0';
	if (code < 0 || (code = eventdb_resolve(machine, job->spec, &options, attrs, error)) < 0)
		return code;
	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++)
		text_append(result, RESULT_SIZE, "%s %s %llx %d %s %s %s;", attr->name, attr->pmu,
			    (unsigned long long)attr->config[0], attr->cpus ? attr->cpus[0] : -1,
			    attr->unit, attr->device ? attr->device : "", attr->settings);
	return job->monitor ? open_monitor(attrs, job->monitor, result, error) : 0;
}

static void fail_each_allocation(const struct job *job)
{
	char usual[RESULT_SIZE], result[RESULT_SIZE];
	struct eventdb_error error;
	int usual_code = run_job(job, usual, &error), free_descriptor = lowest_free_descriptor();
	long refusals = 0;

	for (long failing = 0;; failing++) {
		long before = outstanding;

		countdown = failing;

		int code = run_job(job, result, &error);
		bool has_failed = countdown < 0;

		countdown = -1;
		if (outstanding != before || lowest_free_descriptor() != free_descriptor)
			fail_msg("%s: allocation %ld leaks", job->spec, failing);
		if (code == -ENOMEM && strstr(error.message, "memory"))
			refusals++;
		else if (code != usual_code || strcmp(result, usual) != 0)
			fail_msg("%s: allocation %ld gives %d, '%s' (%s)", job->spec, failing, code,
				 result, code < 0 ? error.message : "");
		if (!has_failed)
			break;
	}
	assert_true(refusals >= 5);
}

static void resolving_survives_any_failed_allocation(void **state)
{
	static const struct job jobs[] = {
		{ "skylakex", NULL,
		  "{cycles,cas_count_read},cpu/r3c,name=x,time=1,cpu=1/,sched:*,mem:0x10" },
		{ "skylakex", NULL, "cpu/instructions/,msr/tsc/,L2_RQSTS_MISS,inst_retierd.any" },
		{ "skylakex", NULL, "iio/event=0x83/", "dm-0" },
		{ "skylakex", NULL, "unc_iio_clockticks", "nvme2n1p1" },
		{ "sapphirerapids", NULL,
		  "r1,r2,r3,r4,r5,r6,r7,topdown-retiring,uncore_type_1_2/event=1/", "nvme0" },
		{ "kunpeng", NULL, "ptt_inbound", "eth0" },
		{ "kunpeng", NULL, "hisi_ptt0_2/filter=0x101,type=p/" },
		{ "neoverse-n1", NULL, "hnf_cache_miss" },
		{ "big-little", NULL, "cycles,cpu_cycles" },
		{ NULL, "alderlake", "cycles,uncore_imc_1/event=1/" },
		{ NULL, "alderlake", "topdown-retiring,mem-loads" },
		{ NULL, "GenuineIntel-6-2", "cpu/r3c/" },
	};

	(void)state;
	for (size_t i = 0; i < ARRAY_SIZE(jobs); i++)
		fail_each_allocation(&jobs[i]);
}

static void opening_a_monitor_survives_any_failed_allocation(void **state)
{
	static const int cpu = 0;
	static const struct eventdb_monitor_options thread = { sizeof(thread) };
	static const struct eventdb_monitor_options process = {
		sizeof(process), .flags = EVENTDB_MONITOR_ALL_THREADS
	};
	static const struct eventdb_monitor_options one_cpu = {
		sizeof(one_cpu), .cpus = &cpu, .cpu_count = 1,
		.flags = EVENTDB_MONITOR_SYSTEM_WIDE | EVENTDB_MONITOR_PER_PMU
	};
	static const struct job jobs[] = {
		{ .spec = "{task-clock,page-faults}:u,cs:u", .monitor = &process },
		{ "skylakex", NULL, "r3c,cas_count_read", .monitor = &one_cpu },
		{ "skylakex", NULL, "uncore_imc_0/cas_count_read,cpu=5/", .monitor = &thread },
		{ "alderlake", NULL, "cpu_core/r3c/", .monitor = &thread },
		{ "alderlake", NULL, "{cycles,instructions},r1c2", .monitor = &process },
	};

	(void)state;
	for (size_t i = 0; i < ARRAY_SIZE(jobs); i++)
		fail_each_allocation(&jobs[i]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(resolving_survives_any_failed_allocation),
		cmocka_unit_test(opening_a_monitor_survives_any_failed_allocation),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
