/* The kernel's own names for a core PMU's codes, as data/generic-events.tsv has them. */
#ifndef EVENTDB_TABLE_KERNEL_MAP_H
#define EVENTDB_TABLE_KERNEL_MAP_H

#include "eventdb/table/table.h"

#define SLOTS_CONFIG 0x400 /* Intel's leader of the top-down metrics */
#define KERNEL_MAP_MAX_RUNS 24

/* Starts zeroed. It holds the rows of one PMU in order of precedence, cut where one names another.
 */
struct kernel_map {
	const struct eventdb_pmu *pmu;
	struct slice version; /* of its first row; empty if nothing is known of the PMU's driver */
	size_t count;
	struct kernel_run {
		struct slice entries, version;
		bool needs_no_sysfs;
	} runs[KERNEL_MAP_MAX_RUNS];
};

struct kernel_entry {
	struct slice name;
	bool is_supported;
	uint64_t config, config1;
	struct slice code_name; /* the kernel's name for the code itself, or empty */
	const struct kernel_run *run;
};

/* Starts zeroed. */
struct kernel_cursor {
	size_t next_run;
	struct slice rest;
};

/* Costs nothing if the map is that PMU's already. */
void kernel_map_read(struct kernel_map *map, const struct eventdb *db,
		     const struct eventdb_pmu *pmu);
/* The next entry called `name`, without case; any, if that is empty. False at the end. */
bool kernel_map_next(const struct kernel_map *map, struct kernel_cursor *cursor, struct slice name,
		     struct kernel_entry *entry);

#endif
