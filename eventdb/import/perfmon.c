/*
 * Intel's perfmon repository. mapfile.csv has a row for each list of each CPU id:
 *
 *   id,version,/DIRECTORY/FILE.json,type,core type,native model,core role
 *
 * A list is an object with a Header, and an array of Events or of Metrics.
 */
#include "eventdb/import/perfmon.h"

#include "eventdb/base/order.h"
#include "eventdb/import/csv.h"
#include "eventdb/import/sources.h"

#define MAP_MAX_ROWS 20000

enum column {
	ID,
	VERSION,
	FILENAME,
	TYPE,
	CORE_TYPE,
	NATIVE_MODEL,
	CORE_ROLE,
	COLUMNS
};

static const struct list_type {
	const char *name;
	const char *array; /* NULL if the list has nothing to count or compute */
	bool is_uncore, is_experimental, needs_role;
} list_types[] = {
	{ "core", "Events" },
	{ "hybridcore", "Events", .needs_role = true },
	{ "uncore", "Events", .is_uncore = true },
	{ "uncore experimental", "Events", .is_uncore = true, .is_experimental = true },
	{ "metrics", "Metrics" },
};

/* Any other type, such as "offcore", unless its file has events. */
static const struct list_type other_table = { "" };

static const struct {
	const char *role, *pmu;
} roles[] = {
	{ "Core", "cpu_core" },
	{ "Atom", "cpu_atom" },
	{ "LowPower_Atom", "cpu_lowpower" },
};

struct map_row {
	struct found_file *file;
	const struct list_type *type;
	const char *version;
	struct perfmon_use use;
	size_t line;
};

struct map {
	struct import *import;
	struct slice root;
	ARRAY(struct map_row) rows;
	const char *id;	    /* of the last row */
	struct claim claim; /* that row's CPU, and the map file */
};

static bool is_list(const struct found_file *file)
{
	return import_peek(file, "\"Header\"") &&
	       (import_peek(file, "\"EventName\"") || import_peek(file, "\"MetricName\""));
}

static void map_release(struct map *map)
{
	free(map->rows.items);
}

/* A CPU that is new to us is named after the first list of its id: "foolake_core.json". */
static int claim_id(struct map *map, struct slice text, const struct found_file *list,
		    struct eventdb_error *error)
{
	struct catalog *catalog = map->import->catalog;
	struct slice name = { list->name, strcspn(list->name, "_.") };
	const char *id = catalog_slice(catalog, text);

	if (id == map->id)
		return 0;
	map->id = id;
	return import_claim_cpu(map->import, "x86", id, catalog_slice(catalog, name), &map->claim,
				error);
}

static int read_type_and_role(const struct slice *cells, struct map_row *row,
			      struct eventdb_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(list_types); i++)
		if (slice_equals_nocase(cells[TYPE], list_types[i].name))
			row->type = &list_types[i];
	for (size_t i = 0; i < ARRAY_SIZE(roles); i++)
		if (slice_equals_nocase(cells[CORE_ROLE], roles[i].role))
			row->use.core_pmu = roles[i].pmu;
	if (!row->type && !is_list(row->file))
		row->type = &other_table;
	if (!row->type)
		return error_set(error, -EINVAL, "the EventType '%.*s' is new to us",
				 SLICE_ARGS(cells[TYPE]));
	if (!row->use.core_pmu && (row->type->needs_role || cells[CORE_ROLE].length))
		return error_set(error, -EINVAL,
				 "the core role '%.*s' is not Core, Atom or LowPower_Atom",
				 SLICE_ARGS(cells[CORE_ROLE]));
	row->use.is_uncore = row->type->is_uncore;
	row->use.is_experimental = row->type->is_experimental;
	return 0;
}

static int add_row(struct map *map, struct slice *cells, size_t line, struct eventdb_error *error)
{
	struct import *import = map->import;
	struct map_row row = { .version = catalog_slice(import->catalog, cells[VERSION]),
			       .line = line };
	int result;

	if (!cells[ID].length || !cells[FILENAME].length || !cells[TYPE].length)
		return error_set(error, -EINVAL,
				 "expected id,version,file,type, with commas between");
	if (map->rows.count == MAP_MAX_ROWS)
		return error_set(error, -E2BIG, "there are more than %d rows", MAP_MAX_ROWS);
	slice_skip(&cells[FILENAME], "/");
	row.file = import_find(import, map->root, catalog_slice(import->catalog, cells[FILENAME]));
	if (!row.file) {
		import_tally(import, "map file row[s] skipped: [its|their] file is not there", 1);
		return 0;
	}
	if ((result = read_type_and_role(cells, &row, error)) < 0 ||
	    (result = claim_id(map, cells[ID], row.file, error)) < 0)
		return result;
	row.use.claim.cpu = map->claim.cpu;
	if (array_reserve(&map->rows, 1) < 0)
		return error_no_memory(error);
	map->rows.items[map->rows.count++] = row;
	return 0;
}

static int read_map(struct map *map, struct found_file *found, struct eventdb_error *error)
{
	struct slice text, cells[COLUMNS];
	size_t line = 1;
	int result = import_read(map->import, found, &text, error);

	for (struct slice rest = text; result == 0 && csv_next(&rest, cells, COLUMNS);) {
		line += import_line_at(text, cells[ID].start) - 1;
		text = slice_between(cells[ID].start, slice_end(text));
		if (!slice_equals_nocase(cells[ID], "Family-model") &&
		    (result = add_row(map, cells, line, error)) < 0)
			error_prefix(error, "%s: line %zu", found->shown, line);
	}
	return result;
}

