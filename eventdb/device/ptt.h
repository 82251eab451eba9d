/* HiSilicon's PTT PMUs: the root ports and requesters that each can trace. */
#ifndef EVENTDB_DEVICE_PTT_H
#define EVENTDB_DEVICE_PTT_H

#include "eventdb/device/ptt-config.h"
#include "eventdb/machine/machine.h"

/* PCI addresses as text. Both lists are empty before Linux 6.5, which publishes none. */
struct ptt_filters {
	struct name_list ports, requesters;
};

int ptt_filters_read(const struct sysfs *sysfs, const char *pmu, struct arena *arena,
		     struct ptt_filters *filters, struct eventdb_error *error);

/* The filter= value of one of those names. */
uint32_t ptt_filter_named(const char *name, bool is_port, struct pci_address *address);

struct ptt_target {
	struct instance *instance;
	uint32_t filter;
	char devices[8 * PCI_TEXT_SIZE]; /* their addresses, with commas between */
};

/* The PMU and filter for one device, or for root ports with commas between, or for a bus's ports.
 */
int ptt_target_find(struct eventdb_machine *machine, const char *devices, struct ptt_target *target,
		    struct eventdb_error *error);

/* Refuses a filter that selects nothing that the PMU lists. */
int ptt_filter_check(const struct sysfs *sysfs, const char *pmu, uint32_t filter,
		     struct eventdb_error *error);

#endif
