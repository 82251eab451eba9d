/* Numbers and CSV fields for reports that are printed every interval. Nothing here allocates. */
#ifndef TOOLS_EVENT_MON_FIELDS_H
#define TOOLS_EVENT_MON_FIELDS_H

#include "tools/cli/out.h"

#define NUMBER_SIZE 64

/* Each returns `text`. */
const char *format_fixed(char text[NUMBER_SIZE], double value, int decimals);
const char *format_whole(char text[NUMBER_SIZE], uint64_t value);

/* running / enabled in percent, rounded down so that a gap never reads as 100. */
const char *format_share(char text[NUMBER_SIZE], uint64_t running, uint64_t enabled);

/* Our own text, ending at `width` columns from here. */
void print_right(struct out *out, const char *text, size_t width);

/* A row of CSV. It starts as { out, separator }, and csv_end() readies it for the next row. */
struct csv {
	struct out *out;
	const char *separator;
	bool is_started;
};

/* In quotes if it holds the separator or a quote. NULL is empty. */
void csv_field(struct csv *csv, const char *text);
void csv_end(struct csv *csv);

#endif
