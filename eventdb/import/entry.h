/*
 * One object of an event list in the form that Intel made and Linux took over: an event, a metric,
 * both at once, or the number of a unit's counters. A dialect reads it, changes what its source
 * spells differently, and adds it.
 */
#ifndef EVENTDB_IMPORT_ENTRY_H
#define EVENTDB_IMPORT_ENTRY_H

#include "eventdb/catalog/term-list.h"
#include "eventdb/import/json-file.h"

enum entry_key {
	KEY_EVENT_NAME,
	KEY_ARCH_STD_EVENT,
	KEY_UNIT,
	KEY_COMPAT,
	KEY_BRIEF,
	KEY_DESCRIPTION,

	KEY_EVENT_CODE,
	KEY_EXT_SEL,
	KEY_CONFIG_CODE,
	KEY_EVENTID_CODE,
	KEY_NODE_TYPE,
	KEY_UMASK,
	KEY_UMASK_EXT,
	KEY_PORT_MASK,
	KEY_FC_MASK,
	KEY_COUNTER_MASK,
	KEY_INVERT,
	KEY_EDGE_DETECT,
	KEY_ANY_THREAD,
	KEY_EQUAL,
	KEY_RD_WR_MASK,
	KEY_EN_ALL_CORES,
	KEY_EN_ALL_SLICES,
	KEY_SLICE_ID,
	KEY_THREAD_MASK,
	KEY_MSR_INDEX,
	KEY_MSR_VALUE,
	KEY_FILTER, /* ready-made terms */

	KEY_FILTER_VALUE, /* a dialect must deal with it and clear it, or the event is refused */

	KEY_COUNTER_TYPE,
	KEY_COUNTER,
	KEY_COUNTER_HT_OFF,
	KEY_ERRATA,
	KEY_SCALE_UNIT,
	KEY_SAMPLE_AFTER_VALUE,
	KEY_PEBS,
	KEY_PRECISE,
	KEY_DATA_LA,
	KEY_TAKEN_ALONE,
	KEY_DEPRECATED,
	KEY_EXPERIMENTAL,
	KEY_PER_PKG,
	KEY_USER_FILTER, /* in no file: a register that the vendor leaves to the user */
	KEY_OBSTACLE,	 /* in no file: why Linux cannot program it */

	KEY_METRIC_NAME,
	KEY_METRIC_EXPR,
	KEY_METRIC_THRESHOLD,
	KEY_METRIC_GROUP,

	KEY_COUNTERS_GENERIC,
	KEY_COUNTERS_FIXED,

	KEY_COUNT,
	KEY_IGNORED = KEY_COUNT,
};

/* Values are borrowed, not trimmed, and NULL if absent or blank. */
struct entry {
	const char *value[KEY_COUNT];
};

/* Refuses an event with an unknown key whose value could be part of its encoding. */
int entry_read(struct import *import, struct json_object *object, struct entry *entry,
	       struct eventdb_error *error);

/* Adds what the entry says as claims of `claim`'s CPU and file. */
int entry_add(struct import *import, const struct entry *entry, struct claim claim,
	      struct eventdb_error *error);

/* Puts the file and the entry's name, or else its place in the list, before the message. */
void entry_blame(const struct entry *entry, size_t index, const struct found_file *file,
		 struct eventdb_error *error);

/* As the files spell it. */
const char *entry_key_name(enum entry_key key);

/* 0 if the key is absent. */
int entry_number(const struct entry *entry, enum entry_key key, uint64_t *value,
		 struct eventdb_error *error);

/* ---- For entry_add() ---- */

#define UNIT_NAME_SIZE 96

struct unit {
	char pmu[UNIT_NAME_SIZE];
	char instance[UNIT_NAME_SIZE]; /* "" if the unit means them all */
};

int entry_unit(const struct import *import, const struct entry *entry,
	       const struct catalog_cpu *cpu, struct unit *unit, struct eventdb_error *error);

/* Gives an event whose CounterType is FREERUN the driver's Unit and code, or an obstacle. */
void entry_place_free_running(struct catalog *catalog, struct entry *entry,
			      const struct catalog_cpu *cpu);

/* Sets the event's terms and same_codes. Its claim, name and PMU are set already. */
int entry_encode(struct import *import, const struct entry *entry, struct event_claim *event,
		 struct eventdb_error *error);

#endif
