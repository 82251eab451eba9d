/* The sentence that answers for one reading. */
#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/decode/match.h"
#include "eventdb/device/ptt-config.h"
#include "tools/cli/matches-page.h"

#define LONGEST_SUBJECT 100

#define say(text, ...) text_append(text, EXPLAIN_SIZE, __VA_ARGS__)

static void describe_place(const struct page *page, char text[EXPLAIN_SIZE])
{
	const struct eventdb_pmu *pmu = page->reading->pmu;
	const struct eventdb *db = page->answer->db;
	char cpu[EXPLAIN_SIZE];

	text[0] = '\0';
	if (!pmu || reading_is_ptt(page->reading)) {
		say(text, "the %s PMU", page->reading->pmu_name);
		return;
	}
	explain_cpu(db, pmu, cpu);
	if (!pmu->is_core)
		say(text, "%s of ", page->reading->pmu_name);
	say(text, page->is_host && !db->cpus[pmu->cpu].is_soc ? "this CPU (%s)" : "%s", cpu);
}

static bool follows_other_kind(const struct page *page)
{
	const struct reading *readings = page->answer->readings.items;

	for (size_t i = 0; i < page->answer->readings.count && !page->reading->exact_count; i++)
		if (readings[i].kind != page->reading->kind && readings[i].exact_count)
			return true;
	return false;
}

/* What the sentence is about: the input, and how it was read if there is a choice. */
static void describe_subject(const struct page *page, char text[EXPLAIN_SIZE])
{
	const struct reading *reading = page->reading;
	const struct slice input = page->answer->input;
	char pmc[EXPLAIN_SIZE];

	text[0] = '\0';
	if (reading->kind == READING_AS_PMC) {
		describe_pmc(reading->config, pmc);
		say(text, "Read as AMD's %s (config 0x%" PRIx64 "), ", pmc, reading->config);
	} else if (reading->kind == READING_AS_HEX || reading->kind == READING_AS_DECIMAL) {
		say(text, "Read as %s (0x%" PRIx64 "), ",
		    reading->kind == READING_AS_HEX ? "hex" : "decimal",
		    reading->config | reading->control);
	} else if (reading->kind == READING_CONFIG && follows_other_kind(page)) {
		say(text, "Read as a config, ");
	}
	/* An attr's dump has too much in it to be a subject. */
	if (reading->kernel_name && memchr(input.start, '=', input.length) &&
	    !memmem(input.start, input.length, reading->kernel_name,
		    strlen(reading->kernel_name)) &&
	    memmem(input.start, input.length, "config", strlen("config")))
		say(text, "%s", reading->kernel_name);
	else if (!page->is_first)
		say(text, text[0] ? "it" : "It");
	else if (input.length > LONGEST_SUBJECT || memchr(input.start, '\n', input.length))
		say(text, "%s", reading->kernel_name ? reading->kernel_name : "This code");
	else
		say(text, "%.*s", SLICE_ARGS(input));
}

static void describe_code(uint64_t config, uint64_t config1, char text[EXPLAIN_SIZE])
{
	text[0] = '\0';
	say(text, "0x%" PRIx64, config);
	if (config1)
		say(text, " with config1 0x%" PRIx64, config1);
}

static bool lacks_umask(const struct page *page)
{
	const struct reading *reading = page->reading;

	if (!reading->match_count ||
	    reading_matches(page->answer, reading)->relation != MATCH_SIBLING)
		return false;

	const struct layout layout = table_layout(page->answer->db, reading->pmu);

	return !(reading->config & selector_of(&layout).umask);
}

static enum verdict print_sentence(const struct page *page)
{
	const struct reading *reading = page->reading;
	char subject[EXPLAIN_SIZE], names[EXPLAIN_SIZE], place[EXPLAIN_SIZE], code[EXPLAIN_SIZE];
	enum verdict verdict = explain_reading(page->answer, reading, names);
	struct out *out = page->out;

