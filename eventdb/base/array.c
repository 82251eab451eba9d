/* Growing an array. */
#include "eventdb/base/array.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size)
{
	size_t larger = *capacity * 2 + 8;
	void *items;

	if (larger < needed)
		larger = needed;
	memcpy(&items, items_address, sizeof(items));
	items = reallocarray(items, larger, item_size);
	if (!items)
		return -ENOMEM;
	memcpy(items_address, &items, sizeof(items));
	*capacity = larger;
	return 0;
}
