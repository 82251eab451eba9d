/* Reading data/generic-events.tsv, whose head comment gives its columns. */
#include "eventdb/table/kernel-map.h"

#include "eventdb/base/embed.h"

EMBED_FILE(generic_events_tsv, "data/generic-events.tsv");

enum column {
	COLUMN_MAP,
	COLUMN_PMUS,
	COLUMN_LINUX,
	COLUMN_EVENTS,
	COLUMN_OFFLINE,
	COLUMN_COUNT
};

static bool find_row(struct slice name, struct slice cells[COLUMN_COUNT])
{
	struct slice rest = slice_of(generic_events_tsv), line;

	while (slice_split(&rest, '\n', &line))
		if (line.length && line.start[0] == name.start[0] &&
		    tsv_next(&line, cells, COLUMN_COUNT) && slices_equal(cells[COLUMN_MAP], name))
			return true;
	return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the table's rows build on each other */
static void add_row(struct kernel_map *map, const struct slice cells[COLUMN_COUNT])
{
	struct slice rest = cells[COLUMN_EVENTS], entries, name, base[COLUMN_COUNT];

	while (slice_split(&rest, '@', &entries)) {
		if (entries.length && map->count < KERNEL_MAP_MAX_RUNS)
			map->runs[map->count++] =
				(struct kernel_run){ entries, cells[COLUMN_LINUX],
						     cells[COLUMN_OFFLINE].length > 0 };
		if (slice_split(&rest, ' ', &name) && find_row(name, base))
			add_row(map, base);
	}
}

void kernel_map_read(struct kernel_map *map, const struct eventdb *db,
		     const struct eventdb_pmu *pmu)
{
	if (map->pmu == pmu)
		return;

	const struct tsv_cpu cpu = table_tsv_cpu(db, pmu);
	struct slice rest = slice_of(generic_events_tsv), cells[COLUMN_COUNT];

	map->pmu = pmu;
	map->count = 0;
	map->version = slice_of("");
	while (pmu->is_core && tsv_next(&rest, cells, COLUMN_COUNT)) {
		if (!tsv_lists_cpu(cells[COLUMN_PMUS], &cpu))
			continue;
		if (!cells[COLUMN_EVENTS].length)
			break;
		if (!map->count)
			map->version = cells[COLUMN_LINUX];
		add_row(map, cells);
	}
}

static struct kernel_entry parse_entry(struct slice text, const struct kernel_run *run)
{
	struct kernel_entry entry = { .run = run };
	struct slice codes, config;

	if (slice_split(&text, '=', &entry.name) && slice_split(&text, ':', &codes) &&
	    slice_split(&codes, '/', &config) && slice_to_u64(config, 16, &entry.config) == 0) {
		slice_to_u64(codes, 16, &entry.config1);
		entry.code_name = text;
		entry.is_supported = true;
	}
	return entry;
}

static bool is_called(struct slice text, struct slice name)
{
	return text.length > name.length && text.start[name.length] == '=' &&
	       bytes_equal_nocase(text.start, name);
}

bool kernel_map_next(const struct kernel_map *map, struct kernel_cursor *cursor, struct slice name,
		     struct kernel_entry *entry)
{
	for (;;) {
		for (struct slice text; slice_split(&cursor->rest, ' ', &text);) {
			if (!name.length || is_called(text, name)) {
				*entry = parse_entry(text, &map->runs[cursor->next_run - 1]);
				return true;
			}
		}
		if (cursor->next_run == map->count)
			return false;
		cursor->rest = map->runs[cursor->next_run++].entries;
	}
}
