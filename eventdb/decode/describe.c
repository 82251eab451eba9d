/* Descriptions, perf strings and sources of matches. */
#include "eventdb/decode/describe.h"

#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/decode/labels.h"

_Static_assert(EXPLAIN_SIZE >= LABEL_SIZE, "a file's label must fit");

static bool is_software(const struct reading *reading)
{
	return strcmp(reading->pmu_name, "software") == 0;
}

static bool is_topdown_metric(const struct match *match)
{
	return !match->event && strncmp(match->name, "topdown-", strlen("topdown-")) == 0 &&
	       !(match->config & 0xff);
}

const char *describe_match(const struct answer *answer, const struct reading *reading,
			   const struct match *match)
{
	if (match->event)
		return table_text(answer->db, match->event->brief);
	if (is_software(reading))
		return "The kernel counts this in software, with no hardware counter.";
	if (is_topdown_metric(match))
		return "The kernel's pseudo code for the slots of one top-down category, which it reads from PERF_METRICS in a group that slots leads.";
	return "This is the kernel's name: the vendor's list has no event with this code.";
}

void describe_for_perf(const struct answer *answer, const struct reading *reading,
		       const struct match *match, char text[SPELL_SIZE])
{
	const struct eventdb *db = answer->db;

	text[0] = '\0';
	if (match->event) {
		if (!(match->event->flags & EVENTDB_EVENT_UNPROGRAMMABLE))
			spell_event_for_perf(db, match->event, text);
	} else if (is_software(reading)) {
		text_append(text, SPELL_SIZE, "%s", match->name);
	} else if (reading->pmu && reading->pmu->is_core &&
		   !table_cpu_is(db, &db->cpus[reading->pmu->cpu], "x86")) {
		text_append(text, SPELL_SIZE, "r%" PRIx64, match->config);
	} else {
		text_append(text, SPELL_SIZE, "%s/%s/", reading->pmu_name, match->name);
	}
}

void describe_for_people(const struct answer *answer, const struct reading *reading,
			 const struct match *match, char text[SPELL_SIZE])
{
	char modifiers[EXPLAIN_SIZE] = "";

	describe_for_perf(answer, reading, match, text);
	if (match->relation == MATCH_MODIFIED && !reading->exact_count)
		explain_modifiers(answer, reading, match, modifiers);
	if (modifiers[0] && strchr(text, '/')) {
		text[strlen(text) - 1] = ',';
		text_append(text, SPELL_SIZE, "%s/", modifiers);
		return;
	}
	if (is_topdown_metric(match))
		snprintf(text, SPELL_SIZE, "{%s/slots/,%s/%s/}", reading->pmu_name,
			 reading->pmu_name, match->name);
	if (!text[0] || match->config1 || !match->event ||
	    !perf_knows_name(answer->db, match->event))
		return;
	/* On a hybrid CPU, a bare name would count on every kind of core. */
	if (strncmp(reading->pmu_name, "cpu_", strlen("cpu_")) == 0)
		snprintf(text, SPELL_SIZE, "%s/%s/", reading->pmu_name, match->name);
	else
		snprintf(text, SPELL_SIZE, "%s", match->name);
	for (; *text; text++)
		*text = ascii_lower(*text);
}

void describe_source(const struct answer *answer, const struct match *match,
		     char text[EXPLAIN_SIZE])
{
	text[0] = '\0';
	if (match->event)
		file_label(answer->db, &answer->db->files[match->event->file], text);
}

const char *describe_vendor_page(const struct eventdb *db, const struct eventdb_pmu *pmu)
{
	if (!pmu)
		return NULL;

	const char *ids = table_text(db, db->cpus[pmu->cpu].id_texts);

	if (table_cpu_is_by(db, &db->cpus[pmu->cpu], "GenuineIntel"))
		return "https://perfmon-events.intel.com/";
	/* 0x41 is Arm's own implementer code. */
	return strncmp(ids, "0x41", strlen("0x41")) == 0 && pmu->is_core
		       ? "https://github.com/ARM-software/data"
		       : NULL;
}

void describe_mapping(const struct reading *reading, char text[EXPLAIN_SIZE])
{
	if (reading->linux_version.length)
		snprintf(text, EXPLAIN_SIZE, "Linux %.*s", SLICE_ARGS(reading->linux_version));
	else
		snprintf(text, EXPLAIN_SIZE, "sysfs");
}

void describe_pmc(uint64_t config, char text[EXPLAIN_SIZE])
{
	snprintf(text, EXPLAIN_SIZE, "PMCx%03" PRIX64, (config >> 32 & 0xf) << 8 | (config & 0xff));
}
