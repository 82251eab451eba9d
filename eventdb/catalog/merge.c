/* Encoding, correcting and choosing among claims. docs/data.md states the rules for users. */
#include "eventdb/catalog/merge.h"

#include <inttypes.h>

#include "eventdb/base/order.h"
#include "eventdb/catalog/term-list.h"
#include "eventdb/table/names.h"

static uint32_t rank_of(const struct merged_event *merged)
{
	return merged->event.claim.file->source->rank;
}

static bool is_made_up(const struct merged_event *merged)
{
	return merged->event.flags & EVENT_NAME_IS_MADE_UP;
}

static bool same_encoding(const struct merged_event *a, const struct merged_event *b)
{
	if (a->event.flags & EVENTDB_EVENT_NO_CONFIG)
		return a->event.terms == b->event.terms;
	return memcmp(a->config, b->config, sizeof(a->config)) == 0;
}

static int correct(struct merger *merger, const struct layout *layout, struct merged_event *merged,
		   struct eventdb_error *error)
{
	struct event_claim *event = &merged->event;
	const struct correction *row =
		corrections_find(merger->corrections, event, layout, merged->config);
	uint64_t wrong_config = merged->config[0];
	char terms[TERM_LIST_TEXT_SIZE];
	struct term_list right;
	int result;

	if (!row)
		return 0;
	right.count = 0;
	memset(merged->config, 0, sizeof(merged->config));
	if ((result = term_list_parse(&right, row->right, error)) < 0 ||
	    (result = layout_place(layout, row->right, merged->config, error)) < 0) {
		error_prefix(error, "data/corrections.tsv");
		return result;
	}
	term_list_format(&right, terms);
	merged->correction = event->terms;
	event->terms = catalog_text(merger->catalog, terms);
	if (merged->config[0] != wrong_config)
		event->same_codes = merger->catalog->none;
	return 0;
}

static int encode(struct merger *merger, const struct layout *layout, struct merged_event *merged,
		  struct eventdb_error *error)
{
	struct slice codes = slice_of(merged->event.same_codes), code;

	if (!layout->count) {
		merged->event.flags |= EVENTDB_EVENT_NO_CONFIG;
		return 0;
	}

	int result = layout_place(layout, slice_of(merged->event.terms), merged->config, error);

	while (result == 0 && slice_split(&codes, ';', &code))
		result = layout_place(layout, code, (uint64_t[CONFIG_WORDS]){ 0 }, error);
	/* A user's file is often a list copied out of Linux. */
	if (result == 0 && (rank_of(merged) == RANK_LINUX || rank_of(merged) == RANK_USER))
		result = correct(merger, layout, merged, error);
	return result;
}

static int by_precedence(const struct merged_event *a, const struct merged_event *b)
{
	return COMPARE(a->event.claim.file->index, b->event.claim.file->index)
		       ?: COMPARE(a->event.claim.serial, b->event.claim.serial);
}

static int by_real_name_first(const struct merged_event *a, const struct merged_event *b)
{
	return COMPARE(is_made_up(a), is_made_up(b)) ?: by_precedence(a, b);
}

static int compare_codes(const void *left, const void *right)
{
	const struct merged_event *a = left, *b = right;
	int order = a->event.flags & EVENTDB_EVENT_NO_CONFIG
			    ? strcmp(a->event.terms, b->event.terms)
			    : memcmp(a->config, b->config, sizeof(a->config));

	/* A name that only a user has must not swallow the vendor's event. */
	return order
		       ?: COMPARE(rank_of(a) == RANK_USER, rank_of(b) == RANK_USER)
		       ?: by_real_name_first(a, b);
}

static int compare_names(const void *left, const void *right)
{
	const struct merged_event *a = left, *b = right;

	return ascii_compare_nocase(a->event.name, b->event.name) ?: by_real_name_first(a, b);
}

/* A made-up name that another code has too gets its own code as a suffix. */
static void tell_namesakes_apart(struct merger *merger)
{
	struct merged_event *events = merger->events.items;
	char name[EVENT_NAME_MAX + 1];

	for (size_t first = 0, i = 1; i < merger->events.count; i++) {
		struct event_claim *event = &events[i].event;

		if (ascii_compare_nocase(events[first].event.name, event->name) != 0) {
			first = i;
		} else if (is_made_up(&events[i]) && !same_encoding(&events[first], &events[i])) {
			snprintf(name, sizeof(name), "%.230s_0x%" PRIx64, event->name,
				 events[i].config[0]);
			event->name = catalog_text(merger->catalog, name);
		}
	}
}

/* Gives each made-up name way to the best name that any source has for the same code. */
static void borrow_names(struct merger *merger)
{
	struct merged_event *events = merger->events.items;

	array_sort(&merger->events, compare_codes);
	for (size_t first = 0, i = 1; i < merger->events.count; i++) {
		if (!same_encoding(&events[first], &events[i]))
			first = i;
		else if (is_made_up(&events[i]))
			events[i].event.name = events[first].event.name;
	}
	array_sort(&merger->events, compare_names);
	tell_namesakes_apart(merger);
	array_sort(&merger->events, compare_names);
}

