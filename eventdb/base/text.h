/* Building a string in a buffer of fixed size. */
#ifndef EVENTDB_BASE_TEXT_H
#define EVENTDB_BASE_TEXT_H

#include "eventdb/base/error.h"

/* Adds to the string in `text`. What does not fit in `size` is cut off, and gives false. */
bool text_append(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);

/* What goes before item `index` of `count` in "a, b or c", given " or ". */
const char *text_separator(size_t index, size_t count, const char *before_last);

static inline const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

#endif
