/* Option structs that start with their size, so that callers built at any time keep working. */
#ifndef EVENTDB_BASE_SIZED_H
#define EVENTDB_BASE_SIZED_H

#include "eventdb/base/error.h"

/* Copies the caller's struct, or NULL, into ours. Members that it lacks are zeroed. */
static inline int sized_copy(void *ours, size_t our_size, const void *theirs,
			     struct eventdb_error *error)
{
	size_t their_size = theirs ? *(const size_t *)theirs : 0;

	memset(ours, 0, our_size);
	if (!theirs)
		return 0;
	if (their_size < sizeof(size_t))
		return error_set(error, -EINVAL, "the options' size member is not set");
	for (size_t i = our_size; i < their_size; i++)
		if (((const char *)theirs)[i])
			return error_set(error, -E2BIG,
					 "an option is set that this libeventdb does not know");
	memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
	return 0;
}

#endif
