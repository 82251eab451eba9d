/* Reading events with the resolver, and with the decoder what perf would not take. */
#include "eventdb/query/given.h"

#include <inttypes.h>
#include <linux/perf_event.h>

#include "eventdb/base/text.h"
#include "eventdb/encode/render.h"
#include "eventdb/table/names.h"

const struct eventdb_event *event_of_code(const struct eventdb *db, const struct eventdb_pmu *pmu,
					  uint64_t config, uint64_t config1)
{
	const struct eventdb_event *event = NULL;

	eventdb_lookup_code(db, pmu, config, config1, &event, 1);
	return event;
}

struct kernel_event kernel_event_on(const struct eventdb *db, const struct eventdb_pmu *pmu,
				    const char *name)
{
	return kernel_event_find(&(struct scope){ .db = db }, pmu, slice_of(name));
}

static int identify(const struct eventdb *db, struct given *given)
{
	cleanup(answer_release) struct answer answer = { 0 };

	if (given->event || !given->has_code)
		return 0;
	if (answer_config(&answer, db, slice_of(given->text), given->kind, given->config,
			  given->config1) < 0)
		return -ENOMEM;
	if (!answer.matches.count ||
	    answer.matches.items[0].relation > (given->generic[0] ? MATCH_EXACT : MATCH_MODIFIED))
		return 0;
	given->event = answer.matches.items[0].event;
	if (!given->event && !given->generic[0])
		text_append(given->generic, sizeof(given->generic), "%s",
			    answer.matches.items[0].name);
	return 0;
}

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

