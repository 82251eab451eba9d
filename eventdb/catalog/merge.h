/* From what each source claims about a PMU to one event of each name. */
#ifndef EVENTDB_CATALOG_MERGE_H
#define EVENTDB_CATALOG_MERGE_H

#include "eventdb/catalog/corrections.h"

struct merged_event {
	struct event_claim event; /* the claim that won, with its gaps filled from the others */
	uint64_t config[CONFIG_WORDS];
	const char *correction; /* the wrong terms, if they were corrected */
};

/* Starts with only `catalog` and `corrections` set. Its owner frees `events.items`. */
struct merger {
	struct catalog *catalog;
	const struct corrections *corrections;
	ARRAY(struct merged_event) events;
};

/* Takes the settled claims about one PMU of one CPU, and leaves its events in name order. */
int merge_pmu(struct merger *merger, const struct kind *kind, struct claim *const *claims,
	      size_t count, struct eventdb_error *error);

#endif
