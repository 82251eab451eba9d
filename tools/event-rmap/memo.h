/*
 * The answers already printed, by their operand. A stream of codes, such as one for each sample of
 * a profile, holds the same few hundred over and over.
 */
#ifndef TOOLS_EVENT_RMAP_MEMO_H
#define TOOLS_EVENT_RMAP_MEMO_H

#include "eventdb/base/arena.h"

struct memo_entry {
	uint32_t operand_length, output_length;
	int status;
	char text[]; /* the operand, then its output */
};

/* Starts zeroed. */
struct memo {
	const struct memo_entry **slots;
	uint32_t slot_count, count;
	size_t bytes;
	struct arena entries;
};

/* NULL if it is not there. */
const struct memo_entry *memo_find(const struct memo *memo, struct slice operand);

/* Copies both texts, if memory allows. A memo that is full starts afresh. */
void memo_keep(struct memo *memo, struct slice operand, struct slice output, int status);
void memo_release(struct memo *memo);

#endif
