/* Packing merged claims into the table's narrow rows. */
#include "eventdb/catalog/build.h"

#include "eventdb/catalog/merge.h"

struct builder {
	struct catalog *catalog;
	struct draft *draft;
	struct corrections corrections;
	struct merger merger;
	/* Each leads from something that was added to its offset, or to 1 + its index. */
	struct dict texts, layouts;
	struct dict formulas; /* those that each metric has been given */
	uint32_t spare;	      /* stands in for an entry's value when memory has run out */
};

static void builder_release(struct builder *builder)
{
	draft_free(builder->draft);
	corrections_release(&builder->corrections);
	free(builder->merger.events.items);
	dict_release(&builder->texts);
	dict_release(&builder->layouts);
	dict_release(&builder->formulas);
}

static uint32_t *recall(struct builder *builder, struct dict *dict, const void *key, size_t size)
{
	struct dict_entry *entry = dict_add(dict, key, size);

	builder->draft->out_of_memory |= !entry;
	return entry ? &entry->value : &builder->spare;
}

/* `string` is the catalog's, so its address identifies it. */
static text_t text(struct builder *builder, const char *string)
{
	if (!string[0])
		return 0;

	uint32_t *offset = recall(builder, &builder->texts, &string, sizeof(string));

	if (!*offset)
		*offset = draft_append_text(builder->draft, slice_of(string));
	return *offset;
}

static void add_sources_and_cpus(struct builder *builder)
{
	const struct catalog *catalog = builder->catalog;
	struct draft *draft = builder->draft;

	for (size_t i = 0; i < catalog->sources.count; i++) {
		const struct catalog_source *source = catalog->sources.items[i];

		draft_add(draft, sources,
			  { text(builder, source->name), text(builder, source->title),
			    text(builder, source->version) });
	}
	for (size_t i = 0; i < catalog->files.count; i++) {
		const struct catalog_file *file = catalog->files.items[i];

		draft_add(draft, files,
			  { text(builder, file->path), text(builder, file->version),
			    file->source->index });
	}
	for (size_t i = 0; i < catalog->cpus.count; i++) {
		const struct catalog_cpu *cpu = catalog->cpus.items[i];

		draft_add(draft, cpus,
			  { text(builder, cpu->name), text(builder, cpu->title),
			    text(builder, cpu->arch), text(builder, cpu->aliases),
			    .is_soc = cpu->is_soc });
		draft->cpus_with_data += cpu->has_data;
	}
}

static uint16_t add_layout(struct builder *builder, const struct kind *kind)
{
	uint32_t *number = recall(builder, &builder->layouts, &kind->layout, sizeof(kind->layout));
	struct layout layout = kinds_layout(&builder->catalog->kinds, kind);
	struct draft *draft = builder->draft;

	if (!*number) {
		draft_add(
			draft, layouts,
			{ layout.control, (uint32_t)draft->fields.count, (uint32_t)layout.count });
		for (size_t i = 0; i < layout.count; i++)
			draft_add(draft, fields, layout.fields[i]);
		*number = (uint32_t)draft->layouts.count;
	}
	return (uint16_t)(*number - 1);
}

static void add_pmu(struct builder *builder, const struct event_claim *event,
		    const struct kind *kind)
{
	const char *driver = catalog_slice(builder->catalog, kind->driver);

	draft_add(builder->draft, pmus,
		  {
			  .name = text(builder, event->pmu),
			  .driver = text(builder, driver[0] ? driver : event->pmu),
			  .identifier = text(builder, event->identifier),
			  .missing = text(builder, catalog_slice(builder->catalog, kind->missing)),
			  .cpu = (uint16_t)event->claim.cpu->index,
			  .layout = add_layout(builder, kind),
			  .is_core = kind_core_order(event->pmu) != KIND_NOT_CORE,
		  });
}

/* Of two descriptions either may be missing, and then the other is both. */
static text_t either(struct builder *builder, const char *wanted, const char *other)
{
	return text(builder, wanted[0] ? wanted : other);
}

static void add_event(struct builder *builder, const struct merged_event *merged)
{
	const struct event_claim *event = &merged->event;
	struct table_encoding encoding = { merged->config[0], merged->config[1],
					   text(builder, event->terms),
					   merged->config[2] || merged->config[3] };
	struct table_traits traits = {
		.counters = text(builder, event->counters),
		.counters_smt_off = text(builder, event->counters_smt_off),
		.errata = text(builder, event->errata),
		.correction = text(builder, merged->correction),
		.obstacle = text(builder, event->obstacle),
		.scale = text(builder, event->scale),
		.unit = text(builder, event->unit),
		.instance = text(builder, event->instance),
		.filter = text(builder, event->filter),
		.same_codes = text(builder, event->same_codes),
		.period = event->period,
	};
	struct eventdb_event row = {
		.name = text(builder, event->name),
		.brief = either(builder, event->brief, event->description),
		.description = either(builder, event->description, event->brief),
		.pmu = (uint16_t)(builder->draft->pmus.count - 1),
		.file = (uint16_t)event->claim.file->index,
		.flags = (uint16_t)(event->flags & ~EVENT_NAME_IS_MADE_UP),
	};

	row.encoding = draft_share_encoding(builder->draft, &encoding);
	row.traits = (uint16_t)draft_share_traits(builder->draft, &traits);
	draft_add(builder->draft, events, row);
}

