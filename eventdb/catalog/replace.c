/* Dropping the claims that an import replaces, and telling whether anything is different. */
#include "eventdb/catalog/replace.h"

#include "eventdb/table/names.h"

/* Something that new claims speak for. Used as a key up to the end of its name. */
struct subject {
	const void *cpu, *source, *origin, *pmu;
	char type, name[EVENT_NAME_MAX];
};

static size_t whole_subject(const struct claim *claim, struct subject *subject)
{
	subject->cpu = claim->cpu;
	subject->source = claim->file->source->name;
	subject->origin = claim->file->origin;
	return offsetof(struct subject, pmu);
}

/* 0 unless it is a user's event or metric. */
static size_t named_subject(const struct claim *claim, enum claim_type type,
			    struct subject *subject)
{
	const struct event_claim *event = (const struct event_claim *)claim;
	const struct metric_claim *metric = (const struct metric_claim *)claim;

	if (claim->file->source->rank != RANK_USER || type > CLAIM_METRIC)
		return 0;
	whole_subject(claim, subject);
	subject->origin = NULL;
	subject->pmu = type == CLAIM_EVENT ? event->pmu : metric->pmu;
	subject->type = (char)type;
	return offsetof(struct subject, name) +
	       event_name_fold(slice_of(type == CLAIM_EVENT ? event->name : metric->name),
			       subject->name);
}

static bool note_subjects(struct dict *subjects, const struct claim *claim, enum claim_type type)
{
	struct subject subject;

	if (!dict_add(subjects, &subject, whole_subject(claim, &subject)))
		return false;

	size_t size = named_subject(claim, type, &subject);

	return !size || dict_add(subjects, &subject, size);
}

static bool is_replaced(const struct dict *subjects, const struct claim *claim,
			enum claim_type type)
{
	struct subject subject;

	return dict_find(subjects, &subject, whole_subject(claim, &subject)) ||
	       dict_find(subjects, &subject, named_subject(claim, type, &subject));
}

static bool same_claim(const struct claim *a, const struct claim *b, enum claim_type type)
{
	return a->cpu == b->cpu && a->file->source == b->file->source &&
	       a->file->path == b->file->path && a->file->version == b->file->version &&
	       a->file->origin == b->file->origin &&
	       memcmp(a + 1, b + 1, claim_size(type) - sizeof(*a)) == 0;
}

/* Whether the settled claims are `old`, which has those of each type in turn. */
static bool are_same(const struct catalog *catalog, struct claim *const *old,
		     const size_t counts[CLAIM_TYPES])
{
	for (int type = 0; type < CLAIM_TYPES; type++) {
		if (counts[type] != catalog->claims[type].count)
			return false;
		for (size_t i = 0; i < counts[type]; i++)
			if (!same_claim(*old++, catalog->claims[type].items[i], type))
				return false;
	}
	return true;
}

int catalog_replace(struct catalog *catalog, size_t first_new, bool *has_changed,
		    struct eventdb_error *error)
{
	cleanup(dict_release) struct dict subjects = { 0 };
	autofree struct claim **old = calloc(first_new + 1, sizeof(struct claim *));
	size_t old_counts[CLAIM_TYPES] = { 0 }, old_count = 0;

	if (!old)
		return error_no_memory(error);
	for (int type = 0; type < CLAIM_TYPES; type++) {
		for (size_t i = 0; i < catalog->claims[type].count; i++) {
			struct claim *claim = catalog->claims[type].items[i];

			if (claim->serial < first_new) {
				old[old_count++] = claim;
				old_counts[type]++;
			} else if (!note_subjects(&subjects, claim, type)) {
				return error_no_memory(error);
			}
		}
	}
	for (int type = 0; type < CLAIM_TYPES; type++) {
		struct claim **claims = catalog->claims[type].items;
		size_t kept = 0;

		for (size_t i = 0; i < catalog->claims[type].count; i++)
			if (claims[i]->serial >= first_new ||
			    !is_replaced(&subjects, claims[i], type))
				claims[kept++] = claims[i];
		catalog->claims[type].count = kept;
	}
	catalog_settle(catalog);
	*has_changed = !are_same(catalog, old, old_counts);
	return 0;
}
