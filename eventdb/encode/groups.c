/*
 * Groups as the kernel needs them: all members on one PMU, and top-down events behind "slots".
 * Entries are given a rank, their group's place in the string, and are then sorted by it.
 */
#include <linux/perf_event.h>

#include "eventdb/base/order.h"
#include "eventdb/encode/request.h"
#include "eventdb/table/kernel-map.h"

/* These can join a group on any PMU. */
static bool goes_anywhere(const struct entry *entry)
{
	return !entry->instance || pmu_is_software(entry->attr.pmu) ||
	       strcmp(entry->attr.pmu, "msr") == 0;
}

/* The rank of the group that has the entry's PMU, chained through `order` from the first. */
static unsigned rank_by_pmu(struct entry *entries, unsigned first_leader, unsigned index,
			    unsigned first)
{
	for (unsigned at = first_leader;; at = entries[at].order) {
		if (strcmp(entries[at].attr.pmu, entries[index].attr.pmu) == 0)
			return at == first_leader ? first : at;
		if (!entries[at].order) {
			entries[at].order = index;
			return index;
		}
	}
}

void groups_close(struct eventdb_attrs *attrs, size_t first, const struct modifiers *modifiers)
{
	struct entry *entries = attrs->entries.items;
	unsigned count = (unsigned)attrs->entries.count, hardware = (unsigned)first;

	while (hardware < count && goes_anywhere(&entries[hardware]))
		hardware++;
	for (unsigned i = (unsigned)first; i < count; i++) {
		struct entry *entry = &entries[i];
		bool stays = goes_anywhere(entry) || modifiers->keep_group ||
			     entry->modifiers.keep_group;

		entry->in_group = true;
		entry->rank = stays ? (unsigned)first
				    : rank_by_pmu(entries, hardware, i, (unsigned)first);
		modifiers_inherit(&entry->modifiers, modifiers, entry->rank == i);
	}
}

static bool is_core_code(const struct entry *entry, uint64_t mask, uint64_t config)
{
	return (entry->attr.config[0] & mask) == config && entry->attr.flags & EVENTDB_ATTR_CORE &&
	       entry->attr.type != PERF_TYPE_HARDWARE && entry->attr.type != PERF_TYPE_HW_CACHE;
}

/* 0x8000 to 0x8700 are the kernel's codes for the metrics, on a PMU that has a slots event. */
static int is_topdown_metric(struct request *request, const struct entry *entry)
{
	const struct alias *slots;

	if (!is_core_code(entry, 0xf8ff, 0x8000))
		return 0;

	int result = alias_find(request->machine, entry->instance, slice_of("slots"), &slots,
				request->error);

	return result < 0 ? result : slots != NULL;
}

static bool can_lead(const struct entry *slots, const struct entry *metric)
{
	if (slots->instance != metric->instance || !is_core_code(slots, UINT64_MAX, SLOTS_CONFIG))
		return false;
	/* Outside braces, all the metrics of a string share one leader, unless their modes differ.
	 */
	if (metric->in_group)
		return slots->in_group && slots->rank == metric->rank;
	return (!slots->in_group || slots->leads_loose_metrics) &&
	       slots->modifiers.asked == metric->modifiers.asked;
}

static struct entry *add_slots(struct eventdb_attrs *attrs, size_t metric)
{
	struct entry *slots = array_push(&attrs->entries);

	if (!slots)
		return NULL;

	const struct entry *model = &attrs->entries.items[metric];

	*slots = *model;
	slots->is_named = false;
	slots->modifiers.precise_ip = 0;
	slots->attr = (struct eventdb_attr){
		.text = "slots",
		.name = "slots",
		.pmu = model->attr.pmu,
		.config = { SLOTS_CONFIG },
		.type = model->attr.type,
		.flags = EVENTDB_ATTR_CORE | EVENTDB_ATTR_ADDED,
		.origin = attrs->origin_count++,
		.cpus = model->attr.cpus,
		.cpu_count = model->attr.cpu_count,
		.scale = 1,
		.unit = "",
		.settings = "",
	};
	return slots;
}

static int give_leader(struct eventdb_attrs *attrs, size_t first, size_t index)
{
	struct entry *entries = attrs->entries.items, *slots = NULL;
	size_t from = entries[index].in_group ? entries[index].rank : first;

	for (size_t i = from; i < attrs->entries.count && !slots; i++)
		if (can_lead(&entries[i], &entries[index]))
			slots = &entries[i];
	if (!slots && !(slots = add_slots(attrs, index)))
		return -ENOMEM;

	struct entry *metric = &attrs->entries.items[index];

	slots->leads_loose_metrics |= !metric->in_group;
	slots->in_group = metric->in_group = true;
	slots->order = 0;
	metric->rank = slots->rank;
	return 0;
}

static int compare_places(const void *a, const void *b)
{
	const struct entry *one = a, *other = b;

	return COMPARE(one->rank, other->rank) ?: COMPARE(one->order, other->order);
}

static void set_leaders(struct entry *entries, size_t first, size_t count)
{

	qsort(entries + first, count - first, sizeof(*entries), compare_places);
	for (size_t i = first, leader = first; i < count; i++) {
		if (entries[i].rank != entries[leader].rank)
			leader = i;
		entries[i].attr.leader = entries[i].in_group ? (int)leader : -1;
		/* A leader that slots has displaced hands over what only a leader may have. */
		if (leader != i && entries[leader].order == 0) {
			entries[leader].modifiers.asked |= entries[i].modifiers.asked & LEADER_ONLY;
			entries[i].modifiers.asked &= ~(uint32_t)LEADER_ONLY;
		}
	}
}

int groups_arrange(struct request *request, size_t first)
{
	struct eventdb_attrs *attrs = request->attrs;
	size_t count = attrs->entries.count;
	bool has_group = false;

	for (size_t i = first; i < count; i++) {
		struct entry *entry = &attrs->entries.items[i];

		entry->order = (unsigned)i + 1;
		if (!entry->in_group)
			entry->rank = (unsigned)i;
	}
	for (size_t i = first; i < count; i++) {
		int result = is_topdown_metric(request, &attrs->entries.items[i]);

		if (result < 0)
			return result;
		if (result && give_leader(attrs, first, i) < 0)
			return error_no_memory(request->error);
		has_group |= attrs->entries.items[i].in_group;
	}
	if (has_group)
		set_leaders(attrs->entries.items, first, attrs->entries.count);
	for (size_t i = first; i < attrs->entries.count; i++)
		modifiers_apply(&attrs->entries.items[i].modifiers, &attrs->entries.items[i].attr);
	return 0;
}
