/* Comparing and sorting. Every order in the generator is total, so equal input gives equal bytes.
 */
#ifndef EVENTDB_BASE_ORDER_H
#define EVENTDB_BASE_ORDER_H

#include <stdlib.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* qsort() for an ARRAY, which has no items to point at while it is empty. */
#define array_sort(array, compare)                                                                 \
	((array)->count ? qsort((array)->items, (array)->count,                                    \
				sizeof(__typeof__(*(array)->items)), compare)                      \
			: (void)0)

#endif
