/* Totals of a trace. */
#ifndef EVENTDB_TLP_SUMMARY_H
#define EVENTDB_TLP_SUMMARY_H

#include "eventdb/base/array.h"
#include "eventdb/base/dict.h"
#include "eventdb/tlp/trace.h"

#define SUMMARY_PAGE_SIZE 4096
#define SUMMARY_SIZE_CLASSES 11 /* payloads of up to 4, 8, ... 4096 bytes */

/* A read carries no data: what it asks for is kept apart, as its completions carry that. */
struct tlp_total {
	uint64_t key; /* the kind, the requester or the page's address */
	uint64_t tlps;
	uint64_t bytes, requested;
};

struct failure {
	uint16_t requester, completer;
	uint8_t status;
	uint64_t tlps;
	uint64_t first_offset;
};

struct tlp_totals {
	struct tlp_total *items;
	size_t count;
};

/* After summary_finish() the lists hold only what occurred, the busiest first. */
struct summary {
	struct tlp_total total;
	struct tlp_totals kinds, requesters, pages;
	uint64_t size_classes[SUMMARY_SIZE_CLASSES];
	ARRAY(struct failure) failures;

	/* Until then, `kinds` and `requesters` are indexed by key and `pages` is a hash table. */
	uint64_t by_length[TLP_KIND_COUNT][TLP_MAX_LENGTH + 1];
	uint32_t page_slots;
	struct dict failure_index;
};

/* `summary` starts zeroed, and needs releasing even after a failure. Both give 0 or -ENOMEM. */
int summary_start(struct summary *summary);
int summary_add(struct summary *summary, const struct tlp tlps[TRACE_BATCH], size_t count);

/* Keeps the `max_pages` busiest pages; returns how many there were. */
size_t summary_finish(struct summary *summary, size_t max_pages);
void summary_release(struct summary *summary);

#endif
