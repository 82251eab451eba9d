/* A vendor's event in perf's table-free forms. */
#include "eventdb/encode/spell.h"

#include <inttypes.h>
#include <stdio.h>

#include "eventdb/base/text.h"
#include "eventdb/table/names.h"

bool spell_event_as_raw(const struct eventdb *db, const struct eventdb_event *event,
			char text[SPELL_SIZE])
{
	const struct table_encoding *encoding = &db->encodings[event->encoding];
	const char *pmu = eventdb_pmu_name(db, eventdb_event_pmu(db, event));

	/* On a hybrid CPU a raw code goes to cpu_core alone. */
	if ((strcmp(pmu, "cpu") != 0 && strcmp(pmu, "cpu_core") != 0) || encoding->config1 ||
	    encoding->uses_config23 || event->flags & EVENTDB_EVENT_NO_CONFIG)
		return false;
	snprintf(text, SPELL_SIZE, "r%" PRIx64, encoding->config);
	return true;
}

bool core_pmu_is_called_cpu(const struct eventdb *db, const struct eventdb_cpu *cpu)
{
	return table_cpu_is(db, cpu, "x86") || table_cpu_is(db, cpu, "powerpc");
}

void spell_event_for_perf(const struct eventdb *db, const struct eventdb_event *event,
			  char text[SPELL_SIZE])
{
	const struct eventdb_pmu *pmu = eventdb_event_pmu(db, event);
	const char *terms = eventdb_event_text(db, event, EVENTDB_TEXT_TERMS);
	text_t instance = db->traits[event->traits].instance;

	if (!core_pmu_is_called_cpu(db, eventdb_pmu_cpu(db, pmu)) &&
	    spell_event_as_raw(db, event, text))
		return;
	pmu_kind_for_perf(table_text(db, instance ? instance : pmu->driver), text, SPELL_SIZE);
	text_append(text, SPELL_SIZE, "/%s/", *terms ? terms : "config=0");
}

bool perf_knows_name(const struct eventdb *db, const struct eventdb_event *event)
{
	return strcmp(eventdb_event_text(db, event, EVENTDB_TEXT_SOURCE), "linux") == 0 &&
	       !eventdb_event_text(db, event, EVENTDB_TEXT_CORRECTION)[0];
}
