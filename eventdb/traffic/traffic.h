/* PCIe traffic on routes: the events that count it, and their counts as bytes a second. */
#ifndef EVENTDB_TRAFFIC_TRAFFIC_H
#define EVENTDB_TRAFFIC_TRAFFIC_H

#include <eventdb/monitor.h>

#include "eventdb/traffic/link.h"
#include "eventdb/traffic/routes.h"

/* Inbound transfers are started by the device (DMA), and outbound ones by the CPU (MMIO). */
enum flow {
	INBOUND_READ,
	INBOUND_WRITE,
	OUTBOUND_READ,
	OUTBOUND_WRITE,
	FLOW_COUNT
};

/* "inbound_read" */
const char *flow_name(enum flow flow);

struct traffic {
	bool is_counted; /* false if the route never had the counters */
	uint64_t enabled, running;
	double rates[FLOW_COUNT]; /* bytes a second */
	double load;		  /* bytes a second in the busier direction of the link */
	struct link link;
};

/* Adds a group of FLOW_COUNT attrs for each route. */
int traffic_resolve(struct eventdb_machine *machine, const struct routes *routes,
		    struct eventdb_attrs *attrs, struct eventdb_error *error);

/* An entry for each route, with its link. The caller frees them. NULL if memory ran out. */
struct traffic *traffic_new(const struct sysfs *sysfs, const struct routes *routes);

/* Takes over the latest read of a monitor that has just the attrs of traffic_resolve(). */
void traffic_update(struct traffic *traffic, const struct sysfs *sysfs, const struct routes *routes,
		    const struct eventdb_monitor *monitor);

#endif
