/* Leaving out repeats, and keeping each group on one kind of core. */
#include "eventdb/query/port-list.h"

#include "eventdb/base/text.h"

/* The members of one group, or the answers for one event outside any. */
struct run {
	const struct port_member *start, *end;
};

int port_list_add(struct port_list *list, const struct eventdb *db, const struct given *given,
		  const struct port *port)
{
	const struct eventdb_pmu *second =
		port->pmu && port->pmu->is_core
			? eventdb_pmu_at(db, eventdb_pmu_cpu(db, port->pmu), 1)
			: NULL;
	const struct port_member member = {
		.perf = arena_copy(&list->strings, slice_of(port->perf)),
		.core = second && second->is_core ? eventdb_pmu_name(db, port->pmu) : NULL,
		.origin = given->origin,
		.group = given->group,
		.is_generic = given->generic[0],
	};

	if (!member.perf || array_reserve(&list->members, 1) < 0)
		return -ENOMEM;
	list->members.items[list->members.count++] = member;
	return 0;
}

static int append(struct port_list *list, const char *before, const char *text)
{
	if (array_reserve(&list->text, strlen(before) + strlen(text) + 1) < 0)
		return -ENOMEM;
	list->text.count +=
		(size_t)sprintf(list->text.items + list->text.count, "%s%s", before, text);
	return 0;
}

/* "cycles:u" becomes "cpu_core/cycles/u", and "cycles/period=9/" "cpu_core/cycles,period=9/". */
static void spell_on_core(const struct port_member *member, char text[SPELL_SIZE])
{
	const int length = (int)strcspn(member->perf, ":/");
	const char *rest = member->perf + length;

	text[0] = '\0';
	text_append(text, SPELL_SIZE, "%s/%.*s%s%s", member->core, length, member->perf,
		    *rest == '/' ? "," : "/", rest + (*rest != '\0'));
}

/* The first answer for the member's event with the same string, on the same core or on another. */
static const struct port_member *find_twin(struct run run, const struct port_member *member,
					   bool same_core)
{
	const struct port_member *other = member;

	while (other > run.start && other[-1].origin == member->origin)
		other--;
	for (; other < run.end && other->origin == member->origin; other++)
		if ((other->core == member->core) == same_core &&
		    strcmp(other->perf, member->perf) == 0)
			return other;
	return NULL;
}

/* The members on `core` or, given NULL, all. Those on no core go with the first kind. */
static int write_members(struct port_list *list, struct run run, const char *core, bool is_first)
{
	const char *open = list->text.count ? ",{" : "{", *comma = list->text.count ? "," : "";
	const char *before = run.start->group ? open : comma;
	char text[SPELL_SIZE];

	for (const struct port_member *member = run.start; member < run.end; member++) {
		const struct port_member *elsewhere = find_twin(run, member, false);
		const bool needs_pmu = member->is_generic && member->core && (core || !elsewhere);

		if (find_twin(run, member, true) != member ||
		    (core ? member->core != core && (member->core || !is_first)
			  : elsewhere && elsewhere < member))
			continue;
		if (needs_pmu)
			spell_on_core(member, text);
		if (append(list, before, needs_pmu ? text : member->perf) < 0)
			return -ENOMEM;
		before = ",";
	}
	return run.start->group ? append(list, "", "}") : 0;
}

/* perf itself splits a group that has only generic events. */
static bool must_split(struct run run)
{
	for (const struct port_member *member = run.start; member < run.end; member++)
		if (member->group && member->core && !member->is_generic)
			return true;
	return false;
}

static int write_run(struct port_list *list, struct run run)
{
	const char *cores[PORT_MAX_ANSWERS];
	size_t count = 0;

	if (!must_split(run))
		return write_members(list, run, NULL, true);
	for (const struct port_member *member = run.start; member < run.end; member++) {
		size_t known = 0;

		while (known < count && cores[known] != member->core)
			known++;
		if (!member->core || known < count || count == ARRAY_SIZE(cores))
			continue;
		if (write_members(list, run, member->core, count == 0) < 0)
			return -ENOMEM;
		cores[count++] = member->core;
	}
	return 0;
}

int port_list_write(struct port_list *list)
{
	const struct port_member *members = list->members.items;

	for (size_t start = 0, end = 0; start < list->members.count; start = end) {
		while (end < list->members.count && members[end].group == members[start].group &&
		       (members[end].group || members[end].origin == members[start].origin))
			end++;
		if (write_run(list, (struct run){ members + start, members + end }) < 0)
			return -ENOMEM;
	}
	return 0;
}

void port_list_release(struct port_list *list)
{
	free(list->members.items);
	free(list->text.items);
	arena_release(&list->strings);
}
