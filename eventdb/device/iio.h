/* Intel's IIO stacks: which PMU instance and CPU count for each PCIe root bus and root port. */
#ifndef EVENTDB_DEVICE_IIO_H
#define EVENTDB_DEVICE_IIO_H

#include "eventdb/device/pci.h"
#include "eventdb/machine/machine.h"

/* uncore_iio_N stands for stack N on every die; the CPU that it is opened on picks the die. */
struct iio_stack {
	struct instance *instance; /* loaded */
	struct pci_address bus;
	int cpu;
	unsigned socket;
};

struct iio_map {
	struct iio_stack *stacks; /* by root bus */
	size_t count;
	bool is_inferred; /* from PCI configuration space, because the kernel publishes none */
};

/*
 * The stacks in use, kept in `arena`. -ENODEV: the machine has no uncore_iio. -ENODATA or -EACCES:
 * it has, but which bus each serves cannot be told; the error says why.
 */
int iio_map_read(struct eventdb_machine *machine, struct arena *arena, struct iio_map *map,
		 struct eventdb_error *error);

const struct iio_stack *iio_stack_of(const struct iio_map *map, struct pci_address bus);

/* N for uncore_iio_N and uncore_iio_free_running_N; -1 for any other PMU. */
int iio_instance_number(const char *name);

/* The ch_mask bit under which a device's root port is counted; -1 if it has none or it is unknown.
 */
int iio_part_of(const struct eventdb_machine *machine, const struct pci_location *location);

/* The ch_mask of all of a stack's ports, without the IOMMU's channels above them. */
uint64_t iio_all_parts(const struct eventdb_machine *machine);

#endif
