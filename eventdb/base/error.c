/* Formatting error records. */
#include "eventdb/base/error.h"

#include <stdarg.h>
#include <stdio.h>

static void __attribute__((format(printf, 2, 0)))
start(struct eventdb_error *error, const char *format, va_list arguments)
{
	vsnprintf(error->message, sizeof(error->message), format, arguments);
	error->offset = error->length = 0;
	error->hint[0] = '\0';
}

static void append_cause(struct eventdb_error *error, const char *cause)
{
	size_t used = strlen(error->message);

	snprintf(error->message + used, sizeof(error->message) - used, ": %s", cause);
}

void error_describe(struct eventdb_error *error, const char *format, ...)
{
	va_list arguments;

	if (!error)
		return;
	va_start(arguments, format);
	start(error, format, arguments);
	va_end(arguments);
}

int error_set_errno(struct eventdb_error *error, int code, const char *format, ...)
{
	va_list arguments;

	if (!error)
		return code;
	va_start(arguments, format);
	start(error, format, arguments);
	va_end(arguments);
	append_cause(error, strerror(-code));
	return code;
}

void error_hint(struct eventdb_error *error, const char *format, ...)
{
	va_list arguments;

	if (!error)
		return;
	va_start(arguments, format);
	vsnprintf(error->hint, sizeof(error->hint), format, arguments);
	va_end(arguments);
}

void error_prefix(struct eventdb_error *error, const char *format, ...)
{
	char cause[sizeof(error->message)];
	va_list arguments;

	if (!error)
		return;
	memcpy(cause, error->message, sizeof(cause));
	va_start(arguments, format);
	vsnprintf(error->message, sizeof(error->message), format, arguments);
	va_end(arguments);
	append_cause(error, cause);
}

void error_point_at(struct eventdb_error *error, const char *input, struct slice span)
{
	if (!error)
		return;
	error->offset = (size_t)(span.start - input);
	error->length = span.length ? span.length : 1;
}
