/*
 * Linux's tools/perf/pmu-events/arch. Each architecture has a directory:
 *
 *   mapfile.csv              id,version,table,type
 *   NAME.json                standard events, which tables take in by ArchStdEvent
 *   [VENDOR/]TABLE/X.json    a CPU's entries
 *   [VENDOR/]TABLE/sys/      a SoC's, which go by the Compat of each
 */
#include "eventdb/catalog/ids.h"
#include "eventdb/import/csv.h"
#include "eventdb/import/entry.h"
#include "eventdb/import/settings.h"
#include "eventdb/table/names.h"

#define TABLE_MAX_CPUS 64

struct map_row {
	const char *id, *version, *table;
	size_t line;
	bool is_used;
};

struct arch {
	struct import *import;
	struct slice directory;
	const char *name;
	const struct found_file *map;
	ARRAY(struct map_row) rows;
	ARRAY(struct entry) standard; /* with the catalog's copies of their values */
	struct dict standard_by_name; /* lower case, to 1 + an index */
};

struct table {
	const char *version;
	size_t cpu_count;
	struct catalog_cpu *cpus[TABLE_MAX_CPUS];
};

static void arch_release(struct arch *arch)
{
	free(arch->rows.items);
	free(arch->standard.items);
	dict_release(&arch->standard_by_name);
}

static struct slice last_part(struct slice path)
{
	const char *slash = memrchr(path.start, '/', path.length);

	return slash ? slice_between(slash + 1, slice_end(path)) : path;
}

static struct slice parent_of(struct slice path)
{
	size_t last = last_part(path).length;

	return (struct slice){ path.start, last < path.length ? path.length - last - 1 : 0 };
}

/* ---- The map file ---- */

static int read_map(struct arch *arch, struct slice text, struct eventdb_error *error)
{
	struct catalog *catalog = arch->import->catalog;
	struct slice rest = text, cells[4];
	const char *counted = text.start;
	size_t count, line = 1;

	while ((count = csv_next(&rest, cells, ARRAY_SIZE(cells)))) {
		line += import_line_at(slice_between(counted, cells[0].start), cells[0].start) - 1;
		counted = cells[0].start;
		if (slice_equals_nocase(cells[0], "Family-model"))
			continue;
		if (count < ARRAY_SIZE(cells) || !cells[0].length || !cells[2].length)
			return error_set(
				error, -EINVAL,
				"%s: line %zu: expected id,version,directory,type with commas",
				arch->map->shown, line);

		struct map_row *row = array_push(&arch->rows);

		if (!row)
			return error_no_memory(error);
		*row = (struct map_row){ catalog_slice(catalog, cells[0]),
					 catalog_slice(catalog, cells[1]),
					 catalog_slice(catalog, cells[2]), line };
	}
	return 0;
}

/* A tree of someone's own may have its map file in a directory of any name. */
static const char *name_arch(const struct arch *arch)
{
	const char *id = arch->rows.count ? arch->rows.items[0].id : "";
	struct id_parts parts;

	if (ascii_is_letter(id[0]) && id_parse("x86", slice_of(id), &parts, NULL) == 0)
		return "x86";
	if (strlen(id) == strlen("0x00000000410fd0c0") &&
	    id_parse("arm64", slice_of(id), &parts, NULL) == 0)
		return "arm64";
	return catalog_slice(arch->import->catalog, last_part(arch->directory));
}

/* Wildcat Lake is an alias of Panther Lake only until a map gives each of them a table. */
static int split_aliases(struct arch *arch, struct eventdb_error *error)
{
	struct catalog *catalog = arch->import->catalog;
	cleanup(dict_release) struct dict tables = { 0 };

	for (size_t i = 0; i < arch->rows.count; i++) {
		struct slice name = last_part(slice_of(arch->rows.items[i].table));

		if (!dict_add(&tables, name.start, name.length))
			return error_no_memory(error);
	}
	for (size_t i = 0; i < arch->rows.count; i++) {
		struct slice name = last_part(slice_of(arch->rows.items[i].table));
		struct catalog_cpu *cpu = catalog_find_cpu(catalog, name);

		if (cpu && !slice_equals(name, cpu->name) &&
		    dict_find(&tables, cpu->name, strlen(cpu->name)))
			catalog_drop_alias(catalog, cpu, name);
	}
	return 0;
}

