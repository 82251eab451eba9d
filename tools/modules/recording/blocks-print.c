/* The table of blocks, and the lines below it that account for all other cycles. */
#include "tools/modules/recording/blocks-print.h"

#include <stdio.h>
#include <sys/param.h>

#include "eventdb/base/text.h"
#include "tools/cli/json.h"

#define MAX_RANGE_WIDTH 64
#define RANGE_SIZE 8192

struct widths {
	int cycles, passes, average;
	size_t range, object;
};

struct row {
	const struct block *block;
	const struct object *object;
	struct place start, end;
};

static double share_of(const struct report *report, uint64_t cycles)
{
	return 100.0 * (double)cycles / (double)report->profile.cycles;
}

static double average_of(const struct block *block)
{
	return (double)block->tally.cycles / (double)block->tally.passes;
}

void blocks_choose_rows(struct report *report)
{
	const struct profile *profile = &report->profile;

	for (size_t i = 0; i < profile->blocks.count; i++) {
		const struct block *block = profile->blocks.items[i];

		report->sum_of_averages += average_of(block);
		if (i < report->top &&
		    share_of(report, block->tally.cycles) >= report->percent_limit)
			report->shown++;
	}
}

static int row_at(struct report *report, size_t index, struct row *row)
{
	const struct block *block = report->profile.blocks.items[index];

	row->block = block;
	row->object = &report->profile.history.objects.items[block->object];
	if (symbols_describe(&report->symbols, (struct location){ block->object, block->start },
			     &row->start) < 0)
		return -ENOMEM;
	return symbols_describe(&report->symbols, (struct location){ block->object, block->end },
				&row->end);
}

static void print_place_json(struct out *out, const char *key, const struct place *place)
{
	if (!place->symbol && !place->file) {
		json_null(out, key);
		return;
	}
	json_open(out, key, '{');
	if (place->symbol) {
		json_string(out, "symbol", place->symbol);
		json_hex(out, "offset", place->symbol_offset);
	}
	if (place->file) {
		json_string(out, "file", place->file);
		json_number(out, "line", place->line);
	}
	json_close(out, '}');
}

int blocks_print_json(struct report *report, struct out *out)
{
	struct row row;

	for (size_t i = 0; i < report->shown; i++) {
		if (row_at(report, i, &row) < 0)
			return -ENOMEM;
		json_begin(out);
		json_string(out, "object", object_name(row.object));
		json_hex(out, "start", row.block->start);
		json_hex(out, "end", row.block->end);
		json_number(out, "count", row.block->tally.passes);
		json_number(out, "cycles", row.block->tally.cycles);
		json_real(out, "percent", share_of(report, row.block->tally.cycles));
		json_real(out, "average", average_of(row.block));
		json_real(out, "average_percent",
			  100 * average_of(row.block) / report->sum_of_averages);
		json_string(out, "path", row.object->path);
		print_place_json(out, "start_at", &row.start);
		print_place_json(out, "end_at", &row.end);
		json_end(out);
	}
	return 0;
}

static void append_symbol(char text[RANGE_SIZE], const struct place *place, uint64_t offset)
{
	if (place->symbol)
		text_append(text, RANGE_SIZE, "%.*s+0x%" PRIx64, RANGE_SIZE / 4, place->symbol,
			    place->symbol_offset);
	else
		text_append(text, RANGE_SIZE, "0x%" PRIx64, offset);
}

/* "main+0x45..0xa7 (loop.c:12..15)": the end repeats no name, nor upper half, of the start. */
static size_t format_range(const struct row *row, char text[RANGE_SIZE])
{
	const struct place *start = &row->start, *end = &row->end;

	text[0] = '\0';
	append_symbol(text, start, row->block->start);
	text_append(text, RANGE_SIZE, "..");
	if (start->symbol && start->symbol == end->symbol)
		text_append(text, RANGE_SIZE, "0x%" PRIx64, end->symbol_offset);
	else if (start->symbol && !end->symbol)
		text_append(text, RANGE_SIZE, "0x%" PRIx64,
			    start->symbol_offset + row->block->end - row->block->start);
	else if (!end->symbol && row->block->start >> 32 == row->block->end >> 32 &&
		 row->block->end >> 32)
		text_append(text, RANGE_SIZE, "%08" PRIx32, (uint32_t)row->block->end);
	else
		append_symbol(text, end, row->block->end);
	if (!start->file || !end->file)
		return strlen(text);
	text_append(text, RANGE_SIZE, " (%s:%u", basename(start->file), start->line);
	if (strcmp(start->file, end->file))
		text_append(text, RANGE_SIZE, "..%s:%u", basename(end->file), end->line);
	else if (start->line != end->line)
		text_append(text, RANGE_SIZE, "..%u", end->line);
	text_append(text, RANGE_SIZE, ")");
	return strlen(text);
}

