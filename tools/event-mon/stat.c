/* event-mon stat: count events for a command, processes, CPUs or the whole system. */
#include <limits.h>

#include "eventdb/encode/attrs.h"
#include "eventdb/machine/cpu-list.h"
#include "tools/event-mon/commands.h"
#include "tools/event-mon/stat-report.h"

/* Those that the machine lacks are left out. */
static const char *const default_events[] = {
	"task-clock", "context-switches", "cpu-migrations", "page-faults",
	"cycles",     "instructions",	  "branches",	    "branch-misses",
};

static int read_pids(struct session *session, const char *list, struct arena *arena,
		     struct eventdb_monitor_options *options)
{
	pid_t *pids = arena_alloc(arena, (strlen(list) + 1) * sizeof(*pids));
	struct slice rest = slice_of(list), word;
	uint64_t pid = 0;

	if (!pids)
		return session_no_memory(session);
	while (slice_split(&rest, ',', &word)) {
		if (slice_to_u64(slice_trim(word), 10, &pid) < 0 || !pid || pid > INT_MAX) {
			pid = 0;
			break;
		}
		pids[options->pid_count++] = (pid_t)pid;
	}
	if (!pid)
		return session_usage(session, "-p takes process ids such as 12,345, not '%s'",
				     list);
	options->pids = pids;
	options->flags |= EVENTDB_MONITOR_ALL_THREADS;
	return STATUS_OK;
}

static int read_target(struct session *session, struct arena *arena,
		       struct eventdb_monitor_options *options)
{
	const char *pids = session_option(session, "pid"), *cpus = session_option(session, "cpus");
	bool all = session_option(session, "all-cpus");

	if (pids && all)
		return session_usage(session, "choose either -p or -a");
	if (cpus &&
	    (cpu_list_parse(slice_of(cpus), arena, &options->cpus, &options->cpu_count, NULL) < 0 ||
	     !options->cpu_count))
		return session_usage(session, "-C takes CPUs such as 0-3,8, not '%s'", cpus);
	options->flags = EVENTDB_MONITOR_USER_FALLBACK;
	if (!session_option(session, "no-inherit"))
		options->flags |= EVENTDB_MONITOR_INHERIT;
	if (session_option(session, "per-cpu"))
		options->flags |= EVENTDB_MONITOR_PER_CPU;
	if (session_option(session, "per-pmu"))
		options->flags |= EVENTDB_MONITOR_PER_PMU;
	if (pids)
		return read_pids(session, pids, arena, options);
	if (all || cpus || !session->workload)
		options->flags |= EVENTDB_MONITOR_SYSTEM_WIDE;
	return STATUS_OK;
}

static int resolve_events(struct session *session, struct eventdb_machine *machine,
			  struct eventdb_attrs *attrs)
{
	struct eventdb_resolve_options options = { sizeof(options),
						   session_option(session, "device") };
	struct eventdb_error error;

	for (size_t i = 0; i < session->given_count; i++) {
		const char *spec = session->given[i].value;

		if (session->given[i].row->letter == 'e' &&
		    eventdb_resolve(machine, spec, &options, attrs, &error) < 0)
			return session_report(session, spec, &error);
	}
	if (session_option(session, "event"))
		return STATUS_OK;
	if (options.device)
		return session_usage(session, "--device needs IIO events, -e");
	for (size_t i = 0; i < ARRAY_SIZE(default_events); i++)
		if (eventdb_resolve(machine, default_events[i], NULL, attrs, &error) == -ENOMEM)
			return session_report(session, NULL, &error);
	return STATUS_OK;
}

/* A task's count is one number, so -A would otherwise do nothing, in silence. */
static bool has_counts_per_cpu(const struct eventdb_monitor_options *options,
			       const struct eventdb_attrs *attrs)
{
	const struct eventdb_attr *attr;

	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++)
		if (attr->flags & EVENTDB_ATTR_SYSTEM_WIDE)
			return true;
	return options->flags & EVENTDB_MONITOR_SYSTEM_WIDE;
}

static void release_report(struct stat_report *report)
{
	arena_release(&report->arena);
}

static int run(struct session *session)
{
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();
	cleanup(release_report) struct stat_report report = { .has_default_events = !session_option(
								      session, "event") };
	struct measurement measurement = {
		.session = session,
		.out = session->json || session_option(session, "output") ? session->out
									  : session->err,
		.options.size = sizeof(measurement.options),
		.begin = stat_report_begin,
		.report = stat_report_print,
		.context = &report,
	};
	struct eventdb_machine *machine;
	int status;

	if (!attrs)
		return session_no_memory(session);
	if ((status = measure_read_options(&measurement)) != STATUS_OK ||
	    (status = read_target(session, &report.arena, &measurement.options)) != STATUS_OK ||
	    (status = measure_machine(session, &machine)) != STATUS_OK ||
	    (status = resolve_events(session, machine, attrs)) != STATUS_OK)
		return status;
	if (session_option(session, "per-cpu") && !has_counts_per_cpu(&measurement.options, attrs))
		return session_usage(session,
				     "-A splits system-wide counts: it needs -a or -C, and no -p");
	if (report.has_default_events)
		measurement.options.flags |= EVENTDB_MONITOR_SKIP_UNSUPPORTED;
	return measure(&measurement, attrs);
}

const struct command stat_command = {
	.name = "stat",
	.operands = "[[--] COMMAND...]",
	.summary = "Count events for a command, a process, some CPUs or the system",
	.examples = "event-mon stat -e cycles,instructions,r1c3 -- make\n"
		    "event-mon stat -a -A -I 1000 -e cas_count_read",
	.options =
		(const struct option_row[]){
			{ "event", "EVENTS", "count these events; may be repeated", 'e' },
			{ "all-cpus", NULL, "count the whole system", 'a' },
			{ "cpus", "LIST", "count on these CPUs, such as 0-3,8", 'C' },
			{ "pid", "PIDS", "count these running processes", 'p' },
			{ "no-inherit", NULL, "leave out new threads and children", 'i' },
			{ "device", "DEV", "tie IIO events to a root bus or a device" },
			{ "per-cpu", NULL, "report each CPU apart", 'A' },
			{ "per-pmu", NULL, "report each PMU instance apart" },
			MEASURE_OPTIONS,
			{ 0 },
		},
	.run = run,
	.workload = WORKLOAD_AT_FIRST_OPERAND,
};
