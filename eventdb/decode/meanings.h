/* An answer for many CPUs, grouped by what the code means on them. */
#ifndef EVENTDB_DECODE_MEANINGS_H
#define EVENTDB_DECODE_MEANINGS_H

#include "eventdb/decode/answer.h"

struct witness {
	const struct reading *reading;
	const struct match *match;
	bool has_rivals; /* only a config1 would tell `match` from other events */
};

/* One name with one code, or all that have rivals; and their PMUs, in the order of the CPUs. */
struct meaning {
	const struct witness *witnesses;
	size_t count;
};

/* Starts zeroed. It borrows from the answer. */
struct meanings {
	ARRAY(struct witness) witnesses;
	ARRAY(struct meaning) groups; /* exact before near, then the most widespread first */
	size_t exact_count;
};

/* Takes each reading's current exact names or, if it has none, its nearest event. */
int meanings_group(struct meanings *meanings, const struct answer *answer);
void meanings_release(struct meanings *meanings);

#endif
