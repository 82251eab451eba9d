/* Laying out the string pool. */
#include "eventdb/emit/pool.h"

#include "eventdb/base/order.h"

#define WAITING UINT32_MAX /* queued, and not placed yet */

void pool_release(struct pool *pool)
{
	dict_release(&pool->offsets);
	free(pool->order.items);
	free(pool->queue.items);
}

static struct dict_entry *entry_of(struct pool *pool, text_t text)
{
	struct dict_entry *entry = text ? dict_add(&pool->offsets, &text, sizeof(text)) : NULL;

	pool->out_of_memory |= text && !entry;
	return entry;
}

text_t pool_place(struct pool *pool, text_t text)
{
	struct dict_entry *entry = entry_of(pool, text);

	if (!entry)
		return 0;
	if (entry->value && entry->value != WAITING)
		return entry->value;
	if (array_reserve(&pool->order, 1) < 0) {
		pool->out_of_memory = true;
		return 0;
	}
	pool->order.items[pool->order.count++] = text;
	entry->value = (text_t)pool->size + 1;
	pool->size += strlen(pool->draft->strings.items + text) + 1;
	return entry->value;
}

void pool_queue(struct pool *pool, text_t text)
{
	struct dict_entry *entry = entry_of(pool, text);

	if (!entry || entry->value)
		return;

	struct queued *item = array_push(&pool->queue);

	if (!item) {
		pool->out_of_memory = true;
		return;
	}
	*item = (struct queued){ 0, slice_of(pool->draft->strings.items + text), entry };
	for (size_t i = 1; i <= sizeof(item->ending) && i <= item->text.length; i++)
		item->ending |= (uint64_t)(unsigned char)item->text.start[item->text.length - i]
				<< (64 - 8 * i);
	entry->value = WAITING;
}

/* Backwards from the end, so that a string comes just before those that end with it. */
static int compare_endings(const void *left, const void *right)
{
	const struct queued *a = *(void *const *)left, *b = *(void *const *)right;
	const char *x = slice_end(a->text), *y = slice_end(b->text);
	size_t shared = a->text.length < b->text.length ? a->text.length : b->text.length;

	if (a->ending != b->ending)
		return COMPARE(a->ending, b->ending);
	for (; shared >= 8 && memcmp(x - 8, y - 8, 8) == 0; shared -= 8) {
		x -= 8;
		y -= 8;
	}
	while (shared--)
		if (*--x != *--y)
			return COMPARE((unsigned char)*x, (unsigned char)*y);
	return COMPARE(a->text.length, b->text.length);
}

static bool find_hosts(const struct pool *pool)
{
	autofree struct queued **sorted = calloc(pool->queue.count + 1, sizeof(struct queued *));

	if (!sorted)
		return false;
	for (size_t i = 0; i < pool->queue.count; i++)
		sorted[i] = &pool->queue.items[i];
	qsort(sorted, pool->queue.count, sizeof(struct queued *), compare_endings);
	for (size_t i = pool->queue.count; i--;)
		sorted[i]->host =
			sorted[i + 1] && slice_ends_with(sorted[i + 1]->text, sorted[i]->text)
				? sorted[i + 1]->host
				: sorted[i];
	return true;
}

void pool_place_queue(struct pool *pool)
{
	pool->out_of_memory |= !find_hosts(pool);
	for (size_t i = 0; i < pool->queue.count && !pool->out_of_memory; i++) {
		const struct queued *item = &pool->queue.items[i], *host = item->host;
		text_t start =
			pool_place(pool, (text_t)(host->text.start - pool->draft->strings.items));

		item->entry->value = start + (text_t)(host->text.length - item->text.length);
	}
	pool->queue.count = 0;
}
