/* Lists of events. */
#include "eventdb/query/events.h"

#include "eventdb/base/hash.h"
#include "eventdb/base/order.h"

#define MAX_PMUS_OF_A_NAME 64

int event_list_add(struct event_list *list, const struct eventdb_event *event)
{
	const struct eventdb_event **slot = array_push(list);

	if (!slot)
		return -ENOMEM;
	*slot = event;
	return 0;
}

void event_list_release(struct event_list *list)
{
	free(list->items);
	*list = (struct event_list){ 0 };
}

int event_list_match(struct event_list *list, const struct pmu_set *scope, struct pattern *patterns,
		     size_t pattern_count)
{
	const struct eventdb *db = scope->db;

	for (size_t i = 0; i < scope->pmus.count; i++) {
		const struct eventdb_pmu *pmu = scope->pmus.items[i];
		const struct eventdb_event *event = db->events + pmu->first_event;

		for (size_t left = pmu->event_count; left; left--, event++)
			if (patterns_match(patterns, pattern_count, table_text(db, event->name)) &&
			    event_list_add(list, event) < 0)
				return -ENOMEM;
	}
	return 0;
}

int event_list_find(struct event_list *list, const struct pmu_set *scope, const char *name)
{
	const struct eventdb *db = scope->db;

	for (size_t i = 0; i < scope->pmus.count; i++) {
		const struct eventdb_cpu *cpu = pmu_set_new_cpu_at(scope, i);
		const struct eventdb_event *found[MAX_PMUS_OF_A_NAME];
		size_t count =
			cpu ? eventdb_lookup_name(db, cpu, name, found, ARRAY_SIZE(found)) : 0;

		for (size_t j = 0; j < count && j < ARRAY_SIZE(found); j++)
			if (pmu_set_has(scope, &db->pmus[found[j]->pmu]) &&
			    event_list_add(list, found[j]) < 0)
				return -ENOMEM;
	}
	return 0;
}

bool events_have_same_code(const struct eventdb *db, const struct eventdb_event *a,
			   const struct eventdb_event *b)
{
	const struct table_encoding *x = &db->encodings[a->encoding];
	const struct table_encoding *y = &db->encodings[b->encoding];

	if ((a->flags | b->flags) & EVENTDB_EVENT_NO_CONFIG || x->uses_config23 || y->uses_config23)
		return x->terms == y->terms;
	return x->config == y->config && x->config1 == y->config1;
}

/* The string pool holds each text once, so equal names have equal offsets. */
static bool are_namesakes(const struct eventdb *db, const struct eventdb_event *a,
			  const struct eventdb_event *b)
{
	return a->name == b->name && db->pmus[a->pmu].name == db->pmus[b->pmu].name;
}

/* A chain of namesakes: indexes into the list. */
struct group {
	uint32_t first, last;
	unsigned score;
};

struct grouping {
	const struct eventdb *db;
	const struct eventdb_event **events;
	struct group *groups;
	uint32_t *next; /* the next namesake of each event; 0 at the end */
	uint32_t *slots;
	uint32_t group_count, slot_count;
};

static struct group *chain_event(struct grouping *grouping, uint32_t index)
{
	const struct eventdb_event *event = grouping->events[index];
	uint32_t slot = hash_slot(hash_code(event->name), grouping->slot_count);

	for (; grouping->slots[slot]; slot = hash_next_slot(slot, grouping->slot_count)) {
		struct group *group = &grouping->groups[grouping->slots[slot] - 1];

		if (are_namesakes(grouping->db, grouping->events[group->first], event)) {
			grouping->next[group->last] = index;
			group->last = index;
			return group;
		}
	}
	grouping->groups[grouping->group_count] = (struct group){ index, index };
	grouping->slots[slot] = ++grouping->group_count;
	return &grouping->groups[grouping->group_count - 1];
}

static int compare_by_score(const void *left, const void *right, void *context)
{
	const struct group *a = left, *b = right;

	(void)context;
	return COMPARE(b->score, a->score) ?: COMPARE(a->first, b->first);
}

static int compare_by_name(const void *left, const void *right, void *context)
{
	const struct grouping *grouping = context;
	const struct eventdb *db = grouping->db;
	const struct eventdb_event *a = grouping->events[((const struct group *)left)->first];
	const struct eventdb_event *b = grouping->events[((const struct group *)right)->first];
	const struct eventdb_pmu *x = &db->pmus[a->pmu], *y = &db->pmus[b->pmu];

	if (x->name != y->name)
		return COMPARE(y->is_core, x->is_core)
			       ?: strcmp(table_text(db, x->name), table_text(db, y->name));
	/* The tools set no locale, so this is a faster ascii_compare_nocase(). */
	return strcasecmp(table_text(db, a->name), table_text(db, b->name))
		       ?: compare_by_score(left, right, context);
}

/* Each event goes after the last earlier one of its code. */
static void insert_by_code(const struct eventdb *db, const struct eventdb_event **namesakes,
			   size_t count, const struct eventdb_event *event)
{
	size_t at = count;

	while (at && !events_have_same_code(db, namesakes[at - 1], event))
		at--;
	for (; at && count > at; count--)
		namesakes[count] = namesakes[count - 1];
	namesakes[count] = event;
}

int event_list_group(struct event_list *list, const struct eventdb *db, const unsigned *scores)
{
	uint32_t count = (uint32_t)list->count, slot_count = count + count / 2 + 1;
	autofree struct group *groups = calloc(count + 1, sizeof(*groups));
	autofree uint32_t *next = calloc(count + 1, sizeof(*next));
	autofree uint32_t *slots = calloc(slot_count, sizeof(*slots));
	struct grouping grouping = { db, list->items, groups, next, slots, 0, slot_count };
	struct event_list sorted = { 0 };

	if (!groups || !next || !slots || array_reserve(&sorted, (size_t)count + 1) < 0)
		return -ENOMEM;
	for (uint32_t i = 0; i < count; i++) {
		struct group *group = chain_event(&grouping, i);

		if (scores && scores[i] > group->score)
			group->score = scores[i];
	}
	qsort_r(groups, grouping.group_count, sizeof(*groups),
		scores ? compare_by_score : compare_by_name, &grouping);
	for (uint32_t i = 0; i < grouping.group_count; i++) {
		size_t start = sorted.count;
		uint32_t at = groups[i].first;

		do {
			insert_by_code(db, sorted.items + start, sorted.count++ - start,
				       list->items[at]);
		} while ((at = next[at]));
	}
	event_list_release(list);
	*list = sorted;
	return 0;
}

size_t event_list_name_end(const struct event_list *list, const struct eventdb *db, size_t start)
{
	size_t end = start + 1;

	while (end < list->count && are_namesakes(db, list->items[start], list->items[end]))
		end++;
	return end;
}

size_t event_list_code_end(const struct event_list *list, const struct eventdb *db, size_t start)
{
	size_t end = start + 1;

	while (end < list->count && are_namesakes(db, list->items[start], list->items[end]) &&
	       events_have_same_code(db, list->items[start], list->items[end]))
		end++;
	return end;
}
