/* What a report says about each count of a monitor, worked out once, before counting starts. */
#ifndef EVENTDB_REPORT_LINES_H
#define EVENTDB_REPORT_LINES_H

#include <eventdb/monitor.h>

#include "eventdb/base/arena.h"

/* A figure that puts a count in proportion, such as instructions per cycle. */
struct ratio {
	const char *unit; /* NULL if the count has none */
	double factor;
	const struct eventdb_count *per; /* NULL for the elapsed nanoseconds */
};

struct line {
	const struct eventdb_count *count;
	const char *event;	  /* as it was written, plus modifiers that it got from elsewhere */
	const char *pmu;	  /* NULL if the count adds up several instances */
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

/* False if the line has no ratio, or nothing to divide by. */
bool line_ratio(const struct line *line, uint64_t elapsed, double *ratio);

/* Whether it fell back to user code, where its event never happens. */
bool line_is_blind(const struct line *line);

#endif
