/* Opening a list of attrs, group by group, on each task and CPU that place.c names. */
#include "eventdb/machine/cpu-list.h"
#include "eventdb/monitor/admit.h"
#include "eventdb/monitor/monitor.h"
#include "eventdb/monitor/place.h"
#include "eventdb/monitor/refusal.h"

#define PRIVILEGES (EVENTDB_ATTR_EXCLUDE_USER | EVENTDB_ATTR_EXCLUDE_KERNEL)

/* Room for config3, which older kernel headers lack. */
union kernel_attr {
	struct perf_event_attr attr;
	char bytes[136];
};

/* The clocks of every task on one core PMU. */
struct core_clocks {
	const struct instance *pmu;
	struct clocks *by_task;
};

struct opener {
	struct eventdb_monitor *monitor;
	struct places places;
	ARRAY(struct core_clocks) cores;
	struct eventdb_machine *running;
	struct eventdb_error *error;
};

static void opener_release(struct opener *opener)
{
	places_release(&opener->places);
	free(opener->cores.items);
	eventdb_machine_close(opener->running);
}

static void set_up_for_counting(struct perf_event_attr *attr, uint64_t flags, pid_t pid, bool leads)
{
	attr->sample_period = attr->sample_type = 0;
	attr->freq = attr->precise_ip = 0;
	attr->read_format = EVENTDB_MONITOR_READ_FORMAT;
	/* Members are enabled, or the kernel would not check that the group fits. */
	attr->disabled = leads;
	attr->enable_on_exec = leads && pid >= 0 && flags & EVENTDB_MONITOR_ON_EXEC;
	attr->inherit = pid >= 0 && flags & EVENTDB_MONITOR_INHERIT;
}

static int open_with_fallback(const struct opener *opener, struct counter *counter,
			      struct perf_event_attr *attr)
{
	const struct eventdb_counter *at = &counter->shown;
	int fd = perf_open(attr, at->pid, at->cpu, at->leader_fd);

	if (fd != -EACCES || at->pid < 0 || at->attr->flags & PRIVILEGES ||
	    !(opener->monitor->flags & EVENTDB_MONITOR_USER_FALLBACK))
		return fd;
	attr->exclude_kernel = attr->exclude_hv = 1;
	counter->flags |= EVENTDB_COUNT_USER_ONLY;
	fd = perf_open(attr, at->pid, at->cpu, at->leader_fd);
	if (fd != -EINVAL || attr->type < PERF_TYPE_MAX || at->attr->flags & EVENTDB_ATTR_CORE)
		return fd;
	/* The PMU has no user-only mode, so privilege is what is missing. */
	attr->exclude_kernel = attr->exclude_hv = 0;
	return -EACCES;
}

static bool opens_alone(struct perf_event_attr *attr, const struct eventdb_counter *at)
{
	autoclose int fd = perf_open(attr, at->pid, at->cpu, -1);

	return fd >= 0;
}

static int explain(const struct opener *opener, const struct eventdb_counter *at,
		   struct perf_event_attr *attr, int code)
{
	if (at->leader_fd < 0 || (code != -EINVAL && code != -E2BIG) || !opens_alone(attr, at))
		return refusal_explain(code, attr, at->pid, at->cpu, opener->error);
	error_describe(opener->error, "it opens alone, but does not fit in its group");
	error_hint(
		opener->error,
		"a group needs a counter of one PMU for every member at once: split it, or add :W to let it be split");
	return -ENOSPC;
}

static int blame(const struct opener *opener, const struct eventdb_attr *attr, int code)
{
	error_prefix(opener->error, "cannot count %.80s", attr->text);
	return code;
}