	describe_subject(page, subject);
	describe_place(page, place);
	describe_code(reading->config, reading->config1, code);
	if (reading->support == KERNEL_UNSUPPORTED)
		out_wrapf(out, 0, "%s is not supported by the kernel on %s.", subject, place);
	else if (verdict == VERDICT_EXACT || verdict == VERDICT_MODIFIED)
		out_wrapf(out, 0, "%s is %s on %s.", subject,
			  ascii_compare_nocase(subject, names) == 0 ? code : names, place);
	else if (verdict == VERDICT_COVERS)
		out_wrapf(out, 0, "%s is no single event on %s: its umask covers %s.", subject,
			  place, names);
	else if (verdict == VERDICT_AMBIGUOUS)
		out_wrapf(out, 0, "%s could be any %s on %s: only config1 tells them apart.",
			  subject, names, place);
	else if (reading->kind >= READING_NAME)
		out_wrapf(out, 0, "%s is %s on %s, which is not a documented event.", subject, code,
			  place);
	else if (lacks_umask(page))
		out_wrapf(
			out, 0,
			"%s has no umask, and on %s its event number is documented only with one.",
			subject, place);
	else
		out_wrapf(out, 0, "%s is not a %s event on %s.", subject,
			  reading_is_ptt(reading) ? "ready-made" : "documented", place);
	return verdict;
}

static void print_mapping(struct out *out, const struct reading *reading)
{
	const uint64_t *own = reading->kernel_code;
	const char *it = own[0] == reading->config && own[1] == reading->config1
				 ? "it"
				 : reading->kernel_name;
	char mapping[EXPLAIN_SIZE], code[EXPLAIN_SIZE];

	describe_mapping(reading, mapping);
	describe_code(own[0], own[1], code);
	if (reading->support == KERNEL_UNSUPPORTED)
		out_wrapf(out, 0, "%s has no code for it there.",
			  reading->linux_version.length ? mapping : "Its sysfs");
	else if (reading->linux_version.length)
		out_wrapf(out, 0, "%s programs %s for %s%s.", mapping, code, it,
			  reading->support == KERNEL_IF_IMPLEMENTED
				  ? ", if the core implements that"
				  : "");
	else
		out_wrapf(out, 0, "The kernel programs %s for %s, says sysfs.", code, it);
	out_char(out, '\n');
}

static void print_perf_warning(struct out *out, const struct reading *reading)
{
	char code[EXPLAIN_SIZE];

	describe_code(reading->config | reading->overwritten[0],
		      reading->config1 | reading->overwritten[1], code);
	out_wrapf(
		out, 0,
		"A field is set twice, and this answer takes the later value. perf ORs the two, and programs %s.",
		code);
	out_char(out, '\n');
}

static void print_field(struct out *out, const char *name, unsigned value, const char *meaning)
{
	out_printf(out, "  %-10s 0x%-6x ", name, value);
	out_wrap(out, out_column(out), meaning);
	out_char(out, '\n');
}

static void print_ptt(struct out *out, struct ptt_config config)
{
	struct eventdb_error error;
	char text[PTT_TEXT_SIZE];

	out_char(out, '\n');
	ptt_describe_filter(config, text);
	print_field(out, "filter", config.filter, text);
	ptt_describe_type(config, text);
	print_field(out, "type", config.type, text);
	print_field(out, "direction", config.direction, ptt_describe_direction(config));
	print_field(out, "format", config.format, ptt_describe_format(config));
	if (ptt_config_check(config, &error) < 0) {
		out_wrapf(out, 0, "This cannot be traced: %s.", error.message);
		out_char(out, '\n');
	}
}

enum verdict page_print_opening(const struct page *page)
{
	const struct reading *reading = page->reading;
	struct out *out = page->out;
	char control[EXPLAIN_SIZE];

	out_style(out, STYLE_BOLD);

	enum verdict verdict = print_sentence(page);

	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
	if (reading->control) {
		explain_control(reading, control);
		out_wrapf(out, 0, "Set aside as no part of the event: 0x%" PRIx64 " (%s).",
			  reading->control, control);
		out_char(out, '\n');
	}
	if (reading->kind == READING_KERNEL)
		print_mapping(out, reading);
	if (reading_differs_in_perf(reading))
		print_perf_warning(out, reading);
	if (reading_is_ptt(reading))
		print_ptt(out, ptt_config_split(reading->config));
	return verdict;
}
