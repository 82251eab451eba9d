/* Exact matches from the code index, and near ones from the events of the same number. */
#include "eventdb/decode/match.h"
#include "eventdb/base/hash.h"
#include "eventdb/base/order.h"

#define USUAL_EXACT_MATCHES 8

struct search {
	struct answer *answer;
	struct reading *reading;
	struct layout layout;
	struct selector selector;
	enum relation furthest; /* shrinks as closer events turn up */
};

bool reading_is_ptt(const struct reading *reading)
{
	return reading->pmu && !reading->pmu->is_core && strcmp(reading->pmu_name, "hisi_ptt") == 0;
}

static bool is_called(const struct field *field, const char *name)
{
	return field->name[0] == name[0] && strcmp(field->name, name) == 0;
}

struct selector selector_of(const struct layout *layout)
{
	static const char *const event_terms[] = { "event",	"eventid", "type",    "source",
						   "direction", "format",  "firmware" };
	struct selector selector = { 0 };

	for (const struct field *field = layout->fields; field < layout->fields + layout->count;
	     field++) {
		if (field->word != 0)
			continue;
		if (is_called(field, "umask") || is_called(field, "rdwrmask"))
			selector.umask |= field->mask;
		for (size_t i = 0; i < ARRAY_SIZE(event_terms); i++)
			if (is_called(field, event_terms[i]))
				selector.event |= field->mask;
	}
	if (!selector.event)
		selector.event = UINT64_MAX;
	return selector;
}

static struct match match_of(const struct eventdb *db, const struct eventdb_event *event)
{
	const struct table_encoding *encoding = &db->encodings[event->encoding];

	return (struct match){ .event = event,
			       .name = table_text(db, event->name),
			       .config = encoding->config,
			       .config1 = encoding->config1,
			       .compared = encoding->config };
}

static int add_exact(struct answer *answer, struct reading *reading)
{
	const struct eventdb_event *few[USUAL_EXACT_MATCHES], **events = few;
	autofree const struct eventdb_event **many = NULL;
	size_t count = eventdb_lookup_code(answer->db, reading->pmu, reading->config,
					   reading->config1, few, ARRAY_SIZE(few));

	if (count > ARRAY_SIZE(few)) {
		events = many = calloc(count, sizeof(few[0]));
		if (!many)
			return -ENOMEM;
		eventdb_lookup_code(answer->db, reading->pmu, reading->config, reading->config1,
				    many, count);
	}
	if (array_reserve(&answer->matches, count) < 0)
		return -ENOMEM;
	/* The name that was asked for goes before its synonyms. */
	for (int is_named = 1; is_named >= 0; is_named--)
		for (size_t i = 0; i < count; i++)
			if ((events[i] == reading->named) == is_named)
				answer->matches.items[answer->matches.count++] =
					match_of(answer->db, events[i]);
	reading->exact_count = count;
	return 0;
}

bool match_has_latency(const struct eventdb *db, const struct match *match)
{
	return match->event &&
	       strstr(eventdb_event_text(db, match->event, EVENTDB_TEXT_TERMS), "ldlat=");
}

static unsigned config1_distance(const struct search *search, const struct match *match)
{
	const uint64_t given = search->reading->config1, needed = match->config1;

	/* A config1 that was not given is no closer to one value than to another. */
	if (!given)
		return 0;
	/* A latency is a number; every other config1 is a set of bits. */
	if ((given | needed) <= UINT16_MAX && match_has_latency(search->answer->db, match))
		return (unsigned)(given > needed ? given - needed : needed - given);
	return (unsigned)__builtin_popcountll(given ^ needed);
}

