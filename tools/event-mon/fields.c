/* Numbers and CSV fields. */
#include "tools/event-mon/fields.h"

#include <inttypes.h>
#include <stdio.h>

const char *format_fixed(char text[NUMBER_SIZE], double value, int decimals)
{
	snprintf(text, NUMBER_SIZE, "%.*f", decimals, value);
	return text;
}

const char *format_whole(char text[NUMBER_SIZE], uint64_t value)
{
	snprintf(text, NUMBER_SIZE, "%" PRIu64, value);
	return text;
}

const char *format_share(char text[NUMBER_SIZE], uint64_t running, uint64_t enabled)
{
	double share = running < enabled ? (double)running / (double)enabled : running != 0;

	return format_fixed(text, (double)(unsigned)(share * 10000) / 100, 2);
}

void print_right(struct out *out, const char *text, size_t width)
{
	size_t length = strlen(text);

	out_repeat(out, " ", length < width ? width - length : 0);
	out_string(out, text);
}

void csv_field(struct csv *csv, const char *text)
{
	if (csv->is_started)
		out_string(csv->out, csv->separator);
	csv->is_started = true;
	if (!text)
		return;
	if (!strstr(text, csv->separator) && !strchr(text, '"')) {
		out_text(csv->out, text);
		return;
	}
	out_char(csv->out, '"');
	for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
		out_slice(csv->out, slice_between(text, quote));
		out_string(csv->out, "\"\"");
	}
	out_text(csv->out, text);
	out_char(csv->out, '"');
}

void csv_end(struct csv *csv)
{
	out_char(csv->out, '\n');
	csv->is_started = false;
}
