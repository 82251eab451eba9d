/* perf's names for the kernel's generic hardware, cache and software events. */
#ifndef EVENTDB_ENCODE_GENERIC_H
#define EVENTDB_ENCODE_GENERIC_H

#include "eventdb/base/slice.h"

#define GENERIC_NAME_SIZE 32

struct generic_event {
	uint32_t type; /* PERF_TYPE_HARDWARE, _SOFTWARE or _HW_CACHE */
	uint64_t config;
};

/* Takes every spelling that perf does, without case: "cycles", "cs", "l1d-read-miss". */
bool generic_event_parse(struct slice name, struct generic_event *event);

/* Writes the name that `perf list` gives it. False if there is none; config must have no PMU type.
 */
bool generic_event_name(struct generic_event event, char name[GENERIC_NAME_SIZE]);

/* The events that have a name: 10 hardware, 32 cache, then software. False past the last. */
bool generic_event_at(size_t index, struct generic_event *event);

#endif
