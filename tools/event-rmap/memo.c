/* An open-addressed table of bounded size. */
#include "tools/event-rmap/memo.h"

#include <stdlib.h>

#include "eventdb/base/hash.h"

#define SLOTS 32768
#define MAX_ENTRIES (SLOTS / 2)
#define MAX_BYTES (16U << 20)

static struct memo_entry *slot_of(const struct memo *memo, struct slice operand)
{
	for (uint32_t at = hash_slot(hash_name(operand), SLOTS);; at = hash_next_slot(at, SLOTS)) {
		struct memo_entry *slot = &memo->slots[at];

		if (!slot->operand.start ||
		    (slot->operand.length == operand.length &&
		     memcmp(slot->operand.start, operand.start, operand.length) == 0))
			return slot;
	}
}

const struct memo_entry *memo_find(const struct memo *memo, struct slice operand)
{
	const struct memo_entry *slot = memo->slots ? slot_of(memo, operand) : NULL;

	return slot && slot->operand.start ? slot : NULL;
}

void memo_keep(struct memo *memo, struct memo_entry entry)
{
	if (memo->count == MAX_ENTRIES || memo->bytes > MAX_BYTES) {
		memo_release(memo);
		*memo = (struct memo){ 0 };
	}
	if (!memo->slots)
		memo->slots = calloc(SLOTS, sizeof(*memo->slots));
	entry.operand.start = arena_copy(&memo->texts, entry.operand);
	entry.output.start = arena_copy(&memo->texts, entry.output);
	if (!memo->slots || !entry.operand.start || !entry.output.start)
		return;
	*slot_of(memo, entry.operand) = entry;
	memo->count++;
	memo->bytes += entry.operand.length + entry.output.length;
}

void memo_release(struct memo *memo)
{
	free(memo->slots);
	arena_release(&memo->texts);
}
