/* The terms between an event's slashes and after its colons, each replacing what came before. */
#include "eventdb/base/text.h"
#include "eventdb/encode/build.h"
#include "eventdb/machine/cpu-list.h"

static int use_name(struct build *build, struct slice name)
{
	struct meaning meaning;
	int result = meaning_on(build->request, build->instance, name, &meaning);

	if (result < 0)
		return result;
	if (meaning.kind == MEANS_NOTHING)
		return unknown_event(build->request, name, build->instance);
	return build_meaning(build, &meaning);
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
	if (field || term_is_rate(term->name))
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
	if (term_is_setting(term->name))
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
	if (field || term_is_rate(term->name))
		return set_number(build, field, term->name, term->value, term->text);
	/* libpfm4 prints every modifier that it knows, most of them as 0. */
	return term->value ? unknown_term(build->request, build->instance, term->name, term->text)
			   : 0;
}

int build_terms(struct build *build)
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