static int serve(struct table *table, struct catalog_cpu *cpu, struct eventdb_error *error)
{
	for (size_t i = 0; i < table->cpu_count; i++)
		if (table->cpus[i] == cpu)
			return 0;
	if (table->cpu_count == TABLE_MAX_CPUS)
		return error_set(error, -E2BIG, "one table serves more than %d CPUs",
				 TABLE_MAX_CPUS);
	table->cpus[table->cpu_count++] = cpu;
	return 0;
}

/* On Arm a CPU is a part, and a table may serve several; one for later revisions is its own. */
static int cpu_of_row(const struct arch *arch, const struct map_row *row, struct catalog_cpu **cpu,
		      struct eventdb_error *error)
{
	struct catalog *catalog = arch->import->catalog;
	struct id_parts parts;
	int result = id_parse(arch->name, slice_of(row->id), &parts, error);

	if (result < 0)
		return result;
	if (parts.scheme == ID_ARM && !(parts.first & 0xff) &&
	    (*cpu = catalog_find_cpu_by_id(catalog, arch->name, row->id)))
		return 0;
	return catalog_add_cpu(catalog, last_part(slice_of(row->table)).start, arch->name, false,
			       cpu, error);
}

/* Claims the ids of the tables that are there. It keeps the map's order: the first match wins. */
static int add_ids(struct arch *arch, struct eventdb_error *error)
{
	char path[128];
	struct id_claim id = { 0 };
	struct id_parts parts;

	snprintf(path, sizeof(path), "%s/mapfile.csv", arch->name);

	int result = import_add_file(arch->import, arch->map, path, NULL, &id.claim.file, error);

	for (size_t i = 0; result == 0 && i < arch->rows.count; i++) {
		const struct map_row *row = &arch->rows.items[i];

		import_tally(arch->import,
			     "map file row[s] skipped: [its|their] directory is not there",
			     !row->is_used);
		id.text = row->id;
		if (!row->is_used)
			result = id_parse(arch->name, slice_of(row->id), &parts, error);
		else if ((result = cpu_of_row(arch, row, &id.claim.cpu, error)) == 0)
			result = catalog_add_id(arch->import->catalog, &id, error);
		if (result < 0)
			error_prefix(error, "%s: line %zu", arch->map->shown, row->line);
	}
	return result;
}

/* Finds the CPUs that the directory `path`, within the architecture's, is for. */
static int open_table(struct arch *arch, struct slice path, struct table *table,
		      struct eventdb_error *error)
{
	struct catalog *catalog = arch->import->catalog;
	bool is_soc = slice_equals(last_part(path), "sys") && parent_of(path).length;
	const char *name = catalog_slice(catalog, last_part(is_soc ? parent_of(path) : path));
	struct catalog_cpu *cpu;
	struct id_parts parts;
	int result;

