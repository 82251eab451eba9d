/*
 * The answers already printed, by their operand. A stream of codes, such as one for each sample of
 * a profile, holds the same few hundred over and over.
 */
#ifndef TOOLS_EVENT_RMAP_MEMO_H
#define TOOLS_EVENT_RMAP_MEMO_H

#include "eventdb/base/arena.h"
#include "eventdb/base/array.h"

struct memo_entry {
	struct slice operand, output;
	int status;
};

/* Starts zeroed. */
struct memo {
	uint32_t *slots; /* 1 + an index into `entries`, or 0 */
	ARRAY(struct memo_entry) entries;
	size_t bytes;
	struct arena texts;
};

/* NULL if it is not there. */
const struct memo_entry *memo_find(const struct memo *memo, struct slice operand);

/* Copies the entry, if memory allows. A memo that is full starts afresh. */
void memo_keep(struct memo *memo, struct memo_entry entry);
void memo_release(struct memo *memo);

#endif
