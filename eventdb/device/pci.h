/* Where a device hangs in the PCI tree, by any of the names that people know it by. */
#ifndef EVENTDB_DEVICE_PCI_H
#define EVENTDB_DEVICE_PCI_H

#include "eventdb/machine/sysfs.h"

#define PCI_TEXT_SIZE 24
#define PCI_MAX_LOCATIONS 16

struct pci_address {
	uint32_t domain;
	uint8_t bus, device, function;
};

struct pci_location {
	struct pci_address root; /* the root bus; its device and function are 0 */
	bool has_function, has_port;
	struct pci_address function; /* the device itself; none for a root bus */
	struct pci_address port;     /* the root port that it is, or is below */
};

struct pci_locations {
	size_t count;
	struct pci_location items[PCI_MAX_LOCATIONS];
};

/* "0000:17:00.0" or "17:00.0"; "0000:17" for a bus. False if the text is not one. */
bool pci_address_parse(struct slice text, struct pci_address *address);
bool pci_bus_parse(struct slice text, struct pci_address *bus);

/* Both return `text`. */
const char *pci_address_format(struct pci_address address, char text[PCI_TEXT_SIZE]);
const char *pci_bus_format(struct pci_address address, char text[PCI_TEXT_SIZE]);

static inline bool pci_same_bus(struct pci_address a, struct pci_address b)
{
	return a.domain == b.domain && a.bus == b.bus;
}

static inline bool pci_same_address(struct pci_address a, struct pci_address b)
{
	return pci_same_bus(a, b) && a.device == b.device && a.function == b.function;
}

/*
 * Adds where `name` is: a root bus, a PCI address, or a block, NVMe, network, InfiniBand or DRM
 * device. A multipath namespace or a stacked block device has a location for each device under it.
 */
int pci_locate(const struct sysfs *sysfs, struct slice name, struct pci_locations *locations,
	       struct eventdb_error *error);

struct pci_device {
	const char *name; /* "nvme0", "eth0", "sda", "mlx5_0", "card0" */
	struct pci_location location;
};

/* Every device on PCI that has such a name, kept in `arena`. */
int pci_named_devices(const struct sysfs *sysfs, struct arena *arena,
		      const struct pci_device **devices, size_t *count,
		      struct eventdb_error *error);

bool pci_is_bridge(const struct sysfs *sysfs, struct pci_address address);

/* Reads configuration space. -EACCES past byte 64 without CAP_SYS_ADMIN. */
int pci_config_read(const struct sysfs *sysfs, struct pci_address address, unsigned offset,
		    uint32_t *dword, struct eventdb_error *error);

#endif