/* Sets the match's relation and distance. */
static void relate(const struct search *search, struct match *match)
{
	const struct reading *reading = search->reading;
	const uint64_t umask = search->selector.umask;
	const uint64_t differing = match->compared ^ reading->config;
	const uint64_t differing1 = match->config1 ^ reading->config1;
	/* For LLC-loads, "OFFCORE_RESPONSE with offcore_rsp=..." would not say what is counted. */
	bool needs_more = differing1 && (match->config1 || reading->kind == READING_KERNEL);
	unsigned fields = differing1 != 0;
	uint64_t unexplained = differing;

	for (size_t i = 0; i < search->layout.count; i++) {
		const struct field *field = &search->layout.fields[i];

		if (field->word != 0 || !(unexplained & field->mask))
			continue;
		unexplained &= ~field->mask;
		fields++;
		needs_more |= field->mask != umask && (match->compared & field->mask);
	}
	/* With bits that are in no field, a number is hardly a code: all else must fit. */
	if (!(differing & umask) && !(unexplained && needs_more))
		match->relation = needs_more || unexplained ? MATCH_VARIANT : MATCH_MODIFIED;
	else if (needs_more || (match->compared & umask & ~reading->config))
		match->relation = MATCH_SIBLING;
	else
		match->relation = MATCH_COVERED;

	if (match->event == reading->named)
		return;

	unsigned bits = (unsigned)__builtin_popcountll(differing) + config1_distance(search, match);

	match->distance = (fields << 20 | bits) << 1 |
			  ((match->event->flags & EVENTDB_EVENT_DEPRECATED) != 0);
}

static bool is_exact(const struct search *search, const struct eventdb_event *event)
{
	for (size_t i = 0; i < search->reading->exact_count; i++)
		if (reading_matches(search->answer, search->reading)[i].event == event)
			return true;
	return false;
}

static int consider(struct search *search, const struct eventdb_event *event, uint64_t compared)
{
	const struct reading *reading = search->reading;
	struct answer *answer = search->answer;

	if (search->furthest < MATCH_COVERED &&
	    (compared ^ reading->config) & search->selector.umask)
		return 0;

	struct match match = match_of(answer->db, event);

	/* Whoever gave a documented config1 has no use for the thousand other values. */
	if (reading->exact_count && reading->config1 && match.config1 != reading->config1)
		return 0;
	match.compared = compared;
	relate(search, &match);
	if (match.relation > search->furthest || is_exact(search, event))
		return 0;

	enum relation sort = match.relation < MATCH_VARIANT ? MATCH_VARIANT : match.relation;

	if (sort < search->furthest) {
		search->furthest = sort;
		answer->matches.count = reading->first_match + reading->exact_count;
	}
	if (array_reserve(&answer->matches, 1) < 0)
		return -ENOMEM;
	answer->matches.items[answer->matches.count++] = match;
	return 0;
}

/* Events that the kernel also counts under the code's event and umask, such as 0x1bb for 0x1b7. */
static int consider_second_codes(struct search *search)
{
	const struct eventdb *db = search->answer->db;
	const struct eventdb_pmu *pmu = search->reading->pmu;
	const uint64_t chosen = search->selector.event | search->selector.umask;
	const uint64_t base = search->reading->config & chosen;
	const struct table_code *code = table_find_code(db, base);
	int result = 0;

	for (uint32_t i = 0; code && i < code->posting_count && result == 0; i++) {
		uint32_t index = db->postings[code->first_posting + i];

		if (index - pmu->first_event < pmu->event_count &&
		    (db->encodings[db->events[index].encoding].config & chosen) != base)
			result = consider(search, &db->events[index], base);
	}
	return result;
}

static unsigned char tag_of(const struct search *search, uint64_t config)
{
	return (unsigned char)hash_slot(hash_code(config & search->selector.event), 256);
}

static int tag_events(const struct search *search)
{
	const struct eventdb_pmu *pmu = search->reading->pmu;
	struct answer *answer = search->answer;
	const struct eventdb_event *events = answer->db->events + pmu->first_event;

	if (answer->tagged_pmu == pmu)
		return 0;
	if (array_reserve(&answer->tags, pmu->event_count + 1) < 0)
		return -ENOMEM;
	for (uint32_t i = 0; i < pmu->event_count; i++)
		answer->tags.items[i] =
			tag_of(search, answer->db->encodings[events[i].encoding].config);
	answer->tagged_pmu = pmu;
	return 0;
}

