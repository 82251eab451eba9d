/* Taking claims in. */
#include "eventdb/catalog/catalog.h"

#include "eventdb/catalog/ids.h"

int catalog_new(struct catalog **catalog, struct eventdb_error *error)
{
	cleanup(catalog_free_at) struct catalog *fresh = calloc(1, sizeof(*fresh));
	int result;

	if (!fresh)
		return error_no_memory(error);
	fresh->none = "";
	if ((result = kinds_load(&fresh->kinds, error)) < 0 ||
	    (result = catalog_add_known_cpus(fresh, error)) < 0)
		return result;
	*catalog = take(fresh);
	return 0;
}

void catalog_free(struct catalog *catalog)
{
	if (!catalog)
		return;
	for (int type = 0; type < CLAIM_TYPES; type++)
		free(catalog->claims[type].items);
	free(catalog->sources.items);
	free(catalog->files.items);
	free(catalog->cpus.items);
	free(catalog->cpus_as_added.items);
	dict_release(&catalog->cpu_names);
	dict_release(&catalog->strings);
	kinds_release(&catalog->kinds);
	arena_release(&catalog->arena);
	free(catalog);
}

const char *catalog_slice(struct catalog *catalog, struct slice text)
{
	text = slice_trim(text);
	if (!text.length)
		return catalog->none;

	const struct dict_entry *entry = dict_add(&catalog->strings, text.start, text.length);

	catalog->out_of_memory |= !entry;
	return entry ? entry->key : catalog->none;
}

const char *catalog_text(struct catalog *catalog, const char *text)
{
	return text ? catalog_slice(catalog, slice_of(text)) : catalog->none;
}

static void keep_each(struct catalog *catalog, const char **const *texts, size_t count)
{
	for (size_t i = 0; i < count; i++)
		*texts[i] = catalog_text(catalog, *texts[i]);
}

/* Replaces the borrowed strings at these addresses with the catalog's own. */
#define keep(catalog, ...)                                                                         \
	keep_each(catalog, (const char **const[]){ __VA_ARGS__ },                                  \
		  ARRAY_SIZE(((const char **const[]){ __VA_ARGS__ })))

static void *copy_row(struct catalog *catalog, const void *row, size_t size)
{
	void *copy = catalog->out_of_memory ? NULL : arena_alloc(&catalog->arena, size);

	return copy ? memcpy(copy, row, size) : NULL;
}

struct catalog_source *catalog_add_source(struct catalog *catalog, struct catalog_source source)
{
	keep(catalog, &source.name, &source.title, &source.version);
	for (size_t i = 0; i < catalog->sources.count; i++)
		if (catalog->sources.items[i]->name == source.name &&
		    catalog->sources.items[i]->version == source.version)
			return catalog->sources.items[i];

	struct catalog_source *copy = copy_row(catalog, &source, sizeof(source));

	if (!copy || array_reserve(&catalog->sources, 1) < 0)
		return NULL;
	return catalog->sources.items[catalog->sources.count++] = copy;
}

struct catalog_file *catalog_add_file(struct catalog *catalog, struct catalog_file file)
{
	file.shown = file.shown ? file.shown : file.path;
	keep(catalog, &file.path, &file.version, &file.origin, &file.shown);

	struct catalog_file *copy = copy_row(catalog, &file, sizeof(file));

	if (!copy || array_reserve(&catalog->files, 1) < 0)
		return NULL;
	return catalog->files.items[catalog->files.count++] = copy;
}

size_t claim_size(enum claim_type type)
{
	static const size_t sizes[CLAIM_TYPES] = { sizeof(struct event_claim),
						   sizeof(struct metric_claim),
						   sizeof(struct counters_claim),
						   sizeof(struct id_claim) };

	return sizes[type];
}

static int add_claim(struct catalog *catalog, enum claim_type type, const void *claim,
		     struct eventdb_error *error)
{
	struct claim *copy = copy_row(catalog, claim, claim_size(type));

