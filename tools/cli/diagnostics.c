/* Errors and notes on stderr. */
#include "eventdb/base/cleanup.h"
#include "tools/cli/session.h"

/* How much of a long input is shown on each side of a fault. */
#define CONTEXT_BYTES 60

/* Results so far go out first, so that the two streams keep their order on a terminal. */
static void begin(struct session *session)
{
	struct slice path = slice_of(session->path), word;

	out_flush(session->out);
	while (slice_split(&path, ' ', &word)) {
		out_slice(session->err, word);
		out_string(session->err, ": ");
	}
}

static void __attribute__((format(printf, 3, 0)))
print_paragraph(struct out *err, size_t indent, const char *format, va_list arguments)
{
	autofree char *text = out_format(err, format, arguments);

	out_wrap(err, indent, text ? text : "out of memory");
	out_char(err, '\n');
	out_flush(err);
}

int session_fail(struct session *session, const char *format, ...)
{
	va_list arguments;

	begin(session);
	va_start(arguments, format);
	print_paragraph(session->err, 2, format, arguments);
	va_end(arguments);
	return STATUS_FAILED;
}

int session_no_memory(struct session *session)
{
	return session_fail(session, "out of memory");
}

int session_usage(struct session *session, const char *format, ...)
{
	va_list arguments;

	begin(session);
	va_start(arguments, format);
	print_paragraph(session->err, 2, format, arguments);
	va_end(arguments);
	out_printf(session->err, "Try '%s --help'.\n", session->path);
	out_flush(session->err);
	return STATUS_USAGE;
}

void session_note(struct session *session, const char *format, ...)
{
	va_list arguments;

	out_flush(session->out);
	va_start(arguments, format);
	print_paragraph(session->err, 0, format, arguments);
	va_end(arguments);
}

static size_t at_most(size_t value, size_t limit)
{
	return value < limit ? value : limit;
}

static void print_caret(struct out *err, struct slice input, const struct eventdb_error *error)
{
	size_t offset = at_most(error->offset, input.length);
	size_t length = at_most(at_most(error->length, input.length - offset), CONTEXT_BYTES * 2UL);
	size_t before = at_most(offset, CONTEXT_BYTES);
	size_t after = at_most(input.length - offset - length, CONTEXT_BYTES);

	out_string(err, before < offset ? "  ..." : "  ");
	out_slice(err, (struct slice){ input.start + offset - before, before });

	size_t first = out_column(err);

	out_slice(err, (struct slice){ input.start + offset, length });

	size_t width = out_column(err) - first;

	out_slice(err, (struct slice){ input.start + offset + length, after });
	out_string(err, offset + length + after < input.length ? "...\n" : "\n");
	out_pad(err, first);
	out_style(err, STYLE_BAD);
	out_char(err, '^');
	out_repeat(err, "~", width ? width - 1 : 0);
	out_style(err, STYLE_PLAIN);
	out_char(err, '\n');
}

int session_report(struct session *session, const char *input, const struct eventdb_error *error)
{
	session_fail(session, "%s", error->message);
	if (input && *input && error->length)
		print_caret(session->err, slice_of(input), error);
	if (error->hint[0]) {
		out_string(session->err, "hint: ");
		out_wrap(session->err, strlen("hint: "), error->hint);
		out_char(session->err, '\n');
	}
	out_flush(session->err);
	return STATUS_FAILED;
}
