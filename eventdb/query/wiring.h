/* Which buses, ports and devices each IIO stack and each PTT PMU serves. */
#ifndef EVENTDB_QUERY_WIRING_H
#define EVENTDB_QUERY_WIRING_H

#include "eventdb/device/pci.h"
#include "eventdb/query/inventory.h"

struct link {
	const struct instance *instance;
	char address[PCI_TEXT_SIZE]; /* a root bus for IIO, a root port for PTT */
	const char *devices;	     /* space-separated */
	int cpu;		     /* the one to count on; -1 for PTT */
	unsigned socket;
	bool is_inferred;
};

/* Starts zeroed. */
struct wiring {
	ARRAY(struct link) links;
	struct eventdb_error problem; /* why some are unknown; its message is "" if none is */
	struct arena arena;
};

/* Covers the PMUs of the inventory. 0 or -ENOMEM. */
int wiring_read(struct wiring *wiring, struct eventdb_machine *machine,
		const struct inventory *inventory);
void wiring_release(struct wiring *wiring);

#endif