	*table = (struct table){ 0 };
	for (size_t i = 0; !is_soc && i < arch->rows.count; i++) {
		struct map_row *row = &arch->rows.items[i];

		if (!slice_equals(path, row->table))
			continue;
		if ((result = cpu_of_row(arch, row, &cpu, error)) < 0 ||
		    (result = serve(table, cpu, error)) < 0) {
			error_prefix(error, "%s: line %zu", arch->map->shown, row->line);
			return result;
		}
		/* Entries are encoded by their CPU's vendor, before the ids are claimed. */
		if (!cpu->vendor[0] && id_parse(arch->name, slice_of(row->id), &parts, NULL) == 0 &&
		    parts.scheme == ID_X86)
			cpu->vendor = catalog_slice(catalog, parts.text);
		row->is_used = true;
		/* Only Intel's lists have versions; the column is a placeholder for the others. */
		if (!table->version && strcmp(cpu->vendor, "GenuineIntel") == 0)
			table->version = row->version;
	}
	import_tally(arch->import, "director[y|ies] in no map file row, known by name alone",
		     !is_soc && !table->cpu_count);
	if (table->cpu_count && !catalog_find_cpu(catalog, slice_of(name)))
		return 0;
	result = catalog_add_cpu(catalog, name, arch->name, is_soc, &cpu, error);
	return result < 0 ? result : serve(table, cpu, error);
}

/* ---- Entries ---- */

static struct dict_entry *standard_slot(struct arch *arch, const char *name)
{
	char folded[EVENT_NAME_MAX];

	return dict_add(&arch->standard_by_name, folded, event_name_fold(slice_of(name), folded));
}

static int add_standard(struct arch *arch, const struct entry *entry, struct eventdb_error *error)
{
	const char *name = entry->value[KEY_EVENT_NAME] ?: entry->value[KEY_METRIC_NAME];

	if (!name)
		return error_set(error, -EINVAL, "it has no EventName and no MetricName");

	struct dict_entry *slot = standard_slot(arch, name);
	struct entry *copy = slot ? array_push(&arch->standard) : NULL;

	if (!copy)
		return error_no_memory(error);
	for (size_t key = 0; key < KEY_COUNT; key++)
		copy->value[key] = entry->value[key]
					   ? catalog_text(arch->import->catalog, entry->value[key])
					   : NULL;
	slot->value = (uint32_t)arch->standard.count;
	return 0;
}

static int inherit(struct arch *arch, struct entry *entry, struct eventdb_error *error)
{
	const struct dict_entry *slot = standard_slot(arch, entry->value[KEY_ARCH_STD_EVENT]);

	if (!slot)
		return error_no_memory(error);
	if (!slot->value)
		return error_set(error, -ENOENT, "%s has no such ArchStdEvent", arch->name);
	for (size_t key = 0; key < KEY_COUNT; key++)
		if (!entry->value[key])
			entry->value[key] = arch->standard.items[slot->value - 1].value[key];
	return 0;
}

static int add_to_table(struct arch *arch, const struct table *table, struct catalog_file *file,
			struct entry *entry, struct eventdb_error *error)
{
	int result = entry->value[KEY_ARCH_STD_EVENT] ? inherit(arch, entry, error) : 0;

	for (size_t i = 0; result == 0 && i < table->cpu_count; i++)
		result = entry_add(arch->import, entry, (struct claim){ table->cpus[i], file },
				   error);
	return result;
}

/* Without a table, the file has standard events. */
static int read_list(struct arch *arch, struct found_file *found, const struct table *table,
		     struct eventdb_error *error)
{
	autojson struct json_object *list = NULL;
	struct catalog_file *file = NULL;
	struct entry entry;
	int result = json_file_read(arch->import, found, &list, error);

	/* Building perf in its source tree adds an extra-metricgroups.json to each table. */
	if (result < 0 || strstr(found->name, "metricgroups.json"))
		return result;
	if (!json_object_is_type(list, json_type_array))
		return error_set(error, -EINVAL, "%s is not a JSON array of events", found->shown);
	if (table)
		result = import_add_file(arch->import, found,
					 found_file_below(found, arch->directory), table->version,
					 &file, error);
	for (size_t i = 0; result == 0 && i < json_object_array_length(list); i++) {
		result =
			entry_read(arch->import, json_object_array_get_idx(list, i), &entry, error);
		if (result == 0)
			result = table ? add_to_table(arch, table, file, &entry, error)
				       : add_standard(arch, &entry, error);
		if (result < 0)
			entry_blame(&entry, i, found, error);
	}
	return result;
}

