/* Reading one logical CPU's model-specific registers. Nothing here can write to them. */
#ifndef EVENTDB_DECODE_MSR_H
#define EVENTDB_DECODE_MSR_H

#include "eventdb/base/error.h"

#define MSR_DIRECTORY "/dev/cpu"

/* The device is addressed by register number. A regular file is a copy, 8 bytes for each. */
struct msr {
	int fd;
	unsigned stride;
};

/* Opens DIRECTORY/CPU/msr; a failure says what is missing. The caller closes `fd`. */
int msr_open(struct msr *msr, const char *directory, int cpu, struct eventdb_error *error);

/* False if the CPU has no such register. */
bool msr_read(const struct msr *msr, uint32_t number, uint64_t *value);

#endif
