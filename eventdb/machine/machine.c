/* Opening a machine: which CPU models it has, and whether sysfs speaks for them. */
#include "eventdb/machine/machine.h"

#include "eventdb/base/sized.h"
#include "eventdb/machine/host.h"

static void add_model(struct eventdb_machine *machine, const struct eventdb_cpu *model)
{
	if (model && !machine_has_model(machine, model) &&
	    machine->model_count < MACHINE_MAX_MODELS)
		machine->models[machine->model_count++] = model;
}

bool machine_has_model(const struct eventdb_machine *machine, const struct eventdb_cpu *model)
{
	for (size_t i = 0; i < machine->model_count; i++)
		if (machine->models[i] == model)
			return true;
	return false;
}

static bool is_arm_id(const char *text)
{
	struct cpu_id id;

	return text[0] == '0' && cpu_id_parse(slice_of(text), &id) && id.scheme == ID_ARM;
}

/* On Arm each core PMU has a model of its own, which its first CPU tells. */
static int detect_models(struct eventdb_machine *machine, const char *id,
			 struct eventdb_error *error)
{
	const struct instance_list *instances;
	const struct eventdb_cpu *model = NULL;
	int result = eventdb_cpu_find(machine->db, id, &model, &machine->no_model);

	if (result == -ENOMEM)
		return error_no_memory(error);
	if (result == -ENOENT) {
		error_describe(&machine->no_model, "cannot tell which CPU this machine has");
		error_hint(&machine->no_model, "name one with --cpu");
	}
	add_model(machine, model);
	machine->cores_have_own_ids = is_arm_id(id);
	if (!machine->cores_have_own_ids)
		return 0;
	if ((result = machine_instances(machine, &instances, error)) < 0)
		return result;
	for (size_t i = 0; i < instances->count; i++)
		add_model(machine, instances->items[i]->model);
	return 0;
}

/* From here on the machine is the named CPU alone. */
static void narrow_to(struct eventdb_machine *machine, const struct eventdb_cpu *model,
		      bool is_other_model)
{
	machine->is_other_model = is_other_model;
	if (is_other_model) {
		machine->instances = NULL;
		machine->cores_have_own_ids = false;
	}
	machine->model_count = 0;
	add_model(machine, model);
}

static int identify(struct eventdb_machine *machine, const char *spelling,
		    struct eventdb_error *error)
{
	const struct eventdb_cpu *named = NULL;
	struct eventdb_error no_data = { 0 };
	char id[CPU_ID_SIZE];
	int result = spelling ? eventdb_cpu_find(machine->db, spelling, &named, &no_data) : 0;

	if (result < 0 && result != -ENODATA) {
		if (error)
			*error = no_data;
		return result;
	}
	host_cpu_id(&machine->sysfs, machine->sysfs_was_given, id);
	if (!(machine->cpu_id = arena_copy(&machine->arena, slice_of(spelling ? spelling : id))))
		return error_no_memory(error);
	if ((result = detect_models(machine, id, error)) < 0 || !spelling)
		return result;

	bool is_own = named ? machine_has_model(machine, named) : strcmp(spelling, id) == 0;

	machine->no_model = no_data;
	/* An id names one core, but a machine that has that core keeps its others. */
	if (is_own && is_arm_id(spelling))
		return 0;
	narrow_to(machine, named, !is_own);
	/* A tree that was given is taken to be the named CPU's. */
	machine->is_other_model &= !machine->sysfs_was_given;
	return 0;
}

int eventdb_machine_open(const struct eventdb *db, const struct eventdb_machine_options *options,
			 struct eventdb_machine **machine, struct eventdb_error *error)
{
	struct eventdb_machine_options chosen;
	int result = sized_copy(&chosen, sizeof(chosen), options, error);

	if (result < 0)
		return result;

	cleanup(eventdb_machine_close_at) struct eventdb_machine *opened =
		calloc(1, sizeof(*opened));

	if (!opened)
		return error_no_memory(error);
	pthread_mutex_init(&opened->lock, NULL);
	opened->db = db;
	opened->sysfs_was_given = chosen.sysfs != NULL;
	opened->sysfs.root =
		arena_copy(&opened->arena, slice_of(chosen.sysfs ? chosen.sysfs : "/sys"));
	opened->by_kind = calloc(db->pmu_count + 1, sizeof(*opened->by_kind));
	if (!opened->sysfs.root || !opened->by_kind)
		return error_no_memory(error);
	if (chosen.sysfs && (!*chosen.sysfs || !sysfs_exists(&opened->sysfs, ".")))
		return error_set_errno(error, *chosen.sysfs ? -errno : -ENOENT,
				       "cannot use '%s' as a sysfs root", chosen.sysfs);
	if ((result = identify(opened, chosen.cpu, error)) < 0)
		return result;
	opened->is_x86 = opened->model_count && table_cpu_is(db, opened->models[0], "x86");
	*machine = take(opened);
	return 0;
}

void eventdb_machine_close(struct eventdb_machine *machine)
{
	if (!machine)
		return;
	pthread_mutex_destroy(&machine->lock);
	arena_release(&machine->arena);
	free((void *)machine->by_kind);
	free(machine);
}

int eventdb_machine_cpu(const struct eventdb_machine *machine, const struct eventdb_cpu **cpu,
			struct eventdb_error *error)
{
	if (!machine->model_count) {
		if (error)
			*error = machine->no_model;
		return -ENODATA;
	}
	*cpu = machine->models[0];
	return 0;
}

const char *eventdb_machine_cpu_id(const struct eventdb_machine *machine)
{
	return machine->cpu_id;
}
