/* perf's names for the kernel's generic hardware, cache and software events, and for raw codes. */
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

/* Their names, with the two short ones that people use most: "cycles" and "branches". */
struct generic_names {
	size_t count;
	char items[64][GENERIC_NAME_SIZE];
};

void generic_names_list(struct generic_names *names);

/* "r1a8" or "r0x1a8". -EINVAL if it is no such code, -ERANGE past 64 bits. */
int raw_code_parse(struct slice name, uint64_t *config);

#endif
