/* Matching names and descriptions against what the user typed. Case never counts. */
#ifndef EVENTDB_QUERY_PATTERN_H
#define EVENTDB_QUERY_PATTERN_H

#include "eventdb/base/slice.h"

/* A glob must cover the whole name. As in perf list, a plain word matches any part of it. */
struct pattern {
	const char *text;
	struct slice literal; /* the longest part that a match must hold as it is */
	bool is_glob;
	bool has_matched;
};

struct pattern pattern_of(const char *text);

/* Whether any of the patterns matches, which each one that does remembers. None matches all. */
bool patterns_match(struct pattern *patterns, size_t count, const char *name);

/* The first place in `text` that holds `word`, or NULL. */
const char *find_nocase(struct slice text, struct slice word);

#endif
