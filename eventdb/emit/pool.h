/*
 * The compiled table's string pool. A lookup costs what its page faults do, so strings are laid out
 * in the order that they are asked for, and not as the draft has them.
 */
#ifndef EVENTDB_EMIT_POOL_H
#define EVENTDB_EMIT_POOL_H

#include "eventdb/catalog/dict.h"
#include "eventdb/catalog/draft.h"

/* Starts with only `draft` set. */
struct pool {
	const struct draft *draft;
	struct dict offsets; /* the draft's, to ours */
	ARRAY(text_t) order; /* the draft's strings that we hold, after the empty one */
	size_t size;	     /* of those */
	bool out_of_memory;
};

void pool_release(struct pool *pool);

/* Our offset for one of the draft's. A string that has none yet goes at the end. */
text_t pool_place(struct pool *pool, text_t text);

/* Places the descriptions, sharing the bytes of one that another ends with. */
void pool_place_descriptions(struct pool *pool);

#endif
