/* Comparing and sorting. Every order in the generator is total, so equal input gives equal bytes.
 */
#ifndef EVENTDB_BASE_ORDER_H
#define EVENTDB_BASE_ORDER_H

#include <stdlib.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int compare_ints(const void *a, const void *b)
{
	return COMPARE(*(const int *)a, *(const int *)b);
}

/* Binary search: the first index `i` in [from, to) for which `is_before` is false; else `to`. */
#define first_not_before(i, from, to, is_before)                                                   \
	({                                                                                         \
		size_t low_ = (from), high_ = (to);                                                \
                                                                                                   \
		while (low_ < high_) {                                                             \
			const size_t i = low_ + (high_ - low_) / 2;                                \
                                                                                                   \
			if (is_before)                                                             \
				low_ = (i) + 1;                                                    \
			else                                                                       \
				high_ = (i);                                                       \
		}                                                                                  \
		low_;                                                                              \
	})

/* qsort() for an ARRAY, which has no items to point at while it is empty. */
#define array_sort(array, compare)                                                                 \
	((array)->count ? qsort((array)->items, (array)->count,                                    \
				sizeof(__typeof__(*(array)->items)), compare)                      \
			: (void)0)

#endif