/* The list of files has a directory's own before those below it, so standard events come first. */
static int read_lists(struct arch *arch, struct eventdb_error *error)
{
	const char *open_path = NULL;
	struct table table = { 0 };
	int result = 0;

	for (size_t i = 0; result == 0 && i < arch->import->files.count; i++) {
		struct found_file *file = &arch->import->files.items[i];
		const char *relative = found_file_below(file, arch->directory);

		if (!relative || file->is_taken || !name_has_suffix(file->name, ".json"))
			continue;

		const char *path =
			catalog_slice(arch->import->catalog, parent_of(slice_of(relative)));

		if (path[0] && path != open_path)
			result = open_table(arch, slice_of(path), &table, error);
		open_path = path;
		if (result == 0)
			result = read_list(arch, file, path[0] ? &table : NULL, error);
	}
	return result;
}

/* ---- The tree ---- */

/* arch/test is made up for perf's own tests, and arch/common has no hardware codes. */
static int leave_out(struct import *import, struct slice root, struct eventdb_error *error)
{
	for (size_t i = 0; i < import->files.count; i++) {
		struct found_file *file = &import->files.items[i];
		const char *relative = found_file_below(file, root);
		autojson struct json_object *list = NULL;

		if (!relative || file->is_taken || !name_has_suffix(file->name, ".json") ||
		    (strncmp(relative, "test/", 5) != 0 && strncmp(relative, "common/", 7) != 0))
			continue;

		int result = json_file_read(import, file, &list, error);

		if (result < 0)
			return result;
		if (json_object_is_type(list, json_type_array))
			import_tally(
				import,
				"entr[y|ies] left out: arch/test and arch/common describe no hardware",
				json_object_array_length(list));
	}
	return 0;
}

/* A whole kernel tree has its version at the top of its Makefile. */
static int open_source(struct import *import, struct slice root, struct eventdb_error *error)
{
	char major[SETTING_SIZE], minor[SETTING_SIZE], patch[SETTING_SIZE], all[3 * SETTING_SIZE];
	const char *makefile = "../../../../Makefile";

	if (!setting_read(root, makefile, "VERSION", major) ||
	    !setting_read(root, makefile, "PATCHLEVEL", minor) ||
	    !setting_read(root, makefile, "SUBLEVEL", patch))
		return import_open_source(import, root, NULL, error);
	snprintf(all, sizeof(all), "%s.%s.%s", major, minor, patch);
	return import_open_source(import, root, all, error);
}

static int import_arch(struct import *import, struct found_file *map, struct eventdb_error *error)
{
	cleanup(arch_release) struct arch arch = { import, found_file_directory(map), .map = map };
	struct slice text;
	int result;

	if ((result = open_source(import, parent_of(arch.directory), error)) < 0 ||
	    (result = import_read(import, map, &text, error)) < 0 ||
	    (result = read_map(&arch, text, error)) < 0 ||
	    (result = split_aliases(&arch, error)) < 0)
		return result;
	arch.name = name_arch(&arch);
	result = read_lists(&arch, error);
	return result < 0 ? result : add_ids(&arch, error);
}

static int import_linux(struct import *import, struct eventdb_error *error)
{
	for (size_t i = 0; i < import->files.count; i++) {
		struct found_file *file = &import->files.items[i];

		/* Intel's map file has the same name and more columns, and names files. */
		if (file->is_taken || strcmp(file->name, "mapfile.csv") != 0 ||
		    import_peek(file, "Core Type") || import_peek(file, ".json,"))
			continue;

		int result = import_arch(import, file, error);

		if (result < 0)
			return result;
	}
	return import->source ? leave_out(import, slice_of(import->root), error) : 0;
}

const struct dialect linux_dialect = { "linux", "Linux", RANK_LINUX, import_linux };
