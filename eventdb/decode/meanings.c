/* Grouping matches by name. */
#include "eventdb/decode/meanings.h"

#include "eventdb/base/order.h"
#include "eventdb/decode/match.h"

void meanings_release(struct meanings *meanings)
{
	free(meanings->witnesses.items);
	free(meanings->groups.items);
}

static bool is_exact(const struct witness *witness)
{
	return witness->match->relation == MATCH_EXACT;
}

static int compare_meanings(const struct witness *a, const struct witness *b)
{
	if (is_exact(a) != is_exact(b))
		return is_exact(a) ? -1 : 1;
	if (a->reading->kind != b->reading->kind)
		return COMPARE(a->reading->kind, b->reading->kind);
	if (a->has_rivals || b->has_rivals)
		return COMPARE(a->has_rivals, b->has_rivals);
	if (a->match->config != b->match->config)
		return COMPARE(a->match->config, b->match->config);
	if (a->match->config1 != b->match->config1)
		return COMPARE(a->match->config1, b->match->config1);
	return a->match->name == b->match->name
		       ? 0
		       : ascii_compare_nocase(a->match->name, b->match->name);
}

static int compare_witnesses(const void *first, const void *second)
{
	const struct witness *a = first, *b = second;
	int order = compare_meanings(a, b);

	return order ? order : COMPARE(a->match, b->match);
}

static int compare_groups(const void *first, const void *second)
{
	const struct meaning *a = first, *b = second;

	if (is_exact(a->witnesses) != is_exact(b->witnesses))
		return is_exact(a->witnesses) ? -1 : 1;
	if (a->count != b->count)
		return COMPARE(b->count, a->count);
	return COMPARE(a->witnesses->match, b->witnesses->match);
}

static int gather_witnesses(struct meanings *meanings, const struct answer *answer)
{
	if (array_reserve(&meanings->witnesses, answer->exact_count + answer->readings.count) < 0)
		return -ENOMEM;
	for (size_t i = 0; i < answer->readings.count; i++) {
		const struct reading *reading = &answer->readings.items[i];

		for (size_t j = 0; j < reading->match_count; j++) {
			const struct match *match = &reading_matches(answer, reading)[j];

			if (j && (j >= reading->exact_count || match_is_deprecated(match)))
				break;
			meanings->witnesses.items[meanings->witnesses.count++] =
				(struct witness){ reading, match, reading_rivals(answer, reading) };
		}
	}
	return 0;
}

int meanings_group(struct meanings *meanings, const struct answer *answer)
{
	meanings->witnesses.count = meanings->groups.count = meanings->exact_count = 0;
	if (gather_witnesses(meanings, answer) < 0)
		return -ENOMEM;
	if (!meanings->witnesses.count)
		return 0;
	qsort(meanings->witnesses.items, meanings->witnesses.count, sizeof(struct witness),
	      compare_witnesses);

	struct meaning *group = NULL;

	for (size_t i = 0; i < meanings->witnesses.count; i++) {
		const struct witness *witness = &meanings->witnesses.items[i];

		if (!group || compare_meanings(group->witnesses, witness) != 0) {
			group = array_push(&meanings->groups);
			if (!group)
				return -ENOMEM;
			*group = (struct meaning){ witness };
			meanings->exact_count += is_exact(witness);
		}
		group->count++;
	}
	qsort(meanings->groups.items, meanings->groups.count, sizeof(*group), compare_groups);
	return 0;
}
