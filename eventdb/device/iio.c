/* The map from root buses to IIO stacks, and from root ports to a stack's parts. */
#include "eventdb/device/dies.h"
#include "eventdb/device/iio-infer.h"

/* Root port `first_device` is counted as part 0, the next as part 1, and so on. */
static const struct generation {
	char cpus[48];
	uint8_t first_device, port_count;
	int8_t chipset_part; /* the DMI link, which the chipset's own root ports are behind */
} generations[] = {
	{ "skylakex cascadelakex", 0, 4, 0 },
	{ "icelakex", 2, 4, 0 },
	{ "sapphirerapids emeraldrapids", 1, 8, 7 },
	{ "graniterapids sierraforest", 2, 8, -1 },
};

/* Snow Ridge's four root ports go by their device ids, and are parts 4 to 7. */
#define SNOW_RIDGE_FIRST_PORT 0x334a

static bool is_one_of(const struct eventdb_machine *machine, const char *cpus)
{
	return machine->model_count &&
	       word_list_has(slice_of(cpus), eventdb_cpu_name(machine->db, machine->models[0]));
}

uint64_t iio_all_parts(const struct eventdb_machine *machine)
{
	return is_one_of(machine, generations[0].cpus) ? 0xf : 0xff;
}

int iio_part_of(const struct eventdb_machine *machine, const struct pci_location *location)
{
	char port[PCI_TEXT_SIZE];
	uint64_t id;

	if (!location->has_port)
		return -1;
	if (is_one_of(machine, "snowridgex")) {
		if (sysfs_read_number(&machine->sysfs, &id, NULL, "bus/pci/devices/%s/device",
				      pci_address_format(location->port, port)) < 0)
			return -1;
		return id - SNOW_RIDGE_FIRST_PORT < 4 ? (int)(id - SNOW_RIDGE_FIRST_PORT) + 4 : -1;
	}
	for (const struct generation *row = generations;
	     row < generations + ARRAY_SIZE(generations); row++) {
		int part = location->port.device - row->first_device;

		if (!is_one_of(machine, row->cpus))
			continue;
		if (part >= 0 && part < row->port_count)
			return part;
		return pci_same_bus(location->port, (struct pci_address){ 0 }) ? row->chipset_part
									       : -1;
	}
	return -1;
}

static int number_after(const char *name, const char *prefix)
{
	struct slice rest = slice_of(name);
	uint64_t number;

	return slice_skip(&rest, prefix) && slice_to_u64(rest, 10, &number) == 0 &&
			       number <= UINT16_MAX
		       ? (int)number
		       : -1;
}

int iio_instance_number(const char *name)
{
	int number = number_after(name, "uncore_iio_");

	return number >= 0 ? number : number_after(name, "uncore_iio_free_running_");
}

const struct iio_stack *iio_stack_of(const struct iio_map *map, struct pci_address bus)
{
	for (size_t i = 0; i < map->count; i++)
		if (pci_same_bus(map->stacks[i].bus, bus))
			return &map->stacks[i];
	return NULL;
}

int iio_route_add(iio_routes_t *routes, struct iio_route route, struct eventdb_error *error)
{
	/* A stack that is not in use reads as bus 0000:00, which only the first die really has. */
	for (size_t i = 0; i < routes->count; i++) {
		if (!pci_same_bus(routes->items[i].bus, route.bus))
			continue;
		if (route.die < routes->items[i].die)
			routes->items[i] = route;
		return 0;
	}
	if (array_reserve(routes, 1) < 0)
		return error_no_memory(error);
	routes->items[routes->count++] = route;
	return 0;
}

