/* Storing what each source said, and reading it back. */
#include "eventdb/store/writer.h"

/* A claim's table has its CPU and file, then these members of its struct in this order. */
struct column {
	size_t offset;
	enum {
		END,
		PROSE,
		TEXT,
		NUMBER
	} type;
};

#define EVENT(member) offsetof(struct event_claim, member)
#define METRIC(member) offsetof(struct metric_claim, member)
#define COUNTERS(member) offsetof(struct counters_claim, member)

static const struct claim_table {
	const char *name;
	struct column columns[18];
} claim_tables[CLAIM_TYPES] = {
	[CLAIM_EVENT] = { "event_claim",
			  { { EVENT(brief), PROSE },
			    { EVENT(description), PROSE },
			    { EVENT(pmu), TEXT },
			    { EVENT(identifier), TEXT },
			    { EVENT(name), TEXT },
			    { EVENT(terms), TEXT },
			    { EVENT(counters), TEXT },
			    { EVENT(counters_smt_off), TEXT },
			    { EVENT(errata), TEXT },
			    { EVENT(obstacle), TEXT },
			    { EVENT(scale), TEXT },
			    { EVENT(unit), TEXT },
			    { EVENT(instance), TEXT },
			    { EVENT(filter), TEXT },
			    { EVENT(same_codes), TEXT },
			    { EVENT(period), NUMBER },
			    { EVENT(flags), NUMBER } } },
	[CLAIM_METRIC] = { "metric_claim",
			   { { METRIC(brief), PROSE },
			     { METRIC(description), PROSE },
			     { METRIC(pmu), TEXT },
			     { METRIC(name), TEXT },
			     { METRIC(formula), TEXT },
			     { METRIC(threshold), TEXT },
			     { METRIC(groups), TEXT },
			     { METRIC(scale_unit), TEXT } } },
	[CLAIM_COUNTERS] = { "counters_claim",
			     { { COUNTERS(pmu), TEXT },
			       { COUNTERS(general), NUMBER },
			       { COUNTERS(fixed), NUMBER } } },
	[CLAIM_ID] = { "id_claim", { { offsetof(struct id_claim, text), TEXT } } },
};

static void write_claim(struct writer *writer, struct statement *row, const struct column *column,
			const struct claim *claim)
{
	put_number(row, claim->cpu->index);
	put_number(row, claim->file->index);
	for (; column->type != END; column++) {
		const void *member = (const char *)claim + column->offset;

		if (column->type == NUMBER)
			put_number(row, *(const uint32_t *)member);
		else if (column->type == TEXT)
			put_text(row, *(const char *const *)member);
		else
			put_prose(writer, row, *(const char *const *)member);
	}
	statement_next(row);
}

void write_claims(struct writer *writer)
{
	for (int type = 0; type < CLAIM_TYPES; type++) {
		INSERT(row, writer, claim_tables[type].name);

		for (size_t i = 0; i < writer->catalog->claims[type].count; i++)
			write_claim(writer, &row, claim_tables[type].columns,
				    writer->catalog->claims[type].items[i]);
	}
}

/* Each holds what the rows of one table became, by id. */
struct by_id {
	const void **items;
	size_t count, capacity;
};

struct reader {
	struct store *store;
	struct catalog *catalog;
	struct by_id sources, files, cpus, prose;
};

static void reader_release(struct reader *reader)
{
	free(reader->sources.items);
	free(reader->files.items);
	free(reader->cpus.items);
	free(reader->prose.items);
}

static void remember(struct reader *reader, struct by_id *rows, struct statement *row,
		     const void *item)
{
	if (get_number(row) != rows->count)
		store_damaged(reader->store, "a row is missing");
	else if (!item || array_reserve(rows, 1) < 0)
		store_out_of_memory(reader->store);
	else
		rows->items[rows->count++] = item;
}

/* NULL if the database is damaged. */
static void *get_item(struct statement *row, const struct by_id *rows)
{
	uint32_t id = get_below(row, rows->count);

	return row->store->result < 0 || !rows->items ? NULL : (void *)rows->items[id];
}

static void read_sources(struct reader *reader)
{
	STATEMENT(source, reader->store,
		  "SELECT name, title, version, rank, id FROM source ORDER BY id");
	STATEMENT(file, reader->store,
		  "SELECT source_id, path, version, origin, id FROM file ORDER BY id");

	while (statement_next(&source)) {
		struct catalog_source row = { 0 };

		row.name = get_text(&source).start;
		row.title = get_text(&source).start;
		row.version = get_text(&source).start;
		row.rank = (uint32_t)get_number(&source);
		remember(reader, &reader->sources, &source,
			 catalog_add_source(reader->catalog, row));
	}
	while (statement_next(&file)) {
		struct catalog_file row = { get_item(&file, &reader->sources) };

		row.path = get_text(&file).start;
		row.version = get_text(&file).start;
		row.origin = get_text(&file).start;
		if (row.source)
			remember(reader, &reader->files, &file,
				 catalog_add_file(reader->catalog, row));
	}
}

static void read_cpus_and_prose(struct reader *reader)
{
	STATEMENT(cpu, reader->store, "SELECT name, arch, is_soc, id FROM cpu ORDER BY id");
	/* No description has the id 0, which is how NULL reads. */
	STATEMENT(prose, reader->store,
		  "SELECT '', 0 UNION ALL SELECT text, id FROM prose ORDER BY 2");
	struct store *store = reader->store;

	while (statement_next(&cpu)) {
		const char *name = get_text(&cpu).start;
		const char *arch = get_text(&cpu).start;
		struct catalog_cpu *found = catalog_find_cpu(reader->catalog, slice_of(name));

		if (found && strcmp(found->name, name) != 0)
			catalog_drop_alias(reader->catalog, found, slice_of(name));
		store->result = catalog_add_cpu(reader->catalog, name, arch, get_number(&cpu),
						&found, &store->failure);
		remember(reader, &reader->cpus, &cpu, found);
	}
	while (statement_next(&prose))
		remember(reader, &reader->prose, &prose,
			 catalog_slice(reader->catalog, get_text(&prose)));
}

static void read_claim(struct reader *reader, struct statement *row, enum claim_type type)
{
	union any_claim any = { 0 };
	struct store *store = reader->store;

	any.claim.cpu = get_item(row, &reader->cpus);
	any.claim.file = get_item(row, &reader->files);
	for (const struct column *column = claim_tables[type].columns; column->type != END;
	     column++) {
		void *member = (char *)&any + column->offset;

		if (column->type == NUMBER)
			*(uint32_t *)member = (uint32_t)get_number(row);
		else if (column->type == TEXT)
			*(const char **)member = get_text(row).start;
		else
			*(const char **)member = get_item(row, &reader->prose);
	}
	if (store->result < 0)
		return;
	store->result = catalog_add_claim(reader->catalog, type, &any, &store->failure);
	if (store->result < 0)
		error_prefix(&store->failure, "%s", store->name);
}

int store_read_claims(struct store *store, struct catalog *catalog, struct eventdb_error *error)
{
	cleanup(reader_release) struct reader reader = { store, catalog };
	char sql[64];

	read_sources(&reader);
	read_cpus_and_prose(&reader);
	for (int type = 0; type < CLAIM_TYPES; type++) {
		snprintf(sql, sizeof(sql), "SELECT * FROM %s ORDER BY rowid",
			 claim_tables[type].name);

		STATEMENT(row, store, sql);

		while (statement_next(&row))
			read_claim(&reader, &row, type);
	}
	return store_result(store, error);
}
