/* Finding PTT PMUs. */
#include "eventdb/trace/units.h"

int ptt_units(struct eventdb_machine *machine, struct arena *arena,
	      const struct instance_list **units, struct eventdb_error *error)
{
	const struct instance_list *all;
	int result = machine_instances(machine, &all, error);

	if (result < 0)
		return result;

	struct instance_list *found =
		arena_alloc(arena, sizeof(*found) + all->count * sizeof(struct instance *));

	if (!found)
		return error_no_memory(error);
	found->count = 0;
	for (size_t i = 0; i < all->count; i++) {
		if (!all->items[i]->is_ptt)
			continue;
		if ((result = machine_load_instance(machine, all->items[i], error)) < 0)
			return result;
		found->items[found->count++] = all->items[i];
	}
	if (!found->count) {
		error_describe(error, "this machine has no hisi_ptt PMU");
		error_hint(
			error,
			"it takes a HiSilicon Kunpeng server and the hisi_ptt driver of Linux 6.1 or later");
		return -ENODEV;
	}
	*units = found;
	return 0;
}

int ptt_unit_find(struct eventdb_machine *machine, const struct instance_list *units,
		  const char *name, struct instance **unit, struct eventdb_error *error)
{
	struct ptt_target target;
	int result;

	for (size_t i = 0; i < units->count; i++) {
		if (strcmp(name, units->items[i]->name) == 0) {
			*unit = units->items[i];
			return 0;
		}
	}
	if (strncmp(name, "hisi_ptt", strlen("hisi_ptt")) == 0) {
		error_describe(error, "this machine has no %s", name);
		error_hint(error, "'event-mon ptt list' shows its PMUs");
		return -ENOENT;
	}
	if ((result = ptt_target_find(machine, name, &target, error)) == 0)
		*unit = target.instance;
	return result;
}

bool ptt_filter_covers(struct pci_address address, bool is_port, const struct pci_device *device)
{
	const struct pci_location *location = &device->location;

	return is_port ? location->has_port && pci_same_address(location->port, address)
		       : location->has_function && pci_same_address(location->function, address);
}
