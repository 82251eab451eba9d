/* PCI addresses as text, and a function's configuration space. */
#include <endian.h>
#include <fcntl.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/device/pci.h"

/* Takes hex digits, and the `separator` before them if there is more, off the end of `rest`. */
static bool take_last(struct slice *rest, char separator, uint64_t max, uint64_t *value)
{
	const char *at = memrchr(rest->start, separator, rest->length);
	struct slice digits = at ? slice_between(at + 1, slice_end(*rest)) : *rest;

	*rest = slice_between(rest->start, at ? at : rest->start);
	return (!at || rest->length) && slice_to_u64(digits, 16, value) == 0 && *value <= max;
}

bool pci_bus_parse(struct slice text, struct pci_address *bus)
{
	uint64_t domain, number;

	if (!take_last(&text, ':', 0xff, &number) || !take_last(&text, ':', UINT32_MAX, &domain) ||
	    text.length)
		return false;
	*bus = (struct pci_address){ (uint32_t)domain, (uint8_t)number };
	return true;
}

bool pci_address_parse(struct slice text, struct pci_address *address)
{
	uint64_t domain = 0, bus, device, function;

	if (!take_last(&text, '.', 7, &function) || !take_last(&text, ':', 0x1f, &device) ||
	    !take_last(&text, ':', 0xff, &bus) ||
	    (text.length && !take_last(&text, ':', UINT32_MAX, &domain)) || text.length)
		return false;
	*address = (struct pci_address){ (uint32_t)domain, (uint8_t)bus, (uint8_t)device,
					 (uint8_t)function };
	return true;
}

const char *pci_address_format(struct pci_address address, char text[PCI_TEXT_SIZE])
{
	snprintf(text, PCI_TEXT_SIZE, "%04x:%02x:%02x.%x", address.domain, address.bus,
		 address.device, address.function);
	return text;
}

const char *pci_bus_format(struct pci_address address, char text[PCI_TEXT_SIZE])
{
	snprintf(text, PCI_TEXT_SIZE, "%04x:%02x", address.domain, address.bus);
	return text;
}

int pci_config_read(const struct sysfs *sysfs, struct pci_address address, unsigned offset,
		    uint32_t *dword, struct eventdb_error *error)
{
	char name[PCI_TEXT_SIZE];
	autoclose int fd = sysfs_open(sysfs, O_RDONLY, error, "bus/pci/devices/%s/config",
				      pci_address_format(address, name));
	uint32_t little;

	if (fd < 0)
		return fd;
	/* The kernel ends the file early for a reader without the privilege. */
	if (pread(fd, &little, sizeof(little), offset) != sizeof(little))
		return error_set(
			error, -EACCES,
			"reading the configuration space of %s past byte 64 takes root (CAP_SYS_ADMIN)",
			name);
	*dword = le32toh(little);
	return 0;
}
