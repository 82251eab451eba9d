/* Fixed and growing arrays. */
#ifndef EVENTDB_BASE_ARRAY_H
#define EVENTDB_BASE_ARRAY_H

#include <stddef.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* A growing array. It starts zeroed, and its owner frees `items`. */
#define ARRAY(type)                                                                                \
	struct {                                                                                   \
		__typeof__(type) *items;                                                           \
		size_t count, capacity;                                                            \
	}

/* Makes room for `more` items beyond `count`. 0 or -ENOMEM. */
#define array_reserve(array, more)                                                                 \
	((array)->capacity - (array)->count >= (size_t)(more)                                      \
		 ? 0                                                                               \
		 : array_grow(&(array)->items, &(array)->capacity, (array)->count + (more),        \
			      sizeof(__typeof__(*(array)->items))))

/* The address of a new, uninitialised last item; NULL if memory ran out. */
#define array_push(array) (array_reserve(array, 1) < 0 ? NULL : &(array)->items[(array)->count++])

int array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);

#endif
