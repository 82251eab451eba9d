/* Precedence, borrowed names and corrections, on claims about Haswell-X. */
#include "eventdb/base/text.h"
#include "eventdb/catalog/build.h"
#include "tests/support/machines.h"

#define MAX_CLAIMS 3

struct said {
	enum source_rank rank;
	struct event_claim event;
};

struct merge_case {
	const char *claim; /* what the case shows */
	struct said said[MAX_CLAIMS];
	const char *corrections;
	const char *expected; /* for each event: "name terms source [brief] {correction}" */
};

#define MADE_UP .flags = EVENT_NAME_IS_MADE_UP

static const struct merge_case cases[] = {
	{ "the vendor wins over Linux, and names that only one has stay",
	  { { RANK_LINUX, { .name = "a", .terms = "event=0x1", .brief = "text" } },
	    { RANK_VENDOR, { .name = "A", .terms = "event=0x2" } },
	    { RANK_LINUX, { .name = "B", .terms = "event=0x3" } } },
	  "",
	  "A event=0x2 20 [text] {}; B event=0x3 30 [] {}; " },
	{ "a user's other code does not get the vendor's text",
	  { { RANK_VENDOR, { .name = "A", .terms = "event=0x1", .brief = "text" } },
	    { RANK_USER, { .name = "A", .terms = "event=0x2" } } },
	  "",
	  "A event=0x2 10 [] {}; " },
	{ "a filter that Linux adds applies where the vendor leaves it open",
	  { { RANK_VENDOR,
	      { .pmu = "uncore_cbox",
		.name = "A",
		.terms = "event=0x34",
		.filter = "CBoFilter0" } },
	    { RANK_LINUX,
	      { .pmu = "uncore_cbox", .name = "A", .terms = "event=0x34,filter_state=0x1" } } },
	  "",
	  "A event=0x34,filter_state=0x1 20 [] {}; " },
	{ "a made-up name gives way to a real one for its code, whatever the ranks",
	  { { RANK_VENDOR, { .name = "event_11", .terms = "event=0x11", MADE_UP } },
	    { RANK_LINUX, { .name = "CYCLES", .terms = "event=0x11" } },
	    { RANK_XML, { .name = "label", .terms = "event=0x12", MADE_UP } } },
	  "",
	  "CYCLES event=0x11 30 [] {}; label event=0x12 40 [] {}; " },
	{ "of one source's made-up names for a code, the first in name order stays",
	  { { RANK_XML, { .name = "b", .terms = "event=0x1", MADE_UP } },
	    { RANK_XML, { .name = "a", .terms = "event=0x1", MADE_UP } } },
	  "",
	  "a event=0x1 40 [] {}; " },
	{ "a made-up name that another code has gets its own code as a suffix",
	  { { RANK_LINUX, { .name = "REFILL", .terms = "event=0x1" } },
	    { RANK_XML, { .name = "refill", .terms = "event=0x2", MADE_UP } } },
	  "",
	  "REFILL event=0x1 30 [] {}; refill_0x2 event=0x2 40 [] {}; " },
	{ "a correction applies where the wrong encoding is found, however it is spelt",
	  { { RANK_LINUX, { .name = "A", .terms = "event=0x1,umask=0x2" } } },
	  "ivytown haswellx\tcpu\ta\tconfig=0x201\tevent=1,umask=3\n",
	  "A event=0x1,umask=0x3 30 [] {event=0x1,umask=0x2}; " },
	{ "a user's copy of a wrong encoding does not undo the vendor's",
	  { { RANK_USER, { .name = "A", .terms = "event=0x1" } },
	    { RANK_VENDOR, { .name = "A", .terms = "event=0x2" } } },
	  "haswellx\tcpu\tA\tevent=1\tevent=2\n",
	  "A event=0x2 10 [] {event=0x1}; " },
	{ "a correction leaves other values, CPUs and sources alone",
	  { { RANK_LINUX, { .name = "A", .terms = "event=0x5" } },
	    { RANK_LINUX, { .name = "B", .terms = "event=0x1" } },
	    { RANK_VENDOR, { .name = "C", .terms = "event=0x1" } } },
	  "haswellx\tcpu\tA\tevent=1\tevent=2\nhaswell\tcpu\tB\tevent=1\tevent=2\n"
	  "haswellx\tcpu\tC\tevent=1\tevent=2\n",
	  "A event=0x5 30 [] {}; B event=0x1 30 [] {}; C event=0x1 20 [] {}; " },
};

/* A source's name is its rank. */
static void add(struct catalog *catalog, const struct said *said)
{
	struct event_claim event = said->event;
	char name[8];

	snprintf(name, sizeof(name), "%d", said->rank);

	struct catalog_source *source =
		catalog_add_source(catalog, (struct catalog_source){ name, .rank = said->rank });

	event.claim.cpu = catalog_find_cpu(catalog, slice_of("haswellx"));
	event.claim.file = catalog_add_file(catalog, (struct catalog_file){ source, "list" });
	event.pmu = event.pmu ?: "cpu";
	assert_int_equal(catalog_add_event(catalog, &event, NULL), 0);
}

static void merge_from(const struct merge_case *row, size_t first)
{
	struct catalog *catalog;
	struct draft *draft;
	char text[256] = "";

	assert_int_equal(catalog_new(&catalog, NULL), 0);
	for (size_t i = first; i < first + MAX_CLAIMS; i++)
		if (row->said[i % MAX_CLAIMS].rank)
			add(catalog, &row->said[i % MAX_CLAIMS]);
	assert_int_equal(catalog_build(catalog, row->corrections, &draft, NULL), 0);

	const struct eventdb *db = &draft->table;

	for (const struct eventdb_event *event = db->events; event < db->events + db->event_count;
	     event++)
		text_append(text, sizeof(text), "%s %s %s [%s] {%s}; ",
			    eventdb_event_name(db, event),
			    eventdb_event_text(db, event, EVENTDB_TEXT_TERMS),
			    eventdb_event_text(db, event, EVENTDB_TEXT_SOURCE),
			    eventdb_event_text(db, event, EVENTDB_TEXT_BRIEF),
			    eventdb_event_text(db, event, EVENTDB_TEXT_CORRECTION));
	draft_free(draft);
	catalog_free(catalog);
	assert_string_equal(text, row->expected);
}

static void merges_in_any_order(void **state)
{
	for (size_t first = 0; first < MAX_CLAIMS; first++)
		merge_from(*state, first);
}

int main(void)
{
	struct CMUnitTest tests[ARRAY_SIZE(cases)];

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		tests[i] = (struct CMUnitTest){ cases[i].claim, merges_in_any_order,
						.initial_state = (void *)&cases[i] };
	return cmocka_run_group_tests(tests, NULL, NULL);
}