static int consider_same_number(struct search *search)
{
	int result = tag_events(search);

	if (result < 0)
		return result;

	const struct eventdb *db = search->answer->db;
	const struct reading *reading = search->reading;
	const unsigned char *tags = search->answer->tags.items,
			    tag = tag_of(search, reading->config);
	const unsigned char *end = tags + reading->pmu->event_count;

	for (const unsigned char *at = tags;
	     result == 0 && (at = memchr(at, tag, (size_t)(end - at))); at++) {
		const struct eventdb_event *event =
			&db->events[reading->pmu->first_event + (at - tags)];
		const uint64_t config = db->encodings[event->encoding].config;

		if (!((config ^ reading->config) & search->selector.event) &&
		    !(event->flags & EVENTDB_EVENT_NO_CONFIG))
			result = consider(search, event, config);
	}
	return result;
}

bool reading_has_stray_bits(const struct eventdb *db, const struct reading *reading)
{
	const struct layout layout = table_layout(db, reading->pmu);
	uint64_t stray = reading->config;

	for (size_t i = 0; i < layout.count; i++)
		if (layout.fields[i].word == 0)
			stray &= ~layout.fields[i].mask;
	return stray != 0;
}

/* Whether events with another umask can have anything to do with the code. */
static bool has_siblings(const struct search *search)
{
	const struct reading *reading = search->reading;

	/* Under the pseudo event of fixed or free-running counters, a umask numbers the counter. */
	return !reading_has_stray_bits(search->answer->db, reading) &&
	       (reading->config & search->selector.event) != (reading->pmu->is_core ? 0 : 0xff);
}

/* Of umasks 1, 2 and 3, all within the code's 7, only 3 is worth naming. */
static size_t keep_widest_umasks(struct match *matches, size_t count, uint64_t umask)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i++) {
		uint64_t own = matches[i].compared & umask;
		bool is_inside_another = false;

		for (size_t j = 0; j < count && !is_inside_another; j++) {
			uint64_t other = matches[j].compared & umask;

			is_inside_another = other != own && (other & own) == own;
		}
		if (!is_inside_another)
			matches[kept++] = matches[i];
	}
	return kept;
}

static int compare_matches(const void *first, const void *second)
{
	const struct match *a = first, *b = second;

	return COMPARE(a->relation, b->relation) ?: COMPARE(a->distance, b->distance) ?: COMPARE(a->event, b->event);
}

static int add_near(struct answer *answer, struct reading *reading, enum relation furthest)
{
	struct search search = { answer, reading, table_layout(answer->db, reading->pmu) };

	search.selector = selector_of(&search.layout);
	search.furthest = reading->exact_count || !has_siblings(&search) ? MATCH_VARIANT : furthest;
	if (consider_second_codes(&search) < 0 || consider_same_number(&search) < 0)
		return -ENOMEM;

	size_t first = reading->first_match + reading->exact_count;
	size_t count = answer->matches.count - first;

	if (!count)
		return 0;
	if (search.furthest == MATCH_COVERED)
		count = keep_widest_umasks(&answer->matches.items[first], count,
					   search.selector.umask);
	qsort(&answer->matches.items[first], count, sizeof(struct match), compare_matches);
	answer->matches.count = first + count;
	return 0;
}

size_t reading_rivals(const struct answer *answer, const struct reading *reading)
{
	size_t count = 0;

	for (size_t i = 0; i < reading->match_count && !reading->exact_count && !reading->config1;
	     i++)
		count += reading_matches(answer, reading)[i].compared == reading->config;
	return count > 1 ? count : 0;
}

int match_reading(struct answer *answer, struct reading *reading, enum relation furthest)
{
	reading->first_match = answer->matches.count;
	if (add_exact(answer, reading) < 0)
		return -ENOMEM;
	/* Whoever gave a name has not mistyped its code. */
	if (reading->exact_count && reading->kind >= READING_NAME)
		furthest = MATCH_EXACT;
	if (furthest != MATCH_EXACT && add_near(answer, reading, furthest) < 0)
		return -ENOMEM;
	reading->match_count = answer->matches.count - reading->first_match;
	return 0;
}
