/* What an Intel or AMD core's counters are programmed with, from its registers. */
#ifndef EVENTDB_DECODE_LIVE_H
#define EVENTDB_DECODE_LIVE_H

#include "eventdb/decode/msr.h"
#include "eventdb/machine/machine.h"

#define LIVE_MAX_COUNTERS 32

enum live_mode {
	LIVE_USER = 1 << 0,
	LIVE_KERNEL = 1 << 1,
	LIVE_INTERRUPT = 1 << 2,
	LIVE_PRECISE = 1 << 3,
	LIVE_GUEST_ONLY = 1 << 4,
	LIVE_HOST_ONLY = 1 << 5,
	LIVE_TOPDOWN = 1 << 6, /* the top-down metrics are on as well */
	LIVE_STOPPED = 1 << 7, /* the global control has it off at this instant */
};

struct live_counter {
	uint64_t select; /* the register, or a fixed counter's four bits of it */
	uint64_t config, config1;
	uint16_t number;
	uint16_t is_fixed;
	uint32_t modes;
};

/* The counters that are enabled. Two snapshots of the same programming are equal byte for byte. */
struct live_snapshot {
	size_t count;
	struct live_counter counters[LIVE_MAX_COUNTERS];
};

/* -ENODEV if the CPU has no such registers, as in most VMs. */
int live_read(const struct eventdb *db, const struct eventdb_pmu *core, const struct msr *msr,
	      struct live_snapshot *snapshot, struct eventdb_error *error);

/* The kind of core that a logical CPU is. On a hybrid only sysfs can tell. */
int live_core_of(struct eventdb_machine *machine, int cpu, const struct eventdb_pmu **core,
		 struct eventdb_error *error);

/* Refuses a CPU whose registers we do not know. */
int live_check_cpu(const struct eventdb *db, const struct eventdb_cpu *cpu,
		   struct eventdb_error *error);

#endif
