/* A root port's link, as it is trained now. */
#ifndef EVENTDB_TRAFFIC_LINK_H
#define EVENTDB_TRAFFIC_LINK_H

#include "eventdb/device/pci.h"

struct link {
	unsigned generation, width;
	double capacity;    /* bytes a second each way, headers included; 0 if it is not known */
	bool may_be_faster; /* the port can do more, and a device that saves power may retrain */
};

struct link link_read(const struct sysfs *sysfs, struct pci_address port);

#endif
