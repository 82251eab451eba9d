/* Adding TLPs up by kind, requester, payload size, page and failure. */
#include "eventdb/tlp/summary.h"

#include <stdlib.h>

#include "eventdb/base/hash.h"
#include "eventdb/base/order.h"

#define REQUESTER_COUNT 65536
#define FIRST_PAGE_SLOTS 1024

int summary_start(struct summary *summary)
{
	summary->kinds.items = calloc(TLP_KIND_COUNT, sizeof(struct tlp_total));
	summary->requesters.items = calloc(REQUESTER_COUNT, sizeof(struct tlp_total));
	summary->pages.items = calloc(FIRST_PAGE_SLOTS, sizeof(struct tlp_total));
	summary->page_slots = FIRST_PAGE_SLOTS;
	return summary->kinds.items && summary->requesters.items && summary->pages.items ? 0
											 : -ENOMEM;
}

void summary_release(struct summary *summary)
{
	free(summary->kinds.items);
	free(summary->requesters.items);
	free(summary->pages.items);
	free(summary->failures.items);
	dict_release(&summary->failure_index);
}

/* The slot that holds the page, or the free one where it belongs. */
static inline struct tlp_total *find_page(struct tlp_total *slots, uint32_t slot_count,
					  uint64_t page)
{
	/* Steps of the golden ratio keep neighbouring pages from colliding. */
	uint32_t i = hash_slot(page / SUMMARY_PAGE_SIZE * 0x9e3779b97f4a7c15, slot_count);

	while (slots[i].key != page && slots[i].tlps)
		i = hash_next_slot(i, slot_count);
	return &slots[i];
}

/* Keeps the table at most half full with `more` new pages. */
static int reserve_pages(struct summary *summary, size_t more)
{
	size_t slot_count = summary->page_slots;

	while (summary->pages.count + more > slot_count / 2)
		slot_count *= 2;
	if (slot_count == summary->page_slots)
		return 0;

	struct tlp_total *old = summary->pages.items;
	struct tlp_total *slots =
		slot_count <= UINT32_MAX / 2 ? calloc(slot_count, sizeof(*slots)) : NULL;

	if (!slots)
		return -ENOMEM;
	for (size_t i = 0; i < summary->page_slots; i++)
		if (old[i].tlps)
			*find_page(slots, (uint32_t)slot_count, old[i].key) = old[i];
	free(old);
	summary->pages.items = slots;
	summary->page_slots = (uint32_t)slot_count;
	return 0;
}

static int add_failure(struct summary *summary, const struct tlp *tlp)
{
	const uint16_t key[] = { tlp->requester, tlp_completer(tlp), tlp_status(tlp) };
	struct dict_entry *known = dict_add(&summary->failure_index, key, sizeof(key));

	if (!known || array_reserve(&summary->failures, 1) < 0)
		return -ENOMEM;
	if (!known->value) {
		summary->failures.items[summary->failures.count++] =
			(struct failure){ key[0], key[1], (uint8_t)key[2], 0, tlp->offset };
		known->value = (uint32_t)summary->failures.count;
	}
	summary->failures.items[known->value - 1].tlps++;
	return 0;
}

static inline void add_traffic(struct tlp_total *sum, struct tlp_total part)
{
	sum->key = part.key;
	sum->tlps += part.tlps;
	sum->bytes += part.bytes;
	sum->requested += part.requested;
}

static inline struct tlp_total traffic_of(uint64_t key, unsigned kind, unsigned length,
					  uint64_t tlps)
{
	const unsigned carried = length * tlp_kinds[kind].has_data;

	return (struct tlp_total){ key, tlps, tlps * 4 * carried, tlps * 4 * (length - carried) };
}

int summary_add(struct summary *summary, const struct tlp tlps[TRACE_BATCH], size_t count)
{
	const struct tlp *to_memory[TRACE_BATCH];
	size_t memory_count = 0;

	if (reserve_pages(summary, count) < 0)
		return -ENOMEM;
	/* Kinds follow each other at random, so this loop sets requests aside without a branch. */
	for (const struct tlp *tlp = tlps; tlp < tlps + count; tlp++) {
		summary->by_length[tlp->kind][tlp->length]++;
		if (tlp->kind == TLP_UNKNOWN)
			continue;
		add_traffic(&summary->requesters.items[tlp->requester],
			    traffic_of(tlp->requester, tlp->kind, tlp->length, 1));
		to_memory[memory_count] = tlp;
		memory_count += tlp->shape == SHAPE_MEMORY;
		if (tlp_status(tlp) * (tlp->shape == SHAPE_COMPLETION) > 0 &&
		    add_failure(summary, tlp) < 0)
			return -ENOMEM;
	}
	/* PCIe lets no request cross a boundary of 4 KiB. */
	for (size_t i = 0; i < memory_count; i++) {
		const struct tlp *tlp = to_memory[i];
		const uint64_t address = tlp->address & ~(uint64_t)(SUMMARY_PAGE_SIZE - 1);
		struct tlp_total *page =
			find_page(summary->pages.items, summary->page_slots, address);

		summary->pages.count += !page->tlps;
		add_traffic(page, traffic_of(address, tlp->kind, tlp->length, 1));
	}
	return 0;
}

static int compare_traffic(const void *left, const void *right)
{
	const struct tlp_total *a = left, *b = right;

	return COMPARE(b->tlps, a->tlps) ?: COMPARE(b->bytes + b->requested, a->bytes + a->requested) ?: COMPARE(a->key, b->key);
}

static int compare_failures(const void *left, const void *right)
{
	const struct failure *a = left, *b = right;

	return COMPARE(b->tlps, a->tlps) ?: COMPARE(a->first_offset, b->first_offset);
}

/* Moves the `most` busiest of the slots to the front, in order, without sorting them all. */
static void rank(struct tlp_totals *list, size_t slot_count, size_t most)
{
	struct tlp_total *items = list->items;
	struct tlp_total least = { 0 };
	size_t count = 0;

	for (size_t i = 0; i < slot_count && most; i++) {
		if (!items[i].tlps || compare_traffic(&items[i], &least) > 0)
			continue;
		items[count++] = items[i];
		if (count / 2 == most) {
			qsort(items, count, sizeof(*items), compare_traffic);
			count = most;
			least = items[most - 1];
		}
	}
	qsort(items, count, sizeof(*items), compare_traffic);
	list->count = count < most ? count : most;
}

static void total_kind(struct summary *summary, unsigned kind)
{
	for (unsigned length = 0, size_class = 0; length <= TLP_MAX_LENGTH; length++) {
		const struct tlp_total part =
			traffic_of(kind, kind, length, summary->by_length[kind][length]);

		add_traffic(&summary->kinds.items[kind], part);
		add_traffic(&summary->total, part);
		size_class += length > 1U << size_class;
		if (part.bytes)
			summary->size_classes[size_class] += part.tlps;
	}
}

size_t summary_finish(struct summary *summary, size_t max_pages)
{
	const size_t page_count = summary->pages.count;

	for (unsigned kind = 0; kind < TLP_KIND_COUNT; kind++)
		total_kind(summary, kind);
	rank(&summary->kinds, TLP_KIND_COUNT, SIZE_MAX);
	rank(&summary->requesters, REQUESTER_COUNT, SIZE_MAX);
	rank(&summary->pages, summary->page_slots, max_pages);
	array_sort(&summary->failures, compare_failures);
	return page_count;
}
