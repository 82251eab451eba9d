/* data/corrections.tsv: encodings that Linux's copy of a vendor's list has wrong. */
#ifndef EVENTDB_CATALOG_CORRECTIONS_H
#define EVENTDB_CATALOG_CORRECTIONS_H

#include "eventdb/catalog/catalog.h"

struct correction {
	struct slice cpus, pmu, wrong, right;
	uint32_t next; /* 1 + the index of another row with the same event name, or 0 */
};

/* Starts zeroed. */
struct corrections {
	ARRAY(struct correction) rows;
	struct dict by_name; /* a lower-case event name, to 1 + the index of a row */
};

extern const char corrections_tsv[];

/* Borrows `tsv`. */
int corrections_load(struct corrections *corrections, const char *tsv, struct eventdb_error *error);
void corrections_release(struct corrections *corrections);

/* The row about this event whose wrong terms give `config`, or NULL. */
const struct correction *corrections_find(const struct corrections *corrections,
					  const struct event_claim *event,
					  const struct layout *layout,
					  const uint64_t config[CONFIG_WORDS]);

#endif
