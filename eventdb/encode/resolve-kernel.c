/* Tracepoints, SYSTEM:NAME, and breakpoints, mem:ADDRESS[/LENGTH][:ACCESS]. */
#include <fnmatch.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>

#include "eventdb/encode/request.h"

#define NAME_SIZE 256

static struct eventdb_attr *last_attr(const struct request *request)
{
	return &request->attrs->entries.items[request->attrs->entries.count - 1].attr;
}

/* A name is a path component here, so it must not be able to leave its directory. */
static bool copy_pattern(char pattern[NAME_SIZE], struct slice name)
{
	if (!name.length || name.length >= NAME_SIZE || name.start[0] == '.')
		return false;
	*(char *)mempcpy(pattern, name.start, name.length) = '\0';
	return true;
}

/* The entries of a directory that a glob might match; for a plain name, that name. */
static int expand(struct request *request, const char *events, const char *system,
		  const char **pattern, struct name_list *names)
{
	*names = (struct name_list){ pattern, 1 };
	if (!strpbrk(*pattern, "*?["))
		return 0;
	return sysfs_list(&request->machine->sysfs, &request->attrs->strings, names, request->error,
			  "%s/%s", events, system);
}

static int add_tracepoint(struct request *request, const char *events, const char *system,
			  const char *name)
{
	struct meaning meaning = { MEANS_GENERIC, request->syntax.head,
				   .generic.type = PERF_TYPE_TRACEPOINT };
	char full[2 * NAME_SIZE];
	int result = sysfs_read_number(&request->machine->sysfs, &meaning.generic.config,
				       request->error, "%s/%s/%s/id", events, system, name);

	if (result < 0)
		return result == -ENOENT ? 0 : result;
	snprintf(full, sizeof(full), "%s:%s", system, name);
	meaning.written = slice_of(full);
	if ((result = build_entry(request, NULL, &meaning)) < 0)
		return result;
	/* What a glob matches are separate events, and not instances of one. */
	if (request_added(request) > 1)
		last_attr(request)->origin = ++request->attrs->origin_count;
	if (strpbrk(request->text, "*?["))
		last_attr(request)->text = last_attr(request)->name;
	return 0;
}

static int add_tracepoints(struct request *request, const char *events, const char *system_pattern,
			   const char *name_pattern)
{
	struct name_list systems, names;
	int result = expand(request, events, "", &system_pattern, &systems);

	for (size_t i = 0; result == 0 && i < systems.count; i++) {
		if (fnmatch(system_pattern, systems.names[i], 0) != 0)
			continue;
		result = expand(request, events, systems.names[i], &name_pattern, &names);
		for (size_t j = 0; result == 0 && j < names.count; j++)
			if (fnmatch(name_pattern, names.names[j], 0) == 0)
				result = add_tracepoint(request, events, systems.names[i],
							names.names[j]);
	}
	return result;
}

int resolve_tracepoint(struct request *request, struct slice system, struct slice name)
{
	const struct sysfs *sysfs = &request->machine->sysfs;
	const char *events = sysfs_exists(sysfs, "kernel/debug/tracing/events")
				     ? "kernel/debug/tracing/events"
				     : "kernel/tracing/events";
	char system_pattern[NAME_SIZE], name_pattern[NAME_SIZE];

	if (!copy_pattern(system_pattern, system) || !copy_pattern(name_pattern, name))
		return 0;

	int result = add_tracepoints(request, events, system_pattern, name_pattern);

	/* Without the privilege to look, a mistyped vendor name would be blamed on tracefs. */
	if (result == -EACCES &&
	    (system.start[0] != ascii_lower(system.start[0]) || strchr(system_pattern, '.')))
		return 0;
	if (result == -EACCES) {
		request_blame(request, request->syntax.head, result);
		error_hint(request->error, "tracepoints need root, or a tracefs that you may read");
	}
	return result;
}

static bool parse_access(struct slice letters, uint32_t *access)
{
	uint32_t sum = 0;

	for (size_t i = 0; i < letters.length; i++) {
		char c = letters.start[i];
		uint32_t bit = c == 'r'	  ? HW_BREAKPOINT_R
			       : c == 'w' ? HW_BREAKPOINT_W
			       : c == 'x' ? HW_BREAKPOINT_X
					  : 0;

		if (!bit || sum & bit)
			return false;
		sum |= bit;
	}
	if (sum)
		*access = sum;
	return sum != 0;
}

/* An instruction breakpoint covers one instruction on Arm, and must be a long wide on x86. */
static uint64_t default_length(const struct eventdb_machine *machine, uint32_t access)
{
	bool is_arm =
		machine->model_count && table_cpu_is(machine->db, machine->models[0], "arm64");

	return access == HW_BREAKPOINT_X && !is_arm ? sizeof(long) : HW_BREAKPOINT_LEN_4;
}

int resolve_breakpoint(struct request *request, struct slice text)
{
	struct meaning meaning = { MEANS_GENERIC, request->syntax.head,
				   .generic.type = PERF_TYPE_BREAKPOINT };
	struct slice place = text, where = text, letters = { slice_end(text), 0 }, suffix;
	uint32_t access = HW_BREAKPOINT_RW;
	uint64_t address, length = 0;
	int result;

	slice_split(&text, ':', &place);
	slice_split(&place, '/', &where);
	if (slice_to_u64(where, 0, &address) < 0)
		return request_fail(request, where, -EINVAL,
				    "a breakpoint needs an address, as in mem:0x1000");
	if (place.length && (slice_to_u64(place, 0, &length) < 0 || !length))
		return request_fail(request, place, -EINVAL,
				    "a breakpoint's length is a number of bytes");
	suffix = text;
	if (slice_split(&text, ':', &letters) && parse_access(letters, &access))
		suffix = text;
	if (access & HW_BREAKPOINT_X && access != HW_BREAKPOINT_X)
		return request_fail(request, letters, -EINVAL,
				    "a breakpoint watches either execution or data");
	if ((result = suffix_parse(&request->suffix, request->spec, suffix, request->error)) < 0 ||
	    (result = suffix_parse(&request->suffix, request->spec, request->syntax.suffix,
				   request->error)) < 0 ||
	    (result = build_entry(request, NULL, &meaning)) < 0)
		return result;
	last_attr(request)->bp_type = access;
	last_attr(request)->config[1] = address;
	last_attr(request)->config[2] = length ? length : default_length(request->machine, access);
	return 0;
}
