/*
 * Which PMUs a machine has, and which of them are instances of a kind. Each answer is worked out
 * once under the machine's lock, then published, so later questions take no lock.
 */
#include <linux/perf_event.h>

#include "eventdb/base/array.h"
#include "eventdb/machine/cpu-list.h"
#include "eventdb/machine/host.h"
#include "eventdb/machine/machine.h"
#include "eventdb/table/names.h"

static struct instance_list *new_list(struct eventdb_machine *machine, size_t capacity)
{
	struct instance_list *list =
		arena_alloc(&machine->arena, sizeof(*list) + capacity * sizeof(struct instance *));

	if (list)
		list->count = 0;
	return list;
}

static struct instance *add_instance(struct eventdb_machine *machine, struct instance_list *list,
				     const char *name)
{
	struct instance *instance = list ? arena_alloc(&machine->arena, sizeof(*instance)) : NULL;

	if (instance) {
		*instance = (struct instance){ .name = name,
					       .is_ptt = pmu_name_is_ptt(slice_of(name)) };
		list->items[list->count++] = instance;
	}
	return instance;
}

bool pmu_is_software(const char *name)
{
	static const char names[][11] = { "software", "tracepoint", "breakpoint", "kprobe",
					  "uprobe" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (strcmp(name, names[i]) == 0)
			return true;
	return false;
}

static bool is_core_pmu(const struct eventdb_machine *machine, const char *name)
{
	if (strcmp(name, "cpu") == 0 || strcmp(name, "cpum_cf") == 0)
		return true;
	return strncmp(name, "uncore_", strlen("uncore_")) != 0 && !pmu_is_software(name) &&
	       sysfs_exists(&machine->sysfs, SYSFS_PMUS "/%s/cpus", name);
}

/* An offline CPU has no MIDR in sysfs, so any of the PMU's CPUs may have to tell. */
static int find_model(struct eventdb_machine *machine, struct instance *core,
		      struct eventdb_error *error)
{
	char text[SYSFS_TEXT_SIZE], id[CPU_ID_SIZE];
	const int *cpus = NULL;
	size_t count = 0;
	int result = machine->cores_have_own_ids ? sysfs_read(&machine->sysfs, text, error,
							      SYSFS_PMUS "/%s/cpus", core->name)
						 : -ENOENT;

	if (result >= 0)
		result = cpu_list_parse(slice_of(text), &machine->arena, &cpus, &count, error);
	if (result < 0 && result != -ENOENT)
		return result;
	for (size_t i = 0; i < count; i++) {
		if (host_arm_id(&machine->sysfs, cpus[i], id)) {
			eventdb_cpu_find(machine->db, id, &core->model, NULL);
			return 0;
		}
	}
	/* The machine's own id is that of CPU 0, and says nothing about another cluster. */
	if (machine->model_count && (!count || cpus[0] == 0))
		core->model = machine->models[0];
	return 0;
}

static int list_instances(struct eventdb_machine *machine, struct eventdb_error *error)
{
	struct name_list names;
	int result = sysfs_list(&machine->sysfs, &machine->arena, &names, error, SYSFS_PMUS);

	if (result < 0)
		return result;

	struct instance_list *list = new_list(machine, names.count);

	if (!list)
		return error_no_memory(error);
	for (size_t i = 0; i < names.count; i++) {
		if (machine->is_other_model && !pmu_is_software(names.names[i]))
			continue;

		struct instance *instance = add_instance(machine, list, names.names[i]);

		if (!instance)
			return error_no_memory(error);
		instance->is_core = is_core_pmu(machine, instance->name);
		if (instance->is_core && (result = find_model(machine, instance, error)) < 0)
			return result;
	}
	machine->instances = list;
	return 0;
}

int machine_instances(struct eventdb_machine *machine, const struct instance_list **list,
		      struct eventdb_error *error)
{
	int result = 0;

	if (!machine->instances) {
		pthread_mutex_lock(&machine->lock);
		if (!machine->instances)
			result = list_instances(machine, error);
		pthread_mutex_unlock(&machine->lock);
	}
	*list = machine->instances;
	return result;
}

bool instance_is_named_as(const struct eventdb *db, const struct instance *instance,
			  const struct eventdb_pmu *kind)
{
	const char *driver = table_text(db, kind->driver);

	/* "cpu" in the table is the core PMU, whatever sysfs calls it. */
	if (strcmp(driver, "cpu") == 0)
		return instance->is_core && instance->model == eventdb_pmu_cpu(db, kind);
	/* A newer driver may have taken up the vendor's name for the unit. */
	return pmu_name_is_of_kind(slice_of(instance->name), slice_of(driver)) ||
	       (kind->name != kind->driver &&
		pmu_name_is_of_kind(slice_of(instance->name),
				    slice_of(table_text(db, kind->name))));
}

/* 1, 0 or a negative errno. */
static int is_instance_of(const struct eventdb_machine *machine, const struct instance *instance,
			  const struct eventdb_pmu *kind, struct eventdb_error *error)
{
	char identifier[SYSFS_TEXT_SIZE];

	if (!instance_is_named_as(machine->db, instance, kind))
		return 0;
	if (!kind->identifier)
		return 1;

	int result = sysfs_read(&machine->sysfs, identifier, error, SYSFS_PMUS "/%s/identifier",
				instance->name);

	if (result < 0)
		return result == -ENOENT ? 0 : result;
	result = pattern_matches(table_text(machine->db, kind->identifier), identifier);
	return result < 0 ? error_no_memory(error) : result;
}

static struct instance *add_stand_in(struct eventdb_machine *machine, struct instance_list *list,
				     const struct eventdb_pmu *kind)
{
	const struct eventdb *db = machine->db;
	const struct eventdb_cpu *cpu = eventdb_pmu_cpu(db, kind);
	struct instance *instance = add_instance(machine, list, table_text(db, kind->driver));

	if (!instance)
		return NULL;

	bool is_raw = table_cpu_is(db, cpu, "x86") && (strcmp(instance->name, "cpu") == 0 ||
						       strcmp(instance->name, "cpu_core") == 0);

	instance->is_offline = true;
	instance->is_core = kind->is_core;
	instance->is_system_wide = !kind->is_core;
	instance->model = kind->is_core ? cpu : NULL;
	instance->type = is_raw ? PERF_TYPE_RAW : EVENTDB_TYPE_UNKNOWN;
	instance->layout = table_layout(db, kind);
	instance->kind = kind;
	instance->as_built_in[0] = instance->as_built_in[1] = UINT64_MAX;
	instance->is_loaded = true;
	return instance;
}

static int match_kind(struct eventdb_machine *machine, const struct eventdb_pmu *kind,
		      struct eventdb_error *error)
{
	const struct instance_list *all = machine->instances;
	struct instance_list *list = new_list(machine, all->count + 1);

	if (!list)
		return error_no_memory(error);
	for (size_t i = 0; i < all->count; i++) {
		int result = is_instance_of(machine, all->items[i], kind, error);

		if (result < 0)
			return result;
		if (result)
			list->items[list->count++] = all->items[i];
	}
	if (!list->count && !machine->sysfs_was_given && !add_stand_in(machine, list, kind))
		return error_no_memory(error);
	machine->by_kind[kind - machine->db->pmus] = list;
	return 0;
}

int machine_match_kind(struct eventdb_machine *machine, const struct eventdb_pmu *kind,
		       const struct instance_list **list, struct eventdb_error *error)
{
	const struct instance_list *_Atomic *known = &machine->by_kind[kind - machine->db->pmus];
	int result = 0;

	if (!*known) {
		if ((result = machine_instances(machine, list, error)) < 0)
			return result;
		pthread_mutex_lock(&machine->lock);
		if (!*known)
			result = match_kind(machine, kind, error);
		pthread_mutex_unlock(&machine->lock);
	}
	*list = *known;
	return result;
}

int machine_instances_of(struct eventdb_machine *machine, const struct eventdb_pmu *kind,
			 const struct instance_list **list, struct eventdb_error *error)
{
	int result = machine_match_kind(machine, kind, list, error);

	for (size_t i = 0; result == 0 && i < (*list)->count; i++)
		result = machine_load_instance(machine, (*list)->items[i], error);
	return result;
}

static int compare_names(const void *a, const void *b)
{
	return strverscmp((*(struct instance *const *)a)->name,
			  (*(struct instance *const *)b)->name);
}

static int add_core_stand_ins(struct eventdb_machine *machine, struct instance_list *list,
			      struct eventdb_error *error)
{
	const struct eventdb_pmu *kind;

	for (size_t i = 0;
	     machine->model_count && (kind = eventdb_pmu_at(machine->db, machine->models[0], i)) &&
	     kind->is_core;
	     i++) {
		int result = machine->by_kind[kind - machine->db->pmus]
				     ? 0
				     : match_kind(machine, kind, error);

		if (result < 0)
			return result;
		list->items[list->count++] = machine->by_kind[kind - machine->db->pmus]->items[0];
	}
	qsort(list->items, list->count, sizeof(struct instance *), compare_names);
	if (list->count)
		return 0;

	/* Generic events and raw codes need no table. */
	struct instance *core = add_instance(machine, list, "cpu");
	struct cpu_id id;

	if (!core)
		return error_no_memory(error);
	core->is_offline = core->is_core = true;
	core->is_loaded = true;
	core->type = cpu_id_parse(slice_of(machine->cpu_id), &id) && id.scheme == ID_X86
			     ? PERF_TYPE_RAW
			     : EVENTDB_TYPE_UNKNOWN;
	return 0;
}

static int list_cores(struct eventdb_machine *machine, struct eventdb_error *error)
{
	const struct instance_list *all = machine->instances;
	size_t kinds = machine->model_count ? machine->models[0]->pmu_count : 0;
	struct instance_list *list = new_list(machine, all->count + kinds + 1);

	if (!list)
		return error_no_memory(error);
	for (size_t i = 0; i < all->count; i++)
		if (all->items[i]->is_core)
			list->items[list->count++] = all->items[i];

	int result = list->count || machine->sysfs_was_given
			     ? 0
			     : add_core_stand_ins(machine, list, error);

	if (result == 0)
		machine->cores = list;
	return result;
}

int machine_cores(struct eventdb_machine *machine, const struct instance_list **list,
		  struct eventdb_error *error)
{
	int result = 0;

	if (!machine->cores) {
		if ((result = machine_instances(machine, list, error)) < 0)
			return result;
		pthread_mutex_lock(&machine->lock);
		if (!machine->cores)
			result = list_cores(machine, error);
		pthread_mutex_unlock(&machine->lock);
	}
	*list = machine->cores;
	return result;
}
