/*
 * From a device's name to its place, read off its path in sysfs:
 *
 *   devices/pci0000:17/0000:17:02.0/0000:18:00.0/nvme/nvme0/nvme0n1
 *           root bus   root port    function
 *
 * Intel VMD puts a domain of its own in between, whose root ports are the stack's real ones:
 *
 *   devices/pci0000:64/0000:64:00.5/pci10000:00/10000:00:02.0/10000:01:00.0/nvme/nvme1
 */
#include <limits.h>

#include "eventdb/base/array.h"
#include "eventdb/base/cleanup.h"
#include "eventdb/device/pci.h"

#define MAX_STACKING 8 /* a partition on LVM on RAID on multipath is 4 deep */
#define PCI_CLASS_BRIDGE 0x0604

static const char classes[][12] = { "nvme", "net", "block", "infiniband", "drm" };

/* The path below the sysfs root with every link followed, starting with '/'. */
static int real_path(const struct sysfs *sysfs, const char *directory, struct slice name,
		     char path[PATH_MAX])
{
	char root[PATH_MAX], link[PATH_MAX];

	if (memchr(name.start, '/', name.length) || !name.length || name.start[0] == '.' ||
	    snprintf(link, sizeof(link), "%s/%s/%.*s", sysfs->root, directory, SLICE_ARGS(name)) >=
		    PATH_MAX)
		return -ENOENT;
	if (!realpath(link, path) || !realpath(sysfs->root, root))
		return errno == ENOMEM ? -ENOMEM : -ENOENT;

	struct slice below = slice_of(path);

	if (root[1] && slice_skip(&below, root))
		memmove(path, below.start, below.length + 1);
	return 0;
}

bool pci_is_bridge(const struct sysfs *sysfs, struct pci_address address)
{
	char name[PCI_TEXT_SIZE];
	uint64_t class;

	pci_address_format(address, name);
	return sysfs_exists(sysfs, "bus/pci/devices/%s/pci_bus", name) ||
	       (sysfs_read_number(sysfs, &class, NULL, "bus/pci/devices/%s/class", name) == 0 &&
		class >> 8 == PCI_CLASS_BRIDGE);
}

static bool read_path(const struct sysfs *sysfs, const char *path, struct pci_location *location)
{
	struct slice rest = slice_of(path), part;
	struct pci_address address;
	bool has_root = false, ends_in_function = false;
	size_t depth = 0;

	*location = (struct pci_location){ 0 };
	while (slice_split(&rest, '/', &part)) {
		ends_in_function = has_root && pci_address_parse(part, &address);
		if (ends_in_function) {
			if (depth++ == 0)
				location->port = address;
			location->function = address;
			location->has_function = true;
		} else if (slice_skip(&part, "pci") && pci_bus_parse(part, &address)) {
			if (!has_root)
				location->root = address;
			has_root = true;
			depth = 0;
		}
	}
	/* A device right on the root bus, such as an accelerator, has no port. */
	location->has_port = depth > 1 || (depth == 1 && ends_in_function &&
					   pci_is_bridge(sysfs, location->port));
	return has_root;
}

static int add_location(struct pci_locations *locations, const struct pci_location *location,
			struct eventdb_error *error)
{
	for (size_t i = 0; i < locations->count; i++)
		if (location->has_function && locations->items[i].has_function &&
		    pci_same_address(locations->items[i].function, location->function))
			return 0;
	if (locations->count == PCI_MAX_LOCATIONS)
		return error_set(error, -E2BIG, "more than %d PCI devices at once",
				 PCI_MAX_LOCATIONS);
	locations->items[locations->count++] = *location;
	return 0;
}

static bool is_nvme_controller(struct slice name)
{
	uint64_t number;

	return slice_skip(&name, "nvme") && slice_to_u64(name, 10, &number) == 0;
}

