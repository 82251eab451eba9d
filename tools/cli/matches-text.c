/* Matches for a person: the answer in a sentence, then the events. */
#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/decode/explain.h"
#include "eventdb/encode/spell.h"
#include "tools/cli/matches.h"

#define INDENT 9
#define EXACT_IN_FULL 6
#define NEAR_IN_FULL 3
#define NEAR_BY_NAME 20 /* a longer tail gets only a few examples */
#define NEAR_EXAMPLES 5

struct page {
	struct out *out;
	const struct answer *answer;
	const struct reading *reading;
	bool is_host;
};

static void print_line(struct out *out, const char *text)
{
	if (!text[0])
		return;
	out_pad(out, INDENT);
	out_wrap(out, INDENT, text);
	out_char(out, '\n');
}

/* perf knows Linux's names, and programs them wrongly wherever we had to correct Linux. */
static bool perf_knows_name(const struct eventdb *db, const struct eventdb_event *event)
{
	return strcmp(eventdb_event_text(db, event, EVENTDB_TEXT_SOURCE), "linux") == 0 &&
	       !eventdb_event_text(db, event, EVENTDB_TEXT_CORRECTION)[0];
}

static void spell_for_people(const struct page *page, const struct match *match,
			     char text[SPELL_SIZE])
{
	const struct eventdb *db = page->answer->db;
	const char *pmu = table_text(db, page->reading->pmu->name);
	char modifiers[EXPLAIN_SIZE] = "";

	if (match->relation == MATCH_MODIFIED && !page->reading->exact_count)
		explain_modifiers(page->answer, page->reading, match, modifiers);
	if (modifiers[0] || match->config1 || !perf_knows_name(db, match->event)) {
		spell_event_for_perf(db, match->event, text);
		if (modifiers[0] && strchr(text, '/')) {
			text[strlen(text) - 1] = ',';
			text_append(text, SPELL_SIZE, "%s/", modifiers);
		}
		return;
	}
	/* On a hybrid CPU, a bare name would count on every kind of core. */
	text[0] = '\0';
	if (strncmp(pmu, "cpu_", 4) == 0)
		text_append(text, SPELL_SIZE, "%s/%s/", pmu, match->name);
	else
		text_append(text, SPELL_SIZE, "%s", match->name);
	for (; *text; text++)
		*text = ascii_lower(*text);
}

static void print_perf_command(const struct page *page, const struct match *match)
{
	struct out *out = page->out;
	char text[SPELL_SIZE];

	out_pad(out, INDENT);
	if (match->event->flags & EVENTDB_EVENT_UNPROGRAMMABLE) {
		out_wrapf(
			out, INDENT, "Linux cannot count it: %s.",
			eventdb_event_text(page->answer->db, match->event, EVENTDB_TEXT_OBSTACLE));
	} else {
		spell_for_people(page, match, text);
		out_string(out, page->reading->pmu->is_core ? "perf stat -e " : "perf stat -a -e ");
		out_shell_word(out, text);
	}
	out_char(out, '\n');
}

static void print_name_and_code(struct out *out, const struct match *match, bool in_full)
{
	out_pad(out, INDENT);
	out_styled(out, STYLE_NAME, match->name);
	out_string(out, "  ");
	out_hex(out, match->config);
	if (match->config1) {
		out_string(out, ", config1 ");
		out_hex(out, match->config1);
		if (in_full)
			out_string(out, " (no rNNN form)");
	}
	if (match->event->flags & EVENTDB_EVENT_DEPRECATED)
		out_styled(out, STYLE_WARNING, "  deprecated");
	out_char(out, '\n');
}

