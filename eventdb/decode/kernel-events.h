/* The kernel's own names for codes: perf's generic events, sysfs aliases and pseudo codes. */
#ifndef EVENTDB_DECODE_KERNEL_EVENTS_H
#define EVENTDB_DECODE_KERNEL_EVENTS_H

#include "eventdb/decode/answer.h"

struct kernel_event {
	enum kernel_support support;
	uint64_t config, config1;
	struct slice code_name; /* the kernel's name for the code itself, or empty */
	struct slice version;	/* the Linux version that is described; empty for sysfs */
};

/* In these two, `map` is the caller's to keep, which spares the next question reading it. */

/* Takes a generic event by the name that `perf list` gives it. The scope's sysfs goes first. */
struct kernel_event kernel_event_find(const struct scope *scope, struct kernel_map *map,
				      const struct eventdb_pmu *pmu, struct slice name);

/* The kernel's name for a code that the vendor may not list; empty if there is none. */
struct slice kernel_name_of_code(const struct scope *scope, struct kernel_map *map,
				 const struct eventdb_pmu *pmu, uint64_t config, uint64_t config1);

/* Calls `visit` for each of a core PMU's generic events, then its aliases, until it fails. */
int kernel_events_each(const struct scope *scope, const struct eventdb_pmu *pmu,
		       int (*visit)(struct slice name, void *context), void *context);

/* The name of the loaded instance's alias that has this code; NULL if none has. */
const char *alias_of_code(struct eventdb_machine *machine, struct instance *instance,
			  const struct layout *layout, uint64_t config, uint64_t config1);

/* The code of the instance's alias `name`. False if it has none that `layout` can place. */
bool alias_code(struct eventdb_machine *machine, struct instance *instance,
		const struct layout *layout, struct slice name, uint64_t config[CONFIG_WORDS]);

#endif
