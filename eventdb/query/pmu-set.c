/* The PMUs that a question is about. */
#include "eventdb/query/pmu-set.h"

int pmu_set_add(struct pmu_set *scope, const struct eventdb_pmu *pmu)
{
	const struct eventdb_pmu **slot = array_push(&scope->pmus);

	if (!slot)
		return -ENOMEM;
	*slot = pmu;
	return 0;
}

/* A SoC table has a row of one name for each identifier, so names are compared and not rows. */
static bool is_wanted(const struct pmu_set *scope, const struct eventdb_pmu *named,
		      const struct eventdb_pmu *pmu)
{
	if (!scope->pmu_name || (named && named->name == pmu->name))
		return true;
	return pmu->is_core &&
	       (strcmp(scope->pmu_name, "cpu") == 0 || strcmp(scope->pmu_name, "core") == 0);
}

int pmu_set_add_cpu(struct pmu_set *scope, const struct eventdb_cpu *cpu)
{
	const struct eventdb_pmu *pmus = scope->db->pmus + cpu->first_pmu;
	const struct eventdb_pmu *named =
		scope->pmu_name ? eventdb_pmu_find(scope->db, cpu, scope->pmu_name) : NULL;

	for (size_t i = 0; i < cpu->pmu_count; i++)
		if (is_wanted(scope, named, &pmus[i]) && pmu_set_add(scope, &pmus[i]) < 0)
			return -ENOMEM;
	return 0;
}

static int add_tables(struct pmu_set *scope, bool socs_only)
{
	const struct eventdb *db = scope->db;

	for (size_t i = 0; i < db->cpu_count; i++)
		if ((db->cpus[i].is_soc || !socs_only) && pmu_set_add_cpu(scope, &db->cpus[i]) < 0)
			return -ENOMEM;
	return 0;
}

int pmu_set_add_every_cpu(struct pmu_set *scope)
{
	return add_tables(scope, false);
}

int pmu_set_add_every_soc(struct pmu_set *scope)
{
	return add_tables(scope, true);
}

static int add_present_socs(struct pmu_set *scope, struct eventdb_machine *machine,
			    struct eventdb_error *error)
{
	cleanup(pmu_set_release) struct pmu_set socs = { scope->db, scope->pmu_name };

	if (pmu_set_add_every_soc(&socs) < 0)
		return error_no_memory(error);
	for (size_t i = 0; i < socs.pmus.count; i++) {
		const struct eventdb_pmu *pmu = socs.pmus.items[i];
		const struct instance_list *list;
		int result = machine_match_kind(machine, pmu, &list, error);

		if (result < 0)
			return result;
		if (list->count && !list->items[0]->is_offline && !pmu_set_has(scope, pmu) &&
		    pmu_set_add(scope, pmu) < 0)
			return error_no_memory(error);
	}
	return 0;
}

int pmu_set_add_machine(struct pmu_set *scope, struct eventdb_machine *machine,
			struct eventdb_error *error)
{
	for (size_t i = 0; i < machine->model_count; i++)
		if (pmu_set_add_cpu(scope, machine->models[i]) < 0)
			return error_no_memory(error);
	return add_present_socs(scope, machine, error);
}

bool pmu_set_has(const struct pmu_set *scope, const struct eventdb_pmu *pmu)
{
	for (size_t i = 0; i < scope->pmus.count; i++)
		if (scope->pmus.items[i] == pmu)
			return true;
	return false;
}

const struct eventdb_cpu *pmu_set_new_cpu_at(const struct pmu_set *scope, size_t index)
{
	const struct eventdb_pmu *const *pmus = scope->pmus.items;

	if (index && pmus[index - 1]->cpu == pmus[index]->cpu)
		return NULL;
	return &scope->db->cpus[pmus[index]->cpu];
}

size_t pmu_set_cpu_count(const struct pmu_set *scope)
{
	size_t count = 0;

	for (size_t i = 0; i < scope->pmus.count; i++)
		count += pmu_set_new_cpu_at(scope, i) != NULL;
	return count;
}

void pmu_set_release(struct pmu_set *scope)
{
	free(take(scope->pmus.items));
	scope->pmus.count = scope->pmus.capacity = 0;
}
