/* Which stack serves which root bus, worked out from PCI configuration space. */
#ifndef EVENTDB_DEVICE_IIO_INFER_H
#define EVENTDB_DEVICE_IIO_INFER_H

#include "eventdb/base/array.h"
#include "eventdb/device/iio.h"

/* uncore_iio_`number` on logical die `die` serves `bus`. */
struct iio_route {
	unsigned number, die;
	struct pci_address bus;
};

typedef ARRAY(struct iio_route) iio_routes_t;

int iio_route_add(iio_routes_t *routes, struct iio_route route, struct eventdb_error *error);

int iio_infer(const struct eventdb_machine *machine, iio_routes_t *routes,
	      struct eventdb_error *error);

#endif
