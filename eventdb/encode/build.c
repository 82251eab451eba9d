/* One attr on one PMU: what a name means there, then the event's terms, each replacing the last. */
#include <linux/perf_event.h>

#include "eventdb/base/text.h"
#include "eventdb/device/binding.h"
#include "eventdb/encode/request.h"

struct build {
	struct request *request;
	struct instance *instance;
	struct eventdb_attr *attr;
	struct meaning meaning;
	const char *given_name, *shared_terms;
	bool is_changed; /* a term has set config bits */
	uint64_t given;	 /* which, in the first word */
	struct ptt_words ptt;
};

/* perf's terms that tell a recorder what to do, and have no part in which event is counted. */
static const char settings[][16] = {
	"aux-action", "aux-output",    "aux-sample-size", "branch_type",  "call-graph", "inherit",
	"max-stack",  "metric-id",     "no-inherit",	  "no-overwrite", "nr",		"overwrite",
	"percore",    "ratio-to-prev", "stack-size",	  "time",
};

static int use_vendor_event(struct build *build, const struct eventdb_event *event)
{
	const struct eventdb *db = build->request->machine->db;
	const struct table_encoding *encoding = &db->encodings[event->encoding];
	const struct table_traits *traits = &db->traits[event->traits];
	const struct instance *instance = build->instance;
	struct eventdb_error *error = build->request->error;
	struct eventdb_attr *attr = build->attr;

	build->shared_terms = table_text(db, encoding->terms);
	attr->event = event;
	attr->name = table_text(db, event->name);
	/* A kernel that has the PMU after all knows better than our data. */
	if (event->flags & EVENTDB_EVENT_UNPROGRAMMABLE &&
	    (instance->is_offline || !db->pmus[event->pmu].missing))
		return error_set(error, -EOPNOTSUPP, "%s cannot be counted: %s", attr->name,
				 table_text(db, traits->obstacle));
	if (event->flags & EVENTDB_EVENT_NO_CONFIG && instance->is_offline)
		return error_set(error, -ENODATA,
				 "%s needs the layout of %s, which only its machine's sysfs has",
				 attr->name, instance->name);
	if (traits->scale && scale_parse(table_text(db, traits->scale), &attr->scale))
		attr->unit = table_text(db, traits->unit);
	if (traits->instance && instance->is_offline)
		attr->pmu = table_text(db, traits->instance);

	if (!build->is_changed && instance->kind == &db->pmus[event->pmu] &&
	    !encoding->uses_config23 && !(event->flags & EVENTDB_EVENT_NO_CONFIG) &&
	    !(encoding->config & ~instance->as_built_in[0]) &&
	    !(encoding->config1 & ~instance->as_built_in[1])) {
		attr->config[0] = encoding->config;
		attr->config[1] = encoding->config1;
		return 0;
	}

	int result = layout_place(&instance->layout, slice_of(table_text(db, encoding->terms)),
				  attr->config, error);

	if (result < 0)
		error_prefix(error, "%s cannot be counted on this machine's %s", attr->name,
			     instance->name);
	return result < 0 ? -EOPNOTSUPP : 0;
}

static int use_alias(struct build *build, const struct alias *alias)
{
	struct slice rest = slice_of(alias->terms), before = rest;
	struct eventdb_error *error = build->request->error;
	struct term term, given;

	build->shared_terms = alias->terms;
	build->attr->name = alias->name;
	build->attr->scale = alias->scale;
	build->attr->unit = alias->unit;
	build->attr->flags |= alias->flags;
	for (; terms_next(&rest, &term); before = rest) {
		char name[sizeof(((struct field *)NULL)->name)];

		snprintf(name, sizeof(name), "%.*s", SLICE_ARGS(term.name));
		if (term.value.start && slice_equals(term.value, "?")) {
			if (terms_find(build->request->syntax.terms, name, &given))
				continue;
			error_describe(error, "%s needs a value for %s", alias->name, name);
			error_hint(error, "its terms are %s", alias->terms);
			return -EINVAL;
		}
		/* An alias's period is a default, like the vendor's. */
		if (strcmp(name, "period") != 0 &&
		    layout_place(&build->instance->layout, slice_between(before.start, rest.start),
				 build->attr->config, error) < 0) {
			error_prefix(error, "%s/events/%s", build->instance->name, alias->name);
			return -EIO;
		}
	}
	return 0;
}

