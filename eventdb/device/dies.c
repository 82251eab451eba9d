/* Reading the CPU topology. */
#include "eventdb/device/dies.h"

#include "eventdb/base/cleanup.h"
#include "eventdb/machine/cpu-list.h"

#define TOPOLOGY "devices/system/cpu/cpu%d/topology/"

bool die_has_cpu(const struct die *die, int cpu)
{
	return cpu_list_has(die->cpus, die->cpu_count, cpu);
}

const struct die *die_of_cpu(const struct dies *dies, int cpu)
{
	for (size_t i = 0; i < dies->count; i++)
		if (die_has_cpu(&dies->items[i], cpu))
			return &dies->items[i];
	return NULL;
}

static int read_die(const struct sysfs *sysfs, struct arena *arena, int cpu, struct die *die,
		    struct eventdb_error *error)
{
	char cpus[SYSFS_TEXT_SIZE];
	uint64_t package, id = 0;
	int result = sysfs_read_number(sysfs, &package, error, TOPOLOGY "physical_package_id", cpu);

	if (result < 0)
		return result;
	/* Before Linux 5.3 a package is one die. */
	sysfs_read_number(sysfs, &id, NULL, TOPOLOGY "die_id", cpu);
	if (sysfs_read(sysfs, cpus, NULL, TOPOLOGY "die_cpus_list", cpu) < 0 &&
	    (result = sysfs_read(sysfs, cpus, error, TOPOLOGY "core_siblings_list", cpu)) < 0)
		return result;
	*die = (struct die){ (unsigned)package, (unsigned)id };
	return cpu_list_parse(slice_of(cpus), arena, &die->cpus, &die->cpu_count, error);
}

int dies_read(const struct sysfs *sysfs, struct arena *arena, struct dies *dies,
	      struct eventdb_error *error)
{
	char text[SYSFS_TEXT_SIZE];
	struct dies found = { 0 };
	const int *online;
	size_t count;
	int result = sysfs_read(sysfs, text, error, "devices/system/cpu/online");

	if (result < 0 ||
	    (result = cpu_list_parse(slice_of(text), arena, &online, &count, error)) < 0)
		return result;
	if (!(found.items = arena_alloc(arena, count * sizeof(*found.items))))
		return error_no_memory(error);
	for (size_t i = 0; i < count; i++) {
		if (die_of_cpu(&found, online[i]))
			continue;
		if ((result = read_die(sysfs, arena, online[i], &found.items[found.count], error)) <
		    0)
			return result;
		found.count++;
	}
	*dies = found;
	return 0;
}

/* The one die that firmware puts near a bus. NULL if it names none, or several. */
static const struct die *die_near(const struct sysfs *sysfs, const struct dies *dies,
				  struct pci_address bus)
{
	cleanup(arena_release) struct arena arena = { 0 };
	char text[SYSFS_TEXT_SIZE], name[PCI_TEXT_SIZE];
	const int *cpus;
	size_t count;

	if (sysfs_read(sysfs, text, NULL, "class/pci_bus/%s/cpulistaffinity",
		       pci_bus_format(bus, name)) < 0 ||
	    cpu_list_parse(slice_of(text), &arena, &cpus, &count, NULL) < 0 || !count)
		return NULL;

	const struct die *die = die_of_cpu(dies, cpus[0]);

	for (size_t i = 1; die && i < count; i++)
		if (!die_has_cpu(die, cpus[i]))
			return NULL;
	return die;
}

static size_t dies_before(const struct dies *dies, const struct die *die)
{
	size_t count = 0;

	for (const struct die *other = dies->items; other < dies->items + dies->count; other++)
		count += other->package < die->package ||
			 (other->package == die->package && other->id < die->id);
	return count;
}

/*
 * Sysfs does not publish logical die numbers. The kernel counts dies in the order of their ids or,
 * before Linux 6.9, of their first CPUs; and it counts offline ones too. These readings nearly
 * always agree. Where they do not, firmware's word chooses among them, but it never overrules all.
 */
const struct die *die_numbered(const struct sysfs *sysfs, const struct dies *dies, unsigned number,
			       struct pci_address bus)
{
	const struct die *near = die_near(sysfs, dies, bus), *by_id = NULL;

	if (near && (near->package == number || near == dies->items + number))
		return near;
	for (const struct die *die = dies->items; die < dies->items + dies->count; die++)
		if (dies_before(dies, die) == number)
			by_id = die;
	return by_id;
}
