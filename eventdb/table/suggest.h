/* "Did you mean": the few candidates closest to a mistyped word. */
#ifndef EVENTDB_TABLE_SUGGEST_H
#define EVENTDB_TABLE_SUGGEST_H

#include "eventdb/table/table.h"

#define SUGGEST_MAX 3

/* Starts as { .typed = word }. */
struct suggestions {
	struct slice typed;
	size_t count;
	struct suggestion {
		struct slice name;
		unsigned distance;
	} best[SUGGEST_MAX];
};

/* `candidate` is borrowed until suggest_hint(). */
void suggest_consider(struct suggestions *suggestions, struct slice candidate);
void suggest_consider_events(struct suggestions *suggestions, const struct eventdb *db,
			     const struct eventdb_cpu *cpu);

/* Sets the error's hint to "did you mean A or B?". False if no candidate came close. */
bool suggest_hint(const struct suggestions *suggestions, struct eventdb_error *error);

#endif
