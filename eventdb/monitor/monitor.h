/*
 * A monitor from the inside. place.c says where a group is opened, open.c opens it, and sums.c
 * turns the counters into counts.
 */
#ifndef EVENTDB_MONITOR_MONITOR_H
#define EVENTDB_MONITOR_MONITOR_H

#include <eventdb/monitor.h>

#include "eventdb/encode/attrs.h"

/* A run of a monitor's clocks. */
struct clocks {
	size_t first, count;
};

struct counter {
	struct eventdb_counter shown;
	struct eventdb_reading span; /* what the last read added, or the total */
	size_t attr_index;
	size_t group_size;    /* 0 for a member */
	struct clocks clocks; /* they time its task on its type of core */
	uint32_t flags;	      /* EVENTDB_COUNT_USER_ONLY and EVENTDB_COUNT_EVICTED */
	bool is_repeat;	      /* of what another CPU of the package reports */
};

typedef ARRAY(struct counter) counters_t;

/* A counter's place in the sums. */
struct addend {
	const struct counter *counter;
	struct eventdb_count *count;
	size_t event, pmu; /* indexes of attrs; `pmu` is 0 and `cpu` -1 if they are summed over */
	int cpu;
};

struct eventdb_monitor {
	uint64_t flags;
	bool was_enabled;
	counters_t counters;
	/*
	 * On a hybrid machine a task's event stays enabled while the task runs on the other type of
	 * core, which looks like multiplexing. A clock is a dummy event of the task on one CPU: it
	 * runs just while the task is there, and so tells the two apart.
	 */
	counters_t clocks;
	ARRAY(struct addend) addends;
	ARRAY(struct eventdb_count) counts;
	uint64_t *words; /* room for the largest group's read, and for its readings */
	struct eventdb_reading *readings;
};

DEFINE_CLEANUP(struct eventdb_monitor *, eventdb_monitor_close)

int monitor_open_counters(struct eventdb_monitor *monitor, const struct eventdb_attrs *attrs,
			  const struct eventdb_monitor_options *options,
			  struct eventdb_error *error);

/* Closes the counters from index `first` on. */
void counters_truncate(counters_t *counters, size_t first);

int sums_plan(struct eventdb_monitor *monitor, const struct eventdb_attrs *attrs,
	      struct eventdb_error *error);
void sums_update(struct eventdb_monitor *monitor);

#endif
