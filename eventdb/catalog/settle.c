/* Putting a catalog into the table's order, whatever order it was filled in. */
#include "eventdb/base/order.h"
#include "eventdb/catalog/catalog.h"

/* Each compare_ function gets the addresses of two pointers. */
#define POINTEE(address) (*(void *const *)(address))

static int compare_sources(const void *left, const void *right)
{
	const struct catalog_source *a = POINTEE(left), *b = POINTEE(right);

	return COMPARE(a->rank, b->rank)
		       ?: strcmp(a->name, b->name) ?: strverscmp(b->version, a->version);
}

static int compare_files(const void *left, const void *right)
{
	const struct catalog_file *a = POINTEE(left), *b = POINTEE(right);

	return COMPARE(a->source->index, b->source->index)
		       ?: strcmp(a->path, b->path)
		       ?: strcmp(a->version, b->version) ?: strcmp(a->origin, b->origin);
}

static int compare_cpus(const void *left, const void *right)
{
	const struct catalog_cpu *a = POINTEE(left), *b = POINTEE(right);

	return COMPARE(b->has_data, a->has_data)
		       ?: COMPARE(a->place, b->place) ?: strcmp(a->name, b->name);
}

static int by_cpu(const struct claim *a, const struct claim *b)
{
	return COMPARE(a->cpu->index, b->cpu->index);
}

/* Files are in the order of their sources, so the claim that wins comes first. */
static int by_precedence(const struct claim *a, const struct claim *b)
{
	return COMPARE(a->file->index, b->file->index) ?: COMPARE(a->serial, b->serial);
}

static int by_pmu_name(const char *a, const char *b)
{
	return a == b ? 0 : COMPARE(kind_core_order(a), kind_core_order(b)) ?: strcmp(a, b);
}

int event_claims_compare_pmus(const struct event_claim *a, const struct event_claim *b)
{
	return by_cpu(&a->claim, &b->claim)
		       ?: by_pmu_name(a->pmu, b->pmu)
		       ?: a->identifier == b->identifier ? 0
							 : strcmp(a->identifier, b->identifier);
}

int event_claims_compare(const struct event_claim *a, const struct event_claim *b)
{
	return event_claims_compare_pmus(a, b) ?: ascii_compare_nocase(a->name, b->name);
}

int metric_claims_compare(const struct metric_claim *a, const struct metric_claim *b)
{
	return by_cpu(&a->claim, &b->claim)
		       ?: ascii_compare_nocase(a->name, b->name) ?: by_pmu_name(a->pmu, b->pmu);
}

static int compare_events(const void *a, const void *b)
{
	return event_claims_compare(POINTEE(a), POINTEE(b))
		       ?: by_precedence(POINTEE(a), POINTEE(b));
}

static int compare_metrics(const void *a, const void *b)
{
	return metric_claims_compare(POINTEE(a), POINTEE(b))
		       ?: by_precedence(POINTEE(a), POINTEE(b));
}

static int compare_counters(const void *a, const void *b)
{
	return by_cpu(POINTEE(a), POINTEE(b)) ?: by_precedence(POINTEE(a), POINTEE(b));
}

/* The first pattern that matches wins, so ids keep the order of their map file. */
static int compare_ids(const void *a, const void *b)
{
	return by_precedence(POINTEE(a), POINTEE(b));
}

/* Leaves `index` at 1 in the files and sources that some claim comes from, and at 0 in the rest. */
static void mark_used(struct catalog *catalog)
{
	for (size_t i = 0; i < catalog->sources.count; i++)
		catalog->sources.items[i]->index = 0;
	for (size_t i = 0; i < catalog->files.count; i++)
		catalog->files.items[i]->index = 0;
	for (size_t i = 0; i < catalog->cpus.count; i++)
		catalog->cpus.items[i]->has_data = false;
	for (int type = 0; type < CLAIM_TYPES; type++) {
		for (size_t i = 0; i < catalog->claims[type].count; i++) {
			const struct claim *claim = catalog->claims[type].items[i];

			claim->file->index = claim->file->source->index = 1;
			claim->cpu->has_data |= type == CLAIM_EVENT || type == CLAIM_METRIC;
		}
	}
}

static void settle_sources(struct catalog *catalog)
{
	struct catalog_source **sources = catalog->sources.items;
	size_t count = 0;

	for (size_t i = 0; i < catalog->sources.count; i++)
		if (sources[i]->index)
			sources[count++] = sources[i];
	catalog->sources.count = count;
	array_sort(&catalog->sources, compare_sources);
	for (uint32_t i = 0; i < count; i++)
		sources[i]->index = i;
}

/* Files that are alike in all that is stored become one. */
static void settle_files(struct catalog *catalog)
{
	struct catalog_file **files = catalog->files.items;
	size_t count = 0;

	for (size_t i = 0; i < catalog->files.count; i++)
		if (files[i]->index)
			files[count++] = files[i];
	catalog->files.count = count;
	array_sort(&catalog->files, compare_files);
	count = 0;
	for (size_t i = 0; i < catalog->files.count; i++) {
		if (!count || compare_files(&files[count - 1], &files[i]) != 0)
			files[count++] = files[i];
		files[i]->index = (uint32_t)count - 1;
	}
	catalog->files.count = count;
	for (int type = 0; type < CLAIM_TYPES; type++)
		for (size_t i = 0; i < catalog->claims[type].count; i++)
			catalog->claims[type].items[i]->file =
				files[catalog->claims[type].items[i]->file->index];
}

void catalog_settle(struct catalog *catalog)
{
	mark_used(catalog);
	settle_sources(catalog);
	settle_files(catalog);
	array_sort(&catalog->cpus, compare_cpus);
	for (uint32_t i = 0; i < catalog->cpus.count; i++)
		catalog->cpus.items[i]->index = i;
	array_sort(&catalog->claims[CLAIM_EVENT], compare_events);
	array_sort(&catalog->claims[CLAIM_METRIC], compare_metrics);
	array_sort(&catalog->claims[CLAIM_COUNTERS], compare_counters);
	array_sort(&catalog->claims[CLAIM_ID], compare_ids);
}