/* A vendor's name stays a name. An attr that stands for every instance gets the kind's name. */
static int spell(const struct eventdb *db, const struct eventdb_attr *attr,
		 const struct given *given, char text[SPELL_SIZE], struct eventdb_error *error)
{
	char rendered[SPELL_SIZE];

	text[0] = '\0';
	if (is_plain_name(db, attr)) {
		spell_name(db, attr, given, text);
		return 0;
	}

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

static const struct eventdb_pmu *kind_of(const struct eventdb *db, const struct eventdb_attr *attr)
{
	if (attr->event)
		return eventdb_event_pmu(db, attr->event);
	return attr_instance(attr) ? attr_instance(attr)->kind : NULL;
}

/* Whether the attr's event was asked for on every instance of its kind. */
static bool covers_kind(struct eventdb_machine *machine, const struct eventdb_attrs *attrs,
			const struct eventdb_attr *attr, const struct eventdb_pmu *kind)
{
	const struct eventdb_attr *other;
	const struct instance_list *list;
	size_t count = 0;

	if (kind->is_core || machine_instances_of(machine, kind, &list, NULL) < 0)
		return true;
	if (attr_instance(attr)->is_offline)
		return strcmp(attr->pmu, table_text(machine->db, kind->driver)) == 0;
	for (size_t i = 0; (other = eventdb_attrs_at(attrs, i)); i++)
		count += other->origin == attr->origin && kind_of(machine->db, other) == kind;
	return count >= list->count;
}

static bool is_covered(const struct givens *givens, unsigned origin, const struct eventdb_pmu *kind)
{
	for (size_t i = givens->count; kind && i-- > 0;)
		if (givens->items[i].origin == origin && givens->items[i].kind == kind)
			return !givens->items[i].is_one_instance;
	return false;
}

static void find_code(const struct eventdb *db, const struct eventdb_attr *attr,
		      struct given *given)
{
	struct generic_event generic = { attr->type, attr->config[0] & UINT32_MAX };

	given->has_topdown = given->kind && given->kind->is_core &&
			     kernel_event_has_code(kernel_event_on(db, given->kind, "slots"));
	given->is_software = !attr_instance(attr) && !attr->bp_type;
	if (attr->type == PERF_TYPE_HARDWARE || attr->type == PERF_TYPE_HW_CACHE) {
		if (!generic_event_name(generic, given->generic) || !given->kind)
			return;

		const struct scope scope = { .db = db, .machine = attr_machine(attr) };
		struct kernel_event event =
			kernel_event_find(&scope, given->kind, slice_of(given->generic));

		given->is_unsupported = event.support == KERNEL_UNSUPPORTED;
		given->has_code = kernel_event_has_code(event);
		given->config = event.config;
		given->config1 = event.config1;
	} else if (given->kind) {
		given->config = attr->config[0] & ~db->layouts[given->kind->layout].control;
		given->config1 = attr->config[1];
		given->has_code = true;
	}
}

static int push(struct givens *givens, struct given given, struct eventdb_error *error)
{
	if (givens->count == GIVEN_MAX)
		return error_set(error, -E2BIG, "more than %d events", GIVEN_MAX);
	given.text = arena_copy(&givens->strings, slice_of(given.text));
	given.perf = arena_copy(&givens->strings, slice_of(given.perf));
	given.pmu = arena_copy(&givens->strings, slice_of(given.pmu));
	if (!given.text || !given.perf || !given.pmu || array_reserve(givens, 1) < 0)
		return error_no_memory(error);
	givens->items[givens->count++] = given;
	return 0;
}

/* The first member of a group to be written is the same on each of the group's PMUs. */
static unsigned group_of(const struct eventdb_attrs *attrs, const struct eventdb_attr *attr)
{
	const struct eventdb_attr *leader =
		attr->leader < 0 ? NULL : eventdb_attrs_at(attrs, attr->leader);

	return leader ? 1 + leader->origin : 0;
}

static int add_attrs(struct givens *givens, struct eventdb_machine *machine,
		     const struct eventdb_attrs *attrs, struct eventdb_error *error)
{
	const struct eventdb *db = machine->db;
	const struct eventdb_attr *attr;
	char perf[SPELL_SIZE];

	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++) {
		struct given given = {
			.text = attr->text,
			.perf = perf,
			.kind = kind_of(db, attr),
			.event = attr->event,
			.precise_ip = attr->flags & EVENTDB_ATTR_PRECISE_MAX ? 1 : attr->precise_ip,
			.origin = givens->origin_count + attr->origin,
			.group =
				attr->leader < 0 ? 0 : givens->origin_count + group_of(attrs, attr),
			.is_named = attr->event != NULL,
			.reading = "",
		};

		if (attr->flags & EVENTDB_ATTR_ADDED ||
		    is_covered(givens, given.origin, given.kind))
			continue;
		given.is_one_instance =
			given.kind && !covers_kind(machine, attrs, attr, given.kind);
		given.pmu = given.kind && !given.is_one_instance && !given.kind->is_core
				    ? eventdb_pmu_name(db, given.kind)
				    : attr->pmu;
		modifiers_format(attr, given.modifiers);
		find_code(db, attr, &given);
		if (identify(db, &given) < 0)
			return error_no_memory(error);

		int result = spell(db, attr, &given, perf, error) ?: push(givens, given, error);

		if (result < 0)
			return result;
	}
	givens->origin_count += attrs->origin_count;
	return 0;
}

static int read_as_perf(struct givens *givens, struct eventdb_machine *machine, const char *text,
			struct eventdb_error *error)
{
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();

	if (!attrs)
		return error_no_memory(error);
	return eventdb_resolve(machine, text, NULL, attrs, error)
		       ?: add_attrs(givens, machine, attrs, error);
}

static const char *label_of(const struct reading *reading)
{
	switch (reading->kind) {
	case READING_AS_PMC:
		return "as AMD's event number";
	case READING_AS_HEX:
		return "as hex";
	case READING_AS_DECIMAL:
		return "as decimal";
	default:
		return "";
	}
}

/* The "u" of "0x1c4:u", which is no part of a reading; or "". */
static const char *modifiers_in(const char *text)
{
	const char *colon = strrchr(text, ':');
	struct modifiers modifiers = { 0 };
	struct slice bad;

	return colon && modifiers_parse(&modifiers, slice_of(colon + 1), &bad, NULL) == 0
		       ? colon + 1
		       : "";
}

