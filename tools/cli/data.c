/* Opening the table and the machine, and loading from --db no more than a question needs. */
#include "tools/cli/data.h"

#include "tools/cli/module.h"

#define MAX_CPUS_ASKED MACHINE_MAX_MODELS

static const char *const no_cpus[] = { NULL };

/* A table with at least the events of `cpus`; see struct store_module. */
static const struct eventdb *open_table(struct session *session, const char *const *cpus)
{
	struct session_data *data = session->data;
	struct eventdb_error error;
	struct eventdb *table;

	if (!session->db_path)
		return data->builtin;
	if (data->whole_table)
		return data->whole_table;
	if (!data->store && !(data->store = module_symbol(session, "store", "store_module")))
		return NULL;
	if (array_reserve(&data->loaded, 1) < 0) {
		session_no_memory(session);
		return NULL;
	}
	if (data->store->load(session->db_path, cpus, &table, &error) < 0) {
		session_report(session, NULL, &error);
		return NULL;
	}
	data->loaded.items[data->loaded.count++] = table;
	return table;
}

static struct eventdb_machine *open_machine(struct session *session, const char *const *cpus)
{
	struct eventdb_machine_options options = { sizeof(options), session->cpu, session->sysfs };
	const struct eventdb *db = open_table(session, cpus);
	struct eventdb_machine *machine = NULL;
	struct eventdb_error error;

	if (db && eventdb_machine_open(db, &options, &machine, &error) < 0)
		session_report(session, NULL, &error);
	return machine;
}

/* Gives whether `names` had the machine's CPUs already. `machine` may be NULL. */
static bool name_models(const struct eventdb_machine *machine, const char **names)
{
	bool were_there = true;

	for (size_t i = 0; machine && i < machine->model_count; i++) {
		const char *name = eventdb_cpu_name(machine->db, machine->models[i]);

		were_there &= names[i] && strcmp(names[i], name) == 0;
		names[i] = name;
	}
	return were_there;
}

/* The compiled table nearly always tells which CPUs to load, which saves reading --db twice. */
static struct eventdb_machine *open_machine_with_events(struct session *session)
{
	struct eventdb_machine_options options = { sizeof(options), session->cpu, session->sysfs };
	cleanup(eventdb_machine_close_at) struct eventdb_machine *guess = NULL;
	const char *names[MACHINE_MAX_MODELS + 1] = { NULL };

	if (session->db_path &&
	    eventdb_machine_open(session->data->builtin, &options, &guess, NULL) == 0)
		name_models(guess, names);

	cleanup(eventdb_machine_close_at) struct eventdb_machine *first =
		open_machine(session, names);

	if (!session->db_path || name_models(first, names))
		return take(first);
	return open_machine(session, names);
}

struct eventdb_machine *session_machine(struct session *session)
{
	struct session_data *data = session->data;

	if (!data->machine && !data->machine_failed)
		data->machine = open_machine_with_events(session);
	data->machine_failed = !data->machine;
	return data->machine;
}

const struct eventdb_cpu *session_cpu(struct session *session)
{
	const struct eventdb_machine *machine = session_machine(session);
	const struct eventdb_cpu *cpu = NULL;
	struct eventdb_error error;

	if (machine && eventdb_machine_cpu(machine, &cpu, &error) < 0)
		session_report(session, NULL, &error);
	return cpu;
}

const struct eventdb *session_whole_table(struct session *session)
{
	struct session_data *data = session->data;

	if (!data->whole_table_failed)
		data->whole_table = open_table(session, NULL);
	data->whole_table_failed = !data->whole_table;
	return data->whole_table;
}

static bool find_cpus(struct session *session, const struct eventdb *db,
		      const char *const *spellings, size_t count, const struct eventdb_cpu **cpus)
{
	struct eventdb_error error;

	for (size_t i = 0; db && i < count; i++) {
		if (eventdb_cpu_find(db, spellings[i], &cpus[i], &error) < 0) {
			session_report(session, NULL, &error);
			return false;
		}
	}
	return db != NULL;
}

const struct eventdb *session_table_of(struct session *session, const char *const *spellings,
				       size_t count, const struct eventdb_cpu **cpus)
{
	const struct eventdb *db = open_table(session, no_cpus);
	const char *names[MAX_CPUS_ASKED + 1] = { NULL };

	if (!find_cpus(session, db, spellings, count, cpus))
		return NULL;
	for (size_t i = 0; i < count && i < MAX_CPUS_ASKED; i++)
		names[i] = eventdb_cpu_name(db, cpus[i]);
	db = open_table(session, count <= MAX_CPUS_ASKED ? names : NULL);
	return find_cpus(session, db, spellings, count, cpus) ? db : NULL;
}

void session_data_release(struct session_data *data)
{
	eventdb_machine_close(data->machine);
	for (size_t i = 0; i < data->loaded.count; i++)
		data->store->free(data->loaded.items[i]);
	free(data->loaded.items);
}
