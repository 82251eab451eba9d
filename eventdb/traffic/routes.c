/* Matching IIO stacks and their parts with the PCI tree. */
#include "eventdb/traffic/routes.h"

#include "eventdb/table/names.h"

/* The chipset's last device, which stands for all that is behind the DMI link. */
static const struct pci_location chipset = { .has_port = true, .port = { .device = 0x1f } };

/* A device, and the ch_mask bit that it is counted under; 0 if that is not known. */
struct endpoint {
	const char *name;
	struct pci_location location;
	uint64_t part;
};

typedef ARRAY(struct endpoint) endpoints_t;

static uint64_t part_mask(const struct eventdb_machine *machine,
			  const struct pci_location *location)
{
	bool is_in_chipset = !location->has_port && pci_same_bus(location->root, chipset.root);
	int part = iio_part_of(machine, is_in_chipset ? &chipset : location);

	return part < 0 ? 0 : UINT64_C(1) << part;
}

static int add_endpoint(endpoints_t *endpoints, const struct eventdb_machine *machine,
			const char *name, const struct pci_location *location,
			struct eventdb_error *error)
{
	struct endpoint *endpoint = array_push(endpoints);

	if (!endpoint)
		return error_no_memory(error);
	*endpoint = (struct endpoint){ name, *location, part_mask(machine, location) };
	return 0;
}

/* One function speaks for a card, however many more it has. */
static bool is_known_card(const endpoints_t *endpoints, struct pci_address function)
{
	for (size_t i = 0; i < endpoints->count; i++)
		if (pci_same_bus(endpoints->items[i].location.function, function))
			return true;
	return false;
}

/* Devices with a name come first. One with none, as under VFIO, goes by its address. */
static int list_endpoints(const struct eventdb_machine *machine, struct arena *arena,
			  endpoints_t *endpoints, struct eventdb_error *error)
{
	const struct sysfs *sysfs = &machine->sysfs;
	const struct pci_device *named;
	struct name_list functions;
	size_t count;
	int result;

	if ((result = pci_named_devices(sysfs, arena, &named, &count, error)) < 0 ||
	    (result = sysfs_list(sysfs, arena, &functions, error, "bus/pci/devices")) < 0)
		return result;
	for (size_t i = 0; result == 0 && i < count; i++)
		result = add_endpoint(endpoints, machine, named[i].name, &named[i].location, error);
	for (size_t i = 0; result == 0 && i < functions.count; i++) {
		const char *address = functions.names[i];
		struct pci_locations found = { 0 };

		if (pci_locate(sysfs, slice_of(address), &found, NULL) == 0 &&
		    found.items[0].has_port && !is_known_card(endpoints, found.items[0].function) &&
		    !pci_is_bridge(sysfs, found.items[0].function))
			result = add_endpoint(endpoints, machine, address, &found.items[0], error);
	}
	return result;
}

/* With `takes_rest`, the route also has the devices whose part is not known. */
static int add_route(struct routes *routes, struct route route, const endpoints_t *endpoints,
		     bool takes_rest, struct eventdb_error *error)
{
	const char **names = arena_alloc(&routes->arena, endpoints->count * sizeof(*names));

	if (!names || array_reserve(&routes->list, 1) < 0)
		return error_no_memory(error);
	route.devices = (struct name_list){ names, 0 };
	for (size_t i = 0; i < endpoints->count; i++) {
		const struct endpoint *endpoint = &endpoints->items[i];

		if (pci_same_bus(endpoint->location.root, route.stack.bus) &&
		    (endpoint->part ? endpoint->part & route.parts : takes_rest))
			names[route.devices.count++] = endpoint->name;
	}
	routes->list.items[routes->list.count++] = route;
	return 0;
}

static const struct endpoint *first_on(const endpoints_t *endpoints, struct pci_address bus,
				       uint64_t part)
{
	for (size_t i = 0; i < endpoints->count; i++)
		if (endpoints->items[i].part == part &&
		    pci_same_bus(endpoints->items[i].location.root, bus))
			return &endpoints->items[i];
	return NULL;
}

/* Each route takes all four counters in its turn, so ports with no device get none. */
static int add_ports(struct routes *routes, const struct eventdb_machine *machine,
		     struct route whole, const endpoints_t *endpoints, struct eventdb_error *error)
{
	bool has_chipset = pci_same_bus(whole.stack.bus, chipset.root);
	struct route rest = whole;
	int result;

	for (uint64_t part = 1; part & whole.parts; part <<= 1) {
		const struct endpoint *endpoint = first_on(endpoints, whole.stack.bus, part);
		struct route port = whole;

		if (!endpoint)
			continue;
		port.parts = part;
		port.port = endpoint->location.port;
		/* The chipset's root ports share one part, and none of them is its link. */
		port.has_port = !has_chipset || part != part_mask(machine, &chipset);
		if ((result = add_route(routes, port, endpoints, false, error)) < 0)
			return result;
		rest.parts &= ~part;
	}
	if (rest.parts == whole.parts || (rest.parts && first_on(endpoints, whole.stack.bus, 0)))
		return add_route(routes, rest, endpoints, true, error);
	return 0;
}

/* Every stack on every die, when nothing tells which bus each serves. */
static int add_by_number(struct routes *routes, struct eventdb_machine *machine,
			 struct eventdb_error *error)
{
	const struct instance_list *all;
	int result = machine_instances(machine, &all, error);

