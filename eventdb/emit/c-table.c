/* Rows go out as initialisers and strings as literals, which compilers read fastest. */
#include "eventdb/emit/c-table.h"

#include <inttypes.h>

#include "eventdb/base/digits.h"
#include "eventdb/emit/pool.h"

struct printer {
	FILE *file;
	struct pool pool;
};

static char *put_number(char *at, uint64_t value)
{
	at = put_decimal(at, value);
	if (value > INT64_MAX)
		*at++ = 'u';
	return at;
}

#define MAX_COLUMNS 16

static void print_row(struct printer *printer, const uint64_t *columns, size_t count)
{
	char line[MAX_COLUMNS * sizeof("18446744073709551615u,") + sizeof("{},\n")], *at = line;

	for (size_t i = 0; i < count; i++) {
		*at++ = i ? ',' : '{';
		at = put_number(at, columns[i]);
	}
	at = stpcpy(at, "},\n");
	fwrite_unlocked(line, 1, (size_t)(at - line), printer->file);
}

/* C has no empty arrays. */
static void end_array(struct printer *printer, size_t count, const char *filler)
{
	fprintf(printer->file, "%s};\n\n", count ? "" : filler);
}

/*
 * Prints one of the draft's arrays. The columns are expressions of `row`, in the order of its
 * struct. Their strings must have been placed: C leaves the order of evaluation open.
 */
