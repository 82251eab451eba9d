/* What was added, removed and re-encoded from one CPU to another. */
#ifndef EVENTDB_QUERY_DIFF_H
#define EVENTDB_QUERY_DIFF_H

#include "eventdb/query/events.h"

/* `before` is NULL for an event that was added, and `after` for one that was removed. */
struct change {
	const struct eventdb_event *before, *after;
};

/* Two PMUs that stand for each other. Either may be NULL. */
struct pmu_pair {
	const struct eventdb_pmu *before, *after;
	size_t first_change, change_count, same_count;
};

/* Starts zeroed. */
struct diff {
	ARRAY(struct pmu_pair) pairs;
	ARRAY(struct change) changes; /* by pair, then name */
};

/*
 * PMUs are paired by name; but a CPU with one kind of core is compared with that core of a hybrid
 * which has most names in common with it. `pmu_name` narrows it as in a pmu_set. 0 or -ENOMEM.
 */
int diff_cpus(struct diff *diff, const struct eventdb *db, const struct eventdb_cpu *before,
	      const struct eventdb_cpu *after, const char *pmu_name);
void diff_release(struct diff *diff);

#endif
