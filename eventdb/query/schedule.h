/* Giving events counters: all at once if that can be done, or else in few groups. */
#ifndef EVENTDB_QUERY_SCHEDULE_H
#define EVENTDB_QUERY_SCHEDULE_H

#include "eventdb/query/needs.h"

#define REASON_SIZE 1024

/*
 * Whether the needs can all be met at once. If so `counters` gets the counter of each, and
 * otherwise `reason` gets why not. Either may be NULL.
 */
bool schedule_at_once(const struct bank *bank, const struct need *const *needs, size_t count,
		      int *counters, char reason[REASON_SIZE]);

/*
 * Gives each need a group, from 0, such that each group can be counted at once together with
 * `pinned`, which may be NULL. Every need must fit by itself. Returns how many groups, or -ENOMEM.
 */
int schedule_in_groups(const struct bank *bank, const struct need *pinned,
		       const struct need *const *needs, size_t count, int *groups);

#endif
