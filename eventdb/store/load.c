/*
 * From the database to a table. Events are stored in the table's order, so a CPU's are one scan;
 * what they share is fetched once, when first met. Every index is checked: anyone can edit the
 * file.
 */
#include "eventdb/store/statement.h"

#define MAX_SHARED_ROWS (1 << 28)

/* Rows that are fetched by id. */
struct shared {
	struct statement query;
	uint32_t *seen; /* by id: 1 + what it became */
	size_t count;
};

struct loader {
	struct store *store;
	struct draft *draft;
	struct shared prose, traits, files;
	struct statement events, metrics;
};

static void loader_release(struct loader *loader)
{
	struct shared *shared[] = { &loader->prose, &loader->traits, &loader->files };

	for (size_t i = 0; i < ARRAY_SIZE(shared); i++) {
		statement_release(&shared[i]->query);
		free(shared[i]->seen);
	}
	statement_release(&loader->events);
	statement_release(&loader->metrics);
	draft_free(loader->draft);
}

static text_t text(struct loader *loader, struct statement *row)
{
	return draft_text(loader->draft, get_text(row));
}

/* Steps to the next row of a table whose ids must count up from 0. */
static bool next_in_order(struct loader *loader, struct statement *row, size_t expected_id)
{
	if (loader->draft->out_of_memory)
		store_out_of_memory(loader->store);
	if (!statement_next(row))
		return false;
	if (get_number(row) != expected_id)
		store_damaged(loader->store, "a row is missing");
	return loader->store->result == 0;
}

static void load_sources_and_cpus(struct loader *loader)
{
	STATEMENT(source, loader->store, "SELECT id, name, title, version FROM source ORDER BY id");
	STATEMENT(
		cpu, loader->store,
		"SELECT id, name, title, arch, aliases, ids, is_soc, has_data FROM cpu ORDER BY id");
	struct draft *draft = loader->draft;

	while (next_in_order(loader, &source, draft->sources.count)) {
		struct table_source row;

		row.name = text(loader, &source);
		row.title = text(loader, &source);
		row.version = text(loader, &source);
		draft_add(draft, sources, row);
	}
	while (next_in_order(loader, &cpu, draft->cpus.count)) {
		struct eventdb_cpu row = { 0 };

		row.name = text(loader, &cpu);
		row.title = text(loader, &cpu);
		row.arch = text(loader, &cpu);
		row.aliases = text(loader, &cpu);
		row.id_texts = text(loader, &cpu);
		row.is_soc = get_below(&cpu, 2);
		draft_add(draft, cpus, row);
		if (get_number(&cpu))
			draft->cpus_with_data = (uint32_t)draft->cpus.count;
	}
}

static void load_ids(struct loader *loader)
{
	STATEMENT(id, loader->store,
		  "SELECT cpu_id, scheme, text, first, last FROM id_range ORDER BY id");

	while (statement_next(&id)) {
		struct table_id row;

		row.cpu = (uint16_t)get_below(&id, loader->draft->cpus.count);
		row.scheme = (uint16_t)get_below(&id, ID_PATTERN + 1);
		row.text = text(loader, &id);
		row.first = (uint32_t)get_number(&id);
		row.last = (uint32_t)get_number(&id);
		draft_add(loader->draft, ids, row);
	}
}

static void load_layouts(struct loader *loader)
{
	STATEMENT(layout, loader->store, "SELECT id, control FROM layout ORDER BY id");
	STATEMENT(field, loader->store,
		  "SELECT layout_id, name, word, mask FROM field ORDER BY id");
	struct draft *draft = loader->draft;

	while (next_in_order(loader, &layout, draft->layouts.count))
		draft_add(draft, layouts, { get_number(&layout) });
	while (!draft->out_of_memory && statement_next(&field)) {
		uint32_t index = get_below(&field, draft->layouts.count);
		struct slice name = get_text(&field);
		struct field row = { .word = (uint8_t)get_below(&field, CONFIG_WORDS) };

		row.mask = get_number(&field);
		if (loader->store->result < 0)
			return;

		struct table_layout *owner = &draft->layouts.items[index];

		if (!owner->field_count)
			owner->first_field = (uint32_t)draft->fields.count;
		if (!row.mask || name.length >= sizeof(row.name) ||
		    owner->first_field + owner->field_count != draft->fields.count ||
		    ++owner->field_count > LAYOUT_MAX_FIELDS)
			store_damaged(loader->store, "a layout has a bad field");
		else
			memcpy(row.name, name.start, name.length);
		draft_add(draft, fields, row);
	}
}

