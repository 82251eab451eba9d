/* A given event as a string for perf's -e. */
#include "eventdb/base/text.h"
#include "eventdb/encode/render.h"
#include "eventdb/query/given-parts.h"
#include "eventdb/table/names.h"

static bool is_plain_name(const struct eventdb *db, const struct eventdb_attr *attr)
{
	return attr->event && !attr->period && !attr->settings[0] && !attr_is_named(attr) &&
	       !attr->config[2] && !attr->config[3] &&
	       attr->config[0] == eventdb_event_config(db, attr->event) &&
	       attr->config[1] == eventdb_event_config1(db, attr->event);
}

static void spell_name(const struct eventdb *db, const struct eventdb_attr *attr,
		       const struct given *given, char text[SPELL_SIZE])
{
	const char *vendor_name = eventdb_event_name(db, attr->event);
	const struct eventdb_cpu *cpu = &db->cpus[given->kind->cpu];
	char name[EVENT_NAME_MAX + 1] = "";

	for (size_t i = 0; i < EVENT_NAME_MAX && vendor_name[i]; i++)
		name[i] = ascii_lower(vendor_name[i]);
	if (given->is_one_instance || attr_machine(attr)->model_count > 1 ||
	    eventdb_lookup_name(db, cpu, name, NULL, 0) > 1)
		text_append(text, SPELL_SIZE, "%s/%s/%s", given->pmu, name, given->modifiers);
	else
		text_append(text, SPELL_SIZE, "%s%s%s", name, *given->modifiers ? ":" : "",
			    given->modifiers);
}

static int spell_code(const struct eventdb *db, const struct eventdb_attr *attr,
		      const struct given *given, char text[SPELL_SIZE], struct eventdb_error *error)
{
	char rendered[SPELL_SIZE];

	if (given->is_software && attr->leader < 0 && !strpbrk(attr->text, "*?[")) {
		text_append(text, SPELL_SIZE, "%s", attr->text);
		return 0;
	}
	/* Some versions of perf know the top-down events only by their names. */
	if (given_is_slots(given) || (given_is_topdown_metric(given) && given->generic[0])) {
		text_append(text, SPELL_SIZE, "%s/%s/%s", given->pmu,
			    given_is_slots(given) ? "slots" : given->generic, given->modifiers);
		return 0;
	}

	int result = render_for_perf(attr, rendered, error);

	if (result < 0)
		return result;

	const char *terms = strchr(rendered, '/');
	bool for_kind = terms && given->kind && !given->kind->is_core && !given->is_one_instance;

	if (for_kind)
		pmu_kind_for_perf(table_text(db, given->kind->driver), text, SPELL_SIZE);
	text_append(text, SPELL_SIZE, "%s", for_kind ? terms : rendered);
	return 0;
}

int given_spell(const struct eventdb *db, const struct eventdb_attr *attr,
		const struct given *given, struct spellings *spellings, struct eventdb_error *error)
{
	int result = 0;

	spellings->spec[0] = spellings->perf[0] = '\0';
	if (is_plain_name(db, attr)) {
		spell_name(db, attr, given, spellings->spec);
		if (!perf_knows_name(db, attr->event))
			return spell_code(db, attr, given, spellings->perf, error);
	} else {
		result = spell_code(db, attr, given, spellings->spec, error);
	}
	text_append(spellings->perf, SPELL_SIZE, "%s", spellings->spec);
	return result;
}
