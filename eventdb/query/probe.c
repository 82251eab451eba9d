/* What this process may count on this machine, found by asking the kernel. */
#include "eventdb/query/probe.h"

#include <sched.h>

#include "eventdb/monitor/refusal.h"

static void try_open(struct probe *probe, struct perf_event_attr attr, int cpu)
{
	const pid_t pid = cpu < 0 ? 0 : -1;

	attr.size = sizeof(attr);
	attr.disabled = 1;

	autoclose int fd = perf_open(&attr, pid, cpu, -1);

	probe->works = fd >= 0;
	if (!probe->works)
		refusal_explain(fd, &attr, pid, cpu, &probe->why_not);
}

static void probe_core(struct probe probes[3], bool has_pmu)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_HARDWARE,
					.config = PERF_COUNT_HW_INSTRUCTIONS };

	for (int i = 0; i < 3; i++) {
		attr.exclude_kernel = attr.exclude_hv = i == 0;
		try_open(&probes[i], attr, i == 2 ? sched_getcpu() : -1);
		if (!probes[i].works && !has_pmu)
			refusal_no_core_pmu(&probes[i].why_not);
	}
}

/* An uncore PMU has a cpumask. A tracer such as PTT has one too, but no kind that counts. */
static int probe_uncore(struct eventdb_machine *machine, const struct instance_list *list,
			struct probe *probe, struct eventdb_error *error)
{
	const struct eventdb *db = machine->db;

	error_describe(&probe->why_not, "the kernel has no uncore PMU that the data describes");
	for (size_t i = 0; i < list->count && !probe->works; i++) {
		struct instance *pmu = list->items[i];
		int result = machine_load_instance(machine, pmu, error);

		if (result < 0)
			return result;
		if (pmu->is_core || !pmu->cpu_count || !pmu->kind || !pmu->kind->event_count ||
		    sysfs_exists(&machine->sysfs, SYSFS_PMUS "/%s/tune", pmu->name))
			continue;

		const struct eventdb_event *event = &db->events[pmu->kind->first_event];
		struct perf_event_attr attr = { .type = pmu->type,
						.config = eventdb_event_config(db, event),
						.config1 = eventdb_event_config1(db, event) };

		try_open(probe, attr, pmu->cpus[0]);
	}
	return 0;
}

int probe_counting(struct eventdb_machine *machine, struct probe probes[PROBE_COUNT],
		   struct eventdb_error *error)
{
	const struct perf_event_attr task_clock = { .type = PERF_TYPE_SOFTWARE,
						    .config = PERF_COUNT_SW_TASK_CLOCK,
						    .exclude_kernel = 1 };
	const struct instance_list *list;
	int result = machine_instances(machine, &list, error);
	bool has_core = false;

	if (result < 0)
		return result;
	for (size_t i = 0; i < list->count; i++)
		has_core |= list->items[i]->is_core;
	probes[0] = (struct probe){ "software", "software events" };
	probes[1] = (struct probe){ "user", "core events in user code" };
	probes[2] = (struct probe){ "kernel", "core events in the kernel" };
	probes[3] = (struct probe){ "system_wide", "core events system-wide" };
	probes[4] = (struct probe){ "uncore", "uncore events" };
	try_open(&probes[0], task_clock, -1);
	probe_core(&probes[1], has_core);
	return probe_uncore(machine, list, &probes[4], error);
}
