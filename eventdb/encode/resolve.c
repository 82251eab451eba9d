/* eventdb_resolve(): from a whole event string to attrs. */
#include "eventdb/base/sized.h"
#include "eventdb/device/binding.h"
#include "eventdb/encode/request.h"

/* A string's attrs, after every wildcard and every uncore box. */
#define MAX_ATTRS 1000000

static int start_event(struct request *request)
{
	request->first = request->attrs->entries.count;
	request->suffix.modifiers = (struct modifiers){ 0 };
	request->suffix.count = 0;
	request->only_pmu[0] = '\0';
	request->text = arena_copy(&request->attrs->strings, request->syntax.text);
	return request->text ? 0 : error_no_memory(request->error);
}

static int close_group(struct request *request, size_t first)
{
	struct modifiers modifiers = { 0 };
	struct slice bad;

	if (modifiers_parse(&modifiers, request->syntax.group_modifiers, &bad, request->error) < 0)
		return request_blame(request, bad, -EINVAL);
	groups_close(request->attrs, first, &modifiers);
	return 0;
}

static int resolve_list(struct request *request, struct slice spec)
{
	struct scanner scanner = { .spec = spec.start, .rest = spec };
	size_t first = request->attrs->entries.count, group = first;
	int result;

	while ((result = syntax_next(&scanner, &request->syntax, request->error)) > 0) {
		if (request->syntax.opens_group)
			group = request->attrs->entries.count;
		if ((result = start_event(request)) < 0 || (result = resolve_event(request)) < 0 ||
		    (request->syntax.closes_group && (result = close_group(request, group)) < 0))
			return result;
		if (request->attrs->entries.count - first > MAX_ATTRS)
			return error_set(request->error, -E2BIG,
					 "the string gives more than %d attrs", MAX_ATTRS);
		request->attrs->origin_count++;
	}
	if (result == 0 && request->binding)
		result = binding_check_used(request->binding, request->error);
	return result < 0 ? result : groups_arrange(request, first);
}

int eventdb_resolve(struct eventdb_machine *machine, const char *spec,
		    const struct eventdb_resolve_options *options, struct eventdb_attrs *attrs,
		    struct eventdb_error *error)
{
	struct slice text = { spec, strnlen(spec, EVENTDB_SPEC_MAX + 1) };
	size_t count = attrs->entries.count;
	unsigned origin_count = attrs->origin_count;
	struct eventdb_resolve_options chosen;
	struct binding binding;
	struct request request;
	int result = sized_copy(&chosen, sizeof(chosen), options, error);

	if (result < 0)
		return result;
	if (text.length > EVENTDB_SPEC_MAX)
		return error_set(error, -E2BIG, "the event string is longer than %d bytes",
				 EVENTDB_SPEC_MAX);
	if (chosen.device)
		binding = (struct binding){ machine, chosen.device };

	/* Member by member: clearing all of it would take as long as the lookup. */
	request.machine = machine;
	request.attrs = attrs;
	request.error = error;
	request.spec = spec;
	request.binding = chosen.device ? &binding : NULL;
	result = resolve_list(&request, text);
	if (result < 0) {
		attrs->entries.count = count;
		attrs->origin_count = origin_count;
	}
	return result;
}
