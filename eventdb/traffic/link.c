/* Link speed and width from sysfs. Source: pci_speed_string() in drivers/pci/probe.c. */
#include "eventdb/traffic/link.h"

#include <stdlib.h>

#include "eventdb/base/array.h"

#define MAX_WIDTH 32

/* By generation: billions of transfers a second, and the part of them that line coding leaves. */
static const struct {
	double rate, efficiency;
} speeds[] = {
	{ 2.5, 8.0 / 10 },   { 5, 8.0 / 10 },	  { 8, 128.0 / 130 },
	{ 16, 128.0 / 130 }, { 32, 128.0 / 130 }, { 64, 242.0 / 256 },
};

/* The file reads "16.0 GT/s PCIe", or "Unknown", which gives 0. */
static unsigned read_generation(const struct sysfs *sysfs, const char *port, const char *file)
{
	char text[SYSFS_TEXT_SIZE];

	if (sysfs_read(sysfs, text, NULL, "bus/pci/devices/%s/%s", port, file) < 0)
		return 0;
	for (unsigned i = 0; i < ARRAY_SIZE(speeds); i++)
		if (strtol(text, NULL, 10) == (long)speeds[i].rate)
			return i + 1;
	return 0;
}

struct link link_read(const struct sysfs *sysfs, struct pci_address port)
{
	char name[PCI_TEXT_SIZE];
	unsigned generation =
		read_generation(sysfs, pci_address_format(port, name), "current_link_speed");
	uint64_t width = 0;

	sysfs_read_number(sysfs, &width, NULL, "bus/pci/devices/%s/current_link_width", name);
	if (!generation || !width || width > MAX_WIDTH)
		return (struct link){ 0 };

	double lane = speeds[generation - 1].rate * 1e9 * speeds[generation - 1].efficiency / 8;

	return (struct link){ generation, (unsigned)width, lane * (double)width,
			      generation < read_generation(sysfs, name, "max_link_speed") };
}