	for (size_t i = 0; result == 0 && i < all->count; i++) {
		struct instance *pmu = all->items[i];

		if (iio_instance_number(pmu->name) < 0 || strstr(pmu->name, "free_running"))
			continue;
		result = machine_load_instance(machine, pmu, error);
		for (size_t j = 0; result == 0 && j < pmu->cpu_count; j++) {
			uint64_t socket = j;

			sysfs_read_number(&machine->sysfs, &socket, NULL,
					  "devices/system/cpu/cpu%d/topology/physical_package_id",
					  pmu->cpus[j]);

			struct route route = { { pmu, .cpu = pmu->cpus[j], (unsigned)socket },
					       .parts = iio_all_parts(machine) };

			result = add_route(routes, route, &(endpoints_t){ 0 }, false, error);
		}
	}
	return result;
}

int routes_read(struct routes *routes, struct eventdb_machine *machine, bool by_port,
		struct eventdb_error *error)
{
	cleanup(free_at) endpoints_t endpoints = { 0 };
	struct eventdb_error why;
	struct iio_map map;
	int result = iio_map_read(machine, &routes->arena, &map, &why);

	if ((result == -ENODATA || result == -EACCES) && !by_port) {
		routes->no_buses = why;
		return add_by_number(routes, machine, error);
	}
	if (result < 0) {
		if (error)
			*error = why;
		return result;
	}
	routes->is_inferred = map.is_inferred;
	result = list_endpoints(machine, &routes->arena, &endpoints, error);
	for (size_t i = 0; result == 0 && i < map.count; i++) {
		struct route whole = { map.stacks[i], true, .parts = iio_all_parts(machine) };

		result = by_port ? add_ports(routes, machine, whole, &endpoints, error)
				 : add_route(routes, whole, &endpoints, true, error);
	}
	if (result == 0 && !routes->list.count)
		return error_set(error, -ENODEV, "no IIO stack has a CPU online");
	return result;
}

/* The chosen routes are the first `*chosen` of the list. Adds route `index`, and returns 1. */
static size_t choose(struct routes *routes, size_t index, size_t *chosen)
{
	struct route *items = routes->list.items, route = items[index];

	if (index < *chosen)
		return 1;
	memmove(&items[*chosen + 1], &items[*chosen], (index - *chosen) * sizeof(route));
	items[(*chosen)++] = route;
	return 1;
}

static bool carries(const struct route *route, const struct eventdb_machine *machine,
		    const struct pci_location *location)
{
	uint64_t part = part_mask(machine, location);

	if (!pci_same_bus(route->stack.bus, location->root))
		return false;
	return !location->has_function || (part ? part & route->parts : !route->has_port);
}

static int choose_named(struct routes *routes, const struct eventdb_machine *machine,
			struct slice name, size_t *chosen, struct eventdb_error *error)
{
	struct pci_locations found = { 0 };
	char text[PCI_TEXT_SIZE];
	size_t matches = 0;
	int result;

	for (size_t i = 0; i < routes->list.count; i++)
		if (pmu_name_is_of_kind(slice_of(routes->list.items[i].stack.instance->name), name))
			matches += choose(routes, i, chosen);
	if (matches)
		return 0;
	if (memmem(name.start, name.length, "iio_", strlen("iio_"))) {
		error_describe(error, "no stack %.*s is in use", SLICE_ARGS(name));
		error_hint(error, "--list shows those in use");
		return -ENOENT;
	}
	if (routes->no_buses.message[0]) {
		error_describe(error, "cannot find %.*s: %s", SLICE_ARGS(name),
			       routes->no_buses.message);
		error_hint(error, "name a stack by its number instead, such as uncore_iio_3");
		return -ENODATA;
	}
	result = pci_locate(&machine->sysfs, name, &found, error);
	for (size_t at = 0; result == 0 && at < found.count; at++, matches = 0) {
		for (size_t i = 0; i < routes->list.count; i++)
			if (carries(&routes->list.items[i], machine, &found.items[at]))
				matches += choose(routes, i, chosen);
		if (matches)
			continue;
		error_describe(error, "no IIO stack or root port in use serves %.*s (root bus %s)",
			       SLICE_ARGS(name), pci_bus_format(found.items[at].root, text));
		error_hint(error, "--list shows those in use");
		return -ENOENT;
	}
	return result;
}

int routes_choose(struct routes *routes, const struct eventdb_machine *machine, char *const *names,
		  size_t name_count, struct eventdb_error *error)
{
	size_t chosen = 0;
	int result;

	for (size_t i = 0; i < name_count; i++) {
		struct slice rest = slice_of(names[i]), name;

		while (slice_split(&rest, ',', &name))
			if ((result = choose_named(routes, machine, slice_trim(name), &chosen,
						   error)) < 0)
				return result;
	}
	if (!chosen)
		return error_set(error, -EINVAL, "no device is named");
	routes->list.count = chosen;
	return 0;
}

void routes_release(struct routes *routes)
{
	free(routes->list.items);
	arena_release(&routes->arena);
}

const char *route_address(const struct route *route, char text[PCI_TEXT_SIZE])
{
	if (route->has_port)
		return pci_address_format(route->port, text);
	return route->has_bus ? pci_bus_format(route->stack.bus, text) : NULL;
}
