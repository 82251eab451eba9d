/*
 * Every word must occur in the name or a description. A word counts for more in the name than in a
 * description, and for more as a whole word than as part of one. Of equal matches, the name with
 * the least else in it comes first: it is the more general event.
 */
#include "eventdb/query/search.h"

#include "eventdb/base/hash.h"
#include "eventdb/base/order.h"
#include "eventdb/query/sieve.h"

enum occurrence {
	ABSENT,
	INSIDE_WORD,
	STARTS_WORD,
	WHOLE_WORD
};

/* Points. Each byte of a name costs one. */
static const unsigned in_name[] = { 0, 70, 90, 100 };
static const unsigned in_brief[] = { 0, 15, 30, 35 };
enum {
	BASE = 1000,
	IN_DESCRIPTION = 5,
	ABBREVIATED_IN_NAME = 70,
	PHRASE_IN_BRIEF = 20,
	WHOLE_NAME = 10000,
	ON_CORE_PMU = 30,
	FILTERED_COST = 15, /* an event with a config1 is one of many variants */
	EXPERIMENTAL_COST = 30,
	DEPRECATED_COST = 200,
};

static const char *const endings[] = { "ions", "ion", "ing", "es", "ed", "s" };
static const char *const empty_words[] = { "a", "an", "the", "of", "in", "on", "to", "for", "by" };

/* "misses" finds "miss", and "retired" finds "retiring". */
static struct slice stem_of(struct slice word)
{
	const size_t shortest = 4;

	for (size_t i = 0; i < ARRAY_SIZE(endings); i++) {
		size_t cut = strlen(endings[i]);

		if (word.length >= (cut == 1 ? shortest : shortest + cut) &&
		    slice_equals_nocase(slice_from(word, word.length - cut), endings[i]) &&
		    !slice_equals_nocase(slice_from(word, word.length - 2), "ss"))
			return (struct slice){ word.start, word.length - cut };
	}
	return word;
}

static bool is_empty_word(struct slice word)
{
	for (size_t i = 0; i < ARRAY_SIZE(empty_words); i++)
		if (slice_equals_nocase(word, empty_words[i]))
			return true;
	return false;
}

int search_parse(struct search *search, const char *text, struct eventdb_error *error)
{
	static const char separators[] = " \t\r\n,*?\"-";

	*search = (struct search){ .phrase = slice_trim(slice_of(text)) };
	while (*(text += strspn(text, separators))) {
		struct slice word = { text, strcspn(text, separators) };

		text += word.length;
		if (search->word_count && is_empty_word(word))
			continue;
		if (search->word_count == SEARCH_MAX_WORDS)
			return error_set(error, -E2BIG, "more than %d words", SEARCH_MAX_WORDS);
		search->words[search->word_count++] = stem_of(word);
	}
	return search->word_count ? 0 : error_set(error, -EINVAL, "no word to search for");
}

static bool ends_word(const char *at)
{
	struct slice rest = { at, 0 };

	while (ascii_is_alnum(at[rest.length]))
		rest.length++;
	for (size_t i = 0; rest.length && i < ARRAY_SIZE(endings); i++)
		if (slice_equals_nocase(rest, endings[i]))
			return true;
	return !rest.length;
}

static enum occurrence best_occurrence(struct slice text, struct slice word)
{
	enum occurrence best = ABSENT;

	for (const char *at = text.start;
	     (at = find_nocase(slice_between(at, slice_end(text)), word)); at++) {
		if (at > text.start && ascii_is_alnum(at[-1]))
			best = best ?: INSIDE_WORD;
		else if (ends_word(at + word.length))
			return WHOLE_WORD;
		else
			best = STARTS_WORD;
	}
	return best;
}

/* Names shorten words: BR_MISP_RETIRED has both "branch" and "mispredict". */
static bool is_abbreviated_in(struct slice name, struct slice word)
{
	for (size_t at = 0, length; at < name.length; at += length + 1) {
		for (length = 0; ascii_is_alnum(name.start[at + length]);)
			length++;
		if (length >= 2 && length < word.length &&
		    strncasecmp(name.start + at, word.start, length) == 0)
			return true;
	}
	return false;
}

/* 0 if a word is missing. `description` is "" if it adds nothing to `brief`. */
static unsigned score_texts(const struct search *search, struct slice name, struct slice brief,
			    const char *description)
{
	unsigned score = BASE;

	for (size_t i = 0; i < search->word_count; i++) {
		struct slice word = search->words[i];
		unsigned named = in_name[best_occurrence(name, word)];
		unsigned described = in_brief[best_occurrence(brief, word)];

		if (!named && !described) {
			if (!find_nocase(slice_of(description), word))
				return 0;
			described = IN_DESCRIPTION;
		}
		if (!named && is_abbreviated_in(name, word))
			named = ABBREVIATED_IN_NAME;
		score += named ? named + described / 4 : described;
	}
	if (search->word_count > 1 && find_nocase(brief, search->phrase))
		score += PHRASE_IN_BRIEF;
	if (slice_equals_nocase(search->phrase, name.start))
		score += WHOLE_NAME;
	return name.length < BASE / 2 ? score - (unsigned)name.length : score - BASE / 2;
}