static int add_events(struct builder *builder, struct eventdb_error *error)
{
	struct claim *const *claims = builder->catalog->claims[CLAIM_EVENT].items;
	size_t count = builder->catalog->claims[CLAIM_EVENT].count;

	add_layout(builder, &(struct kind){ .layout = 0 });
	for (size_t first = 0, end = 0; first < count; first = end) {
		const struct event_claim *event = (const struct event_claim *)claims[first];
		const struct kind *kind =
			kinds_find(&builder->catalog->kinds, event->claim.cpu, event->pmu);

		while (end < count &&
		       !event_claims_compare_pmus(event, (const struct event_claim *)claims[end]))
			end++;

		int result = merge_pmu(&builder->merger, kind, claims + first, end - first, error);

		if (result < 0)
			return result;
		add_pmu(builder, event, kind);
		for (size_t i = 0; i < builder->merger.events.count; i++)
			add_event(builder, &builder->merger.events.items[i]);
	}
	return 0;
}

/*
 * The PMU `name` of a claim's CPU, or NULL. Claims come in CPU order, so `first` is moved along to
 * that CPU's first PMU.
 */
static struct eventdb_pmu *find_pmu(const struct draft *draft, const struct claim *claim,
				    const char *name, size_t *first)
{
	struct eventdb_pmu *pmus = draft->pmus.items;

	while (*first < draft->pmus.count && pmus[*first].cpu < claim->cpu->index)
		++*first;
	for (size_t i = *first; i < draft->pmus.count && pmus[i].cpu == claim->cpu->index; i++)
		if (strcmp(draft->strings.items + pmus[i].name, name) == 0)
			return &pmus[i];
	return NULL;
}

static void add_counters(struct builder *builder)
{
	const struct catalog *catalog = builder->catalog;
	size_t first = 0;

	for (size_t i = 0; i < catalog->claims[CLAIM_COUNTERS].count; i++) {
		const struct counters_claim *counters =
			(const struct counters_claim *)catalog->claims[CLAIM_COUNTERS].items[i];
		struct eventdb_pmu *pmu =
			find_pmu(builder->draft, &counters->claim, counters->pmu, &first);

		if (pmu && !pmu->general_counters && !pmu->fixed_counters) {
			pmu->general_counters = (uint8_t)counters->general;
			pmu->fixed_counters = (uint8_t)counters->fixed;
		}
	}
}

/*
 * One source may give a name several formulas, and each stays once; other sources' go. `first` is
 * the first claim to that name.
 */
static bool metric_loses(struct builder *builder, const struct metric_claim *metric,
			 const struct metric_claim *first)
{
	const void *key[] = { first, metric->formula };

	return first->claim.file->source != metric->claim.file->source ||
	       (*recall(builder, &builder->formulas, key, sizeof(key)))++;
}

static void add_metrics(struct builder *builder)
{
	const struct catalog *catalog = builder->catalog;
	const struct metric_claim *namesake = NULL;
	struct draft *draft = builder->draft;
	size_t first = 0;

	for (size_t i = 0; i < catalog->claims[CLAIM_METRIC].count; i++) {
		const struct metric_claim *metric =
			(const struct metric_claim *)catalog->claims[CLAIM_METRIC].items[i];
		const struct eventdb_pmu *pmu =
			find_pmu(draft, &metric->claim, metric->pmu, &first);

		if (!namesake || metric_claims_compare(namesake, metric) != 0)
			namesake = metric;
		if (metric_loses(builder, metric, namesake))
			continue;
		draft_add(
			draft, metrics,
			{
				.name = text(builder, metric->name),
				.brief = either(builder, metric->brief, metric->description),
				.description = either(builder, metric->description, metric->brief),
				.formula = text(builder, metric->formula),
				.threshold = text(builder, metric->threshold),
				.groups = text(builder, metric->groups),
				.scale_unit = text(builder, metric->scale_unit),
				.file = (uint16_t)metric->claim.file->index,
				.pmu_name =
					pmu ? (uint16_t)(pmu - &draft->pmus.items[first] + 1) : 0,
			});
		draft->cpus.items[metric->claim.cpu->index].metric_count++;
	}
}

int catalog_build(struct catalog *catalog, const char *corrections, struct draft **draft,
		  struct eventdb_error *error)
{
	cleanup(builder_release) struct builder builder = { catalog, draft_new() };
	int result;

	if (!builder.draft)
		return error_no_memory(error);
	builder.merger = (struct merger){ catalog, &builder.corrections };
	catalog_settle(catalog);
	add_sources_and_cpus(&builder);
	if (builder.draft->out_of_memory)
		return error_no_memory(error);
	if ((result = corrections_load(&builder.corrections, corrections, error)) < 0 ||
	    (result = catalog_build_ids(catalog, builder.draft, error)) < 0 ||
	    (result = add_events(&builder, error)) < 0)
		return result;
	add_counters(&builder);
	add_metrics(&builder);
	builder.draft->out_of_memory |= catalog->out_of_memory;
	if ((result = draft_finish(builder.draft, error)) < 0)
		return result;
	*draft = take(builder.draft);
	return 0;
}
