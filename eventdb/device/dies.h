/* The dies of a machine, and which of them the uncore driver's logical numbers stand for. */
#ifndef EVENTDB_DEVICE_DIES_H
#define EVENTDB_DEVICE_DIES_H

#include "eventdb/device/pci.h"

struct die {
	unsigned package, id;
	const int *cpus; /* ascending */
	size_t cpu_count;
};

/* The dies that have a CPU online, in the order of their first CPUs. */
struct dies {
	struct die *items;
	size_t count;
};

int dies_read(const struct sysfs *sysfs, struct arena *arena, struct dies *dies,
	      struct eventdb_error *error);

bool die_has_cpu(const struct die *die, int cpu);
/* NULL if sysfs does not tell. */
const struct die *die_of_cpu(const struct dies *dies, int cpu);

/* The die with a logical number, given one of its root buses. NULL if it is offline. */
const struct die *die_numbered(const struct sysfs *sysfs, const struct dies *dies, unsigned number,
			       struct pci_address bus);

#endif
