/* What a report says about each count of a monitor, worked out once, before counting starts. */
#ifndef EVENTDB_REPORT_LINES_H
#define EVENTDB_REPORT_LINES_H

#include <eventdb/monitor.h>

#include "eventdb/base/arena.h"

struct ratio {
	const char *unit; /* NULL if the count has none */
	double factor;
	const struct eventdb_count *per; /* NULL for the elapsed nanoseconds */
};

struct line {
	const struct eventdb_count *count;
	const char *event; /* as it was written, plus modifiers that it got from elsewhere */
	const char *pmu;   /* NULL if the count adds up several instances */
	bool misses_cores; /* it counts one type of core of several, and `event` does not say so */
	const char *const *names; /* every vendor name that fits a raw code */
	size_t name_count;
	const char *meaning; /* the names in words, "A or B"; "" if there are none */
	struct ratio ratio;
};

struct lines {
	struct line *items;
	size_t count;
};

/* A line for each count, kept in `arena`. */
int lines_build(const struct eventdb_monitor *monitor, struct arena *arena, struct lines *lines,
		struct eventdb_error *error);

static inline uint32_t exclusions_of(const struct eventdb_attr *attr)
{
	return attr->flags & (2 * EVENTDB_ATTR_EXCLUDE_GUEST - 1);
}

#endif
