/* A page about one thing. */
#include "tools/eventdb/facts.h"

#include <stdarg.h>

#include "eventdb/base/cleanup.h"

#define INDENT 2

void put_paragraphs(struct out *out, const char *text)
{
	struct slice rest = slice_of(text), line;

	while (slice_split(&rest, '\n', &line)) {
		line = slice_trim(line);
		if (!line.length)
			continue;
		out_pad(out, INDENT);
		out_wrapf(out, INDENT, "%.*s", SLICE_ARGS(line));
		out_char(out, '\n');
	}
	if (*text)
		out_char(out, '\n');
}

void put_label(struct out *out, const char *label)
{
	out_pad(out, INDENT);
	out_styled(out, STYLE_DIM, label);
	out_char(out, ' ');
	out_pad(out, FACT_COLUMN);
}

void put_fact(struct out *out, const char *label, const char *text)
{
	if (!*text)
		return;
	put_label(out, label);
	out_wrap(out, FACT_COLUMN, text);
	out_char(out, '\n');
}

void put_factf(struct out *out, const char *label, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	autofree char *text = out_format(out, format, arguments);
	va_end(arguments);
	if (text)
		put_fact(out, label, text);
}