static int use_generic(struct build *build, struct generic_event generic)
{
	struct eventdb_attr *attr = build->attr;
	const struct instance_list *cores;

	attr->type = generic.type;
	attr->config[0] = generic.config;
	if (generic.type == PERF_TYPE_SOFTWARE && generic.config <= PERF_COUNT_SW_TASK_CLOCK) {
		attr->scale = 1e-6;
		attr->unit = "msec";
	}
	if (!build->instance || !build->instance->is_core)
		return 0;

	int result = machine_cores(build->request->machine, &cores, build->request->error);

	/* With several core types, the upper half of config says which is meant. */
	if (result < 0 || cores->count == 1)
		return result;
	if (build->instance->type == EVENTDB_TYPE_UNKNOWN)
		attr->flags |= EVENTDB_ATTR_NO_CONFIG;
	else
		attr->config[0] |= (uint64_t)build->instance->type << 32;
	return 0;
}

static int use_meaning(struct build *build, const struct meaning *meaning)
{
	struct request *request = build->request;
	int result = 0;

	if (build->meaning.kind != MEANS_NOTHING)
		return request_fail(request, meaning->written, -EINVAL,
				    "the event is already '%.*s'",
				    SLICE_ARGS(build->meaning.written));
	build->meaning = *meaning;
	if (build->instance && meaning->kind == MEANS_VENDOR) {
		result = use_vendor_event(build, meaning->event);
	} else if (build->instance && meaning->kind == MEANS_ALIAS) {
		result = use_alias(build, meaning->alias);
	} else {
		if (!(build->attr->name = arena_copy(&request->attrs->strings, meaning->written)))
			return error_no_memory(request->error);
		if (meaning->kind == MEANS_GENERIC)
			return use_generic(build, meaning->generic);
		build->attr->config[0] = meaning->generic.config;
		if (meaning->generic.type == PERF_TYPE_RAW)
			build->attr->type = PERF_TYPE_RAW;
	}
	return result < 0 ? request_blame(request, meaning->written, result) : 0;
}

static int use_name(struct build *build, struct slice name)
{
	struct meaning meaning;
	int result = meaning_on(build->request, build->instance, name, &meaning);

	if (result < 0)
		return result;
	if (meaning.kind == MEANS_NOTHING)
		return unknown_event(build->request, name, build->instance);
	return use_meaning(build, &meaning);
}

static const struct field *field_named(const struct build *build, struct slice name)
{
	return build->instance ? layout_field(&build->instance->layout, name) : NULL;
}

/* Sets a field, the period or the frequency. `span` is what to blame. */
static int set_number(struct build *build, const struct field *field, struct slice name,
		      uint64_t value, struct slice span)
{
	struct request *request = build->request;

	if (field) {
		build->is_changed = true;
		build->given |= field->word ? 0 : field->mask;
		if (field->word == 1 && field->mask != UINT64_MAX)
			build->shared_terms = field->name;
		return field_set(field, value, build->attr->config, request->error) < 0
			       ? request_blame(request, span, -ERANGE)
			       : 0;
	}
	build->attr->period = value;
	build->attr->flags &= ~(uint32_t)EVENTDB_ATTR_FREQ;
	if (slice_equals(name, "freq"))
		build->attr->flags |= EVENTDB_ATTR_FREQ;
	return 0;
}

static bool is_rate(struct slice name)
{
	return slice_equals(name, "period") || slice_equals(name, "freq");
}