	if (!copy || array_reserve(&catalog->claims[type], 1) < 0)
		return error_no_memory(error);
	copy->serial = catalog->serial++;
	catalog->claims[type].items[catalog->claims[type].count++] = copy;
	return 0;
}

static int check_name(const char *name, const char *what, struct eventdb_error *error)
{
	size_t length = 0;

	for (; name[length]; length++)
		if ((unsigned char)name[length] < ' ' || name[length] == 0x7f)
			return error_set(error, -EINVAL, "the %s's name has a control character",
					 what);
	if (!length)
		return error_set(error, -EINVAL, "the %s's name is empty", what);
	if (length > EVENT_NAME_MAX)
		return error_set(error, -EINVAL, "the %s's name is longer than %d bytes", what,
				 EVENT_NAME_MAX);
	return 0;
}

int catalog_add_event(struct catalog *catalog, const struct event_claim *event,
		      struct eventdb_error *error)
{
	struct event_claim own = *event;
	int result;

	keep(catalog, &own.pmu, &own.identifier, &own.name, &own.terms, &own.brief,
	     &own.description, &own.counters, &own.counters_smt_off, &own.errata, &own.obstacle,
	     &own.scale, &own.unit, &own.instance, &own.filter, &own.same_codes);
	if (catalog->out_of_memory)
		return error_no_memory(error);
	if ((result = check_name(own.name, "event", error)) < 0 ||
	    (result = check_name(own.pmu, "PMU", error)) < 0 ||
	    (own.identifier[0] && (result = id_check_pattern(own.identifier, error)) < 0))
		return result;
	return add_claim(catalog, CLAIM_EVENT, &own, error);
}

int catalog_add_metric(struct catalog *catalog, const struct metric_claim *metric,
		       struct eventdb_error *error)
{
	struct metric_claim own = *metric;

	keep(catalog, &own.pmu, &own.name, &own.brief, &own.description, &own.formula,
	     &own.threshold, &own.groups, &own.scale_unit);

	int result = catalog->out_of_memory ? 0 : check_name(own.name, "metric", error);

	return result < 0 ? result : add_claim(catalog, CLAIM_METRIC, &own, error);
}

int catalog_add_counters(struct catalog *catalog, const struct counters_claim *counters,
			 struct eventdb_error *error)
{
	struct counters_claim own = *counters;

	keep(catalog, &own.pmu);
	return add_claim(catalog, CLAIM_COUNTERS, &own, error);
}

int catalog_add_id(struct catalog *catalog, const struct id_claim *id, struct eventdb_error *error)
{
	struct id_claim own = *id;
	struct catalog_cpu *cpu = own.claim.cpu;
	struct id_ranges ranges = { 0 };
	struct id_parts parts;

	keep(catalog, &own.text);

	int result = id_parse(cpu->arch, slice_of(own.text), &parts, error);

	/* Only to find a fault now, while the caller can name its line. */
	if (result == 0)
		result = id_expand(&parts, &ranges, error);
	free(ranges.items);
	if (result < 0)
		return result;
	if (parts.scheme == ID_X86 && !cpu->vendor[0])
		cpu->vendor = catalog_slice(catalog, parts.text);
	return add_claim(catalog, CLAIM_ID, &own, error);
}

int catalog_add_claim(struct catalog *catalog, enum claim_type type, const union any_claim *claim,
		      struct eventdb_error *error)
{
	switch (type) {
	case CLAIM_EVENT:
		return catalog_add_event(catalog, &claim->event, error);
	case CLAIM_METRIC:
		return catalog_add_metric(catalog, &claim->metric, error);
	case CLAIM_COUNTERS:
		return catalog_add_counters(catalog, &claim->counters, error);
	default:
		return catalog_add_id(catalog, &claim->id, error);
	}
}

size_t event_name_fold(struct slice name, char folded[EVENT_NAME_MAX])
{
	size_t length = 0;

	for (name = slice_trim(name); length < name.length && length < EVENT_NAME_MAX; length++)
		folded[length] = ascii_lower(name.start[length]);
	return length;
}