static void load_pmus(struct loader *loader)
{
	STATEMENT(pmu, loader->store,
		  "SELECT id, cpu_id, layout_id, name, driver, identifier, missing, is_core, "
		  "general_counters, fixed_counters FROM pmu ORDER BY id");
	struct draft *draft = loader->draft;

	for (uint16_t last_cpu = 0; next_in_order(loader, &pmu, draft->pmus.count);) {
		struct eventdb_pmu row = { 0 };

		row.cpu = (uint16_t)get_below(&pmu, draft->cpus_with_data);
		row.layout = (uint16_t)get_below(&pmu, draft->layouts.count);
		row.name = text(loader, &pmu);
		row.driver = text(loader, &pmu);
		row.identifier = text(loader, &pmu);
		row.missing = text(loader, &pmu);
		row.is_core = (uint8_t)get_below(&pmu, 2);
		row.general_counters = (uint8_t)get_number(&pmu);
		row.fixed_counters = (uint8_t)get_number(&pmu);
		if (row.cpu < last_cpu)
			store_damaged(loader->store, "its PMUs are out of order");
		last_cpu = row.cpu;
		draft_add(draft, pmus, row);
	}
}

static uint32_t read_prose(struct loader *loader, struct statement *row)
{
	return draft_append_text(loader->draft, get_text(row));
}

static uint32_t read_traits(struct loader *loader, struct statement *row)
{
	struct table_traits traits;
	text_t *const columns[] = { &traits.counters,	&traits.counters_smt_off, &traits.errata,
				    &traits.correction, &traits.obstacle,	  &traits.scale,
				    &traits.unit,	&traits.instance,	  &traits.filter,
				    &traits.same_codes };

	for (size_t i = 0; i < ARRAY_SIZE(columns); i++)
		*columns[i] = text(loader, row);
	traits.period = (uint32_t)get_number(row);
	return draft_share_traits(loader->draft, &traits);
}

static uint32_t read_file(struct loader *loader, struct statement *row)
{
	struct table_file file;

	file.path = text(loader, row);
	file.version = text(loader, row);
	file.source = get_below(row, loader->draft->sources.count);
	draft_add(loader->draft, files, file);
	return (uint32_t)loader->draft->files.count - 1;
}

static void open_shared(struct store *store, struct shared *shared, const char *columns,
			const char *table)
{
	char sql[256];

	snprintf(sql, sizeof(sql), "SELECT max(id) + 1 FROM %s", table);

	STATEMENT(count, store, sql);

	shared->count = statement_next(&count) ? get_below(&count, MAX_SHARED_ROWS) : 0;
	shared->seen = calloc(shared->count + 1, sizeof(*shared->seen));
	if (!shared->seen)
		store_out_of_memory(store);
	snprintf(sql, sizeof(sql), "SELECT id, %s FROM %s WHERE id >= ? ORDER BY id", columns,
		 table);
	shared->query = statement_prepare(store, sql);
}

/* What `read` makes of the row whose id is the next column of `row`. */
static uint32_t fetch(struct loader *loader, struct statement *row, struct shared *shared,
		      uint32_t (*read)(struct loader *loader, struct statement *row))
{
	uint32_t id = get_below(row, shared->count + 1);

	if (!shared->seen[id] && statement_fetch(&shared->query, id))
		shared->seen[id] = 1 + read(loader, &shared->query);
	return shared->seen[id] ? shared->seen[id] - 1 : 0;
}

static text_t prose(struct loader *loader, struct statement *row)
{
	return fetch(loader, row, &loader->prose, read_prose);
}

/*
 * Looking for an equal encoding is a large part of loading. Queries compare by identity only those
 * of a SoC, and those that config and config1 do not describe; others just get a row.
 */
static uint32_t read_encoding(struct loader *loader, struct statement *row, bool is_shared)
{
	struct draft *draft = loader->draft;
	struct slice terms = get_text(row);
	struct table_encoding encoding;

	encoding.config = get_number(row);
	encoding.config1 = get_number(row);
	encoding.uses_config23 = get_below(row, 2);
	if (is_shared || encoding.uses_config23) {
		encoding.terms = draft_text(draft, terms);
		return draft_share_encoding(draft, &encoding);
	}
	encoding.terms = draft_append_text(draft, terms);
	draft_add(draft, encodings, encoding);
	return (uint32_t)draft->encodings.count - 1;
}

