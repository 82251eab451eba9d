/* Which buses, ports and devices each IIO stack and each PTT PMU serves. */
#include "eventdb/query/wiring.h"

#include "eventdb/device/iio.h"
#include "eventdb/device/ptt.h"
#include "eventdb/table/names.h"

struct survey {
	struct wiring *wiring;
	struct eventdb_machine *machine;
	const struct pci_device *devices;
	size_t device_count;
};

static bool is_below(const struct pci_location *location, struct pci_address address, bool is_port)
{
	if (is_port)
		return location->has_port && pci_same_address(location->port, address);
	return pci_same_bus(location->root, address);
}

static int add_link(const struct survey *survey, struct link link, struct pci_address address,
		    bool is_port)
{
	size_t size = 1;

	for (size_t i = 0; i < survey->device_count; i++)
		if (is_below(&survey->devices[i].location, address, is_port))
			size += strlen(survey->devices[i].name) + 1;

	char *names = arena_alloc(&survey->wiring->arena, size), *end = names;

	if (!names || array_reserve(&survey->wiring->links, 1) < 0)
		return -ENOMEM;
	*names = '\0';
	for (size_t i = 0; i < survey->device_count; i++)
		if (is_below(&survey->devices[i].location, address, is_port))
			end = stpcpy(stpcpy(end, end > names ? " " : ""), survey->devices[i].name);
	link.devices = names;
	(is_port ? pci_address_format : pci_bus_format)(address, link.address);
	survey->wiring->links.items[survey->wiring->links.count++] = link;
	return 0;
}

static int add_stacks(const struct survey *survey)
{
	struct iio_map map;
	int result = iio_map_read(survey->machine, &survey->wiring->arena, &map,
				  &survey->wiring->problem);

	for (size_t i = 0; result == 0 && i < map.count; i++) {
		const struct iio_stack *stack = &map.stacks[i];
		struct link link = { stack->instance, .cpu = stack->cpu, .socket = stack->socket,
				     .is_inferred = map.is_inferred };

		result = add_link(survey, link, stack->bus, false);
	}
	return result;
}

static int add_ports(const struct survey *survey, const struct instance *instance)
{
	struct ptt_filters filters;
	struct pci_address port;
	int result = ptt_filters_read(&survey->machine->sysfs, instance->name,
				      &survey->wiring->arena, &filters, &survey->wiring->problem);

	for (size_t i = 0; result == 0 && i < filters.ports.count; i++)
		if (pci_address_parse(slice_of(filters.ports.names[i]), &port))
			result = add_link(survey, (struct link){ instance, .cpu = -1 }, port, true);
	return result;
}

int wiring_read(struct wiring *wiring, struct eventdb_machine *machine,
		const struct inventory *inventory)
{
	struct survey survey = { wiring, machine };
	int result = 0;

	for (size_t i = 0; result == 0 && i < inventory->entries.count; i++) {
		const struct pmu_entry *entry = &inventory->entries.items[i];
		bool is_iio = strcmp(entry->name, "uncore_iio") == 0;

		if (!entry->instance_count || (!is_iio && !pmu_name_is_ptt(slice_of(entry->name))))
			continue;
		if (!survey.devices)
			result = pci_named_devices(&machine->sysfs, &wiring->arena, &survey.devices,
						   &survey.device_count, &wiring->problem);
		if (result == 0 && is_iio)
			result = add_stacks(&survey);
		for (size_t j = 0; result == 0 && !is_iio && j < entry->instance_count; j++)
			result = add_ports(&survey, entry->instances[j]);
	}
	if (result == 0)
		wiring->problem.message[0] = '\0';
	return result == -ENOMEM ? result : 0;
}

void wiring_release(struct wiring *wiring)
{
	free(wiring->links.items);
	arena_release(&wiring->arena);
}