/* An instance's dieX files. Any of them may be missing. */
static int read_published(const struct sysfs *sysfs, struct arena *arena, const char *pmu,
			  unsigned number, iio_routes_t *routes, struct eventdb_error *error)
{
	char text[SYSFS_TEXT_SIZE];
	struct name_list files;
	int result = sysfs_list(sysfs, arena, &files, error, SYSFS_PMUS "/%s", pmu);

	for (size_t i = 0; result == 0 && i < files.count; i++) {
		int die = number_after(files.names[i], "die");
		struct iio_route route = { number, (unsigned)die };

		if (die < 0)
			continue;
		if ((result = sysfs_read(sysfs, text, error, SYSFS_PMUS "/%s/%s", pmu,
					 files.names[i])) < 0)
			return result;
		if (!pci_bus_parse(slice_of(text), &route.bus))
			return error_set(error, -EIO, "%s/%s holds '%.40s', not a bus", pmu,
					 files.names[i], text);
		result = iio_route_add(routes, route, error);
	}
	return result;
}

static int read_routes(struct eventdb_machine *machine, const struct instance_list *all,
		       struct arena *arena, iio_routes_t *routes, bool *is_inferred,
		       struct eventdb_error *error)
{
	bool has_pmu = false;
	int result = 0;

	for (size_t i = 0; result == 0 && i < all->count; i++) {
		int number = number_after(all->items[i]->name, "uncore_iio_");

		has_pmu |= number >= 0;
		if (number >= 0)
			result = read_published(&machine->sysfs, arena, all->items[i]->name,
						(unsigned)number, routes, error);
	}
	if (result == 0 && !has_pmu) {
		error_describe(error, "this machine has no uncore_iio PMU");
		error_hint(
			error,
			"it takes an Intel server from Skylake-X on, the intel_uncore driver, and no virtual machine");
		return -ENODEV;
	}
	*is_inferred = !routes->count;
	if (result < 0 || routes->count || (result = iio_infer(machine, routes, error)) == 0 ||
	    result == -ENOMEM)
		return result;
	error_prefix(error, "the kernel does not say which bus each IIO stack serves");
	return result == -EACCES ? result : -ENODATA;
}

/* The driver's own choice of CPU on that die. -1 if the die has no such stack, or is offline. */
static int cpu_on(const struct instance *instance, const struct die *die)
{
	for (size_t i = 0; die && i < instance->cpu_count; i++)
		if (die_has_cpu(die, instance->cpus[i]))
			return instance->cpus[i];
	return -1;
}

static int add_stack(struct eventdb_machine *machine, const struct instance_list *all,
		     const struct dies *dies, const struct iio_route *route, struct iio_map *map,
		     struct eventdb_error *error)
{
	const struct die *die = die_numbered(&machine->sysfs, dies, route->die, route->bus);

	for (size_t i = 0; i < all->count; i++) {
		struct instance *instance = all->items[i];

		if (number_after(instance->name, "uncore_iio_") != (int)route->number)
			continue;

		int result = machine_load_instance(machine, instance, error);

		if (result == 0 && die && cpu_on(instance, die) >= 0)
			map->stacks[map->count++] =
				(struct iio_stack){ instance, route->bus, cpu_on(instance, die),
						    die->package };
		return result;
	}
	return 0;
}

static int compare_buses(const void *a, const void *b)
{
	struct pci_address one = ((const struct iio_stack *)a)->bus,
			   other = ((const struct iio_stack *)b)->bus;

	if (one.domain != other.domain)
		return one.domain < other.domain ? -1 : 1;
	return one.bus - other.bus;
}

int iio_map_read(struct eventdb_machine *machine, struct arena *arena, struct iio_map *map,
		 struct eventdb_error *error)
{
	cleanup(free_at) iio_routes_t routes = { 0 };
	const struct instance_list *all;
	struct iio_map found = { 0 };
	struct dies dies;
	int result = machine_instances(machine, &all, error);

	if (result < 0 ||
	    (result = read_routes(machine, all, arena, &routes, &found.is_inferred, error)) < 0 ||
	    (result = dies_read(&machine->sysfs, arena, &dies, error)) < 0)
		return result;
	if (!(found.stacks = arena_alloc(arena, routes.count * sizeof(*found.stacks))))
		return error_no_memory(error);
	for (size_t i = 0; i < routes.count; i++)
		if ((result = add_stack(machine, all, &dies, &routes.items[i], &found, error)) < 0)
			return result;
	qsort(found.stacks, found.count, sizeof(*found.stacks), compare_buses);
	*map = found;
	return 0;
}
