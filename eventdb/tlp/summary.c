/* Adding TLPs up by kind, requester, payload size, page and failure. */
#include "eventdb/tlp/summary.h"

#include <stdlib.h>

#include "eventdb/catalog/order.h"
#include "eventdb/table/hash.h"

#define REQUESTER_COUNT 65536
#define FIRST_PAGE_SLOTS 1024

int summary_start(struct summary *summary)
{
	summary->kinds.items = calloc(TLP_KIND_COUNT, sizeof(struct traffic));
	summary->requesters.items = calloc(REQUESTER_COUNT, sizeof(struct traffic));
	summary->pages.items = calloc(FIRST_PAGE_SLOTS, sizeof(struct traffic));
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

static uint64_t page_of(const struct tlp *tlp)
{
	return tlp->address & ~(uint64_t)(SUMMARY_PAGE_SIZE - 1);
}

/* The slot that holds the page, or the free one where it belongs. */
static inline struct traffic *find_page(struct traffic *slots, uint32_t slot_count, uint64_t page)
{
	uint32_t i = hash_slot(hash_code(page), slot_count);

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

	struct traffic *old = summary->pages.items;
	struct traffic *slots =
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

static inline void add_traffic(struct traffic *sum, struct traffic part)
{
	sum->key = part.key;
	sum->tlps += part.tlps;
	sum->bytes += part.bytes;
	sum->requested += part.requested;
}

int summary_add(struct summary *summary, const struct tlp *tlps, size_t count)
{
	if (reserve_pages(summary, count) < 0)
		return -ENOMEM;
	for (const struct tlp *tlp = tlps; tlp < tlps + count; tlp++) {
		const unsigned carried = tlp->length * tlp_kinds[tlp->kind].has_data;
		struct traffic part = { tlp->kind, 1, 4 * carried, 4 * (tlp->length - carried) };

		add_traffic(&summary->kinds.items[part.key], part);
		if (tlp->kind == TLP_UNKNOWN)
			continue;
		part.key = tlp->requester;
		add_traffic(&summary->requesters.items[part.key], part);
		summary->payloads[carried]++;
		if (tlp->shape == SHAPE_MEMORY) {
			/* PCIe lets no request cross a boundary of 4 KiB. */
			part.key = page_of(tlp);

			struct traffic *page =
				find_page(summary->pages.items, summary->page_slots, part.key);

			summary->pages.count += !page->tlps;
			add_traffic(page, part);
		} else if (tlp->shape == SHAPE_COMPLETION && tlp_status(tlp) &&
			   add_failure(summary, tlp) < 0) {
			return -ENOMEM;
		}
	}
	return 0;
}

static int compare_traffic(const void *left, const void *right)
{
	const struct traffic *a = left, *b = right;

	return COMPARE(b->tlps, a->tlps) ?: COMPARE(b->bytes + b->requested, a->bytes + a->requested) ?: COMPARE(a->key, b->key);
}

static int compare_failures(const void *left, const void *right)
{
	const struct failure *a = left, *b = right;

	return COMPARE(b->tlps, a->tlps) ?: COMPARE(a->first_offset, b->first_offset);
}

/* Moves the `most` busiest of the slots to the front, in order, without sorting them all. */
static void rank(struct traffic_list *list, size_t slot_count, size_t most)
{
	struct traffic *items = list->items;
	struct traffic least = { 0 };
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

size_t summary_finish(struct summary *summary, size_t max_pages)
{
	const size_t page_count = summary->pages.count;

	rank(&summary->kinds, TLP_KIND_COUNT, SIZE_MAX);
	rank(&summary->requesters, REQUESTER_COUNT, SIZE_MAX);
	rank(&summary->pages, summary->page_slots, max_pages);
	for (size_t i = 0; i < summary->kinds.count; i++)
		add_traffic(&summary->total, summary->kinds.items[i]);
	for (unsigned length = 1, class = 0; length <= TLP_MAX_LENGTH; length++) {
		class += length > 1U << class;
		summary->size_classes[class] += summary->payloads[length];
	}
	array_sort(&summary->failures, compare_failures);
	return page_count;
}