static void load_events(struct loader *loader, bool is_soc, size_t first_pmu, size_t end_pmu)
{
	struct statement *event = &loader->events;

	put_number(event, first_pmu);
	put_number(event, end_pmu);
	while (statement_next(event)) {
		struct eventdb_event row;

		row.pmu = (uint16_t)get_below(event, end_pmu);
		if (row.pmu < first_pmu)
			store_damaged(loader->store, "its events are out of order");
		first_pmu = row.pmu;
		row.name = text(loader, event);
		row.flags = (uint16_t)get_number(event);
		row.encoding =
			read_encoding(loader, event, is_soc || row.flags & EVENTDB_EVENT_NO_CONFIG);
		row.brief = prose(loader, event);
		row.description = prose(loader, event);
		row.traits = (uint16_t)fetch(loader, event, &loader->traits, read_traits);
		row.file = (uint16_t)fetch(loader, event, &loader->files, read_file);
		draft_add(loader->draft, events, row);
	}
}

static void load_metrics(struct loader *loader, size_t cpu, size_t first_pmu, size_t end_pmu)
{
	struct statement *metric = &loader->metrics;

	put_number(metric, first_pmu);
	put_number(metric, cpu);
	while (statement_next(metric)) {
		struct table_metric row;

		row.pmu_name = (uint16_t)get_below(metric, end_pmu - first_pmu + 1);
		row.name = text(loader, metric);
		row.brief = prose(loader, metric);
		row.description = prose(loader, metric);
		row.formula = text(loader, metric);
		row.threshold = text(loader, metric);
		row.groups = text(loader, metric);
		row.scale_unit = text(loader, metric);
		row.file = (uint16_t)fetch(loader, metric, &loader->files, read_file);
		draft_add(loader->draft, metrics, row);
		loader->draft->cpus.items[cpu].metric_count++;
	}
}

static bool is_wanted(const struct draft *draft, const struct eventdb_cpu *cpu,
		      const char *const *names)
{
	for (size_t i = 0; names && names[i]; i++)
		if (strcmp(names[i], draft->strings.items + cpu->name) == 0)
			return true;
	return !names || cpu->is_soc;
}

static void load_wanted(struct loader *loader, const char *const *names)
{
	struct store *store = loader->store;
	const struct draft *draft = loader->draft;

	open_shared(store, &loader->prose, "text", "prose");
	open_shared(store, &loader->files, "path, version, source_id", "file");
	open_shared(store, &loader->traits,
		    "counters, counters_smt_off, errata, correction, obstacle, scale, "
		    "unit, instance, filter, same_codes, period",
		    "traits");
	if (store->result < 0)
		return;
	loader->prose.seen[0] = 1; /* NULL, which reads as 0, is the empty text */
	loader->events = statement_prepare(
		store,
		"SELECT pmu_id, name, flags, terms, config, config1, uses_config23, brief_id, "
		"description_id, traits_id, file_id FROM event "
		"WHERE pmu_id >= ? AND pmu_id < ? ORDER BY pmu_id, name");
	loader->metrics = statement_prepare(
		store, "SELECT pmu_id + 1 - ?, name, brief_id, description_id, formula, threshold, "
		       "groups, scale_unit, file_id FROM metric WHERE cpu_id = ? ORDER BY place");
	for (size_t cpu = 0, first = 0, end = 0; cpu < draft->cpus_with_data; cpu++, first = end) {
		while (end < draft->pmus.count && draft->pmus.items[end].cpu == cpu)
			end++;
		if (is_wanted(draft, &draft->cpus.items[cpu], names)) {
			load_events(loader, draft->cpus.items[cpu].is_soc, first, end);
			load_metrics(loader, cpu, first, end);
		}
	}
}

int store_load(struct store *store, const char *const *cpus, struct draft **draft,
	       struct eventdb_error *error)
{
	cleanup(loader_release) struct loader loader = { store, draft_new() };
	int result;

	if (!loader.draft)
		return error_no_memory(error);
	/* Pages are read once, and a small cache saves the faults of a large one. */
	store_execute(store, "PRAGMA cache_size = 32");
	load_sources_and_cpus(&loader);
	load_ids(&loader);
	load_layouts(&loader);
	load_pmus(&loader);
	if (store->result == 0)
		load_wanted(&loader, cpus);
	if ((result = store_result(store, error)) < 0 ||
	    (result = draft_finish(loader.draft, error)) < 0)
		return result;
	*draft = take(loader.draft);
	return 0;
}
