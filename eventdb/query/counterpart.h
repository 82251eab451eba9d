/* The event of another CPU that counts what a given event does, with the evidence for it. */
#ifndef EVENTDB_QUERY_COUNTERPART_H
#define EVENTDB_QUERY_COUNTERPART_H

#include "eventdb/query/events.h"

#define EVIDENCE_SIZE 512
#define MAX_CANDIDATES 3

struct counterpart {
	const struct eventdb_event
		*from;			/* the event, or the synonym of it that has a counterpart */
	const struct eventdb_event *to; /* NULL if there is none */
	bool is_guess;
	char evidence[EVIDENCE_SIZE];				/* "" if the name is the same */
	const struct eventdb_event *candidates[MAX_CANDIDATES]; /* the nearest, if there is none */
	size_t candidate_count;
};

/*
 * Looks among the PMUs of `targets`, which are all of one CPU. Unless `is_named`, any name with
 * the event's code is as good a start as the event's own.
 */
void counterpart_find(struct counterpart *found, const struct eventdb_event *event, bool is_named,
		      const struct pmu_set *targets);

#endif