/* The reading goes through the resolver too, so that it is checked and spelled like any other. */
static int add_reading(struct givens *givens, struct eventdb_machine *machine, const char *text,
		       const struct reading *reading, struct eventdb_error *error)
{
	unsigned origin = givens->origin_count;
	size_t first = givens->count;
	char spec[SPELL_SIZE];

	pmu_kind_for_perf(table_text(machine->db, reading->pmu->driver), spec, sizeof(spec));
	text_append(spec, sizeof(spec), "/config=0x%" PRIx64 ",config1=0x%" PRIx64 "/%s",
		    reading->config, reading->config1, modifiers_in(text));

	int result = read_as_perf(givens, machine, spec, error);

	if (error && result < 0)
		error->length = 0;
	for (size_t i = first; i < givens->count; i++) {
		givens->items[i].text = text;
		givens->items[i].origin = origin;
		givens->items[i].reading = label_of(reading);
	}
	givens->origin_count = origin;
	return result;
}

/* Where a code has several readings, those that name an event are the ones that were meant. */
static int add_answer(struct givens *givens, struct eventdb_machine *machine, const char *text,
		      const struct answer *answer, struct eventdb_error *error)
{
	size_t before = givens->count;
	int result = 0;

	for (size_t i = 0; i < answer->readings.count && result == 0; i++) {
		const struct reading *reading = &answer->readings.items[i];

		if (!reading->pmu || reading->support == KERNEL_UNSUPPORTED)
			continue;
		if (answer->exact_count ? reading->exact_count > 0
					: reading->kind == answer->readings.items[0].kind)
			result = add_reading(givens, machine, text, reading, error);
	}
	givens->origin_count++;
	return result ?: givens->count == before;
}

/* 1 if the decoder makes nothing of the text. */
static int read_as_codes(struct givens *givens, struct eventdb_machine *machine, const char *text,
			 struct eventdb_error *error)
{
	const struct scope scope = { .db = machine->db,
				     .cpus = machine->models,
				     .cpu_count = machine->model_count,
				     .machine = machine,
				     .exact_only = true };
	cleanup(answer_release) struct answer answer = { 0 };
	struct slice rest = slice_of(text);
	struct code code;
	int result, count = 0;

	while ((result = code_next(text, &rest, &code, NULL)) > 0) {
		const char *written = arena_copy(&givens->strings, code.text);

		if (!written || answer_code(&answer, &scope, &code) < 0)
			return error_no_memory(error);
		if (read_as_perf(givens, machine, written, NULL) < 0 &&
		    (result = add_answer(givens, machine, written, &answer, error)) != 0)
			return result;
		count++;
	}
	return result < 0 || !count;
}

int givens_read(struct givens *givens, struct eventdb_machine *machine, const char *text,
		struct eventdb_error *error)
{
	size_t before = givens->count;
	int result = read_as_perf(givens, machine, text, error);

	if ((result == -ENOENT || result == -EINVAL) && machine->model_count) {
		givens->count = before;

		int as_codes = read_as_codes(givens, machine, text, error);

		result = as_codes > 0 ? result : as_codes;
	}
	if (result < 0)
		givens->count = before;
	return result;
}

int givens_add_event(struct givens *givens, const struct eventdb *db, const char *text,
		     const struct eventdb_event *event)
{
	const struct eventdb_pmu *kind = eventdb_event_pmu(db, event);

	return push(givens,
		    (struct given){ .text = text,
				    .perf = text,
				    .pmu = eventdb_pmu_name(db, kind),
				    .kind = kind,
				    .event = event,
				    .config = eventdb_event_config(db, event),
				    .config1 = eventdb_event_config1(db, event),
				    .origin = givens->origin_count,
				    .is_named = true,
				    .has_code = !(event->flags & EVENTDB_EVENT_NO_CONFIG),
				    .reading = "" },
		    NULL);
}

void givens_release(struct givens *givens)
{
	free(givens->items);
	arena_release(&givens->strings);
}
