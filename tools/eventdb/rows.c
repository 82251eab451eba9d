/* Events and metrics as the rows of a listing. */
#include "tools/eventdb/rows.h"

#include "eventdb/base/text.h"
#include "eventdb/decode/labels.h"
#include "tools/cli/json.h"
#include "tools/eventdb/records.h"

#define INDENT 2
#define CPUS_WIDTH 21
#define DESCRIPTION_INDENT 6
#define WIDEST_NAME_COLUMN 56	 /* the few longer names push their row along */
#define NARROWEST_DESCRIPTION 44 /* with less room beside the code, it goes below */

/* Where the cells of a row start. */
struct columns {
	size_t pmu, code, description;
};

static const struct mark {
	unsigned flag;
	enum style style;
	const char *text;
} marks[] = {
	{ EVENTDB_EVENT_UNPROGRAMMABLE, STYLE_BAD, "[unprogrammable] " },
	{ EVENTDB_EVENT_DEPRECATED, STYLE_WARNING, "[deprecated] " },
	{ EVENTDB_EVENT_EXPERIMENTAL, STYLE_DIM, "[experimental] " },
};

static size_t larger(size_t a, size_t b)
{
	return a > b ? a : b;
}

static size_t name_width(const struct eventdb *db, text_t name)
{
	return strnlen(table_text(db, name), WIDEST_NAME_COLUMN);
}

static struct columns measure(const struct out *out, const struct eventdb *db,
			      const struct event_list *list, bool shows_pmu)
{
	size_t name = 0, pmu = 0, indent = out->width ? INDENT : 0;
	uint64_t bits = 0;

	for (size_t i = 0; i < list->count; i++) {
		const struct eventdb_event *event = list->items[i],
					   *before = i ? list->items[i - 1] : NULL;

		if (name < WIDEST_NAME_COLUMN && (!before || event->name != before->name))
			name = larger(name, name_width(db, event->name));
		if (shows_pmu &&
		    (!before || db->pmus[event->pmu].name != db->pmus[before->pmu].name))
			pmu = larger(pmu, strlen(event_pmu_name(db, event)) + GAP);
		bits |= db->encodings[event->encoding].config;
	}

	size_t code = hex_width(bits);

	if (out->width > 2 * (pmu + code) && indent + name + GAP + pmu + code > out->width)
		name = out->width - indent - GAP - pmu - code;
	name += indent + GAP;
	return (struct columns){ name, name + pmu, name + pmu + code + GAP };
}

static void put_marks(struct out *out, unsigned flags)
{
	for (size_t i = 0; i < ARRAY_SIZE(marks); i++)
		if (flags & marks[i].flag)
			out_styled(out, marks[i].style, marks[i].text);
}

/* Ends a row with its description: beside the other cells where there is room, else below. */
static void end_row(struct out *out, size_t column, unsigned flags, const char *text)
{
	if (!*text && !(flags & (marks[0].flag | marks[1].flag | marks[2].flag))) {
		out_char(out, '\n');
		return;
	}
	if (out->width && column + NARROWEST_DESCRIPTION > out->width)
		column = DESCRIPTION_INDENT;
	if (out->width && out_column(out) + GAP > column)
		out_char(out, '\n');
	next_column(out, column);
	put_marks(out, flags);
	out_wrap(out, column, text);
	out_char(out, '\n');
}

/* Returns the length of the list, were it on one line. */
static size_t put_cpus(struct out *out, const struct eventdb *db, const struct event_list *list,
		       size_t start, size_t end)
{
	size_t indent = out->width ? out_column(out) : 0, length = 0;

	for (size_t i = start; i < end; i++)
		if (i == start || list->items[i]->pmu != list->items[i - 1]->pmu)
			length += (i > start) + put_cpu(out, indent, db,
							event_cpu(db, list->items[i]), i == start);
	return length;
}

static bool needs_cpus(const struct choice *choice)
{
	return choice->compares_cpus || (choice->machine && choice->machine->model_count > 1);
}