/* 0 for rows that differ only in their id. */
static int compare_uses(const struct map_row *a, const struct map_row *b)
{
	return COMPARE(a->file, b->file)
		       ?: COMPARE(a->type, b->type)
		       ?: strcmp(a->use.claim.cpu->name, b->use.claim.cpu->name)
		       ?: strcmp(a->use.core_pmu ?: "", b->use.core_pmu ?: "");
}

static int compare_rows(const void *left, const void *right)
{
	const struct map_row *a = left, *b = right;

	return compare_uses(a, b) ?: COMPARE(a->line, b->line);
}

static int add_list(struct import *import, struct json_object *root, const char *array,
		    const struct found_file *file, const struct perfmon_use *use,
		    struct eventdb_error *error)
{
	struct json_object *list;
	int result = json_member_required(root, array, json_type_array, &list, error);

	if (result < 0) {
		error_prefix(error, "%s", file->shown);
		return result;
	}
	return strcmp(array, "Events") == 0 ? perfmon_add_events(import, list, file, use, error)
					    : perfmon_add_metrics(import, list, file, use, error);
}

/* Takes the rows that name one file. */
static int read_list(struct map *map, struct map_row *rows, size_t count,
		     struct eventdb_error *error)
{
	autojson struct json_object *root = NULL;
	struct found_file *found = rows->file;
	struct catalog_file *file;
	int result;

	if (!rows->type->array) {
		found->is_taken = true;
		import_tally(map->import, "file[s] skipped: Intel's tables of bits and latencies",
			     1);
		return 0;
	}
	if ((result = json_file_read(map->import, found, &root, error)) < 0 ||
	    (result = import_add_file(map->import, found, found_file_below(found, map->root),
				      rows->version, &file, error)) < 0)
		return result;
	for (size_t i = 0; result == 0 && i < count && rows[i].type->array; i++) {
		rows[i].use.claim.file = file;
		if (!i || compare_uses(&rows[i - 1], &rows[i]) != 0)
			result = add_list(map->import, root, rows[i].type->array, found,
					  &rows[i].use, error);
	}
	return result;
}

/* Without a row nothing says which CPU a list is for. Intel's are variants and copies of others. */
static void leave_out_unmapped(struct import *import, struct slice root)
{
	for (size_t i = 0; i < import->files.count; i++) {
		struct found_file *file = &import->files.items[i];
		const char *relative = found_file_below(file, root);

		if (!relative || file->is_taken || file->was_named ||
		    !(strstr(relative, "/metrics/") || is_list(file)))
			continue;
		file->is_taken = true;
		import_tally(import, "file[s] skipped: Intel's map file does not name [it|them]",
			     1);
	}
}

static int import_tree(struct import *import, struct found_file *found, struct eventdb_error *error)
{
	cleanup(map_release) struct map map = { import, found_file_directory(found) };
	int result;

	if ((result = import_open_source(import, map.root, NULL, error)) < 0 ||
	    (result = import_add_file(import, found, found->name, NULL, &map.claim.file, error)) <
		    0 ||
	    (result = read_map(&map, found, error)) < 0)
		return result;
	array_sort(&map.rows, compare_rows);
	for (size_t first = 0, end = 0; first < map.rows.count; first = end) {
		while (end < map.rows.count &&
		       map.rows.items[end].file == map.rows.items[first].file)
			end++;
		if ((result = read_list(&map, map.rows.items + first, end - first, error)) < 0)
			return result;
	}
	leave_out_unmapped(import, map.root);
	return 0;
}

/* ---- A list without its map file ---- */

static int check_lone_list(const struct import *import, struct json_object *root,
			   const struct found_file *found, struct eventdb_error *error)
{
	struct json_object *events = json_object_object_get(root, "Events");

	if (!import->cpu) {
		error_describe(error, "%s does not say which CPU it is for", found->shown);
		error_hint(error, "name the directory that has Intel's mapfile.csv, or use --cpu");
		return -EINVAL;
	}

	const struct kind *big = kinds_find(&import->catalog->kinds, import->cpu, "cpu_core");

	if (word_list_has(big->cpus, import->cpu->name) && json_length(events) &&
	    !json_object_object_get(json_object_array_get_idx(events, 0), "Unit")) {
		error_describe(error, "%s does not say which of %s's kinds of core it is for",
			       found->shown, import->cpu->title);
		error_hint(error, "name the directory that has Intel's mapfile.csv");
		return -EINVAL;
	}
	return 0;
}

static int read_lone_list(struct import *import, struct found_file *found,
			  struct eventdb_error *error)
{
	autojson struct json_object *root = NULL;
	struct perfmon_use use = { .is_experimental = strstr(found->name, "experimental") };
	int result;

	if ((result = json_file_read(import, found, &root, error)) < 0 ||
	    (result = check_lone_list(import, root, found, error)) < 0 ||
	    (result = import_claim_lone_file(import, found, &use.claim, error)) < 0)
		return result;
	return add_list(import, root,
			json_object_object_get(root, "Metrics") ? "Metrics" : "Events", found, &use,
			error);
}

static int import_perfmon(struct import *import, struct eventdb_error *error)
{
	struct found_file *files = import->files.items;
	int result = 0;

	/* Linux's map files have the same name, and name directories. */
	for (size_t i = 0; result == 0 && i < import->files.count; i++)
		if (strcmp(files[i].name, "mapfile.csv") == 0 && import_peek(&files[i], ".json"))
			result = import_tree(import, &files[i], error);
	for (size_t i = 0; result == 0 && i < import->files.count; i++)
		if (!files[i].is_taken && is_list(&files[i]))
			result = read_lone_list(import, &files[i], error);
	return result;
}

const struct dialect perfmon_dialect = { "intel-perfmon", "Intel perfmon", RANK_VENDOR,
					 import_perfmon };
