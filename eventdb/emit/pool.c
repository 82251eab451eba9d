/* Laying out the string pool. */
#include "eventdb/emit/pool.h"

#include "eventdb/catalog/order.h"

#define WAITING UINT32_MAX /* listed as a description, and not placed yet */

struct description {
	uint64_t ending; /* its last bytes, the very last highest */
	struct slice text;
	struct dict_entry *entry;
	size_t turn;		  /* its place in the order of use */
	struct description *host; /* the longest that ends with it, which may be itself */
};

struct descriptions {
	struct description *items;
	size_t count, capacity;
};

void pool_release(struct pool *pool)
{
	dict_release(&pool->offsets);
	free(pool->order.items);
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

static void list_description(struct pool *pool, struct descriptions *list, text_t text)
{
	struct dict_entry *entry = entry_of(pool, text);

	if (!entry || entry->value)
		return;

	struct description *item = array_push(list);

	if (!item) {
		pool->out_of_memory = true;
		return;
	}
	*item = (struct description){ 0, slice_of(pool->draft->strings.items + text), entry,
				      list->count - 1 };
	for (size_t i = 1; i <= sizeof(item->ending) && i <= item->text.length; i++)
		item->ending |= (uint64_t)(unsigned char)item->text.start[item->text.length - i]
				<< (64 - 8 * i);
	entry->value = WAITING;
}

/* Backwards from the end, so that a string comes just before those that end with it. */
static int compare_endings(const void *left, const void *right)
{
	const struct description *a = *(void *const *)left, *b = *(void *const *)right;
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
	return COMPARE(a->text.length, b->text.length) ?: COMPARE(a->turn, b->turn);
}

static bool ends_with(struct slice text, struct slice end)
{
	return text.length >= end.length &&
	       memcmp(slice_end(text) - end.length, end.start, end.length) == 0;
}

static bool find_hosts(const struct descriptions *list)
{
	autofree struct description **sorted =
		calloc(list->count + 1, sizeof(struct description *));

	if (!sorted)
		return false;
	for (size_t i = 0; i < list->count; i++)
		sorted[i] = &list->items[i];
	qsort(sorted, list->count, sizeof(struct description *), compare_endings);
	for (size_t i = list->count; i--;)
		sorted[i]->host = sorted[i + 1] && ends_with(sorted[i + 1]->text, sorted[i]->text)
					  ? sorted[i + 1]->host
					  : sorted[i];
	return true;
}

void pool_place_descriptions(struct pool *pool)
{
	const struct draft *draft = pool->draft;
	struct descriptions list = { 0 };

	/* Listings read only the brief ones. */
	for (size_t i = 0; i < draft->events.count; i++)
		list_description(pool, &list, draft->events.items[i].brief);
	for (size_t i = 0; i < draft->events.count; i++)
		list_description(pool, &list, draft->events.items[i].description);
	for (size_t i = 0; i < draft->metrics.count; i++) {
		list_description(pool, &list, draft->metrics.items[i].brief);
		list_description(pool, &list, draft->metrics.items[i].description);
	}
	pool->out_of_memory |= !find_hosts(&list);
	for (size_t i = 0; i < list.count && !pool->out_of_memory; i++) {
		const struct description *item = &list.items[i], *host = item->host;
		text_t start = pool_place(pool, (text_t)(host->text.start - draft->strings.items));

		item->entry->value = start + (text_t)(host->text.length - item->text.length);
	}
	free(list.items);
}
