/* How the events of two tables differ. */
#ifndef EVENTDB_CATALOG_CHANGES_H
#define EVENTDB_CATALOG_CHANGES_H

#include "eventdb/table/table.h"

#define CHANGES_MAX_EXAMPLES 8

struct changes {
	size_t added, removed;
	size_t unencoded; /* of those that were added: their PMU has no known layout */
	size_t changed;	  /* in encoding, text or flags */
	size_t reencoded; /* of those that changed */
	struct {
		const struct eventdb_event *before, *after;
	} examples[CHANGES_MAX_EXAMPLES]; /* the first that were re-encoded */
};

/* Counts the events that come from `source` now, and those that did and are gone. */
struct changes changes_count(const struct eventdb *before, const struct eventdb *after,
			     const char *source);

#endif
