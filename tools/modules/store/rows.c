/* The three forms of a query's result. */
#include "tools/modules/store/rows.h"

#include <stdlib.h>

#include "eventdb/base/arena.h"
#include "eventdb/base/array.h"
#include "eventdb/base/cleanup.h"
#include "tools/cli/json.h"

#define PAGE_ROWS 1000 /* rows that are aligned together */
#define GAP 2

/* A blob is shown in hex. NULL if memory ran out. */
static const char *cell_text(sqlite3_stmt *statement, int column, struct arena *arena)
{
	if (sqlite3_column_type(statement, column) != SQLITE_BLOB)
		return arena_copy(
			arena,
			slice_of((const char *)sqlite3_column_text(statement, column) ?: ""));

	const unsigned char *bytes = sqlite3_column_blob(statement, column);
	size_t size = (size_t)sqlite3_column_bytes(statement, column);
	char *hex = arena_alloc(arena, 2 * size + 1);

	if (hex)
		hex[0] = '\0';
	for (size_t i = 0; hex && i < size; i++)
		snprintf(hex + 2 * i, 3, "%02x", bytes[i]);
	return hex;
}

static void print_json(struct out *out, sqlite3_stmt *statement, const char *const *cells,
		       int count)
{
	json_begin(out);
	for (int i = 0; i < count; i++) {
		int type = sqlite3_column_type(statement, i);

		/* A column's name is the user's text, so it cannot go through json_key(). */
		json_string(out, NULL, sqlite3_column_name(statement, i) ?: "");
		out_char(out, ':');
		out->json_needs_comma = false;
		if (type == SQLITE_INTEGER) {
			json_key(out, NULL);
			out_string(out, cells[i]);
		} else if (type == SQLITE_FLOAT) {
			json_real(out, NULL, sqlite3_column_double(statement, i));
		} else {
			json_string(out, NULL, type == SQLITE_NULL ? NULL : cells[i]);
		}
	}
	json_end(out);
}

/* Rows that wait to be printed. */
struct page {
	struct out *out;
	int columns;
	bool has_heading;
	size_t *widths;
	struct arena arena;
	ARRAY(const char *) cells;
};

static void page_release(struct page *page)
{
	arena_release(&page->arena);
	free(page->cells.items);
	free(page->widths);
}

static size_t width_of(const char *text)
{
	size_t width = 0;

	for (; *text; text++)
		width += (*text & 0xc0) != 0x80;
	return width;
}

/* Whether the last column starts early enough to be wrapped under itself. */
static bool measure(struct page *page)
{
	size_t before_last = 0;

	for (size_t i = 0; i < page->cells.count; i++) {
		size_t *width = &page->widths[i % (size_t)page->columns];

		if (width_of(page->cells.items[i]) > *width)
			*width = width_of(page->cells.items[i]);
	}
	for (int i = 0; i < page->columns - 1; i++)
		before_last += page->widths[i] + GAP;
	return before_last + (page->widths[page->columns - 1] < 24 ? page->widths[page->columns - 1]
								   : 24) <=
	       page->out->width;
}

static void print_aligned(struct page *page, const char *const *row, bool is_heading)
{
	size_t start = 0;

	out_style(page->out, is_heading ? STYLE_BOLD : STYLE_PLAIN);
	for (int i = 0; i < page->columns - 1; i++) {
		out_text(page->out, row[i]);
		start += page->widths[i] + GAP;
		out_pad(page->out, start);
	}
	out_wrap(page->out, start, row[page->columns - 1]);
	out_style(page->out, STYLE_PLAIN);
	out_char(page->out, '\n');
}

/* A row that is too wide for the terminal: a line for each column. */
static void print_record(struct page *page, sqlite3_stmt *statement, const char *const *row)
{
	size_t indent = 0;

	for (int i = 0; i < page->columns; i++)
		if (width_of(sqlite3_column_name(statement, i) ?: "") + GAP > indent)
			indent = width_of(sqlite3_column_name(statement, i) ?: "") + GAP;
	for (int i = 0; i < page->columns; i++) {
		out_styled(page->out, STYLE_DIM, sqlite3_column_name(statement, i) ?: "");
		out_pad(page->out, indent);
		out_wrap(page->out, indent, row[i]);
		out_char(page->out, '\n');
	}
	out_char(page->out, '\n');
}

static void print_plain(struct page *page, const char *const *row)
{
	for (int i = 0; i < page->columns; i++) {
		out_text(page->out, row[i]);
		out_char(page->out, i + 1 < page->columns ? '\t' : '\n');
	}
}

static void print_page(struct page *page, sqlite3_stmt *statement)
{
	bool fits = page->out->width && measure(page);

	for (size_t i = 0; i < page->cells.count; i += (size_t)page->columns) {
		bool is_heading = i == 0 && page->has_heading;

		if (!page->out->width)
			print_plain(page, page->cells.items + i);
		else if (fits)
			print_aligned(page, page->cells.items + i, is_heading);
		else if (!is_heading)
			print_record(page, statement, page->cells.items + i);
	}
	page->has_heading = false;
	page->cells.count = 0;
	arena_reset(&page->arena);
}

static bool add_row(struct page *page, sqlite3_stmt *statement, bool is_heading)
{
	if (array_reserve(&page->cells, page->columns) < 0)
		return false;
	for (int i = 0; i < page->columns; i++) {
		const char *name = sqlite3_column_name(statement, i) ?: "";
		const char *text = is_heading ? arena_copy(&page->arena, slice_of(name))
					      : cell_text(statement, i, &page->arena);

		if (!text)
			return false;
		page->cells.items[page->cells.count++] = text;
	}
	return true;
}

int print_rows(struct session *session, sqlite3_stmt *statement)
{
	int columns = sqlite3_column_count(statement), code = sqlite3_step(statement);
	cleanup(page_release) struct page page = { session->out, columns, !session->json,
						   calloc((size_t)columns + 1, sizeof(size_t)) };

	if (!columns || (code != SQLITE_ROW && code != SQLITE_DONE))
		return code;
	if (!page.widths || (page.has_heading && !add_row(&page, statement, true)))
		return SQLITE_NOMEM;
	for (; code == SQLITE_ROW && !session->out->error; code = sqlite3_step(statement)) {
		if (!add_row(&page, statement, false))
			return SQLITE_NOMEM;
		if (session->json) {
			print_json(session->out, statement, page.cells.items, columns);
			page.cells.count = 0;
		}
		if (session->json || page.cells.count >= PAGE_ROWS * (size_t)columns)
			print_page(&page, statement);
	}
	print_page(&page, statement);
	return code == SQLITE_ROW ? SQLITE_DONE : code;
}