/* Ends a cell that holds `length` bytes, and has `width` with its gap. */
static void end_cell(struct out *out, size_t length, size_t width)
{
	static const char spaces[] =
		"                                                                ";
	size_t count = length + GAP < width ? width - length : GAP;

	out_bytes(out, spaces, count < strlen(spaces) ? count : strlen(spaces));
}

/* For a pipe: a line for each event or, when comparing CPUs, for each code of a name. */
static void print_lines(struct out *out, const struct choice *choice, const struct event_list *list)
{
	const struct eventdb *db = choice->scope.db;
	struct columns columns = measure(out, db, list, true);

	for (size_t i = 0, end; i < list->count; i = end) {
		const struct eventdb_event *event = list->items[i];
		struct slice name = slice_of(table_text(db, event->name));
		struct slice pmu = slice_of(event_pmu_name(db, event));

		end = needs_cpus(choice) ? event_list_code_end(list, db, i) : i + 1;
		out_style(out, STYLE_NAME);
		out_slice(out, name);
		out_style(out, STYLE_PLAIN);
		end_cell(out, name.length, columns.pmu);
		out_slice(out, pmu);
		end_cell(out, pmu.length, columns.code - columns.pmu);
		put_code(out, db, event);
		end_cell(out, code_width(db, event), columns.description - columns.code);
		if (needs_cpus(choice))
			end_cell(out, put_cpus(out, db, list, i, end), CPUS_WIDTH);
		put_marks(out, event->flags);
		out_text(out, table_text(db, event->brief));
		out_char(out, '\n');
	}
}

/* For a terminal, and one machine. */
static void print_rows(struct out *out, const struct choice *choice, const struct event_list *list,
		       bool shows_pmu)
{
	const struct eventdb *db = choice->scope.db;
	struct columns columns = measure(out, db, list, shows_pmu);

	for (size_t i = 0; i < list->count; i++) {
		const struct eventdb_event *event = list->items[i];

		out_pad(out, INDENT);
		out_styled(out, STYLE_NAME, table_text(db, event->name));
		if (shows_pmu) {
			next_column(out, columns.pmu);
			out_text(out, event_pmu_name(db, event));
		}
		if (larger(out_column(out) + GAP, columns.code) + code_width(db, event) >
		    out->width) {
			out_char(out, '\n');
			out_pad(out, DESCRIPTION_INDENT);
		} else {
			next_column(out, columns.code);
		}
		put_code(out, db, event);
		end_row(out, columns.description, event->flags, table_text(db, event->brief));
	}
}

/* For a terminal: each name with the start of its description, and its codes with their CPUs. */
static void print_comparison(struct out *out, const struct eventdb *db,
			     const struct event_list *list, bool shows_pmu)
{
	struct columns columns = measure(out, db, list, false);
	size_t cpus_column = 2 * (size_t)INDENT + columns.description - columns.code;
	size_t text_column = columns.code < out->width / 2 ? columns.code : out->width / 2;

	for (size_t i = 0; i < list->count;) {
		const struct eventdb_event *event = list->items[i];
		size_t name_end = event_list_name_end(list, db, i);
		unsigned shared_flags = ~0U;

		for (size_t j = i; j < name_end; j++)
			shared_flags &= list->items[j]->flags;
		out_pad(out, INDENT);
		out_styled(out, STYLE_NAME, table_text(db, event->name));
		if (shows_pmu)
			out_printf(out, " on %s", event_pmu_name(db, event));
		if (out_column(out) + 24 < out->width) {
			next_column(out, text_column);
			put_marks(out, shared_flags & EVENTDB_EVENT_DEPRECATED);
			out_clip(out, table_text(db, event->brief));
		}
		out_char(out, '\n');
		for (size_t end; i < name_end; i = end) {
			end = event_list_code_end(list, db, i);
			out_pad(out, 2 * (size_t)INDENT);
			put_code(out, db, list->items[i]);
			next_column(out, cpus_column);
			out_style(out, STYLE_DIM);
			put_cpus(out, db, list, i, end);
			out_style(out, STYLE_PLAIN);
			out_char(out, '\n');
		}
	}
}

