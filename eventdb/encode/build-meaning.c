/* The config that a name stands for: a vendor's event, an alias, a generic event or a raw code. */
#include <linux/perf_event.h>

#include "eventdb/encode/build.h"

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

int build_meaning(struct build *build, const struct meaning *meaning)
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