static int use_number(struct build *build, const struct field *field, const struct term *term)
{
	struct request *request = build->request;
	struct slice span = term->value.start ? term->value : term->name;
	uint64_t value;

	if (!term->value.start && (!field || field->mask & (field->mask - 1)))
		return request_fail(request, span, -EINVAL, "%.*s needs a value",
				    SLICE_ARGS(term->name));

	bool is_word = span.length && slice_to_u64(span, 0, &value) == -EINVAL && term->value.start;

	if (field && build->instance->is_ptt && slice_equals(term->name, "direction"))
		build->ptt.is_inbound = false;
	if (field && build->instance->is_ptt && is_word) {
		build->is_changed = true;
		return ptt_word_apply(&build->ptt, term, build->attr->config, request->error) < 0
			       ? request_blame(request, span, -EINVAL)
			       : 0;
	}
	if (is_word && slice_equals(term->name, "event") && slice_to_u64(span, 16, &value) < 0)
		return use_name(build, span);

	int result = term_number(term, &value, request->error);

	return result < 0 ? request_blame(request, span, result)
			  : set_number(build, field, term->name, value, span);
}

static int keep_setting(struct build *build, const struct term *term)
{
	size_t size = strlen(build->attr->settings) + term->name.length + term->value.length + 3;
	char *text = size <= 256 ? arena_alloc(&build->request->attrs->strings, size) : NULL;

	if (size > 256)
		return request_fail(build->request, term->name, -E2BIG,
				    "the settings are longer than 255 bytes");
	if (!text)
		return error_no_memory(build->request->error);
	snprintf(text, size, "%s%s%.*s", build->attr->settings, *build->attr->settings ? "," : "",
		 SLICE_ARGS(term->name));
	if (term->value.start)
		text_append(text, size, "=%.*s", SLICE_ARGS(term->value));
	build->attr->settings = text;
	return 0;
}

static int use_term(struct build *build, const struct term *term)
{
	const struct field *field = field_named(build, term->name);
	struct request *request = build->request;
	struct arena *strings = &request->attrs->strings;

	if (!term->name.length)
		return request_fail(request, term->name, -EINVAL, "a term is missing here");
	if (field || is_rate(term->name))
		return use_number(build, field, term);
	if (term->value.length && slice_equals(term->name, "name"))
		return (build->given_name = arena_copy(strings, term->value))
			       ? 0
			       : error_no_memory(request->error);
	if (term->value.length && slice_equals(term->name, "cpu")) {
		int result = cpu_list_parse(term->value, strings, &build->attr->cpus,
					    &build->attr->cpu_count, request->error);

		return result < 0 ? request_blame(request, term->value, result) : 0;
	}
	for (size_t i = 0; i < ARRAY_SIZE(settings); i++)
		if (slice_equals(term->name, settings[i]))
			return keep_setting(build, term);
	if (term->value.start || !build->instance)
		return unknown_term(request, build->instance, term->name, term->name);
	return use_name(build, term->name);
}

static int use_suffix_term(struct build *build, const struct suffix_term *term)
{
	const struct field *field = field_named(build, term->name);

	/* An uncore box calls its counter mask a threshold, and libpfm4 writes that as t. */
	if (!field && build->instance && !build->instance->is_core &&
	    (slice_equals(term->name, "cmask") || slice_equals(term->name, "any")))
		field = field_named(build, slice_of("thresh"));
	if (!field && slice_equals(term->name, "offcore_rsp"))
		field = field_named(build, slice_of("offmodule_rsp"));
	if (field || is_rate(term->name))
		return set_number(build, field, term->name, term->value, term->text);
	/* libpfm4 prints every modifier that it knows, most of them as 0. */
	return term->value ? unknown_term(build->request, build->instance, term->name, term->text)
			   : 0;
}

