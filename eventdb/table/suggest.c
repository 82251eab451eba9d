/* Ranking candidates by their edit distance from what was typed. */
#include "eventdb/table/suggest.h"

#include "eventdb/base/text.h"

#define MAX_LENGTH 127
#define DISTANT 1000U

/* Case and the choice of separator are never what a mistake is about. */
static char fold(char c)
{
	return (char)(c == '.' || c == '-' || c == ':' || c == ' ' ? '_' : ascii_lower(c));
}

static unsigned least(unsigned a, unsigned b)
{
	return a < b ? a : b;
}

/* Edits, with a swap of neighbours as one. Gives up as soon as they must exceed `limit`. */
static unsigned edit_distance(struct slice a, struct slice b, unsigned limit)
{
	unsigned rows[3][MAX_LENGTH + 2];
	unsigned *older = rows[0], *last = rows[1], *row = rows[2];

	if (a.length > b.length + limit || b.length > a.length + limit)
		return DISTANT;
	for (size_t j = 0; j <= b.length; j++)
		last[j] = (unsigned)j;
	for (size_t i = 1; i <= a.length; i++) {
		/* Only a band around the diagonal can stay within the limit. */
		size_t from = i > limit ? i - limit : 1,
		       to = least((unsigned)i + limit, (unsigned)b.length);
		unsigned best = row[from - 1] = from > 1 ? DISTANT : (unsigned)i, *spare = older;
		char c = fold(a.start[i - 1]);

		for (size_t j = from; j <= to; j++) {
			row[j] = least(least(last[j], row[j - 1]) + 1,
				       last[j - 1] + (c != fold(b.start[j - 1])));
			if (i > 1 && j > 1 && c == fold(b.start[j - 2]) &&
			    fold(a.start[i - 2]) == fold(b.start[j - 1]))
				row[j] = least(row[j], older[j - 2] + 1);
			best = least(best, row[j]);
		}
		if (best > limit)
			return DISTANT;
		row[to + 1] = DISTANT;
		older = last;
		last = row;
		row = spare;
	}
	return last[b.length] <= limit ? last[b.length] : DISTANT;
}

static bool is_prefix(struct slice prefix, struct slice text)
{
	size_t same = 0;

	while (same < prefix.length && same < text.length &&
	       fold(prefix.start[same]) == fold(text.start[same]))
		same++;
	return same == prefix.length;
}

/* Two to an edit, so that a name that was only cut short can rank between one edit and two. */
static unsigned distance(struct slice typed, struct slice candidate)
{
	if (typed.length < 2 || typed.length > MAX_LENGTH || candidate.length > MAX_LENGTH)
		return DISTANT;

	unsigned limit = typed.length < 3 ? 0 : least(1 + (unsigned)typed.length / 6, 4);
	unsigned edits = edit_distance(typed, candidate, limit);

	return least(2 * edits, is_prefix(typed, candidate) ? 3 : DISTANT);
}

void suggest_consider(struct suggestions *suggestions, struct slice candidate)
{
	struct suggestion *best = suggestions->best;
	struct suggestion entry = { candidate, distance(suggestions->typed, candidate) };
	size_t at = suggestions->count;

	if (entry.distance >= DISTANT)
		return;
	for (size_t i = 0; i < suggestions->count; i++)
		if (best[i].name.length == candidate.length && is_prefix(best[i].name, candidate))
			return;
	for (; at > 0 && best[at - 1].distance > entry.distance; at--)
		if (at < SUGGEST_MAX)
			best[at] = best[at - 1];
	if (at < SUGGEST_MAX)
		best[at] = entry;
	suggestions->count += suggestions->count < SUGGEST_MAX;
}

void suggest_consider_events(struct suggestions *suggestions, const struct eventdb *db,
			     const struct eventdb_cpu *cpu)
{
	for (uint32_t i = 0; i < cpu->event_count; i++)
		suggest_consider(suggestions,
				 slice_of(table_text(db, db->events[cpu->first_event + i].name)));
}

bool suggest_hint(const struct suggestions *suggestions, struct eventdb_error *error)
{
	const struct suggestion *best = suggestions->best;
	char names[sizeof(error->hint)] = "";
	size_t count = 0;

	/* Much worse candidates would only distract from the best. */
	while (count < suggestions->count && best[count].distance <= best[0].distance + 1)
		count++;
	for (size_t i = 0; i < count; i++)
		text_append(names, sizeof(names), "%s%.*s", text_separator(i, count, " or "),
			    SLICE_ARGS(best[i].name));
	if (count)
		error_hint(error, "did you mean %s?", names);
	return count > 0;
}
