/* Codes, CPU lists and gaps. */
#include "tools/eventdb/cells.h"

#include "eventdb/base/digits.h"
#include "eventdb/decode/labels.h"

void put_code(struct out *out, const struct eventdb *db, const struct eventdb_event *event)
{
	const struct table_encoding *code = &db->encodings[event->encoding];

	if (event->flags & EVENTDB_EVENT_NO_CONFIG || code->uses_config23) {
		out_text(out, code->terms ? table_text(db, code->terms) : "event=0");
		return;
	}
	out_hex(out, code->config);
	if (code->config1) {
		out_string(out, ",config1=");
		out_hex(out, code->config1);
	}
}

size_t hex_width(uint64_t value)
{
	return strlen("0x") + hex_digit_count(value);
}

size_t code_width(const struct eventdb *db, const struct eventdb_event *event)
{
	const struct table_encoding *code = &db->encodings[event->encoding];

	if (event->flags & EVENTDB_EVENT_NO_CONFIG || code->uses_config23)
		return strlen(table_text(db, code->terms));
	return hex_width(code->config) +
	       (code->config1 ? strlen(",config1=") + hex_width(code->config1) : 0);
}

void next_column(struct out *out, size_t column)
{
	out_repeat(out, " ", GAP);
	out_pad(out, column);
}

/* In a pipe the list is one word, so that it is one field. */
size_t put_cpu(struct out *out, size_t indent, const struct eventdb *db,
	       const struct eventdb_cpu *cpu, bool is_first)
{
	struct slice name = cpu_short_name(db, cpu);

	if (!is_first && out->width && out_column(out) + 1 + name.length > out->width) {
		out_char(out, '\n');
		out_pad(out, indent);
	} else if (!is_first) {
		out_char(out, out->width ? ' ' : ',');
	}
	out_slice(out, name);
	return name.length;
}