/* Opens the group for one task on CPU `index` of its placement. */
static int open_at(struct opener *opener, const struct group *group, pid_t pid, struct cpu_set on,
		   size_t index)
{
	counters_t *counters = &opener->monitor->counters;
	int leader_fd = -1, result;

	if (array_reserve(counters, group->size) < 0)
		return error_no_memory(opener->error);
	for (size_t i = 0; i < group->size; i++) {
		const struct eventdb_attr *attr = group_attr(group, i);
		struct counter counter = {
			.shown = { attr, pid, on.cpus[index], -1, leader_fd },
			.attr_index = group->first + i,
			.group_size = i ? 0 : group->size,
			.is_repeat = pid < 0 && places_is_repeat(&opener->places, attr, on, index),
		};
		union kernel_attr kernel;

		if (counter.is_repeat && group->size == 1)
			return 0;
		if ((result = eventdb_attr_export(attr, &kernel.attr, sizeof(kernel),
						  opener->error)) < 0)
			return result;
		set_up_for_counting(&kernel.attr, opener->monitor->flags, pid, i == 0);
		if ((result = open_with_fallback(opener, &counter, &kernel.attr)) < 0)
			return blame(opener, attr,
				     explain(opener, &counter.shown, &kernel.attr, result));
		leader_fd = i ? leader_fd : result;
		counter.shown.fd = result;
		counter.shown.leader_fd = leader_fd;
		counters->items[counters->count++] = counter;
	}
	return 0;
}

static int open_clocks(struct opener *opener, const struct instance *pmu, pid_t pid,
		       struct clocks *opened)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE,
					.size = sizeof(attr),
					.config = PERF_COUNT_SW_DUMMY,
					.exclude_kernel = 1 };
	counters_t *clocks = &opener->monitor->clocks;
	size_t first = clocks->count;
	struct cpu_set online;
	int result = places_online(&opener->places, &online, opener->error);

	if (result < 0)
		return result;
	if (array_reserve(clocks, pmu->cpu_count) < 0)
		return error_no_memory(opener->error);
	set_up_for_counting(&attr, opener->monitor->flags, pid, true);
	for (const int *cpu = pmu->cpus; cpu < pmu->cpus + pmu->cpu_count; cpu++) {
		if (!cpu_set_has(online, *cpu))
			continue;

		int fd = perf_open(&attr, pid, *cpu, -1);

		if (fd < 0)
			return refusal_explain(fd, &attr, pid, *cpu, opener->error);
		clocks->items[clocks->count++] =
			(struct counter){ { NULL, pid, *cpu, fd, fd }, .group_size = 1 };
	}
	*opened = (struct clocks){ first, clocks->count - first };
	return 0;
}

/* NULL if memory ran out. */
static struct clocks *clocks_by_task(struct opener *opener, const struct instance *pmu)
{
	size_t size = opener->places.tasks.count * sizeof(struct clocks);
	struct clocks *by_task;

	for (size_t i = 0; i < opener->cores.count; i++)
		if (opener->cores.items[i].pmu == pmu)
			return opener->cores.items[i].by_task;
	if (!(by_task = arena_alloc(&opener->places.arena, size)) ||
	    array_reserve(&opener->cores, 1) < 0)
		return NULL;
	opener->cores.items[opener->cores.count++] = (struct core_clocks){ pmu, by_task };
	return memset(by_task, 0, size);
}

/* Gives the counters from `first` on their task's clocks, which all its groups on `pmu` share. */
static int attach_clocks(struct opener *opener, const struct instance *pmu, size_t task,
			 size_t first)
{
	counters_t *counters = &opener->monitor->counters;
	struct clocks *by_task = clocks_by_task(opener, pmu);
	int result;

	if (!by_task)
		return error_no_memory(opener->error);
	if (!by_task[task].count &&
	    (result = open_clocks(opener, pmu, opener->places.tasks.items[task], &by_task[task])) <
		    0)
		return result;
	for (size_t i = first; i < counters->count; i++)
		counters->items[i].clocks = by_task[task];
	return 0;
}

static int open_for_task(struct opener *opener, const struct group *group,
			 const struct placement *placement, size_t task)
{
	pid_t pid = placement->is_system_wide ? -1 : opener->places.tasks.items[task];
	size_t first = opener->monitor->counters.count;
	int result = 0;

	for (size_t i = 0; result == 0 && i < placement->on.count; i++)
		result = open_at(opener, group, pid, placement->on, i);
	if (result == 0 && placement->partial)
		result = attach_clocks(opener, placement->partial, task, first);
	if (result < 0)
		counters_truncate(&opener->monitor->counters, first);
	return result;
}