static unsigned score_row(const struct search *search, const struct eventdb *db, text_t name,
			  text_t brief, text_t description)
{
	return score_texts(search, slice_of(table_text(db, name)), slice_of(table_text(db, brief)),
			   description == brief ? "" : table_text(db, description));
}

/* Neighbouring CPUs share most of their texts, so recent scores are kept. */
#define MEMO_SIZE 8192

/* A sieve reads the texts of every CPU, and a short word is in most of them. */
#define CPUS_WORTH_A_SIEVE 20
#define LETTERS_WORTH_A_SIEVE 3

struct memo {
	text_t name, brief, description;
	unsigned score;
};

static unsigned score_event(const struct search *search, const struct eventdb *db,
			    const struct eventdb_event *event, struct memo *memos)
{
	struct memo fresh = { 0 };
	struct memo *memo = memos ? &memos[hash_slot(hash_code(event->name), MEMO_SIZE)] : &fresh;

	if (memo->name != event->name || memo->brief != event->brief ||
	    memo->description != event->description)
		*memo = (struct memo){ event->name, event->brief, event->description,
				       score_row(search, db, event->name, event->brief,
						 event->description) };
	if (!memo->score)
		return 0;
	return memo->score + (db->pmus[event->pmu].is_core ? ON_CORE_PMU : 0) -
	       (db->encodings[event->encoding].config1 ? FILTERED_COST : 0) -
	       (event->flags & EVENTDB_EVENT_EXPERIMENTAL ? EXPERIMENTAL_COST : 0) -
	       (event->flags & EVENTDB_EVENT_DEPRECATED ? DEPRECATED_COST : 0);
}

static struct slice longest_word(const struct search *search)
{
	struct slice longest = search->words[0];

	for (size_t i = 1; i < search->word_count; i++)
		if (search->words[i].length > longest.length)
			longest = search->words[i];
	return longest;
}

int search_events(const struct search *search, const struct pmu_set *scope, struct event_list *list)
{
	const struct eventdb *db = scope->db;
	size_t cpu_count = pmu_set_cpu_count(scope);
	cleanup(sieve_release) struct sieve sieve = { 0 };
	autofree struct memo *memos = cpu_count > 1 ? calloc(MEMO_SIZE, sizeof(*memos)) : NULL;
	autofree unsigned *scores = calloc(db->event_count + 1, sizeof(*scores));

	if (!scores)
		return -ENOMEM;
	if (cpu_count >= CPUS_WORTH_A_SIEVE && longest_word(search).length >= LETTERS_WORTH_A_SIEVE)
		sieve_make(&sieve, db, longest_word(search));
	for (size_t i = 0; i < scope->pmus.count; i++) {
		const struct eventdb_pmu *pmu = scope->pmus.items[i];
		const struct eventdb_event *event = db->events + pmu->first_event;

		for (size_t left = pmu->event_count; left; left--, event++) {
			if (!sieve_passes(&sieve, event))
				continue;
			scores[list->count] = score_event(search, db, event, memos);
			if (scores[list->count] && event_list_add(list, event) < 0)
				return -ENOMEM;
		}
	}
	return event_list_group(list, db, scores);
}

struct ranked_metric {
	struct metric metric;
	unsigned score;
	size_t place;
};

static int compare_ranks(const void *left, const void *right)
{
	const struct ranked_metric *a = left, *b = right;

	return COMPARE(b->score, a->score) ?: COMPARE(a->place, b->place);
}

int search_metrics(const struct search *search, const struct pmu_set *scope,
		   struct metric_list *list)
{
	if (metric_list_match(list, scope, NULL, 0) < 0)
		return -ENOMEM;

	autofree struct ranked_metric *ranks = calloc(list->count + 1, sizeof(*ranks));
	size_t count = 0;

	if (!ranks)
		return -ENOMEM;
	for (size_t i = 0; i < list->count; i++) {
		const struct table_metric *row = list->items[i].row;
		unsigned score =
			score_row(search, scope->db, row->name, row->brief, row->description);

		if (!score)
			continue;
		/* Namesakes stay together, where the first of them belongs. */
		if (count && ranks[count - 1].metric.row->name == row->name)
			score = ranks[count - 1].score;
		ranks[count++] = (struct ranked_metric){ list->items[i], score, i };
	}
	qsort(ranks, count, sizeof(*ranks), compare_ranks);
	for (list->count = 0; list->count < count; list->count++)
		list->items[list->count] = ranks[list->count].metric;
	return 0;
}
