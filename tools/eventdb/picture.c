/*
 * A box for each run of bits that a field has, highest first. Bits that no field has are left out.
 *
 *      15-8     7-0
 *   ┌────────┬────────┐
 *   │ umask  │ event  │
 *   │00000100│10000011│
 *   └────────┴────────┘
 *      0x4      0x83
 */
#include "tools/eventdb/picture.h"

#include <inttypes.h>
#include <stdio.h>

#define INDENT 2
#define WORD_BITS 64

enum line {
	LINE_RANGE,
	LINE_NAME,
	LINE_BITS,
	LINE_VALUE,
	LINE_COUNT
};

struct box {
	char lines[LINE_COUNT][WORD_BITS + 1];
	size_t width;
	bool is_set;
};

/* Fields overlap, so those that the event sets claim their bits first. */
static void claim_bits(const struct layout *layout, struct slice terms,
		       const uint64_t config[CONFIG_WORDS], unsigned word,
		       const struct field *owners[WORD_BITS])
{
	static const struct field unnamed = { .name = "?" };
	struct field_value values[LAYOUT_MAX_FIELDS];
	uint64_t rest[CONFIG_WORDS];
	size_t set_count = layout_split(layout, terms, config, values, rest);
	uint64_t claimed = rest[word];

	for (int bit = 0; bit < WORD_BITS; bit++)
		owners[bit] = claimed >> bit & 1 ? &unnamed : NULL;
	for (size_t i = 0; i < set_count + layout->count; i++) {
		const struct field *field =
			i < set_count ? values[i].field : &layout->fields[i - set_count];

		if (field->word != word || field->mask & claimed)
			continue;
		claimed |= field->mask;
		for (int bit = 0; bit < WORD_BITS; bit++)
			if (field->mask >> bit & 1)
				owners[bit] = field;
	}
}

static struct box make_box(const struct field *field, int high, int low, uint64_t word)
{
	uint64_t value = word << (WORD_BITS - 1 - high) >> (WORD_BITS - 1 - high + low);
	struct box box = { .is_set = value != 0 };
	const size_t size = sizeof(box.lines[0]);

	if (high == low)
		snprintf(box.lines[LINE_RANGE], size, "%d", high);
	else
		snprintf(box.lines[LINE_RANGE], size, "%d-%d", high, low);
	snprintf(box.lines[LINE_NAME], size, "%s", field->name);
	for (int bit = high; bit >= low; bit--)
		box.lines[LINE_BITS][high - bit] = word >> bit & 1 ? '1' : '0';
	if (value && high > low)
		snprintf(box.lines[LINE_VALUE], size, "0x%" PRIx64, value);
	for (int line = 0; line < LINE_COUNT; line++)
		if (strlen(box.lines[line]) > box.width)
			box.width = strlen(box.lines[line]);
	return box;
}

static void draw_line(struct out *out, const struct box *boxes, size_t count, enum line line)
{
	bool has_walls = line == LINE_NAME || line == LINE_BITS;
	size_t column = INDENT;

	for (const struct box *box = boxes; box < boxes + count; column += box++->width + 1) {
		const char *text = box->lines[line];

		if (has_walls) {
			out_pad(out, column);
			out_string(out, "│");
		}
		if (!*text)
			continue;
		out_pad(out, column + 1 + (box->width - strlen(text)) / 2);
		out_styled(out, box->is_set ? (has_walls ? STYLE_BOLD : STYLE_PLAIN) : STYLE_DIM,
			   text);
	}
	if (has_walls) {
		out_pad(out, column);
		out_string(out, "│");
	}
	if (out_column(out))
		out_char(out, '\n');
}

static void draw_edge(struct out *out, const struct box *boxes, size_t count,
		      const char *const corners[3])
{
	out_pad(out, INDENT);
	for (size_t i = 0; i < count; i++) {
		out_string(out, corners[i > 0]);
		out_repeat(out, "─", boxes[i].width);
	}
	out_string(out, corners[2]);
	out_char(out, '\n');
}

/* Boxes that do not fit the terminal go on in a further row. */
static void draw_boxes(struct out *out, const struct box *boxes, size_t total)
{
	for (size_t count; total; boxes += count, total -= count) {
		size_t end = INDENT + 1 + boxes[0].width + 1;

		for (count = 1; count < total; count++) {
			end += boxes[count].width + 1;
			if (out->width && end > out->width)
				break;
		}
		draw_line(out, boxes, count, LINE_RANGE);
		draw_edge(out, boxes, count, (const char *[]){ "┌", "┬", "┐" });
		draw_line(out, boxes, count, LINE_NAME);
		draw_line(out, boxes, count, LINE_BITS);
		draw_edge(out, boxes, count, (const char *[]){ "└", "┴", "┘" });
		draw_line(out, boxes, count, LINE_VALUE);
	}
}

static void draw_word(struct out *out, const struct field *const owners[WORD_BITS], uint64_t word)
{
	struct box boxes[WORD_BITS];
	size_t count = 0;

	for (int high = WORD_BITS - 1, low; high >= 0; high = low - 1) {
		for (low = high; low && owners[low - 1] == owners[high];)
			low--;
		if (owners[high])
			boxes[count++] = make_box(owners[high], high, low, word);
	}
	draw_boxes(out, boxes, count);
	out_char(out, '\n');
}

void draw_config(struct out *out, const struct eventdb *db, const struct eventdb_event *event)
{
	const struct table_encoding *code = &db->encodings[event->encoding];
	struct layout layout = table_layout(db, &db->pmus[event->pmu]);
	struct slice terms = slice_of(table_text(db, code->terms));
	uint64_t config[CONFIG_WORDS] = { code->config, code->config1 };
	const struct field *owners[WORD_BITS];

	if (event->flags & EVENTDB_EVENT_NO_CONFIG ||
	    (code->uses_config23 && layout_place(&layout, terms, config, NULL) < 0))
		return;
	for (unsigned word = 0; word < CONFIG_WORDS; word++) {
		if (word && !config[word])
			continue;
		if (word)
			out_printf(out, "%*sconfig%u:\n", INDENT, "", word);
		claim_bits(&layout, terms, config, word, owners);
		draw_word(out, owners, config[word]);
	}
}
