/* Appending to strings. */
#include "eventdb/base/text.h"

#include <stdarg.h>
#include <stdio.h>

bool text_append(char *text, size_t size, const char *format, ...)
{
	size_t used = strlen(text);
	va_list arguments;

	va_start(arguments, format);
	int added = vsnprintf(text + used, size - used, format, arguments);
	va_end(arguments);
	return added >= 0 && (size_t)added < size - used;
}

const char *text_separator(size_t index, size_t count, const char *before_last)
{
	if (index == 0)
		return "";
	return index + 1 == count ? before_last : ", ";
}
