/* The PMUs that the table describes, side by side with those that sysfs has. */
#ifndef EVENTDB_QUERY_INVENTORY_H
#define EVENTDB_QUERY_INVENTORY_H

#include "eventdb/query/pmu-set.h"

struct pmu_entry {
	const char *name;
	const struct eventdb_pmu *kind;	   /* NULL for a PMU that only sysfs has */
	struct instance *const *instances; /* loaded, and never stand-ins */
	size_t instance_count;
	struct layout layout; /* the first instance's, else the table's */
	const char *missing;  /* why Linux has no such PMU, or "" */
	bool is_core;
};

/* Starts zeroed. */
struct inventory {
	const struct eventdb *db;
	ARRAY(struct pmu_entry) entries;
	bool knows_sysfs; /* so a kind with no instances is really absent */
};

/* The table's kinds come first. `pmu_name` narrows it as in a scope, unless it is NULL. */
int inventory_of_machine(struct inventory *inventory, struct eventdb_machine *machine,
			 const char *pmu_name, struct eventdb_error *error);

/* 0 or -ENOMEM. */
int inventory_of_scope(struct inventory *inventory, const struct pmu_set *scope);
void inventory_release(struct inventory *inventory);

#endif
