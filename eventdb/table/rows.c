/* The public view of the table's rows. */
#include "eventdb/table/names.h"
#include "eventdb/table/table.h"

const struct eventdb_cpu *eventdb_cpu_at(const struct eventdb *db, size_t index)
{
	return index < db->cpu_count ? &db->cpus[index] : NULL;
}

const char *eventdb_cpu_name(const struct eventdb *db, const struct eventdb_cpu *cpu)
{
	return table_text(db, cpu->name);
}

const char *eventdb_cpu_title(const struct eventdb *db, const struct eventdb_cpu *cpu)
{
	return table_text(db, cpu->title);
}

const struct eventdb_pmu *eventdb_pmu_at(const struct eventdb *db, const struct eventdb_cpu *cpu,
					 size_t index)
{
	return index < cpu->pmu_count ? &db->pmus[cpu->first_pmu + index] : NULL;
}

/* Arm's drivers name a core PMU after the architecture and the part: armv8_pmuv3_0. */
static bool is_arm_core(const struct eventdb *db, const struct eventdb_pmu *pmu, struct slice name)
{
	return pmu->is_core && slice_skip(&name, "armv") &&
	       table_cpu_is(db, &db->cpus[pmu->cpu], "arm64");
}

const struct eventdb_pmu *table_find_pmu(const struct eventdb *db, const struct eventdb_cpu *cpu,
					 struct slice name)
{
	const struct eventdb_pmu *pmu;

	for (size_t i = 0; (pmu = eventdb_pmu_at(db, cpu, i)); i++)
		if (pmu_name_is_of_kind(name, slice_of(table_text(db, pmu->name))))
			return pmu;
	for (size_t i = 0; (pmu = eventdb_pmu_at(db, cpu, i)); i++)
		if (pmu_name_is_of_kind(name, slice_of(table_text(db, pmu->driver))) ||
		    is_arm_core(db, pmu, name))
			return pmu;
	return NULL;
}

const struct eventdb_pmu *eventdb_pmu_find(const struct eventdb *db, const struct eventdb_cpu *cpu,
					   const char *name)
{
	return table_find_pmu(db, cpu, slice_of(name));
}

const char *eventdb_pmu_name(const struct eventdb *db, const struct eventdb_pmu *pmu)
{
	return table_text(db, pmu->name);
}

const struct eventdb_cpu *eventdb_pmu_cpu(const struct eventdb *db, const struct eventdb_pmu *pmu)
{
	return &db->cpus[pmu->cpu];
}

struct tsv_cpu table_tsv_cpu(const struct eventdb *db, const struct eventdb_pmu *pmu)
{
	const struct eventdb_cpu *cpu = &db->cpus[pmu->cpu];
	const char *ids = table_text(db, cpu->id_texts);

	return (struct tsv_cpu){ table_text(db, cpu->name),
				 table_text(db, cpu->arch),
				 { ids, strcspn(ids, "-") },
				 table_text(db, pmu->name) };
}

const struct eventdb_event *eventdb_event_at(const struct eventdb *db,
					     const struct eventdb_pmu *pmu, size_t index)
{
	return index < pmu->event_count ? &db->events[pmu->first_event + index] : NULL;
}

const char *eventdb_event_name(const struct eventdb *db, const struct eventdb_event *event)
{
	return table_text(db, event->name);
}

const struct eventdb_pmu *eventdb_event_pmu(const struct eventdb *db,
					    const struct eventdb_event *event)
{
	return &db->pmus[event->pmu];
}

uint64_t eventdb_event_config(const struct eventdb *db, const struct eventdb_event *event)
{
	return db->encodings[event->encoding].config;
}

uint64_t eventdb_event_config1(const struct eventdb *db, const struct eventdb_event *event)
{
	return db->encodings[event->encoding].config1;
}

unsigned eventdb_event_flags(const struct eventdb *db, const struct eventdb_event *event)
{
	(void)db;
	return event->flags;
}

static text_t text_of(const struct eventdb *db, const struct eventdb_event *event,
		      enum eventdb_event_text which)
{
	switch (which) {
	case EVENTDB_TEXT_TERMS:
		return db->encodings[event->encoding].terms;
	case EVENTDB_TEXT_BRIEF:
		return event->brief;
	case EVENTDB_TEXT_DESCRIPTION:
		return event->description;
	case EVENTDB_TEXT_COUNTERS:
		return db->traits[event->traits].counters;
	case EVENTDB_TEXT_ERRATA:
		return db->traits[event->traits].errata;
	case EVENTDB_TEXT_CORRECTION:
		return db->traits[event->traits].correction;
	case EVENTDB_TEXT_OBSTACLE:
		return db->traits[event->traits].obstacle;
	case EVENTDB_TEXT_SOURCE:
		return db->sources[db->files[event->file].source].name;
	case EVENTDB_TEXT_VERSION:
		return db->sources[db->files[event->file].source].version;
	case EVENTDB_TEXT_FILE:
		return db->files[event->file].path;
	}
	return 0;
}

const char *eventdb_event_text(const struct eventdb *db, const struct eventdb_event *event,
			       enum eventdb_event_text which)
{
	return table_text(db, text_of(db, event, which));
}