static int use_terms(struct build *build)
{
	struct request *request = build->request;
	struct slice rest = request->syntax.terms;
	struct term term;
	int result = 0;

	if (rest.length && slice_end(rest)[-1] == ',')
		return request_fail(request, slice_from(rest, rest.length), -EINVAL,
				    "a term is missing here");
	while (result == 0 && rest.length && terms_next(&rest, &term))
		result = use_term(build, &term);
	for (size_t i = 0; result == 0 && i < request->suffix.count; i++)
		result = use_suffix_term(build, &request->suffix.terms[i]);
	if (result == 0 && build->is_changed && build->meaning.kind == MEANS_GENERIC) {
		request_fail(
			request, request->syntax.text, -EINVAL,
			"%.*s is a generic event, whose code is the kernel's choice, so it takes no PMU terms",
			SLICE_ARGS(build->meaning.written));
		error_hint(request->error, "'event-rmap %.*s' names the event behind it",
			   SLICE_ARGS(build->meaning.written));
		return -EINVAL;
	}
	return result;
}

static const char *fixed_pmu_name(uint32_t type)
{
	if (type == PERF_TYPE_SOFTWARE)
		return "software";
	return type == PERF_TYPE_TRACEPOINT ? "tracepoint" : "breakpoint";
}

static void start_entry(struct entry *entry, const struct request *request,
			struct instance *instance, const struct meaning *meaning)
{
	static const struct entry blank = {
		.attr = { .leader = -1, .scale = 1, .unit = "", .settings = "" }
	};
	struct eventdb_attr *attr = &entry->attr;

	*entry = blank;
	entry->machine = request->machine;
	entry->instance = instance;
	entry->modifiers = request->suffix.modifiers;
	attr->text = attr->name = request->text;
	attr->origin = request->attrs->origin_count;
	if (!instance) {
		attr->pmu = fixed_pmu_name(meaning->generic.type);
		return;
	}
	attr->pmu = instance->name;
	attr->type = instance->type;
	attr->cpus = instance->cpus;
	attr->cpu_count = instance->cpu_count;
	attr->flags = (instance->is_offline ? EVENTDB_ATTR_OFFLINE : 0) |
		      (instance->is_core ? EVENTDB_ATTR_CORE : 0) |
		      (instance->is_system_wide ? EVENTDB_ATTR_SYSTEM_WIDE : 0);
}

int build_entry(struct request *request, struct instance *instance, const struct meaning *meaning)
{
	struct eventdb_attrs *attrs = request->attrs;
	int result = 0;

	if (instance && request->binding &&
	    (result = binding_admits(request->binding, instance, request->error)) <= 0)
		return result;
	if (instance && !instance->is_loaded &&
	    (result = machine_load_instance(request->machine, instance, request->error)) < 0)
		return result;
	if (array_reserve(&attrs->entries, 1) < 0)
		return error_no_memory(request->error);

	struct entry *entry = &attrs->entries.items[attrs->entries.count];
	struct build build;

	start_entry(entry, request, instance, meaning);
	build.request = request;
	build.instance = instance;
	build.attr = &entry->attr;
	build.meaning.kind = MEANS_NOTHING;
	build.given_name = NULL;
	build.shared_terms = "";
	build.is_changed = false;
	build.given = 0;
	build.ptt.is_inbound = false;
	if ((meaning && (result = use_meaning(&build, meaning)) < 0) ||
	    ((request->syntax.terms.length || request->suffix.count) &&
	     (result = use_terms(&build)) < 0))
		return result;
	if (build.given_name || build.is_changed)
		entry->attr.name = build.given_name ? build.given_name : request->text;
	entry->shared_terms = build.shared_terms;
	entry->is_named = build.given_name != NULL;
	if (instance && (instance->is_ptt || request->binding) &&
	    ((result = ptt_words_finish(&build.ptt, entry->attr.config, request->error)) < 0 ||
	     (result = binding_apply(request->binding, request->machine, instance, build.given,
				     &attrs->strings, &entry->attr, request->error)) < 0))
		return request_blame(request, request->syntax.text, result);
	attrs->entries.count++;
	return 0;
}
