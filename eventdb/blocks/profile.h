/*
 * Cycles by basic block. An entry of a branch stack times the straight run of code from the target
 * of the branch before it to its own source.
 */
#ifndef EVENTDB_BLOCKS_PROFILE_H
#define EVENTDB_BLOCKS_PROFILE_H

#include "eventdb/blocks/history.h"

struct tally {
	uint64_t passes, cycles;
};

struct block {
	struct tally tally;
	uint64_t start, end; /* offsets in the object; `end` is that of the branch */
	uint32_t object;
};

/* Why cycles belong to no block. */
enum remainder {
	REMAINDER_NO_START, /* the oldest entry of a stack, or the one after an empty entry */
	REMAINDER_UNMAPPED,
	REMAINDER_NOT_STRAIGHT, /* it ends before it starts, or in another object */
	REMAINDER_COUNT
};

/* Starts zeroed. */
struct profile {
	struct history history;
	ARRAY(struct block *) blocks; /* the most cycles first */
	struct tally remainders[REMAINDER_COUNT];
	uint64_t cycles; /* of blocks and remainders */
	uint64_t samples, entries;
	uint64_t lost_records;

	/* The rest is its own. */
	uint64_t record_count;
	struct eventdb_error damage;
	struct dict block_index;
	struct arena arena;
	struct shortcut *shortcuts;
};

/* The first pass over a seekable recording. It leaves a fault in the file for the second to tell.
 */
int profile_read_history(struct profile *profile, struct recording *recording,
			 struct eventdb_error *error);

/* The second. After a failure the profile holds the samples before the fault. */
int profile_read_samples(struct profile *profile, struct recording *recording,
			 struct eventdb_error *error);

/* Says why a profile has no cycles, and how to record one that has. */
void profile_explain_empty(const struct profile *profile, const struct recording *recording,
			   struct eventdb_error *error);

void profile_release(struct profile *profile);

#endif