static void fill(const char **text, const char *other)
{
	if (!**text)
		*text = other;
}

/* Takes from a claim that lost what the winner does not say. */
static void fill_gaps(struct merged_event *winner, const struct merged_event *loser)
{
	struct event_claim *event = &winner->event;
	const struct event_claim *other = &loser->event;

	/* The vendor leaves a filter to the user, and Linux has chosen one. */
	if (rank_of(winner) != RANK_USER && event->filter[0] && !winner->config[1] &&
	    loser->config[1] && loser->config[0] == winner->config[0]) {
		event->terms = other->terms;
		event->filter = other->filter;
		memcpy(winner->config, loser->config, sizeof(winner->config));
	}
	if (same_encoding(winner, loser)) {
		fill(&event->same_codes, other->same_codes);
		fill(&event->obstacle, other->obstacle);
	} else if (rank_of(winner) == RANK_USER) {
		return; /* the same name, for something else */
	}
	if (!event->brief[0] && !event->description[0]) {
		event->brief = other->brief;
		event->description = other->description;
	}
	if (!event->scale[0] && !event->unit[0]) {
		event->scale = other->scale;
		event->unit = other->unit;
	}
	fill(&event->counters, other->counters);
	fill(&event->counters_smt_off, other->counters_smt_off);
	fill(&event->errata, other->errata);
	fill(&event->instance, other->instance);
	event->period = event->period ? event->period : other->period;
	event->flags |= other->flags & EVENTDB_EVENT_PER_PACKAGE;
}

static int defined_twice(const struct event_claim *first, const struct event_claim *second,
			 struct eventdb_error *error)
{
	error_describe(error, "%s: %s is defined twice for %s, with different encodings",
		       second->claim.file->shown, second->name, second->claim.cpu->name);
	error_hint(error, "it is %s here, and %s in %s", second->terms, first->terms,
		   first->claim.file->shown);
	return -EEXIST;
}

/* Keeps the first of each name. */
static int choose(struct merger *merger, struct eventdb_error *error)
{
	struct merged_event *events = merger->events.items;
	struct merged_event previous = { 0 };
	size_t kept = 0;

	for (size_t i = 0; i < merger->events.count; i++) {
		struct merged_event next = events[i];

		if (!kept || ascii_compare_nocase(previous.event.name, next.event.name) != 0)
			events[kept++] = next;
		else if (previous.event.claim.file->source == next.event.claim.file->source &&
			 !same_encoding(&previous, &next))
			return defined_twice(&previous.event, &next.event, error);
		else
			fill_gaps(&events[kept - 1], &next);
		previous = next;
	}
	merger->events.count = kept;
	return 0;
}

static void find_obstacle(struct merger *merger, const struct kind *kind,
			  struct merged_event *merged)
{
	uint64_t dropped =
		merged->config[0] & merger->catalog->kinds.layouts.items[kind->layout].dropped;
	struct event_claim *event = &merged->event;
	char text[96];

	if (kind->missing.length) {
		event->obstacle = catalog_slice(merger->catalog, kind->missing);
	} else if (dropped) {
		snprintf(text, sizeof(text),
			 "it needs config bit %d, which the Linux driver masks away",
			 __builtin_ctzll(dropped));
		event->obstacle = catalog_text(merger->catalog, text);
	}
	if (event->obstacle[0])
		event->flags |= EVENTDB_EVENT_UNPROGRAMMABLE;
}

int merge_pmu(struct merger *merger, const struct kind *kind, struct claim *const *claims,
	      size_t count, struct eventdb_error *error)
{
	struct layout layout = kinds_layout(&merger->catalog->kinds, kind);
	bool has_made_up_names = false;
	int result;

	merger->events.count = 0;
	if (array_reserve(&merger->events, count) < 0)
		return error_no_memory(error);
	for (size_t i = 0; i < count; i++) {
		struct merged_event *merged = &merger->events.items[merger->events.count++];

		*merged = (struct merged_event){ *(const struct event_claim *)claims[i],
						 .correction = merger->catalog->none };
		/* Ties go by the settled order, because the database does not keep a file's own. */
		merged->event.claim.serial = i;
		if ((result = encode(merger, &layout, merged, error)) < 0) {
			error_prefix(error, "%s: %s", claims[i]->file->shown, merged->event.name);
			return result;
		}
		has_made_up_names |= is_made_up(merged);
	}
	if (has_made_up_names)
		borrow_names(merger);
	if ((result = choose(merger, error)) < 0)
		return result;
	for (size_t i = 0; i < merger->events.count; i++)
		find_obstacle(merger, kind, &merger->events.items[i]);
	return merger->catalog->out_of_memory ? error_no_memory(error) : 0;
}
