/* Matches for a person: the answer in a sentence, then the events. */
#include "eventdb/decode/match.h"
#include "tools/cli/matches-page.h"

#define EXACT_IN_FULL 6
#define NEAR_IN_FULL 3
#define NEAR_BY_NAME 20 /* a longer tail gets only a few examples */
#define NEAR_EXAMPLES 5

void matches_print_line(struct out *out, const char *text)
{
	if (!text[0])
		return;
	out_pad(out, MATCHES_INDENT);
	out_wrap(out, MATCHES_INDENT, text);
	out_char(out, '\n');
}

static void print_perf_command(const struct page *page, const struct match *match)
{
	const struct reading *reading = page->reading;
	struct out *out = page->out;
	char text[SPELL_SIZE];

	describe_for_people(page->answer, reading, match, text);
	out_pad(out, MATCHES_INDENT);
	if (!text[0]) {
		out_wrapf(
			out, MATCHES_INDENT, "Linux cannot count it: %s.",
			eventdb_event_text(page->answer->db, match->event, EVENTDB_TEXT_OBSTACLE));
	} else {
		out_string(out, reading_is_ptt(reading) ? "perf record" : "perf stat");
		out_string(out, reading->pmu && !reading->pmu->is_core ? " -a -e " : " -e ");
		out_shell_word(out, text);
	}
	out_char(out, '\n');
}

/* Where to read more, for one who came with a name. */
static void print_source(const struct page *page, const struct match *match)
{
	const struct eventdb *db = page->answer->db;
	const struct eventdb_pmu *pmu = page->reading->pmu;
	const char *url = describe_vendor_page(db, pmu);
	char text[EXPLAIN_SIZE];

	describe_source(page->answer, match, text);
	out_styled(page->out, STYLE_DIM, "Source");
	matches_print_line(page->out, text);
	if (url)
		matches_print_line(page->out, url);
	if (pmu->is_core && table_cpu_is_by(db, &db->cpus[pmu->cpu], "AuthenticAMD")) {
		describe_pmc(match->config, text);
		out_pad(page->out, MATCHES_INDENT);
		out_printf(page->out, "%s in AMD's manuals\n", text);
	}
}

void matches_print_name(struct out *out, const struct match *match, const char *remark)
{
	char code[EXPLAIN_SIZE];
	int length = snprintf(code, sizeof(code), "0x%llx", (unsigned long long)match->config);

	if (match->config1)
		length += sprintf(code + length, ", config1 0x%llx",
				  (unsigned long long)match->config1);
	snprintf(code + length, sizeof(code) - (size_t)length, "%s%s", remark,
		 match_is_deprecated(match) ? " (deprecated)" : "");
	out_pad(out, MATCHES_INDENT);
	out_styled(out, STYLE_NAME, match->name);
	if (out->width && out_column(out) + 2 + strlen(code) > out->width) {
		out_char(out, '\n');
		out_pad(out, MATCHES_INDENT);
	}
	out_string(out, "  ");
	out_string(out, code);
	out_char(out, '\n');
}

static void print_match(const struct page *page, const struct match *match, const char *label)
{
	struct out *out = page->out;
	char text[EXPLAIN_SIZE];

	out_char(out, '\n');
	out_styled(out, match->relation == MATCH_EXACT ? STYLE_GOOD : STYLE_WARNING, label);
	matches_print_name(out, match, match->config1 ? " (no rNNN form)" : "");
	matches_print_line(out, describe_match(page->answer, page->reading, match));
	if (match->relation != MATCH_EXACT) {
		explain_differences(page->answer, page->reading, match, text);
		matches_print_line(out, text);
	} else if (match->config != page->reading->config) {
		matches_print_line(out, "The kernel counts the same for either code.");
	}
	print_perf_command(page, match);
	if (page->reading->kind >= READING_NAME && match->event &&
	    match == reading_matches(page->answer, page->reading))
		print_source(page, match);
}

/* Matches in a line each, under `label`. */
static void print_tail(const struct page *page, const struct match *matches, size_t count,
		       const char *label)
{
	struct out *out = page->out;
	size_t shown =
		count <= NEAR_BY_NAME || matches->relation == MATCH_EXACT ? count : NEAR_EXAMPLES;

	out_char(out, '\n');
	out_styled(out, STYLE_DIM, label);
	for (size_t i = 0; i < shown; i++)
		matches_print_name(out, &matches[i], "");
	if (shown < count) {
		out_pad(out, MATCHES_INDENT);
		out_wrapf(out, MATCHES_INDENT, "and %zu more; --json lists all %zu matches.",
			  count - shown, page->reading->match_count);
		out_char(out, '\n');
	}
}

static void print_near(const struct page *page, enum verdict verdict)
{
	const struct reading *reading = page->reading;
	const struct match *near = reading_matches(page->answer, reading) + reading->exact_count;
	size_t count = reading->match_count - reading->exact_count, in_full = 0;
	const char *label = verdict == VERDICT_COVERS ? "Covers"
			    : reading->exact_count    ? "Near"
						      : "Nearest";

	/* To show one of many equally near events in full would pass it off as the answer. */
	if (verdict == VERDICT_COVERS || count <= NEAR_IN_FULL)
		in_full = count <= EXACT_IN_FULL ? count : 0;
	else
		for (size_t i = 1; i <= NEAR_IN_FULL; i++)
			if (near[i].relation != near[i - 1].relation ||
			    near[i].distance / 2 != near[i - 1].distance / 2 || reading->config1)
				in_full = i;
	for (size_t i = 0; i < in_full; i++)
		print_match(page, &near[i], i && verdict != VERDICT_COVERS ? "Near" : label);
	if (in_full < count)
		print_tail(page, near + in_full, count - in_full,
			   verdict == VERDICT_COVERS ? label : "Near");
}

static void print_reading(const struct page *page)
{
	const struct reading *reading = page->reading;
	enum verdict verdict = page_print_opening(page);

	if (!reading->match_count)
		return;

	const struct match *matches = reading_matches(page->answer, reading);
	size_t in_full = reading->exact_count <= EXACT_IN_FULL ? reading->exact_count : 0;

	for (size_t i = 0; i < in_full; i++)
		print_match(page, &matches[i], "Exact");
	if (in_full < reading->exact_count)
		print_tail(page, matches, reading->exact_count, "Exact");
	print_near(page, verdict);
}

void matches_print(struct out *out, const struct answer *answer, bool is_host)
{
	struct page page = { out, answer, NULL, is_host, .is_first = true };

	for (int exact = 1; exact >= 0; exact--) {
		for (size_t i = 0; i < answer->readings.count; i++) {
			page.reading = &answer->readings.items[i];
			if ((page.reading->exact_count > 0) != exact)
				continue;
			/* A second reading that leads nowhere matters only while in doubt. */
			if (answer->exact_count && !page.reading->match_count &&
			    page.reading->kind == READING_AS_PMC)
				continue;
			if (!page.is_first)
				out_char(out, '\n');
			print_reading(&page);
			page.is_first = false;
		}
	}
	if (!answer->readings.count) {
		out_wrapf(out, 0, "%.*s is not valid on %s: %s.", SLICE_ARGS(answer->input),
			  answer->cpu ? table_text(answer->db, answer->cpu->title) : "any CPU",
			  answer->obstacle.message);
		out_char(out, '\n');
	}
}
