/* The resolver's attrs as givens: one for each kind of PMU, with the event that its code is. */
#include <linux/perf_event.h>

#include "eventdb/base/text.h"
#include "eventdb/decode/match.h"
#include "eventdb/encode/render.h"
#include "eventdb/query/given-parts.h"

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
	return kernel_event_find(&(struct scope){ .db = db }, &(struct kernel_map){ 0 }, pmu,
				 slice_of(name));
}

static bool is_its_event(const struct eventdb *db, const struct given *given,
			 const struct match *match)
{
	if (given->generic[0])
		return match->relation == MATCH_EXACT;
	/* The vendor names a few thresholds, and any other is as good. */
	return match->relation <= MATCH_MODIFIED ||
	       (given->config1 && match->config == given->config && match_has_latency(db, match));
}

static int identify(const struct eventdb *db, struct given *given)
{
	cleanup(answer_release) struct answer answer = { 0 };

	if (given->event || !given->has_code)
		return 0;
	if (answer_config(&answer, db, slice_of(given->text), given->kind, given->config,
			  given->config1) < 0)
		return -ENOMEM;
	if (!answer.matches.count || !is_its_event(db, given, answer.matches.items))
		return 0;
	given->event = answer.matches.items[0].event;
	if (!given->event && !given->generic[0])
		text_append(given->generic, sizeof(given->generic), "%s",
			    answer.matches.items[0].name);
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
		struct kernel_event event = kernel_event_find(
			&scope, &(struct kernel_map){ 0 }, given->kind, slice_of(given->generic));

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
	given.spec = arena_copy(&givens->strings, slice_of(given.spec));
	given.perf = arena_copy(&givens->strings, slice_of(given.perf));
	given.pmu = arena_copy(&givens->strings, slice_of(given.pmu));
	if (!given.text || !given.spec || !given.perf || !given.pmu || array_reserve(givens, 1) < 0)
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
	struct spellings spellings;

	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++) {
		struct given given = {
			.text = attr->text,
			.spec = spellings.spec,
			.perf = spellings.perf,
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

		int result = given_spell(db, attr, &given, &spellings, error)
				     ?: push(givens, given, error);

		if (result < 0)
			return result;
	}
	givens->origin_count += attrs->origin_count;
	return 0;
}

int givens_resolve(struct givens *givens, struct eventdb_machine *machine, const char *text,
		   struct eventdb_error *error)
{
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();

	if (!attrs)
		return error_no_memory(error);
	return eventdb_resolve(machine, text, NULL, attrs, error)
		       ?: add_attrs(givens, machine, attrs, error);
}

int givens_add_event(struct givens *givens, const struct eventdb *db, const char *text,
		     const struct eventdb_event *event)
{
	const struct eventdb_pmu *kind = eventdb_event_pmu(db, event);

	return push(givens,
		    (struct given){ .text = text,
				    .spec = text,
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
