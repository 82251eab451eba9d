/* Choosing TLPs by kind, requester and address. */
#ifndef EVENTDB_TLP_FILTER_H
#define EVENTDB_TLP_FILTER_H

#include "eventdb/base/array.h"
#include "eventdb/tlp/tlp.h"

struct address_range {
	uint64_t first, last;
};

/* Starts zeroed, which passes everything. A TLP must meet one value of each list that has any. */
struct tlp_filter {
	uint32_t kinds; /* a bit for each */
	ARRAY(uint16_t) requesters;
	ARRAY(struct address_range) ranges;
};

/* "MWr", or a class: "posted", "non-posted" or "completion" */
int tlp_filter_add_kind(struct tlp_filter *filter, struct slice text, struct eventdb_error *error);

/* "01:00.0". A domain may come first, but a TLP has none. */
int tlp_filter_add_requester(struct tlp_filter *filter, struct slice text,
			     struct eventdb_error *error);

/* "ADDRESS" or "FIRST-LAST" in hex, or "FIRST+SIZE". A request passes if it touches the range. */
int tlp_filter_add_range(struct tlp_filter *filter, struct slice text, struct eventdb_error *error);

/* Moves those that pass to the front, and returns how many there are. */
size_t tlp_filter_apply(const struct tlp_filter *filter, struct tlp *tlps, size_t count);

void tlp_filter_release(struct tlp_filter *filter);

#endif