#define PRINT_ROWS(printer, array, type, ...)                                                      \
	do {                                                                                       \
		fputs("static const struct " #type " " #array "[] = {\n", (printer)->file);        \
		for (size_t i = 0; i < (printer)->pool.draft->array.count; i++) {                  \
			const struct type *row = &(printer)->pool.draft->array.items[i];           \
			const uint64_t columns[] = { __VA_ARGS__ };                                \
                                                                                                   \
			print_row(printer, columns, ARRAY_SIZE(columns));                          \
		}                                                                                  \
		end_array(printer, (printer)->pool.draft->array.count, "{0}\n");                   \
	} while (0)

#define PRINT_NUMBERS(printer, array, type)                                                        \
	do {                                                                                       \
		fputs("static const " #type " " #array "[] = {\n", (printer)->file);               \
		for (size_t i = 0; i < (printer)->pool.draft->array.count; i++)                    \
			print_number(printer, (printer)->pool.draft->array.items[i], i);           \
		end_array(printer, (printer)->pool.draft->array.count, "0\n");                     \
	} while (0)

/* Queues the strings in some columns of one of the draft's arrays, row by row. */
#define QUEUE(pool, array, ...)                                                                    \
	for (size_t i = 0; i < (pool)->draft->array.count; i++) {                                  \
		__auto_type row = &(pool)->draft->array.items[i];                                  \
		const text_t texts[] = { __VA_ARGS__ };                                            \
                                                                                                   \
		queue_each(pool, texts, ARRAY_SIZE(texts));                                        \
	}

static void queue_each(struct pool *pool, const text_t *texts, size_t count)
{
	for (size_t i = 0; i < count; i++)
		pool_queue(pool, texts[i]);
}

/* What every run reads comes first, by itself. */
static void place_common_strings(struct pool *pool)
{
	QUEUE(pool, cpus, row->name, row->title, row->arch, row->aliases)
	QUEUE(pool, ids, row->text)
	QUEUE(pool, pmus, row->name, row->driver, row->identifier, row->missing)
	QUEUE(pool, sources, row->name, row->title, row->version)
	QUEUE(pool, cpus, row->id_texts)
	pool_place_queue(pool);
}

/* Then come each CPU's names, and long texts last. */
static void place_event_strings(struct pool *pool)
{
	QUEUE(pool, traits, row->counters, row->counters_smt_off, row->errata, row->obstacle,
	      row->scale, row->unit, row->instance, row->filter, row->same_codes)
	QUEUE(pool, files, row->path, row->version)
	QUEUE(pool, events, row->name)
	QUEUE(pool, encodings, row->terms)
	QUEUE(pool, traits, row->correction)
	QUEUE(pool, metrics, row->name)
	QUEUE(pool, events, row->brief)
	QUEUE(pool, events, row->description)
	QUEUE(pool, metrics, row->brief, row->description, row->formula, row->threshold,
	      row->groups, row->scale_unit)
	pool_place_queue(pool);
}

static void print_number(struct printer *printer, uint64_t value, size_t index)
{
	char text[24], *at = put_number(text, value);

	*at++ = ',';
	if (index % 16 == 15)
		*at++ = '\n';
	fwrite_unlocked(text, 1, (size_t)(at - text), printer->file);
}

/* Only plain ASCII goes out as it is; '?' could start a trigraph. */
static void print_escaped(FILE *file, const char *text)
{
	while (*text) {
		const char *end = text;

		while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\' && *end != '?')
			end++;
		fwrite_unlocked(text, 1, (size_t)(end - text), file);
		if (*end)
			fprintf(file, "\\%03o", (unsigned char)*end++);
		text = end;
	}
}

static void print_strings(struct printer *printer)
{
	const struct pool *pool = &printer->pool;

	fprintf(printer->file, "static const char strings[%zu] =\n\"",
		1 + pool->size + STRINGS_PADDING);
	for (size_t i = 0; i < pool->order.count; i++) {
		fputs_unlocked("\\0\"\n\"", printer->file);
		print_escaped(printer->file, pool->draft->strings.items + pool->order.items[i]);
	}
	fputs("\";\n\n", printer->file);
}

static void print_fields(struct printer *printer)
{
	const struct draft *draft = printer->pool.draft;

	fputs("static const struct field fields[] = {\n", printer->file);
	for (size_t i = 0; i < draft->fields.count; i++) {
		const struct field *field = &draft->fields.items[i];

		fprintf(printer->file, "{0x%" PRIx64 ",%u,\"", field->mask, field->word);
		print_escaped(printer->file, field->name);
		fputs("\"},\n", printer->file);
	}
	end_array(printer, draft->fields.count, "{0}\n");
}

#define TEXT(column) pool_place(&printer->pool, row->column)

static void print_cpus(struct printer *printer)
{
	PRINT_ROWS(printer, cpus, eventdb_cpu, TEXT(name), TEXT(title), TEXT(arch), TEXT(aliases),
		   TEXT(id_texts), row->first_pmu, row->pmu_count, row->first_event,
		   row->event_count, row->first_metric, row->metric_count, row->first_name_slot,
		   row->name_slot_count, row->is_soc);
	PRINT_ROWS(printer, ids, table_id, row->first, row->last, TEXT(text), row->scheme,
		   row->cpu);
	PRINT_ROWS(printer, pmus, eventdb_pmu, TEXT(name), TEXT(driver), TEXT(identifier),
		   TEXT(missing), row->first_event, row->event_count, row->cpu, row->layout,
		   row->is_core, row->general_counters, row->fixed_counters);
	PRINT_ROWS(printer, layouts, table_layout, row->control, row->first_field,
		   row->field_count);
	print_fields(printer);
	PRINT_ROWS(printer, sources, table_source, TEXT(name), TEXT(title), TEXT(version));
	PRINT_ROWS(printer, files, table_file, TEXT(path), TEXT(version), row->source);
}

static void print_events(struct printer *printer)
{
	PRINT_ROWS(printer, traits, table_traits, TEXT(counters), TEXT(counters_smt_off),
		   TEXT(errata), TEXT(correction), TEXT(obstacle), TEXT(scale), TEXT(unit),
		   TEXT(instance), TEXT(filter), TEXT(same_codes), row->period);
	PRINT_ROWS(printer, events, eventdb_event, TEXT(name), TEXT(brief), TEXT(description),
		   row->encoding, row->pmu, row->file, row->traits, row->flags);
	PRINT_ROWS(printer, encodings, table_encoding, row->config, row->config1, TEXT(terms),
		   row->uses_config23);
	PRINT_ROWS(printer, metrics, table_metric, TEXT(name), TEXT(brief), TEXT(description),
		   TEXT(formula), TEXT(threshold), TEXT(groups), TEXT(scale_unit), row->file,
		   row->pmu_name);
}

static void print_indexes(struct printer *printer)
{
	PRINT_ROWS(printer, codes, table_code, row->config, row->first_posting, row->posting_count);
	PRINT_NUMBERS(printer, postings, uint32_t);
	PRINT_NUMBERS(printer, name_slots, uint16_t);
	PRINT_NUMBERS(printer, code_slots, uint32_t);
}

static void print_table(FILE *file, const struct eventdb *table)
{
	fprintf(file,
		"static const struct eventdb table = {\n"
		"\tstrings, cpus, ids, pmus, layouts, fields, events, encodings, traits, metrics,\n"
		"\tfiles, sources, codes, postings, name_slots, code_slots,\n"
		"\t%u, %u, %u, %u, %u, %u, %u\n"
		"};\n\n"
		"const struct eventdb *eventdb_builtin(void)\n{\n\treturn &table;\n}\n",
		table->cpu_count, table->known_cpu_count, table->id_count, table->pmu_count,
		table->event_count, table->source_count, table->code_slot_count);
}

int c_table_print(const struct draft *draft, FILE *file)
{
	struct printer printer = { file, { draft } };

	place_common_strings(&printer.pool);
	place_event_strings(&printer.pool);
	fputs("/* Written by eventdb-gen. Its text comes from the vendors' files, under their "
	      "licences. */\n"
	      "#include \"eventdb/table/table.h\"\n\n",
	      file);
	print_cpus(&printer);
	print_events(&printer);
	print_indexes(&printer);
	print_strings(&printer);
	print_table(file, &draft->table);
	pool_release(&printer.pool);
	return printer.pool.out_of_memory ? -ENOMEM : 0;
}
