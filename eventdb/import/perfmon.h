/* Between the parts of the Intel perfmon dialect. */
#ifndef EVENTDB_IMPORT_PERFMON_H
#define EVENTDB_IMPORT_PERFMON_H

#include "eventdb/import/json-members.h"

/* What the map file says about a list, for one of the CPUs that it serves. */
struct perfmon_use {
	struct claim claim;
	const char *core_pmu; /* "cpu_atom"; NULL on a CPU with one kind of core */
	bool is_uncore, is_experimental;
};

/* Each takes the list's array. A failure names the file and the event or metric. */
int perfmon_add_events(struct import *import, struct json_object *events,
		       const struct found_file *file, const struct perfmon_use *use,
		       struct eventdb_error *error);
int perfmon_add_metrics(struct import *import, struct json_object *metrics,
			const struct found_file *file, const struct perfmon_use *use,
			struct eventdb_error *error);

#endif
