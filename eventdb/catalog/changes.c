/* Comparing tables event by event. */
#include "eventdb/catalog/changes.h"

#include "eventdb/base/array.h"

/* The same CPU's row in another table, or NULL. */
static const struct eventdb_cpu *same_cpu(const struct eventdb *db, const struct eventdb_cpu *cpu,
					  const struct eventdb *other)
{
	for (size_t i = 0; i < other->cpu_count; i++)
		if (strcmp(table_text(db, cpu->name), table_text(other, other->cpus[i].name)) == 0)
			return &other->cpus[i];
	return NULL;
}

static const struct eventdb_event *same_event(const struct eventdb *db,
					      const struct eventdb_event *event,
					      const struct eventdb *other,
					      const struct eventdb_cpu *other_cpu)
{
	const struct eventdb_event *found[64];
	size_t count = other_cpu ? table_find_exact_name(other, other_cpu,
							 slice_of(table_text(db, event->name)),
							 found, ARRAY_SIZE(found))
				 : 0;

	for (size_t i = 0; i < count && i < ARRAY_SIZE(found); i++)
		if (strcmp(table_text(db, db->pmus[event->pmu].name),
			   table_text(other, other->pmus[found[i]->pmu].name)) == 0)
			return found[i];
	return NULL;
}

static void compare(const struct eventdb *before, const struct eventdb_event *old,
		    const struct eventdb *after, const struct eventdb_event *new,
		    struct changes *changes)
{
	bool differs = old->flags != new->flags;

	for (enum eventdb_event_text text = EVENTDB_TEXT_TERMS; text <= EVENTDB_TEXT_ERRATA; text++)
		differs |= strcmp(eventdb_event_text(before, old, text),
				  eventdb_event_text(after, new, text)) != 0;
	changes->changed += differs;
	if (!differs || (eventdb_event_config(before, old) == eventdb_event_config(after, new) &&
			 eventdb_event_config1(before, old) == eventdb_event_config1(after, new)))
		return;
	if (changes->reencoded < CHANGES_MAX_EXAMPLES) {
		changes->examples[changes->reencoded].before = old;
		changes->examples[changes->reencoded].after = new;
	}
	changes->reencoded++;
}

/* Gives how many of `source`'s events in `db` the other table lacks, and compares the rest. */
static size_t count_missing(const struct eventdb *db, const struct eventdb *other,
			    const char *source, struct changes *compared)
{
	size_t missing = 0;

	for (const struct eventdb_cpu *cpu = db->cpus; cpu < db->cpus + db->cpu_count; cpu++) {
		const struct eventdb_cpu *other_cpu = same_cpu(db, cpu, other);

		for (uint32_t i = 0; i < cpu->event_count; i++) {
			const struct eventdb_event *event = &db->events[cpu->first_event + i],
						   *twin;

			if (strcmp(eventdb_event_text(db, event, EVENTDB_TEXT_SOURCE), source) != 0)
				continue;
			twin = same_event(db, event, other, other_cpu);
			missing += !twin;
			if (twin && compared)
				compare(other, twin, db, event, compared);
			else if (compared && event->flags & EVENTDB_EVENT_NO_CONFIG)
				compared->unencoded++;
		}
	}
	return missing;
}

struct changes changes_count(const struct eventdb *before, const struct eventdb *after,
			     const char *source)
{
	struct changes changes = { 0 };

	changes.added = count_missing(after, before, source, &changes);
	changes.removed = count_missing(before, after, source, NULL);
	return changes;
}
