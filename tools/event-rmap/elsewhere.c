/* The other CPUs' meanings in a few lines, and the whole page of --cpu all. */
#include "tools/event-rmap/elsewhere.h"

#include "eventdb/base/text.h"
#include "eventdb/decode/describe.h"
#include "tools/cli/matches.h"

#define HINT_LINES 6
#define HINT_NAME_WIDTH 36
#define CPU_LIST_SIZE 8192

static void list_cpus(const struct answer *answer, const struct meaning *meaning,
		      char text[CPU_LIST_SIZE])
{
	char cpu[EXPLAIN_SIZE];

	text[0] = '\0';
	if (meaning->count > 1)
		text_append(text, CPU_LIST_SIZE, "%zu CPUs: ", meaning->count);
	for (size_t i = 0; i < meaning->count; i++) {
		explain_cpu(answer->db, meaning->witnesses[i].reading->pmu, cpu);
		text_append(text, CPU_LIST_SIZE, "%s%s", i ? ", " : "", cpu);
	}
}

static const char *name_of(const struct meaning *meaning)
{
	return meaning->witnesses->has_rivals ? "several events that differ in config1"
					      : meaning->witnesses->match->name;
}

/* How the code had to be read, if not as it stands. */
static const char *reading_label(const struct meaning *meaning)
{
	switch (meaning->witnesses->reading->kind) {
	case READING_AS_HEX:
		return " (as hex)";
	case READING_AS_DECIMAL:
		return " (as decimal)";
	case READING_AS_PMC:
		return " (as AMD's PMCx number)";
	default:
		return "";
	}
}

/* What goes beside the name in a hint. For one who asked by name, that is the code. */
static size_t hint_remark(const struct meaning *meaning, char text[EXPLAIN_SIZE])
{
	const struct witness *witness = meaning->witnesses;

	text[0] = '\0';
	if (witness->reading->kind >= READING_NAME)
		text_append(text, EXPLAIN_SIZE, " (0x%llx)",
			    (unsigned long long)witness->match->config);
	text_append(text, EXPLAIN_SIZE, "%s", reading_label(meaning));
	return strlen(text);
}

void elsewhere_print_hint(struct out *out, const struct answer *answer,
			  const struct meanings *meanings)
{
	const struct meaning *groups = meanings->groups.items;
	size_t count = meanings->exact_count ? meanings->exact_count : meanings->groups.count;
	size_t shown = count <= HINT_LINES ? count : HINT_LINES - 1, width = 0;
	char cpus[CPU_LIST_SIZE], remark[EXPLAIN_SIZE];

	out_wrapf(out, 0, "On other CPUs, %.*s is %s", SLICE_ARGS(answer->input),
		  meanings->exact_count ? "exactly" : "near");
	out_char(out, '\n');
	for (size_t i = 0; i < shown; i++) {
		size_t length = strlen(name_of(&groups[i])) + hint_remark(&groups[i], remark);

		if (length > width && length <= HINT_NAME_WIDTH)
			width = length;
	}
	for (size_t i = 0; i < shown; i++) {
		out_string(out, "  ");
		out_styled(out, STYLE_NAME, name_of(&groups[i]));
		hint_remark(&groups[i], remark);
		out_string(out, remark);
		out_pad(out, 2 + width);
		out_string(out, "  ");
		list_cpus(answer, &groups[i], cpus);
		out_clip(out, cpus);
		out_char(out, '\n');
	}
	if (shown < count)
		out_printf(out, "  and %zu more\n", count - shown);
	out_styled(out, STYLE_DIM, "Code from another machine? Add --cpu NAME, or --cpu all.");
	out_char(out, '\n');
}

void elsewhere_print_pmus(struct out *out, const struct answer *answer)
{
	char names[EXPLAIN_SIZE];

	if (answer->exact_count)
		out_char(out, '\n');
	for (size_t i = 0; i < answer->readings.count; i++) {
		const struct reading *reading = &answer->readings.items[i];

		if (explain_reading(answer, reading, names) != VERDICT_EXACT)
			continue;
		out_wrapf(out, 0, "With --pmu %s, it is %s.", reading->pmu_name, names);
		out_char(out, '\n');
	}
}

static void print_meaning(struct out *out, const struct answer *answer,
			  const struct meaning *meaning)
{
	const struct reading *reading = meaning->witnesses->reading;
	const struct match *match = meaning->witnesses->match;
	bool is_exact = match->relation == MATCH_EXACT;
	char text[CPU_LIST_SIZE];
	enum verdict verdict = explain_reading(answer, reading, text);

	out_char(out, '\n');
	out_styled(out, is_exact ? STYLE_GOOD : STYLE_WARNING, is_exact ? "Exact" : "Near");
	out_pad(out, MATCHES_INDENT);
	if (verdict == VERDICT_AMBIGUOUS) {
		matches_print_line(
			out,
			"Any of several events that only config1 tells apart; --cpu NAME lists them.");
	} else {
		matches_print_name(out, match, reading_label(meaning));
		matches_print_line(out, describe_match(answer, reading, match));
		explain_differences(answer, reading, match, text);
		if (verdict == VERDICT_COVERS)
			text_append(text, sizeof(text), " The rest belongs to other events.");
		matches_print_line(out, text);
	}
	list_cpus(answer, meaning, text);
	matches_print_line(out, text);
}

void elsewhere_print_all(struct out *out, const struct answer *answer,
			 const struct meanings *meanings)
{
	size_t exact = meanings->exact_count;

	out_style(out, STYLE_BOLD);
	if (exact)
		out_wrapf(out, 0, "%.*s has %zu documented meaning%s.", SLICE_ARGS(answer->input),
			  exact, plural(exact));
	else
		out_wrapf(out, 0, "%.*s is not a documented event on any CPU.",
			  SLICE_ARGS(answer->input));
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
	for (size_t i = 0; i < meanings->groups.count; i++)
		print_meaning(out, answer, &meanings->groups.items[i]);
}
