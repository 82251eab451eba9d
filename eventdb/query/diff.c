/* Comparing two CPUs, by walking their events in name order. */
#include "eventdb/query/diff.h"

/* Counts the names that both have. With a diff, also records what changed. */
static int compare_pmus(struct diff *diff, const struct eventdb *db, struct pmu_pair *pair,
			size_t *shared)
{
	for (size_t i = 0, j = 0;;) {
		struct change change = {
			pair->before ? eventdb_event_at(db, pair->before, i) : NULL,
			pair->after ? eventdb_event_at(db, pair->after, j) : NULL
		};

		if (!change.before && !change.after)
			return 0;

		int order = !change.before ? 1
			    : !change.after
				    ? -1
				    : ascii_compare_nocase(table_text(db, change.before->name),
							   table_text(db, change.after->name));

		i += order <= 0;
		j += order >= 0;
		*shared += order == 0;
		if (order == 0 && events_have_same_code(db, change.before, change.after)) {
			pair->same_count++;
		} else if (diff) {
			if (array_reserve(&diff->changes, 1) < 0)
				return -ENOMEM;
			diff->changes.items[diff->changes.count++] =
				(struct change){ order > 0 ? NULL : change.before,
						 order < 0 ? NULL : change.after };
			pair->change_count++;
		}
	}
}

static bool is_only_core(const struct eventdb *db, const struct eventdb_pmu *pmu)
{
	return strcmp(table_text(db, pmu->name), "cpu") == 0;
}

/* The core of `others` that has most names in common with `pmu`. */
static const struct eventdb_pmu *closest_core(const struct pmu_set *others,
					      const struct eventdb_pmu *pmu)
{
	const struct eventdb_pmu *best = NULL;
	size_t most = 0;

	for (size_t i = 0; i < others->pmus.count; i++) {
		struct pmu_pair pair = { pmu, others->pmus.items[i] };
		size_t shared = 1;

		if (!pair.after->is_core)
			continue;
		compare_pmus(NULL, others->db, &pair, &shared);
		if (shared > most) {
			best = pair.after;
			most = shared;
		}
	}
	return best;
}

static const struct eventdb_pmu *partner_of(const struct pmu_set *own, const struct pmu_set *others,
					    const struct eventdb_pmu *pmu)
{
	const struct eventdb *db = own->db;

	for (size_t i = 0; i < others->pmus.count; i++) {
		const struct eventdb_pmu *other = others->pmus.items[i];

		if (other->name == pmu->name && other->identifier == pmu->identifier)
			return other;
		if (pmu->is_core && is_only_core(db, other) && closest_core(own, other) == pmu)
			return other;
	}
	return is_only_core(db, pmu) ? closest_core(others, pmu) : NULL;
}

static int add_pair(struct diff *diff, const struct eventdb *db, struct pmu_pair pair)
{
	size_t shared = 0;

	pair.first_change = diff->changes.count;
	if (compare_pmus(diff, db, &pair, &shared) < 0 || array_reserve(&diff->pairs, 1) < 0)
		return -ENOMEM;
	diff->pairs.items[diff->pairs.count++] = pair;
	return 0;
}

static bool is_paired(const struct diff *diff, const struct eventdb_pmu *after)
{
	for (size_t i = 0; i < diff->pairs.count; i++)
		if (diff->pairs.items[i].after == after)
			return true;
	return false;
}

/* With --pmu cpu_atom, a CPU that has one kind of core takes part with that one. */
static int add_only_core(struct pmu_set *set, const struct eventdb_cpu *cpu,
			 const struct pmu_set *others)
{
	if (set->pmus.count || !others->pmus.count || !others->pmus.items[0]->is_core ||
	    !is_only_core(set->db, &set->db->pmus[cpu->first_pmu]))
		return 0;
	set->pmu_name = "cpu";
	return pmu_set_add_cpu(set, cpu);
}

int diff_cpus(struct diff *diff, const struct eventdb *db, const struct eventdb_cpu *before,
	      const struct eventdb_cpu *after, const char *pmu_name)
{
	cleanup(pmu_set_release) struct pmu_set olds = { db, pmu_name };
	cleanup(pmu_set_release) struct pmu_set news = { db, pmu_name };

	if (pmu_set_add_cpu(&olds, before) < 0 || pmu_set_add_cpu(&news, after) < 0 ||
	    add_only_core(&olds, before, &news) < 0 || add_only_core(&news, after, &olds) < 0)
		return -ENOMEM;
	for (size_t i = 0; i < olds.pmus.count; i++) {
		const struct eventdb_pmu *pmu = olds.pmus.items[i];

		if (add_pair(diff, db, (struct pmu_pair){ pmu, partner_of(&olds, &news, pmu) }) < 0)
			return -ENOMEM;
	}
	for (size_t i = 0; i < news.pmus.count; i++)
		if (!is_paired(diff, news.pmus.items[i]) &&
		    add_pair(diff, db, (struct pmu_pair){ NULL, news.pmus.items[i] }) < 0)
			return -ENOMEM;
	return 0;
}

void diff_release(struct diff *diff)
{
	free(diff->pairs.items);
	free(diff->changes.items);
}
