/* JSON's strings and real numbers. */
#include "tools/cli/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/cli/plain.h"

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
		const size_t plain = plain_length(text, true);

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
