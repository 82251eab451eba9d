/* Reading one PMU's type, CPUs and formats from sysfs. */
#include "eventdb/machine/cpu-list.h"
#include "eventdb/machine/machine.h"
#include "eventdb/table/names.h"

static int load_cpus(struct eventdb_machine *machine, struct instance *instance,
		     struct eventdb_error *error)
{
	const char *file = instance->is_core ? "cpus" : "cpumask";
	char text[SYSFS_TEXT_SIZE];
	int result =
		sysfs_read(&machine->sysfs, text, error, SYSFS_PMUS "/%s/%s", instance->name, file);

	if (result < 0)
		return result == -ENOENT ? 0 : result;
	/* SPE's cpumask only says which cores have it. */
	instance->is_system_wide =
		!instance->is_core &&
		!pmu_name_is_of_kind(slice_of(instance->name), slice_of("arm_spe"));
	result = cpu_list_parse(slice_of(text), &machine->arena, &instance->cpus,
				&instance->cpu_count, error);
	if (result < 0)
		error_prefix(error, "%s/%s", instance->name, file);
	return result;
}

static int load_formats(struct eventdb_machine *machine, struct instance *instance,
			struct eventdb_error *error)
{
	struct name_list names;
	char text[SYSFS_TEXT_SIZE];
	size_t count = 0;
	int result = sysfs_list(&machine->sysfs, &machine->arena, &names, error,
				SYSFS_PMUS "/%s/format", instance->name);

	if (result < 0)
		return result;

	struct field *fields = arena_alloc(&machine->arena, names.count * sizeof(*fields));

	if (!fields)
		return error_no_memory(error);
	for (size_t i = 0; i < names.count; i++) {
		result = sysfs_read(&machine->sysfs, text, error, SYSFS_PMUS "/%s/format/%s",
				    instance->name, names.names[i]);
		if (result < 0)
			return result == -ENOENT ? -EIO : result;
		/*
		 * A field that we cannot place, such as one in a word past config3, is left out.
		 * Only a string that uses it fails.
		 */
		count += field_parse(&fields[count], slice_of(names.names[i]), slice_of(text),
				     NULL) == 0;
	}
	instance->layout = (struct layout){ fields, count, 0 };
	return 0;
}

/* Where sysfs agrees with the built-in layout, the table's configs can be used as they are. */
static void compare_with_kind(const struct eventdb *db, struct instance *instance)
{
	struct layout built_in = table_layout(db, instance->kind);
	uint64_t same[CONFIG_WORDS] = { 0 }, moved[CONFIG_WORDS] = { 0 };

	for (const struct field *field = built_in.fields; field < built_in.fields + built_in.count;
	     field++) {
		const struct field *own = layout_field(&instance->layout, slice_of(field->name));

		if (own && own->word == field->word && own->mask == field->mask)
			same[field->word] |= field->mask;
		else
			moved[field->word] |= field->mask;
	}
	instance->as_built_in[0] = same[0] & ~moved[0];
	instance->as_built_in[1] = same[1] & ~moved[1];
	instance->layout.control = built_in.control;
}

static void find_kind(const struct eventdb_machine *machine, struct instance *instance)
{
	const struct eventdb_pmu *kind;

	for (size_t model = 0; model < machine->model_count; model++) {
		for (size_t i = 0; (kind = eventdb_pmu_at(machine->db, machine->models[model], i));
		     i++) {
			if (instance_is_named_as(machine->db, instance, kind)) {
				instance->kind = kind;
				compare_with_kind(machine->db, instance);
				return;
			}
		}
	}
}

static int load(struct eventdb_machine *machine, struct instance *instance,
		struct eventdb_error *error)
{
	uint64_t type;
	int result = sysfs_read_number(&machine->sysfs, &type, error, SYSFS_PMUS "/%s/type",
				       instance->name);

	if (result < 0)
		return result == -ENOENT ? -EIO : result;
	if (type >= EVENTDB_TYPE_UNKNOWN)
		return error_set(error, -EIO, "%s/type is out of range", instance->name);
	if ((result = load_cpus(machine, instance, error)) < 0 ||
	    (result = load_formats(machine, instance, error)) < 0)
		return result;
	instance->type = (uint32_t)type;
	find_kind(machine, instance);
	instance->is_loaded = true;
	return 0;
}

int machine_load_instance(struct eventdb_machine *machine, struct instance *instance,
			  struct eventdb_error *error)
{
	int result = 0;

	if (instance->is_loaded)
		return 0;
	pthread_mutex_lock(&machine->lock);
	if (!instance->is_loaded)
		result = load(machine, instance, error);
	pthread_mutex_unlock(&machine->lock);
	return result;
}
