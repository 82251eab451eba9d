/* The rows of a PCIe traffic report: what each one counts, and the devices behind it. */
#ifndef EVENTDB_TRAFFIC_ROUTES_H
#define EVENTDB_TRAFFIC_ROUTES_H

#include "eventdb/base/array.h"
#include "eventdb/device/iio.h"

/* A whole IIO stack, one of its root ports, or what its root ports leave of it. */
struct route {
	struct iio_stack stack;
	bool has_bus; /* false if the stack is known by its number alone */
	bool has_port;
	struct pci_address port;
	uint64_t parts; /* its ch_mask */
	struct name_list devices;
};

/* Starts zeroed. */
struct routes {
	ARRAY(struct route) list;
	bool is_inferred;
	struct eventdb_error no_buses; /* why no route has a bus, if none has */
	struct arena arena;
};

/* Every stack in use or, with `by_port`, every root port that has a device. In bus order. */
int routes_read(struct routes *routes, struct eventdb_machine *machine, bool by_port,
		struct eventdb_error *error);

/*
 * Keeps the routes of `names`, in their order. Each is a list, with commas, of what pci_locate()
 * takes and of stacks such as "uncore_iio_3".
 */
int routes_choose(struct routes *routes, const struct eventdb_machine *machine, char *const *names,
		  size_t name_count, struct eventdb_error *error);

void routes_release(struct routes *routes);

/* Its root port or root bus. NULL if it has neither. */
const char *route_address(const struct route *route, char text[PCI_TEXT_SIZE]);

#endif
