/* What an event's head is: a vendor's name, one of perf's, a code, a PMU or a tracepoint. */
#include "eventdb/encode/request.h"

/* libpfm4 writes a name's dots as colons, and no name has more dots than this. */
#define MAX_NAME_PARTS 6

/* Everything that perf itself would take `name` for. */
static int resolve_perf_name(struct request *request, struct slice name)
{
	struct candidates candidates;
	struct generic_event generic;
	uint64_t config;
	int result, raw;

	/* No generic name has a dot, and most vendor names do. */
	if (!memchr(name.start, '.', name.length) && generic_event_parse(name, &generic))
		return resolve_generic(request, name, generic);
	candidates_find(request->machine, name, false, &candidates);
	if (candidates.count)
		return resolve_vendor_name(request, name, &candidates);

	raw = raw_code_parse(name, &config);
	if (raw == -ERANGE)
		return request_fail(request, name, raw, "a raw code has at most 64 bits");
	/* "read" is an alias before it is a code. */
	if ((raw < 0 || !slice_has_digit(name)) &&
	    ((result = resolve_alias(request, name)) < 0 || request_added(request)))
		return result;
	return raw < 0 ? 0 : resolve_raw(request, name, config);
}

/* Cuts `head` at the colon that follows its first `length` bytes. */
static struct slice cut(struct slice head, size_t length, struct slice *suffix)
{
	const char *colon = memchr(head.start + length, ':', head.length - length);

	*suffix = slice_between(colon ? colon + 1 : slice_end(head), slice_end(head));
	return colon ? slice_between(head.start, colon) : head;
}

/* Sets the event's modifiers afresh: those in the head, then those after the terms. */
static int read_modifiers(struct request *request, struct slice suffix)
{
	request->suffix.modifiers = (struct modifiers){ 0 };
	request->suffix.count = 0;

	int result = suffix.length
			     ? suffix_parse(&request->suffix, request->spec, suffix, request->error)
			     : 0;

	return result < 0 || !request->syntax.suffix.length
		       ? result
		       : suffix_parse(&request->suffix, request->spec, request->syntax.suffix,
				      request->error);
}

static int check_one_name(struct request *request, struct slice name,
			  const struct candidates *candidates)
{
	const char *first = eventdb_event_name(request->machine->db, candidates->events[0]);

	for (size_t i = 1; i < candidates->count; i++) {
		const char *other = eventdb_event_name(request->machine->db, candidates->events[i]);

		if (ascii_compare_nocase(first, other) != 0)
			return request_fail(request, name, -EINVAL, "'%.*s' may be %s or %s",
					    SLICE_ARGS(name), first, other);
	}
	return 0;
}

/* A vendor's name as other tools spell it. The longest name wins: A:B:u is A.B in user mode. */
static int resolve_respelled(struct request *request, struct slice head)
{
	struct slice names[MAX_NAME_PARTS], suffixes[MAX_NAME_PARTS];
	struct candidates candidates;
	size_t count = 0;
	int result;

	for (size_t from = 0; count < MAX_NAME_PARTS && from < head.length; count++) {
		names[count] = cut(head, from, &suffixes[count]);
		from = names[count].length + 1;
	}
	while (count--) {
		candidates_find(request->machine, names[count], true, &candidates);
		if (!candidates.count)
			continue;
		if ((result = check_one_name(request, names[count], &candidates)) < 0 ||
		    (result = read_modifiers(request, suffixes[count])) < 0)
			return result;
		return resolve_vendor_name(request, names[count], &candidates);
	}
	return 0;
}

/* Nothing fits the whole head. Its first word may be right all the same, and a modifier wrong. */
static int explain(struct request *request, struct slice head, struct slice name,
		   struct slice suffix)
{
	struct slice rest, second = cut(suffix, 0, &rest);

	if (request->syntax.terms.start && !suffix.length && !memchr(name.start, '.', name.length))
		return unknown_pmu(request, name);
	if (read_modifiers(request, suffix) == 0)
		return unknown_event(request, name, NULL);

	int result = resolve_perf_name(request, name);

	if (result < 0 || request_added(request) || !suffix.length)
		return read_modifiers(request, suffix);
	return unknown_event(request, slice_between(head.start, slice_end(second)), NULL);
}

static int resolve_tracepoint_head(struct request *request, struct slice system,
				   struct slice suffix)
{
	struct slice rest, name = cut(suffix, 0, &rest);
	int result = read_modifiers(request, rest);

	return result < 0 ? 0 : resolve_tracepoint(request, system, name);
}

/* Takes libpfm4's "skx::" or "skx_unc_imc0::" off `head`. */
static int prefix_parse(struct request *request, struct slice *head)
{
	const char *end = memchr(head->start, ':', head->length);
	struct slice prefix = slice_between(head->start, end);

	*head = slice_between(end + 2, slice_end(*head));
	if (slice_equals_nocase(prefix, "perf"))
		return 0;

	const struct eventdb_cpu *cpu = prefix_cpu(request->machine->db, prefix, request->only_pmu);

	if (!cpu)
		return request_fail(request, prefix, -ENOENT, "'%.*s' names no CPU",
				    SLICE_ARGS(prefix));
	if (machine_has_model(request->machine, cpu))
		return 0;
	request_fail(request, prefix, -ENOENT, "this is an event of %s, not of this CPU",
		     eventdb_cpu_title(request->machine->db, cpu));
	error_hint(request->error, "leave '%.*s::' out, or add --cpu %s", SLICE_ARGS(prefix),
		   eventdb_cpu_name(request->machine->db, cpu));
	return -ENOENT;
}

int resolve_event(struct request *request)
{
	struct slice head = request->syntax.head, suffix;
	int result;

	if (slice_skip(&head, "mem:"))
		return resolve_breakpoint(request, head);

	struct slice name = cut(head, 0, &suffix);

	if (suffix.length && suffix.start[0] == ':') {
		if ((result = prefix_parse(request, &head)) < 0)
			return result;
		name = cut(head, 0, &suffix);
	}
	if (slice_end(head)[-1] == ':')
		return request_fail(request, slice_from(head, head.length), -EINVAL,
				    "a modifier is missing here");

	bool may_be_pmu = request->syntax.terms.start && !suffix.length &&
			  !memchr(name.start, '.', name.length);

	/* Each step adds attrs, fails, or leaves the event to the next. */
	if ((result = read_modifiers(request, suffix)) < 0 && !suffix.length)
		return result;
	if (result == 0) {
		if (may_be_pmu &&
		    ((result = resolve_pmu(request, name)) < 0 || request_added(request)))
			return result;
		if ((result = resolve_perf_name(request, name)) < 0 || request_added(request))
			return result;
	}
	if ((result = resolve_respelled(request, head)) < 0 || request_added(request))
		return result;
	if (suffix.length && ((result = resolve_tracepoint_head(request, name, suffix)) < 0 ||
			      request_added(request)))
		return result;
	return explain(request, head, name, suffix);
}
