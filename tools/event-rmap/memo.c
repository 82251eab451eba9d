/* An open-addressed table of bounded size. */
#include "tools/event-rmap/memo.h"

#include <stdlib.h>

#include "eventdb/base/hash.h"

/* Room for every event of a CPU in several spellings. */
#define SLOTS 262144
#define MAX_ENTRIES (SLOTS / 2)
#define MAX_BYTES (64U << 20)

static uint32_t *slot_of(const struct memo *memo, struct slice operand)
{
	for (uint32_t at = hash_slot(hash_name(operand), SLOTS);; at = hash_next_slot(at, SLOTS)) {
		uint32_t *slot = &memo->slots[at];

		if (!*slot)
			return slot;

		const struct slice known = memo->entries.items[*slot - 1].operand;

		if (known.length == operand.length &&
		    memcmp(known.start, operand.start, operand.length) == 0)
			return slot;
	}
}

const struct memo_entry *memo_find(const struct memo *memo, struct slice operand)
{
	const uint32_t slot = memo->slots ? *slot_of(memo, operand) : 0;

	return slot ? &memo->entries.items[slot - 1] : NULL;
}

void memo_keep(struct memo *memo, struct memo_entry entry)
{
	if (memo->entries.count == MAX_ENTRIES || memo->bytes > MAX_BYTES) {
		memo_release(memo);
		*memo = (struct memo){ 0 };
	}
	if (!memo->slots)
		memo->slots = calloc(SLOTS, sizeof(*memo->slots));
	entry.operand.start = arena_copy(&memo->texts, entry.operand);
	entry.output.start = arena_copy(&memo->texts, entry.output);
	if (!memo->slots || !entry.operand.start || !entry.output.start ||
	    array_reserve(&memo->entries, 1) < 0)
		return;
	memo->entries.items[memo->entries.count++] = entry;
	*slot_of(memo, entry.operand) = (uint32_t)memo->entries.count;
	memo->bytes += entry.operand.length + entry.output.length;
}

void memo_release(struct memo *memo)
{
	free(memo->slots);
	free(memo->entries.items);
	arena_release(&memo->texts);
}
