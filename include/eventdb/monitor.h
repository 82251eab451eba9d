/* SPDX-License-Identifier: MIT */
/*
 * libeventdb's monitor: opens what eventdb_resolve() returns, reads it, and adds it up.
 *
 * The rules of eventdb.h hold here too. A monitor belongs to one thread at a time, and its
 * descriptors are close-on-exec.
 */
#ifndef EVENTDB_MONITOR_H
#define EVENTDB_MONITOR_H

#include <eventdb/eventdb.h>
#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- What read() gives for any perf event ---- */

/* Times are in nanoseconds. A word that the read_format lacks is 0. */
struct eventdb_reading {
	uint64_t value;
	uint64_t enabled; /* how long the event wanted a counter */
	uint64_t running; /* how long it had one */
	uint64_t id;
	uint64_t lost;
};

/*
 * Decodes the `size` bytes that read() gave for an event opened with `read_format`. Stores up to
 * `capacity` readings, the leader's first, and returns how many there are in all.
 * -EINVAL: a read_format bit is unknown, or `size` is not what the format needs.
 */
int eventdb_reading_decode(uint64_t read_format, const void *bytes, size_t size,
			   struct eventdb_reading *readings, size_t capacity,
			   struct eventdb_error *error);

/*
 * value * enabled / running, rounded down, with a 128-bit product; UINT64_MAX if that does not fit.
 * It is the value itself if running >= enabled. -ENODATA: it never ran, which is not a count of 0.
 */
int eventdb_reading_scale(const struct eventdb_reading *reading, uint64_t *estimate);

/* ---- Monitors ---- */

struct eventdb_monitor;

enum eventdb_monitor_flag {
	EVENTDB_MONITOR_SYSTEM_WIDE = 1 << 0,	/* count whatever runs on the CPUs, and not tasks */
	EVENTDB_MONITOR_ALL_THREADS = 1 << 1,	/* each of `pids` stands for its whole process */
	EVENTDB_MONITOR_INHERIT = 1 << 2,	/* count the threads and children they start */
	EVENTDB_MONITOR_ON_EXEC = 1 << 3,	/* a task's counters start at its next exec */
	EVENTDB_MONITOR_USER_FALLBACK = 1 << 4, /* count user code if the kernel's is forbidden */
	EVENTDB_MONITOR_SKIP_UNSUPPORTED = 1 << 5, /* leave out events that the machine lacks */
	EVENTDB_MONITOR_PER_CPU = 1 << 6,	   /* keep system-wide counts apart by CPU */
	EVENTDB_MONITOR_PER_PMU = 1 << 7,	   /* keep counts apart by PMU instance */
};

struct eventdb_monitor_options {
	size_t size;
	const pid_t *pids; /* the tasks to count. Default: the calling thread */
	size_t pid_count;
	const int *cpus; /* count only on these. Default: all */
	size_t cpu_count;
	uint64_t flags;
};

/*
 * Opens every attr, disabled. An EVENTDB_ATTR_SYSTEM_WIDE attr is counted system-wide whatever the
 * options say. Sampling periods and precision are ignored. The list must not change, nor its
 * machine be closed, before the monitor is.
 * -ENODEV: an attr is for another CPU model or for a PMU that is not here. -ENOSPC: a group does
 * not fit the counters. Any other errno is that of perf_event_open(2).
 */
int eventdb_monitor_open(const struct eventdb_attrs *attrs,
			 const struct eventdb_monitor_options *options,
			 struct eventdb_monitor **monitor, struct eventdb_error *error);
void eventdb_monitor_close(struct eventdb_monitor *monitor);

/* The first eventdb_monitor_enable() leaves alone what EVENTDB_MONITOR_ON_EXEC will start. */
int eventdb_monitor_enable(struct eventdb_monitor *monitor, struct eventdb_error *error);
int eventdb_monitor_disable(struct eventdb_monitor *monitor, struct eventdb_error *error);

enum eventdb_span {
	EVENTDB_SPAN_TOTAL,    /* since the monitor was opened */
	EVENTDB_SPAN_INTERVAL, /* since it was last read */
};

/* Brings the counts and counters up to date, with one read() for each group and no allocation. */
int eventdb_monitor_read(struct eventdb_monitor *monitor, enum eventdb_span span,
			 struct eventdb_error *error);

/* ---- Counts: one for each event of the string, summed over tasks, CPUs and PMU instances ---- */

enum eventdb_count_flag {
	EVENTDB_COUNT_NOT_COUNTED = 1
				    << 0, /* it never ran, so `estimate` and `value` mean nothing */
	EVENTDB_COUNT_PARTIAL = 1 << 1,	  /* one of its counters never ran, and is missing */
	EVENTDB_COUNT_USER_ONLY = 1 << 2, /* by EVENTDB_MONITOR_USER_FALLBACK */
	EVENTDB_COUNT_EVICTED = 1 << 3,	  /* pinned, it found no counter and has stopped */
};

/* Later versions may add members at the end. */
struct eventdb_count {
	const struct eventdb_attr *attr; /* the first of those that it adds up */
	int cpu;			 /* -1 unless it is one CPU's, by EVENTDB_MONITOR_PER_CPU */
	uint32_t flags;
	uint64_t raw, enabled, running;
	uint64_t estimate; /* each counter scaled by its own times, and then added */
	double value;	   /* the estimate in the attr's unit */
};

/* In the order of the attrs. NULL past the last. The address stays the same from read to read. */
const struct eventdb_count *eventdb_monitor_count_at(const struct eventdb_monitor *monitor,
						     size_t index);

/* ---- Counters: one for each descriptor ---- */

/* TOTAL_TIME_ENABLED, TOTAL_TIME_RUNNING and GROUP: what every counter is opened with. */
#define EVENTDB_MONITOR_READ_FORMAT 0xb

/* Later versions may add members at the end. */
struct eventdb_counter {
	const struct eventdb_attr *attr;
	pid_t pid;     /* -1 if it is system-wide */
	int cpu;       /* -1 if it follows its task */
	int fd;	       /* the monitor's: use it, but do not close it */
	int leader_fd; /* `fd` itself for a leader, and for a counter that is alone */
	struct eventdb_reading total; /* as the kernel gave it at the last read */
};

/* A group's members follow their leader. NULL past the last. */
const struct eventdb_counter *eventdb_monitor_counter_at(const struct eventdb_monitor *monitor,
							 size_t index);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
