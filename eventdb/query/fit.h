/* Whether events can be counted at once, on which counters, and if not, in which groups. */
#ifndef EVENTDB_QUERY_FIT_H
#define EVENTDB_QUERY_FIT_H

#include "eventdb/query/schedule.h"

struct placement {
	const struct given *given;
	int group;	  /* from 0; -1 if it cannot be counted even by itself */
	char counter[48]; /* "counter 2", "fixed counter 0"; "" if it needs none */
};

/* Starts zeroed. It borrows from the givens. */
struct fit {
	ARRAY(struct placement)
	placements; /* by group, each leader first; those in no group last */
	int group_count;
	ARRAY(const char *) reasons; /* none if the events fit */
	ARRAY(const char *) assumptions;
	struct arena strings;
};

/* Adds the slots event to `givens` where top-down metrics need one. */
int fit_events(struct fit *fit, struct eventdb_machine *machine, struct givens *givens,
	       const struct conditions *conditions, struct eventdb_error *error);
void fit_release(struct fit *fit);

/* What the machine's sysfs and /proc say; for another model, SMT on and no watchdog. */
struct conditions conditions_of(struct eventdb_machine *machine);

#endif