static int measure(struct report *report, struct widths *widths)
{
	const struct profile *profile = &report->profile;
	char range[RANGE_SIZE];
	struct row row;

	*widths = (struct widths){ MAX(snprintf(NULL, 0, "%" PRIu64, profile->cycles), 6),
				   MAX(snprintf(NULL, 0, "%" PRIu64, profile->entries), 6), 3,
				   strlen("BLOCK"), strlen("OBJECT") };
	for (size_t i = 0; i < report->shown; i++) {
		if (row_at(report, i, &row) < 0)
			return -ENOMEM;

		const size_t length = format_range(&row, range);
		const int digits = snprintf(NULL, 0, "%.1f", average_of(row.block));

		widths->average = MAX(widths->average, digits);
		widths->range = MAX(widths->range, MIN(length, MAX_RANGE_WIDTH));
		widths->object = MAX(widths->object, strlen(object_name(row.object)));
	}
	return 0;
}

static void print_heading(const struct report *report, struct out *out, struct widths *widths)
{
	const struct profile *profile = &report->profile;

	out_wrapf(out, 0,
		  "%" PRIu64 " cycles in %" PRIu64 " branches of %" PRIu64
		  " sample%s; %zu block%s.",
		  profile->cycles, profile->entries, profile->samples, plural(profile->samples),
		  profile->blocks.count, plural(profile->blocks.count));
	out_string(out, "\n\n");
	out_style(out, STYLE_BOLD);
	out_printf(out, "%7s %*s %*s %*s %7s  ", "SHARE", widths->cycles, "CYCLES", widths->passes,
		   "PASSES", widths->average, "AVG", "AVG%");

	/* On a narrow terminal, a few long ranges must not push every object off its line. */
	const size_t others = out_column(out) + 2 + widths->object;

	if (out->width && others + widths->range > out->width)
		widths->range = MAX(out->width, others + strlen("BLOCK")) - others;
	out_printf(out, "%-*s  OBJECT", (int)widths->range, "BLOCK");
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
}

static void print_tally(const struct report *report, struct out *out, const struct widths *widths,
			const struct tally *tally)
{
	out_printf(out, "%6.2f%% %*" PRIu64 " %*" PRIu64 " ", share_of(report, tally->cycles),
		   widths->cycles, tally->cycles, widths->passes, tally->passes);
}

static void print_row(const struct report *report, struct out *out, const struct widths *widths,
		      const struct row *row)
{
	const double average = average_of(row->block);
	const char *object = object_name(row->object);
	char range[RANGE_SIZE];

	print_tally(report, out, widths, &row->block->tally);
	out_printf(out, "%*.1f %6.2f%%  ", widths->average, average,
		   100 * average / report->sum_of_averages);

	const size_t column = out_column(out);

	format_range(row, range);
	out_styled(out, row->start.symbol ? STYLE_NAME : STYLE_PLAIN, range);
	if (out->width && out_column(out) + 2 + strlen(object) > out->width)
		out_char(out, '\n');
	out_pad(out, column + widths->range);
	out_string(out, "  ");
	out_text(out, object);
	out_char(out, '\n');
}

static void print_rest(const struct report *report, struct out *out, const struct widths *widths)
{
	static const char *const reasons[] = {
		[REMAINDER_NO_START] = "no block: the start is older than the stack",
		[REMAINDER_UNMAPPED] = "no block: in no recorded mapping",
		[REMAINDER_NOT_STRAIGHT] = "no block: not a straight run of code",
	};
	const struct profile *profile = &report->profile;
	const size_t more = profile->blocks.count - report->shown;
	struct tally hidden = { 0 };
	char text[64];

	for (size_t i = report->shown; i < profile->blocks.count; i++) {
		hidden.cycles += profile->blocks.items[i]->tally.cycles;
		hidden.passes += profile->blocks.items[i]->tally.passes;
	}
	snprintf(text, sizeof(text), "%zu more block%s%s", more, plural(more),
		 report->shown == report->top ? "; --top N shows them" : "");
	for (size_t i = 0; i <= REMAINDER_COUNT; i++) {
		const struct tally *tally = i ? &profile->remainders[i - 1] : &hidden;

		if (!tally->passes)
			continue;
		print_tally(report, out, widths, tally);
		out_styled(out, STYLE_DIM, i ? reasons[i - 1] : text);
		out_char(out, '\n');
	}
}

int blocks_print(struct report *report, struct out *out)
{
	struct widths widths;
	struct row row;

	if (measure(report, &widths) < 0)
		return -ENOMEM;
	print_heading(report, out, &widths);
	for (size_t i = 0; i < report->shown; i++) {
		if (row_at(report, i, &row) < 0)
			return -ENOMEM;
		print_row(report, out, &widths, &row);
	}
	print_rest(report, out, &widths);
	return 0;
}
