/* Finding the PTT PMU and filter for a device, by the filters that each PMU lists. */
#include "eventdb/device/ptt.h"

#include "eventdb/base/text.h"

static int list_addresses(const struct sysfs *sysfs, const char *pmu, const char *directory,
			  struct arena *arena, struct name_list *list, struct eventdb_error *error)
{
	struct pci_address address;
	size_t kept = 0;
	int result = sysfs_list(sysfs, arena, list, error, SYSFS_PMUS "/%s/%s", pmu, directory);

	if (result < 0)
		return result;
	for (size_t i = 0; i < list->count; i++)
		if (pci_address_parse(slice_of(list->names[i]), &address))
			list->names[kept++] = list->names[i];
	list->count = kept;
	return 0;
}

int ptt_filters_read(const struct sysfs *sysfs, const char *pmu, struct arena *arena,
		     struct ptt_filters *filters, struct eventdb_error *error)
{
	int result = list_addresses(sysfs, pmu, "root_port_filters", arena, &filters->ports, error);

	return result < 0 ? result
			  : list_addresses(sysfs, pmu, "requester_filters", arena,
					   &filters->requesters, error);
}

/* Only root may read a filter's file, so its value is worked out from its name. */
uint32_t ptt_filter_named(const char *name, bool is_port, struct pci_address *address)
{
	pci_address_parse(slice_of(name), address);
	return is_port ? ptt_port_filter(*address) : ptt_requester_filter(*address);
}

int ptt_filter_check(const struct sysfs *sysfs, const char *pmu, uint32_t filter,
		     struct eventdb_error *error)
{
	cleanup(arena_release) struct arena arena = { 0 };
	bool is_port = filter & PTT_FILTER_PORTS;
	struct ptt_filters filters;
	struct pci_address address;
	char text[PTT_TEXT_SIZE];
	int result = ptt_filters_read(sysfs, pmu, &arena, &filters, error);

	if (result < 0 || !filters.ports.count)
		return result;

	const struct name_list *list = is_port ? &filters.ports : &filters.requesters;

	for (size_t i = 0; i < list->count; i++) {
		uint32_t listed = ptt_filter_named(list->names[i], is_port, &address);

		if (is_port ? (listed & filter & 0xffff) != 0 : listed == (filter & 0xffff))
			return 0;
	}
	ptt_describe_filter((struct ptt_config){ .filter = filter }, text);
	error_describe(error, "%s has no %s", pmu, text);
	error_hint(error, "'event-mon ptt list' shows what it can trace");
	return -ENOENT;
}

static int add_filter(struct ptt_target *target, struct instance *instance, uint32_t filter,
		      const char *name, struct eventdb_error *error)
{
	if (strstr(target->devices, name))
		return 0;
	if (target->instance && target->instance != instance)
		return error_set(error, -EINVAL,
				 "%s is on %s and %s on %s, and one trace uses one PMU",
				 target->devices, target->instance->name, name, instance->name);
	if (target->instance && !(target->filter & filter & PTT_FILTER_PORTS))
		return error_set(
			error, -EINVAL,
			"PTT traces several root ports or one requester, so not both %s and %s",
			target->devices, name);
	target->instance = instance;
	target->filter |= filter;
	text_append(target->devices, sizeof(target->devices), "%s%s", target->devices[0] ? "," : "",
		    name);
	return 0;
}

/* Returns how many of the PMU's filters are `wanted`. A bus stands for its root ports. */
static int add_matches(const struct sysfs *sysfs, struct instance *instance,
		       const struct pci_location *wanted, struct ptt_target *target,
		       struct eventdb_error *error)
{
	cleanup(arena_release) struct arena arena = { 0 };
	struct ptt_filters filters;
	struct pci_address address;
	int result = ptt_filters_read(sysfs, instance->name, &arena, &filters, error), matches = 0;

	for (size_t i = 0; result == 0 && i < filters.ports.count + filters.requesters.count; i++) {
		bool is_port = i < filters.ports.count;
		const char *name = is_port ? filters.ports.names[i]
					   : filters.requesters.names[i - filters.ports.count];
		uint32_t filter = ptt_filter_named(name, is_port, &address);

		if (wanted->has_function ? !pci_same_address(address, wanted->function)
					 : !is_port || !pci_same_bus(address, wanted->root))
			continue;
		result = add_filter(target, instance, filter, name, error);
		matches++;
	}
	return result < 0 ? result : matches;
}

static int add_device(struct eventdb_machine *machine, const struct instance_list *all,
		      struct slice name, struct ptt_target *target, struct eventdb_error *error)
{
	struct pci_locations found = { 0 };
	int result = 0, matches = 0;

	/* The PMUs list addresses themselves, so those need no look at the PCI tree. */
	if (pci_address_parse(name, &found.items[0].function))
		found.items[found.count++].has_function = true;
	else
		result = pci_locate(&machine->sysfs, name, &found, error);
	for (size_t i = 0; result >= 0 && i < found.count; i++)
		for (size_t j = 0; result >= 0 && j < all->count; j++)
			if (all->items[j]->is_ptt)
				matches += result = add_matches(&machine->sysfs, all->items[j],
								&found.items[i], target, error);
	if (result < 0 || matches)
		return result < 0 ? result : 0;
	error_describe(error, "no hisi_ptt PMU of this machine lists %.*s", SLICE_ARGS(name));
	error_hint(
		error,
		"'event-mon ptt list' shows what can be traced; before Linux 6.5, give filter= instead");
	return -ENOENT;
}

int ptt_target_find(struct eventdb_machine *machine, const char *devices, struct ptt_target *target,
		    struct eventdb_error *error)
{
	struct slice rest = slice_of(devices), name;
	const struct instance_list *all;
	struct ptt_target found = { 0 };
	int result = machine_instances(machine, &all, error);

	while (result == 0 && slice_split(&rest, ',', &name))
		result = add_device(machine, all, slice_trim(name), &found, error);
	if (result == 0 && !found.instance)
		return error_set(error, -EINVAL, "no device is named");
	if (result == 0)
		*target = found;
	return result;
}