/* Cuts `path` down to the directory that lists what a virtual device is made of. */
static bool parts_directory(const struct sysfs *sysfs, char path[PATH_MAX], bool *only_controllers)
{
	char *subsystem = strstr(path, "/nvme-subsystem/");

	*only_controllers = subsystem != NULL;
	if (subsystem) {
		*strchrnul(subsystem + strlen("/nvme-subsystem/"), '/') = '\0';
		return true;
	}
	if (sysfs_exists(sysfs, "%s/partition", path))
		*strrchr(path, '/') = '\0';

	size_t length = strlen(path);

	return snprintf(path + length, PATH_MAX - length, "/slaves") < (int)(PATH_MAX - length);
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_STACKING bounds it */
static int follow(const struct sysfs *sysfs, char path[PATH_MAX], int depth,
		  struct pci_locations *locations, struct eventdb_error *error)
{
	cleanup(arena_release) struct arena arena = { 0 };
	struct pci_location location;
	struct name_list parts;
	char part_path[PATH_MAX];
	bool only_controllers;

	if (read_path(sysfs, path, &location))
		return add_location(locations, &location, error);
	if (depth == MAX_STACKING || !parts_directory(sysfs, path, &only_controllers))
		return 0;

	int result = sysfs_list(sysfs, &arena, &parts, error, "%s", path);

	for (size_t i = 0; result == 0 && i < parts.count; i++) {
		struct slice name = slice_of(parts.names[i]);

		if (only_controllers && !is_nvme_controller(name))
			continue;
		if ((result = real_path(sysfs, path, name, part_path)) == -ENOMEM)
			return error_no_memory(error);
		result = result < 0 ? 0 : follow(sysfs, part_path, depth + 1, locations, error);
	}
	return result;
}

static int find_path(const struct sysfs *sysfs, struct slice name, char path[PATH_MAX])
{
	char text[PCI_TEXT_SIZE], directory[80];
	struct pci_address address;

	if (pci_address_parse(name, &address))
		return real_path(sysfs, "bus/pci/devices",
				 slice_of(pci_address_format(address, text)), path);
	slice_skip(&name, "/dev/");

	int result = real_path(sysfs, "block", name, path);

	for (size_t i = 0; result == -ENOENT && i < ARRAY_SIZE(classes); i++) {
		snprintf(directory, sizeof(directory), "class/%s", classes[i]);
		result = real_path(sysfs, directory, name, path);
	}
	return result;
}

int pci_locate(const struct sysfs *sysfs, struct slice name, struct pci_locations *locations,
	       struct eventdb_error *error)
{
	struct pci_location bus = { 0 };
	struct pci_locations found = { 0 };
	char path[PATH_MAX];

	if (pci_bus_parse(name, &bus.root))
		return add_location(locations, &bus, error);

	int result = find_path(sysfs, name, path);

	if (result == -ENOMEM)
		return error_no_memory(error);
	if (result < 0) {
		error_describe(error, "no device '%.*s' on this machine", SLICE_ARGS(name));
		error_hint(
			error,
			"give a root bus (0000:17), a PCI address (0000:18:00.0), or a block or network device (nvme0n1, eth0)");
		return result;
	}
	if ((result = follow(sysfs, path, 0, &found, error)) == 0 && !found.count)
		return error_set(error, -ENOENT, "%.*s is not a PCI device", SLICE_ARGS(name));
	for (size_t i = 0; result == 0 && i < found.count; i++)
		result = add_location(locations, &found.items[i], error);
	return result;
}

/* Leaves out what would only repeat another name: namespaces, partitions, connectors. */
static bool is_worth_naming(const struct sysfs *sysfs, const char *class, const char *name)
{
	if (strcmp(class, "block") == 0)
		return strncmp(name, "nvme", strlen("nvme")) != 0 &&
		       !sysfs_exists(sysfs, "class/block/%s/partition", name);
	return strcmp(class, "drm") != 0 ||
	       (strncmp(name, "card", strlen("card")) == 0 && !strchr(name, '-'));
}

int pci_named_devices(const struct sysfs *sysfs, struct arena *arena,
		      const struct pci_device **devices, size_t *count, struct eventdb_error *error)
{
	struct name_list names[ARRAY_SIZE(classes)];
	char directory[80], path[PATH_MAX];
	size_t most = 0, found = 0;
	int result;

	for (size_t i = 0; i < ARRAY_SIZE(classes); most += names[i++].count)
		if ((result = sysfs_list(sysfs, arena, &names[i], error, "class/%s", classes[i])) <
		    0)
			return result;

	struct pci_device *list = arena_alloc(arena, most * sizeof(*list));

	if (!list)
		return error_no_memory(error);
	for (size_t i = 0; i < ARRAY_SIZE(classes); i++) {
		snprintf(directory, sizeof(directory), "class/%s", classes[i]);
		for (size_t j = 0; j < names[i].count; j++) {
			const char *name = names[i].names[j];

			if (!is_worth_naming(sysfs, classes[i], name))
				continue;
			if ((result = real_path(sysfs, directory, slice_of(name), path)) == -ENOMEM)
				return error_no_memory(error);
			if (result == 0 && read_path(sysfs, path, &list[found].location))
				list[found++].name = name;
		}
	}
	*devices = list;
	*count = found;
	return 0;
}
