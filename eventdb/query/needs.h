/* What an event needs of its PMU, by the vendor's list and the kernel's rules. */
#ifndef EVENTDB_QUERY_NEEDS_H
#define EVENTDB_QUERY_NEEDS_H

#include "eventdb/query/bank.h"
#include "eventdb/query/given.h"

#define NEED_MAX_SETTINGS 16

/* A value in a register that events share. `capacity` different values can be in use at once. */
struct setting {
	const char *name;
	uint64_t value;
	unsigned capacity;
};

struct need {
	const char *name;
	uint64_t counters; /* any one of these */
	struct setting settings[NEED_MAX_SETTINGS];
	size_t setting_count;
	bool is_alone;	   /* no other general counter may be in use */
	bool is_pair;	   /* it takes an even counter and the next */
	bool halves_count; /* only half of the general counters may be in use */
	bool is_stated;	   /* the vendor or the kernel says which counters it can use */
	bool joins_slots;  /* a top-down metric, or the slots event that leads them */
};

void need_find(struct need *need, const struct bank *bank, const struct given *given);

/* The cycles event that the NMI watchdog keeps pinned. */
void need_of_watchdog(struct need *need, const struct bank *bank);

#endif
