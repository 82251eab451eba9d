/* Which texts of a table may hold a word. One pass over the pool beats a search of each text. */
#ifndef EVENTDB_QUERY_SIEVE_H
#define EVENTDB_QUERY_SIEVE_H

#include "eventdb/table/table.h"

#define SIEVE_GRAIN 64 /* bytes of the pool that share a mark */

/* Starts zeroed, and then lets everything pass. */
struct sieve {
	bool *marks;
};

/* Covers the names and descriptions of events. If memory runs out, the sieve stays as it was. */
void sieve_make(struct sieve *sieve, const struct eventdb *db, struct slice word);
void sieve_release(struct sieve *sieve);

/* False only if none of the event's texts has the word, in any case. */
static inline bool sieve_passes(const struct sieve *sieve, const struct eventdb_event *event)
{
	return !sieve->marks || sieve->marks[event->name / SIEVE_GRAIN] ||
	       sieve->marks[event->brief / SIEVE_GRAIN] ||
	       sieve->marks[event->description / SIEVE_GRAIN];
}

#endif
