/* Calling perf_event_open, and putting the cause and the cure of a refusal into words. */
#ifndef EVENTDB_MONITOR_REFUSAL_H
#define EVENTDB_MONITOR_REFUSAL_H

#include <linux/perf_event.h>
#include <sys/types.h>

#include "eventdb/base/error.h"

/* A close-on-exec descriptor, or a negative errno. */
int perf_open(struct perf_event_attr *attr, pid_t pid, int cpu, int leader_fd);

/* Describes `code`, which perf_open() returned for these arguments, and returns it. */
int refusal_explain(int code, const struct perf_event_attr *attr, pid_t pid, int cpu,
		    struct eventdb_error *error);

/* For a machine whose sysfs lists no core PMU. Returns -ENODEV. */
int refusal_no_core_pmu(struct eventdb_error *error);

#endif
