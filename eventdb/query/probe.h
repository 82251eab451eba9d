/* What this process may count on this machine, found by asking the kernel. */
#ifndef EVENTDB_QUERY_PROBE_H
#define EVENTDB_QUERY_PROBE_H

#include "eventdb/machine/machine.h"

#define PROBE_COUNT 5

struct probe {
	const char *key;   /* "user" */
	const char *title; /* "Core events in user code" */
	bool works;
	struct eventdb_error why_not;
};

/* Opens one event of each class and closes it again. The machine must be the running one. */
int probe_counting(struct eventdb_machine *machine, struct probe probes[PROBE_COUNT],
		   struct eventdb_error *error);

#endif