static void print_match(const struct page *page, const struct match *match, const char *label)
{
	struct out *out = page->out;
	char text[EXPLAIN_SIZE];

	out_char(out, '\n');
	out_styled(out, match->relation == MATCH_EXACT ? STYLE_GOOD : STYLE_WARNING, label);
	print_name_and_code(out, match, true);
	print_line(out, table_text(page->answer->db, match->event->brief));
	if (match->relation != MATCH_EXACT) {
		explain_differences(page->answer, page->reading, match, text);
		print_line(out, text);
	} else if (match->config != page->reading->config) {
		print_line(out, "The kernel counts the same for either code.");
	}
	print_perf_command(page, match);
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
		print_name_and_code(out, &matches[i], false);
	if (shown < count) {
		out_pad(out, INDENT);
		out_wrapf(out, INDENT, "and %zu more; --json lists all %zu matches.", count - shown,
			  page->reading->match_count);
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

static void describe_place(const struct page *page, char text[EXPLAIN_SIZE])
{
	const struct eventdb_pmu *pmu = page->reading->pmu;
	char cpu[EXPLAIN_SIZE];

	explain_cpu(page->answer->db, pmu, cpu);
	text[0] = '\0';
	if (!pmu->is_core)
		text_append(text, EXPLAIN_SIZE, "%s of ", table_text(page->answer->db, pmu->name));
	text_append(text, EXPLAIN_SIZE,
		    page->is_host && !page->answer->db->cpus[pmu->cpu].is_soc ? "this CPU (%s)"
									      : "%s",
		    cpu);
}

/* What the sentence is about: the input, and how it was read if there is a choice. */
static void describe_subject(const struct page *page, bool is_first, char text[EXPLAIN_SIZE])
{
	const struct reading *reading = page->reading, *readings = page->answer->readings.items;
	const struct slice input = page->answer->input;
	bool follows_other_kind = false;

	for (size_t i = 0; i < page->answer->readings.count && !reading->exact_count; i++)
		follows_other_kind |= readings[i].kind != reading->kind && readings[i].exact_count;
	text[0] = '\0';
	if (reading->kind == READING_AS_PMC)
		text_append(text, EXPLAIN_SIZE,
			    "Read as AMD's PMCx%03" PRIX64 " (config 0x%" PRIx64 "), ",
			    reading->config >> 32 << 8 | (reading->config & 0xff), reading->config);
	else if (follows_other_kind)
		text_append(text, EXPLAIN_SIZE, "Read as a config, ");
	if (is_first)
		text_append(text, EXPLAIN_SIZE / 2, "%.*s", SLICE_ARGS(input));
	else
		text_append(text, EXPLAIN_SIZE, text[0] ? "it" : "It");
}

static enum verdict print_sentence(const struct page *page, bool is_first)
{
	struct out *out = page->out;
	char subject[EXPLAIN_SIZE], names[EXPLAIN_SIZE], place[EXPLAIN_SIZE];
	enum verdict verdict = explain_reading(page->answer, page->reading, names);

	describe_subject(page, is_first, subject);
	describe_place(page, place);
	out_style(out, STYLE_BOLD);
	if (verdict == VERDICT_EXACT || verdict == VERDICT_MODIFIED)
		out_wrapf(out, 0, "%s is %s on %s.", subject, names, place);
	else if (verdict == VERDICT_COVERS)
		out_wrapf(out, 0, "%s is no single event on %s: its umask covers %s.", subject,
			  place, names);
	else if (verdict == VERDICT_AMBIGUOUS)
		out_wrapf(out, 0, "%s could be any %s on %s: only config1 tells them apart.",
			  subject, names, place);
	else
		out_wrapf(out, 0, "%s is not a documented event on %s.", subject, place);
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
	return verdict;
}

static void print_reading(const struct page *page, bool is_first)
{
	const struct reading *reading = page->reading;
	struct out *out = page->out;
	enum verdict verdict = print_sentence(page, is_first);
	char control[EXPLAIN_SIZE];

	if (reading->control) {
		explain_control(reading, control);
		out_wrapf(out, 0, "Set aside as no part of the event: 0x%" PRIx64 " (%s).",
			  reading->control, control);
		out_char(out, '\n');
	}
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
	struct page page = { out, answer, NULL, is_host };
	bool is_first = true;

	for (int exact = 1; exact >= 0; exact--) {
		for (size_t i = 0; i < answer->readings.count; i++) {
			page.reading = &answer->readings.items[i];
			if ((page.reading->exact_count > 0) != exact)
				continue;
			/* A second reading that leads nowhere matters only while in doubt. */
			if (answer->exact_count && !page.reading->match_count &&
			    page.reading->kind == READING_AS_PMC)
				continue;
			if (!is_first)
				out_char(out, '\n');
			print_reading(&page, is_first);
			is_first = false;
		}
	}
	if (!answer->readings.count) {
		out_wrapf(out, 0, "%.*s is not valid on %s: %s.", SLICE_ARGS(answer->input),
			  answer->cpu ? table_text(answer->db, answer->cpu->title) : "any CPU",
			  answer->obstacle.message);
		out_char(out, '\n');
	}
}
