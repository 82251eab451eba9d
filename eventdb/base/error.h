/* Filling in a struct eventdb_error. Every function here accepts NULL for it. */
#ifndef EVENTDB_BASE_ERROR_H
#define EVENTDB_BASE_ERROR_H

#include <errno.h>
#include <eventdb/eventdb.h>

#include "eventdb/base/slice.h"

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Starts the record afresh, and evaluates to `code`, a negative errno. */
#define error_set(error, code, ...) (error_describe(error, __VA_ARGS__), (code))
#define error_no_memory(error) error_set(error, -ENOMEM, "out of memory")

void error_describe(struct eventdb_error *error, const char *format, ...) PRINTF_LIKE(2);

/* The message is followed by the text of `code`: "cannot read x: Permission denied". */
int error_set_errno(struct eventdb_error *error, int code, const char *format, ...) PRINTF_LIKE(3);

void error_hint(struct eventdb_error *error, const char *format, ...) PRINTF_LIKE(2);

/* Puts "context: " before the message. */
void error_prefix(struct eventdb_error *error, const char *format, ...) PRINTF_LIKE(2);

/* Blames `span`, a part of the string that starts at `input`. */
void error_point_at(struct eventdb_error *error, const char *input, struct slice span);

#endif
