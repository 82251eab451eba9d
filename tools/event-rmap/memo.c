/* An open-addressed table that grows up to a bound. A hit costs its cache misses and little else.
 */
#include "tools/event-rmap/memo.h"

#include <stdlib.h>

#include "eventdb/base/hash.h"

#define FIRST_SLOTS 1024
/* Room for every event of a CPU in several spellings. */
#define MAX_BYTES (64U << 20)

static struct slice operand_of(const struct memo_entry *entry)
{
	return (struct slice){ entry->text, entry->operand_length };
}

static const struct memo_entry **slot_of(const struct memo *memo, struct slice operand)
{
	for (uint32_t at = hash_slot(hash_name(operand), memo->slot_count);;
	     at = hash_next_slot(at, memo->slot_count)) {
		const struct memo_entry *entry = memo->slots[at];

		if (!entry || slices_equal(operand_of(entry), operand))
			return &memo->slots[at];
	}
}

const struct memo_entry *memo_find(const struct memo *memo, struct slice operand)
{
	return memo->slots ? *slot_of(memo, operand) : NULL;
}

static bool grow(struct memo *memo)
{
	struct memo larger = *memo;

	larger.slot_count = memo->slot_count ? 2 * memo->slot_count : FIRST_SLOTS;
	larger.slots = calloc(larger.slot_count, sizeof(const struct memo_entry *));
	if (!larger.slots)
		return false;
	for (uint32_t i = 0; i < memo->slot_count; i++)
		if (memo->slots[i])
			*slot_of(&larger, operand_of(memo->slots[i])) = memo->slots[i];
	free(memo->slots);
	*memo = larger;
	return true;
}

void memo_keep(struct memo *memo, struct slice operand, struct slice output, int status)
{
	const size_t size = sizeof(struct memo_entry) + operand.length + output.length;
	struct memo_entry *entry;

	if (memo->bytes > MAX_BYTES) {
		memo_release(memo);
		*memo = (struct memo){ 0 };
	}
	if ((memo->count >= memo->slot_count / 4 && !grow(memo)) ||
	    !(entry = arena_alloc(&memo->entries, size)))
		return;
	*entry = (struct memo_entry){ (uint32_t)operand.length, (uint32_t)output.length, status };
	memcpy(mempcpy(entry->text, operand.start, operand.length), output.start, output.length);
	*slot_of(memo, operand) = entry;
	memo->count++;
	memo->bytes += size;
}

void memo_release(struct memo *memo)
{
	free(memo->slots);
	arena_release(&memo->entries);
}
