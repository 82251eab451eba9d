/* A text may be the end of a longer one, so all that leads up to a find is marked. */
#include "eventdb/query/sieve.h"

#include <stdlib.h>

#include "eventdb/query/pattern.h"

static text_t later(text_t a, text_t b)
{
	return a > b ? a : b;
}

/* The pool, as far as the events' texts reach. */
static struct slice texts_of_events(const struct eventdb *db)
{
	text_t last = 0;

	for (size_t i = 0; i < db->event_count; i++) {
		const struct eventdb_event *event = &db->events[i];

		last = later(later(last, event->name), later(event->brief, event->description));
	}
	return (struct slice){ db->strings, last + strlen(table_text(db, last)) };
}

void sieve_make(struct sieve *sieve, const struct eventdb *db, struct slice word)
{
	struct slice pool = texts_of_events(db);
	const char *start = pool.start, *found;

	sieve->marks = calloc(pool.length / SIEVE_GRAIN + 1, sizeof(*sieve->marks));
	while (sieve->marks && (found = find_nocase(slice_between(start, slice_end(pool)), word))) {
		start = memrchr(start, '\0', (size_t)(found - start)) ?: start;

		size_t first = (size_t)(start - pool.start) / SIEVE_GRAIN;
		size_t last = (size_t)(found - pool.start) / SIEVE_GRAIN;

		memset(sieve->marks + first, true, last - first + 1);
		start = found + 1;
	}
}

void sieve_release(struct sieve *sieve)
{
	free(sieve->marks);
}
