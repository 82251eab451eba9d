/* What stat and iostat share: their options, and counting in total or by intervals. */
#ifndef TOOLS_EVENT_MON_MEASURE_H
#define TOOLS_EVENT_MON_MEASURE_H

#include <eventdb/monitor.h>

#include "tools/cli/session.h"

/* clang-format off */
#define MEASURE_OPTIONS \
	{ "interval", "MS", "report every MS milliseconds", 'I' }, \
	{ "interval-count", "N", "stop after N intervals", 'n' }, \
	{ "field-separator", "SEP", "print CSV, with SEP between the fields", 'x' }, \
	{ "output", "FILE", "report to FILE; '-' is stdout", 'o' }, \
	{ "append", NULL, "add to FILE, and keep what it holds" }
/* clang-format on */

struct measurement {
	struct session *session;
	struct out *out;       /* the command's default, until --output replaces it */
	const char *separator; /* NULL unless CSV is asked for */
	uint64_t interval;     /* in nanoseconds; 0 for one report at the end */
	uint64_t most_intervals;

	/* With no pids and not system-wide, the session's COMMAND is counted. */
	struct eventdb_monitor_options options;
	struct eventdb_monitor *monitor;
	uint64_t time, elapsed; /* of the latest read: since the start, and since the one before */

	int (*begin)(struct measurement *measurement); /* the counters are open; gives a status */
	void (*report)(struct measurement *measurement);
	void *context;
};

/*
 * The machine to count on, after refusing a --cpu that is another model or that was meant as -C.
 * Returns a status, and has reported a failure.
 */
int measure_machine(struct session *session, struct eventdb_machine **machine);

/* Reads MEASURE_OPTIONS. `interval` holds the default. Returns a status. */
int measure_read_options(struct measurement *measurement);

/* Sends the report where --output says, calls `work`, and checks that all was written. */
int measure_with_output(struct measurement *measurement, int (*work)(struct measurement *));

/* Counts until the command or the processes end, or Ctrl-C. Returns the exit status. */
int measure(struct measurement *measurement, const struct eventdb_attrs *attrs);

#endif
