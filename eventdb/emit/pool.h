/*
 * The compiled table's string pool. A lookup costs what its page faults do, so strings are laid out
 * in the order that they are asked for, and not as the draft has them.
 */
#ifndef EVENTDB_EMIT_POOL_H
#define EVENTDB_EMIT_POOL_H

#include "eventdb/base/dict.h"
#include "eventdb/catalog/draft.h"

struct queued {
	uint64_t ending; /* its last bytes, the very last highest */
	struct slice text;
	struct dict_entry *entry;
	struct queued *host; /* the longest that ends with it, which may be itself */
};

/* Starts with only `draft` set. */
struct pool {
	const struct draft *draft;
	struct dict offsets; /* the draft's, to ours */
	ARRAY(text_t) order; /* the draft's strings that we hold, after the empty one */
	size_t size;	     /* of those */
	ARRAY(struct queued) queue;
	bool out_of_memory;
};

void pool_release(struct pool *pool);

/* Our offset for one of the draft's. A string that has none yet goes at the end. */
text_t pool_place(struct pool *pool, text_t text);

/* Queues a string that has no offset yet. */
void pool_queue(struct pool *pool, text_t text);

/* Places the queue in its order. A string that another ends with shares that one's bytes. */
void pool_place_queue(struct pool *pool);

#endif
