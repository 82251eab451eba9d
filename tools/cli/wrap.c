/* Fitting text to columns. */
#include "eventdb/base/cleanup.h"
#include "tools/cli/out.h"

/* Longer lines are hard to read, however wide the terminal. */
#define MAX_PARAGRAPH_WIDTH 100

static size_t columns_of(struct slice text)
{
	size_t columns = 0;

	for (size_t i = 0; i < text.length; i++)
		columns += (text.start[i] & 0xc0) != 0x80;
	return columns;
}

static bool next_word(struct slice *rest, struct slice *word)
{
	size_t length = 0;

	*rest = slice_trim(*rest);
	while (length < rest->length && !ascii_is_space(rest->start[length]))
		length++;
	*word = (struct slice){ rest->start, length };
	*rest = slice_from(*rest, length);
	return length > 0;
}

void out_pad(struct out *out, size_t column)
{
	size_t now = out_column(out);

	if (now < column)
		out_repeat(out, " ", column - now);
}

void out_wrap(struct out *out, size_t indent, const char *text)
{
	struct slice rest = slice_of(text), word;

	if (!out->width) {
		out_slice(out, rest);
		return;
	}

	size_t column = out_column(out), limit = indent + MAX_PARAGRAPH_WIDTH;
	bool space = ascii_is_space(text[0]);

	if (limit > out->width)
		limit = out->width;
	for (; next_word(&rest, &word); space = true) {
		if (column > indent && column + space + columns_of(word) > limit) {
			out_char(out, '\n');
			out_repeat(out, " ", indent);
			column = indent;
		} else if (space) {
			out_char(out, ' ');
			column++;
		}
		out_slice(out, word);
		column += columns_of(word);
	}
	if (*text && ascii_is_space(text[strlen(text) - 1]) && column < limit)
		out_char(out, ' ');
}

void out_wrapf(struct out *out, size_t indent, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	autofree char *text = out_format(out, format, arguments);
	va_end(arguments);
	if (text)
		out_wrap(out, indent, text);
}

void out_clip(struct out *out, const char *text)
{
	struct slice rest = slice_of(text), word, shown = { text, 0 };
	size_t column = out->width ? out_column(out) : 0;

	if (!out->width || column + columns_of(rest) <= out->width) {
		out_slice(out, rest);
		return;
	}
	if (column + 3 > out->width)
		return;
	while (next_word(&rest, &word) &&
	       column + columns_of(slice_between(text, slice_end(word))) + 3 <= out->width)
		shown = slice_between(text, slice_end(word));
	while (shown.length && strchr(".,:; ", slice_end(shown)[-1]))
		shown.length--;
	out_slice(out, shown);
	out_string(out, "...");
}
