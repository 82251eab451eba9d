/* Storing the merged table. A row's id is its index there. */
#include "eventdb/store/writer.h"

static void put_each(struct writer *writer, struct statement *row, const text_t *texts,
		     size_t count)
{
	for (size_t i = 0; i < count; i++)
		put_text(row, table_text(&writer->draft->table, texts[i]));
}

#define put_texts(writer, row, ...)                                                                \
	put_each(writer, row, (const text_t[]){ __VA_ARGS__ },                                     \
		 ARRAY_SIZE(((const text_t[]){ __VA_ARGS__ })))

static void write_sources(struct writer *writer)
{
	INSERT(source_row, writer, "source");
	INSERT(file_row, writer, "file");

	for (size_t i = 0; i < writer->catalog->sources.count; i++) {
		const struct catalog_source *source = writer->catalog->sources.items[i];

		put_number(&source_row, i);
		put_text(&source_row, source->name);
		put_text(&source_row, source->title);
		put_text(&source_row, source->version);
		put_number(&source_row, source->rank);
		statement_next(&source_row);
	}
	for (size_t i = 0; i < writer->catalog->files.count; i++) {
		const struct catalog_file *file = writer->catalog->files.items[i];

		put_number(&file_row, i);
		put_number(&file_row, file->source->index);
		put_text(&file_row, file->path);
		put_text(&file_row, file->version);
		put_text(&file_row, file->origin);
		statement_next(&file_row);
	}
}

static void write_cpus(struct writer *writer)
{
	INSERT(cpu_row, writer, "cpu");
	INSERT(id_row, writer, "id_range");
	const struct draft *draft = writer->draft;

	for (size_t i = 0; i < draft->cpus.count; i++) {
		const struct eventdb_cpu *cpu = &draft->cpus.items[i];

		put_number(&cpu_row, i);
		put_texts(writer, &cpu_row, cpu->name, cpu->title, cpu->arch, cpu->aliases,
			  cpu->id_texts);
		put_number(&cpu_row, cpu->is_soc);
		put_number(&cpu_row, i < draft->cpus_with_data);
		statement_next(&cpu_row);
	}
	for (size_t i = 0; i < draft->ids.count; i++) {
		const struct table_id *id = &draft->ids.items[i];

		put_number(&id_row, i);
		put_number(&id_row, id->cpu);
		put_number(&id_row, id->scheme);
		put_texts(writer, &id_row, id->text);
		put_number(&id_row, id->first);
		put_number(&id_row, id->last);
		statement_next(&id_row);
	}
}

static void write_layouts(struct writer *writer)
{
	INSERT(layout_row, writer, "layout");
	INSERT(field_row, writer, "field");
	const struct draft *draft = writer->draft;

	for (size_t i = 0; i < draft->layouts.count; i++) {
		const struct table_layout *layout = &draft->layouts.items[i];

		put_number(&layout_row, i);
		put_number(&layout_row, layout->control);
		statement_next(&layout_row);
		for (size_t f = layout->first_field; f < layout->first_field + layout->field_count;
		     f++) {
			put_number(&field_row, f);
			put_number(&field_row, i);
			put_text(&field_row, draft->fields.items[f].name);
			put_number(&field_row, draft->fields.items[f].word);
			put_number(&field_row, draft->fields.items[f].mask);
			statement_next(&field_row);
		}
	}
}

static void write_pmus(struct writer *writer)
{
	INSERT(row, writer, "pmu");

	for (size_t i = 0; i < writer->draft->pmus.count; i++) {
		const struct eventdb_pmu *pmu = &writer->draft->pmus.items[i];

		put_number(&row, i);
		put_number(&row, pmu->cpu);
		put_number(&row, pmu->layout);
		put_texts(writer, &row, pmu->name, pmu->driver, pmu->identifier, pmu->missing);
		put_number(&row, pmu->is_core);
		put_number(&row, pmu->general_counters);
		put_number(&row, pmu->fixed_counters);
		statement_next(&row);
	}
}

static void write_traits(struct writer *writer)
{
	INSERT(row, writer, "traits");

	for (size_t i = 0; i < writer->draft->traits.count; i++) {
		const struct table_traits *traits = &writer->draft->traits.items[i];

		put_number(&row, i);
		put_texts(writer, &row, traits->counters, traits->counters_smt_off, traits->errata,
			  traits->correction, traits->obstacle, traits->scale, traits->unit,
			  traits->instance, traits->filter, traits->same_codes);
		put_number(&row, traits->period);
		statement_next(&row);
	}
}

static void write_events(struct writer *writer)
{
	INSERT(row, writer, "event");
	const struct eventdb *db = &writer->draft->table;

	for (size_t i = 0; i < db->event_count; i++) {
		const struct eventdb_event *event = &db->events[i];
		const struct table_encoding *encoding = &db->encodings[event->encoding];

		put_number(&row, event->pmu);
		put_texts(writer, &row, event->name, encoding->terms);
		put_number(&row, encoding->config);
		put_number(&row, encoding->config1);
		put_number(&row, encoding->uses_config23);
		put_number(&row, event->flags);
		put_prose(writer, &row, table_text(db, event->brief));
		put_prose(writer, &row, table_text(db, event->description));
		put_number(&row, event->traits);
		put_number(&row, event->file);
		statement_next(&row);
	}
}

static void write_metrics(struct writer *writer)
{
	INSERT(row, writer, "metric");
	const struct eventdb *db = &writer->draft->table;

	for (size_t cpu = 0; cpu < db->cpu_count; cpu++) {
		for (size_t place = 0; place < db->cpus[cpu].metric_count; place++) {
			const struct table_metric *metric =
				&db->metrics[db->cpus[cpu].first_metric + place];

			put_number(&row, cpu);
			put_number(&row, place);
			if (metric->pmu_name)
				put_number(&row, db->cpus[cpu].first_pmu + metric->pmu_name - 1);
			else
				put_null(&row);
			put_texts(writer, &row, metric->name);
			put_prose(writer, &row, table_text(db, metric->brief));
			put_prose(writer, &row, table_text(db, metric->description));
			put_texts(writer, &row, metric->formula, metric->threshold, metric->groups,
				  metric->scale_unit);
			put_number(&row, metric->file);
			statement_next(&row);
		}
	}
}

void write_table(struct writer *writer)
{
	write_sources(writer);
	write_cpus(writer);
	write_layouts(writer);
	write_pmus(writer);
	write_traits(writer);
	write_events(writer);
	write_metrics(writer);
}
