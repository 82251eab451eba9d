/* A machine's PTT PMUs, and the names of the devices that their filters stand for. */
#ifndef EVENTDB_TRACE_UNITS_H
#define EVENTDB_TRACE_UNITS_H

#include "eventdb/device/ptt.h"

/* The loaded PMUs, kept in `arena`. -ENODEV if there are none. */
int ptt_units(struct eventdb_machine *machine, struct arena *arena,
	      const struct instance_list **units, struct eventdb_error *error);

/* The PMU that `name` is, or that can trace the device `name`. */
int ptt_unit_find(struct eventdb_machine *machine, const struct instance_list *units,
		  const char *name, struct instance **unit, struct eventdb_error *error);

/* Whether the filter for a root port, or a requester, at `address` traces the device. */
bool ptt_filter_covers(struct pci_address address, bool is_port, const struct pci_device *device);

#endif