static void print_heading(struct out *out, const struct choice *choice,
			  const struct event_list *section)
{
	const struct eventdb *db = choice->scope.db;
	const struct eventdb_pmu *pmu = &db->pmus[section->items[0]->pmu];
	size_t names = 0;

	out_styled(out, STYLE_BOLD, table_text(db, pmu->name));
	if (choice->compares_cpus) {
		for (size_t i = 0; i < section->count; i = event_list_name_end(section, db, i))
			names++;
		out_printf(out, ": %zu name%s, each with its configs and their CPUs\n", names,
			   plural(names));
		return;
	}
	out_printf(out, " on %s: %zu event%s", table_text(db, db->cpus[pmu->cpu].title),
		   section->count, plural(section->count));
	if (pmu->identifier)
		out_wrapf(out, INDENT, ", where its identifier is %s",
			  table_text(db, pmu->identifier));
	out_char(out, '\n');
}

/* The events from `start` on that come under one heading. */
static struct event_list section_at(const struct choice *choice, const struct event_list *list,
				    size_t start)
{
	const struct eventdb_pmu *pmus = choice->scope.db->pmus;
	struct event_list section = { list->items + start, 1 };

	for (; start + section.count < list->count; section.count++) {
		unsigned first = section.items[0]->pmu, next = section.items[section.count]->pmu;

		if (choice->compares_cpus ? pmus[first].name != pmus[next].name : first != next)
			break;
	}
	return section;
}

static void print_section(struct out *out, const struct choice *choice,
			  const struct event_list *section, bool shows_pmu)
{
	if (!out->width)
		print_lines(out, choice, section);
	else if (choice->compares_cpus || (needs_cpus(choice) && shows_pmu))
		print_comparison(out, choice->scope.db, section, shows_pmu);
	else
		print_rows(out, choice, section, shows_pmu);
}

void print_events(struct session *session, const struct choice *choice,
		  const struct event_list *list, enum row_order order)
{
	struct out *out = session->out;

	if (session->json) {
		for (size_t i = 0; i < list->count; i++) {
			json_begin(out);
			json_event(out, choice->scope.db, list->items[i]);
			json_end(out);
		}
		return;
	}
	if (order == ROWS_BY_RANK) {
		print_section(out, choice, list, true);
		return;
	}
	for (size_t i = 0; i < list->count;) {
		struct event_list section = section_at(choice, list, i);

		if (out->width && i)
			out_char(out, '\n');
		if (out->width)
			print_heading(out, choice, &section);
		print_section(out, choice, &section, false);
		i += section.count;
	}
}

void print_metrics(struct session *session, const struct choice *choice,
		   const struct metric_list *list)
{
	const struct eventdb *db = choice->scope.db;
	struct out *out = session->out;
	size_t column = 0;

	for (size_t i = 0; i < list->count; i++)
		column = larger(column, name_width(db, list->items[i].row->name) + GAP);
	for (size_t i = 0, end; i < list->count; i = end) {
		const struct metric *metric = &list->items[i];

		end = i + 1;
		if (session->json) {
			json_begin(out);
			json_metric(out, db, *metric);
			json_end(out);
			continue;
		}
		out_styled(out, STYLE_NAME, table_text(db, metric->row->name));
		if (choice->compares_cpus) {
			next_column(out, column);
			put_cpu(out, column, db, metric->cpu, true);
		}
		for (; end < list->count && list->items[end].row->name == metric->row->name; end++)
			if (choice->compares_cpus &&
			    list->items[end].cpu != list->items[end - 1].cpu)
				put_cpu(out, column, db, list->items[end].cpu, false);
		end_row(out, column, 0, table_text(db, metric->row->brief));
	}
}
