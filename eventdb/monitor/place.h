/* The tasks and CPUs that a group of attrs is opened on. */
#ifndef EVENTDB_MONITOR_PLACE_H
#define EVENTDB_MONITOR_PLACE_H

#include <eventdb/monitor.h>

#include "eventdb/device/dies.h"
#include "eventdb/encode/attrs.h"

/* Ascending numbers. */
struct cpu_set {
	const int *cpus;
	size_t count;
};

/* Attrs that are scheduled together: a group, or one that stands alone. */
struct group {
	const struct eventdb_attrs *attrs;
	size_t first, size;
};

static inline const struct eventdb_attr *group_attr(const struct group *group, size_t index)
{
	return eventdb_attrs_at(group->attrs, group->first + index);
}

/* What the options ask for. Sysfs is read only when a group needs it. */
struct places {
	struct arena arena;
	bool is_system_wide;
	ARRAY(pid_t) tasks;
	struct cpu_set chosen, online; /* `chosen.cpus` is NULL for all */
	struct dies dies;
	bool has_read_dies;
};

struct placement {
	bool is_system_wide;
	struct cpu_set on;		/* -1 alone, for a task wherever it runs */
	const struct instance *partial; /* a task's core PMU, if the machine has others too */
};

/* `places` starts zeroed. */
int places_init(struct places *places, const struct eventdb_monitor_options *options,
		struct eventdb_error *error);
void places_release(struct places *places);

/* The CPUs of the running kernel, whatever tree the attrs came from. */
int places_online(struct places *places, struct cpu_set *online, struct eventdb_error *error);

/* No CPU at all is not an error: another PMU instance of the same event may have some. */
int places_of_group(struct places *places, const struct group *group, struct placement *placement,
		    struct eventdb_error *error);

/* Whether the attr counts for a package, and an earlier CPU of `on` is in that of CPU `index`. */
bool places_is_repeat(struct places *places, const struct eventdb_attr *attr, struct cpu_set on,
		      size_t index);

/* 1 if the attr is on one of several core PMUs, 0 if it is not, or an error. */
int is_on_one_core_type(const struct eventdb_attr *attr, struct eventdb_error *error);

bool cpu_set_has(struct cpu_set set, int cpu);

#endif
