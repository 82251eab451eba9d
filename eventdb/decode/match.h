/* Finding the events that a reading is, or is close to. */
#ifndef EVENTDB_DECODE_MATCH_H
#define EVENTDB_DECODE_MATCH_H

#include "eventdb/decode/answer.h"

/*
 * Appends the reading's exact matches to the answer, then the near ones of the closest sort there
 * is, going no further than `furthest`.
 */
int match_reading(struct answer *answer, struct reading *reading, enum relation furthest);

/* How many events have the reading's config and differ only in the config1 it lacks; or 0. */
size_t reading_rivals(const struct answer *answer, const struct reading *reading);

/* Whether its config1 is a latency threshold. */
bool match_has_latency(const struct eventdb *db, const struct match *match);

/* Whether its config has bits that are in no field of its PMU. */
bool reading_has_stray_bits(const struct eventdb *db, const struct reading *reading);

bool reading_is_ptt(const struct reading *reading);

/* The config bits of a PMU that choose the event, and those that choose among its conditions. */
struct selector {
	uint64_t event, umask;
};

struct selector selector_of(const struct layout *layout);

#endif
