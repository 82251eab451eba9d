/* JSON's strings and real numbers. */
#include "tools/cli/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool needs_no_escape(char c)
{
	return (unsigned char)(c - ' ') < 0x7f - ' ' && c != '"' && c != '\\';
}

/* The same test on eight bytes at once. A carry can only raise a false alarm. */
static bool word_needs_no_escape(const char *bytes)
{
	const uint64_t ones = 0x0101010101010101;
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
	return !((word | (word + ones) | (word - ones * ' ') | ((word ^ ones * '"') - ones) |
		  ((word ^ ones * '\\') - ones)) &
		 ones * 0x80);
}

/* Writes the character that starts `text`, and returns its length. */
static size_t write_special(struct out *out, struct slice text)
{
	uint32_t point;
	size_t length = utf8_decode(text, &point);

	if (length && point >= FIRST_PRINTABLE_PAST_ASCII)
		out_bytes(out, text.start, length);
	else if (point == '"' || point == '\\' || point == '\n')
		out_bytes(out, (char[]){ '\\', (char)(point == '\n' ? 'n' : point) }, 2);
	else
		out_printf(out, "\\u%04x", length ? point : 0xfffd);
	return length ? length : 1;
}

void json_quote(struct out *out, struct slice text)
{
	out_char(out, '"');
	while (text.length) {
		size_t plain = 0;

		while (plain + 8 <= text.length && word_needs_no_escape(text.start + plain))
			plain += 8;
		while (plain < text.length && needs_no_escape(text.start[plain]))
			plain++;
		out_bytes(out, text.start, plain);
		text = slice_from(text, plain);
		if (text.length)
			text = slice_from(text, write_special(out, text));
	}
	out_char(out, '"');
}

void json_real(struct out *out, const char *key, double value)
{
	char text[32];

	if (!isfinite(value)) {
		json_null(out, key);
		return;
	}
	for (int digits = 15; digits <= 17; digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, value);
		if (strtod(text, NULL) == value)
			break;
	}
	json_key(out, key);
	out_string(out, text);
}