/* All or nothing. */
static int open_group(struct opener *opener, const struct group *group)
{
	counters_t *counters = &opener->monitor->counters;
	size_t first = counters->count;
	struct placement placement;
	int result = places_of_group(&opener->places, group, &placement, opener->error);

	if (result < 0)
		return result;
	for (size_t task = 0; task < (placement.is_system_wide ? 1 : opener->places.tasks.count);
	     task++) {
		result = open_for_task(opener, group, &placement, task);
		/* A thread may have ended since it was listed. */
		if (result < 0 && result != -ESRCH) {
			counters_truncate(counters, first);
			return result;
		}
	}
	return counters->count > first ? 0 : result;
}

static int admit_and_open(struct opener *opener, const struct group *group)
{
	bool is_weak = false;
	int result;

	for (size_t i = 0; i < group->size; i++) {
		const struct eventdb_attr *attr = group_attr(group, i);

		if ((result = admit_attr(attr, &opener->running, opener->error)) < 0)
			return blame(opener, attr, result);
		if (attr_instance(attr) && attr_instance(attr)->is_ptt) {
			error_describe(opener->error, "PTT traces packets, and has no counter");
			error_hint(opener->error, "use 'event-mon ptt record'");
			return blame(opener, attr, -EOPNOTSUPP);
		}
		is_weak |= attr->flags & EVENTDB_ATTR_WEAK_GROUP;
	}
	if ((result = open_group(opener, group)) != -ENOSPC || !is_weak)
		return result;
	result = 0;
	for (size_t i = 0; result == 0 && i < group->size; i++)
		result = open_group(opener, &(struct group){ group->attrs, group->first + i, 1 });
	return result;
}

static bool is_unsupported(int code)
{
	return code == -ENOENT || code == -ENODEV || code == -EOPNOTSUPP || code == -EINVAL ||
	       code == -ENXIO;
}

/* An event may lack CPUs on some of its PMU instances, but not on all. */
static int check_all_placed(struct opener *opener, const struct eventdb_attrs *attrs)
{
	const counters_t *counters = &opener->monitor->counters;
	autofree bool *is_placed = calloc(attrs->origin_count + 1, sizeof(bool));
	const struct eventdb_attr *attr;
	char cpus[128];

	if (!is_placed)
		return error_no_memory(opener->error);
	for (size_t i = 0; i < counters->count; i++)
		is_placed[counters->items[i].shown.attr->origin] = true;
	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++) {
		if (is_placed[attr->origin])
			continue;
		error_describe(opener->error,
			       "none of the chosen CPUs that are online can count it");
		cpu_list_format(attr->cpus, attr->cpu_count, cpus, sizeof(cpus));
		if (attr->cpu_count)
			error_hint(opener->error, "on %s it needs one of the CPUs %s", attr->pmu,
				   cpus);
		return blame(opener, attr, -ENODEV);
	}
	return 0;
}

int monitor_open_counters(struct eventdb_monitor *monitor, const struct eventdb_attrs *attrs,
			  const struct eventdb_monitor_options *options,
			  struct eventdb_error *error)
{
	cleanup(opener_release) struct opener opener = { .monitor = monitor, .error = error };
	bool may_skip = monitor->flags & EVENTDB_MONITOR_SKIP_UNSUPPORTED;
	const struct eventdb_attr *attr;
	int result = places_init(&opener.places, options, error);

	if (result < 0)
		return result;
	for (struct group group = { attrs }; (attr = group_attr(&group, 0));
	     group.first += group.size) {
		if ((result = admit_machine(attr_machine(attr), error)) < 0)
			return result;
		for (group.size = 1; (attr = group_attr(&group, group.size)); group.size++)
			if (attr->leader != (int)group.first)
				break;
		result = admit_and_open(&opener, &group);
		if (result < 0 && !(may_skip && is_unsupported(result)))
			return result;
	}
	if (may_skip && monitor->counters.count)
		return 0;
	return result < 0 ? result : check_all_placed(&opener, attrs);
}
