/* The PMUs that the table describes, side by side with those that sysfs has. */
#include "eventdb/query/inventory.h"

#include "eventdb/table/names.h"

int inventory_of_scope(struct inventory *inventory, const struct pmu_set *scope)
{
	const struct eventdb *db = inventory->db = scope->db;

	inventory->knows_sysfs = false;
	if (array_reserve(&inventory->entries, scope->pmus.count) < 0)
		return -ENOMEM;
	for (size_t i = 0; i < scope->pmus.count; i++) {
		const struct eventdb_pmu *kind = scope->pmus.items[i];

		inventory->entries.items[inventory->entries.count++] = (struct pmu_entry){
			.name = table_text(db, kind->name),
			.kind = kind,
			.layout = table_layout(db, kind),
			.missing = table_text(db, kind->missing),
			.is_core = kind->is_core,
		};
	}
	return 0;
}

static void give_instances(struct pmu_entry *entry, struct instance *const *instances, size_t count)
{
	entry->instances = instances;
	entry->instance_count = count;
	entry->layout = instances[0]->layout;
	entry->is_core = instances[0]->is_core;
	entry->missing = "";
}

static bool is_listed(const struct inventory *inventory, const struct instance *instance)
{
	for (size_t i = 0; i < inventory->entries.count; i++)
		for (size_t j = 0; j < inventory->entries.items[i].instance_count; j++)
			if (inventory->entries.items[i].instances[j] == instance)
				return true;
	return false;
}

static int add_undescribed(struct inventory *inventory, struct eventdb_machine *machine,
			   const char *pmu_name, struct eventdb_error *error)
{
	const struct instance_list *list;
	int result = machine_instances(machine, &list, error);

	for (size_t i = 0; result == 0 && i < list->count; i++) {
		struct instance *instance = list->items[i];

		if (is_listed(inventory, instance) ||
		    (pmu_name &&
		     !pmu_name_is_of_kind(slice_of(instance->name), slice_of(pmu_name))))
			continue;
		result = machine_load_instance(machine, instance, error);
		if (result < 0)
			return result;

		struct pmu_entry *entry = array_push(&inventory->entries);

		if (!entry)
			return error_no_memory(error);
		*entry = (struct pmu_entry){ .name = instance->name };
		give_instances(entry, &list->items[i], 1);
	}
	return result;
}

int inventory_of_machine(struct inventory *inventory, struct eventdb_machine *machine,
			 const char *pmu_name, struct eventdb_error *error)
{
	cleanup(pmu_set_release) struct pmu_set scope = { machine->db, pmu_name };
	int result = pmu_set_add_machine(&scope, machine, error);

	if (result < 0)
		return result;
	if (inventory_of_scope(inventory, &scope) < 0)
		return error_no_memory(error);
	if (machine->is_other_model)
		return 0;
	inventory->knows_sysfs = true;
	for (size_t i = 0; i < inventory->entries.count; i++) {
		struct pmu_entry *entry = &inventory->entries.items[i];
		const struct instance_list *list;

		result = machine_instances_of(machine, entry->kind, &list, error);
		if (result < 0)
			return result;
		if (list->count && !list->items[0]->is_offline)
			give_instances(entry, list->items, list->count);
	}
	return add_undescribed(inventory, machine, pmu_name, error);
}

void inventory_release(struct inventory *inventory)
{
	free(inventory->entries.items);
}
