/* Field-by-field differences, and the words for them and for whole readings. */
#include "eventdb/decode/explain.h"

#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/decode/match.h"

#define NAMES_IN_A_VERDICT 4

#define say(text, ...) text_append(text, EXPLAIN_SIZE, __VA_ARGS__)

size_t match_differences(const struct answer *answer, const struct reading *reading,
			 const struct match *match, struct difference *differences)
{
	if (match->relation == MATCH_EXACT)
		return 0;

	const struct layout layout = table_layout(answer->db, reading->pmu);
	const uint64_t given[CONFIG_WORDS] = { reading->config, reading->config1 };
	const uint64_t needed[CONFIG_WORDS] = { match->compared, match->config1 };
	const uint64_t differing[CONFIG_WORDS] = { given[0] ^ needed[0], given[1] ^ needed[1] };
	/* Several terms share config1; the event's own is the one that applies. */
	const char *preferred =
		!match->config1 && reading->config1_term
			? reading->config1_term
			: eventdb_event_text(answer->db, match->event, EVENTDB_TEXT_TERMS);
	struct field_value values[LAYOUT_MAX_FIELDS];
	uint64_t rest[CONFIG_WORDS];
	size_t count = layout_split(&layout, slice_of(preferred), differing, values, rest);

	for (size_t i = 0; i < count; i++)
		differences[i] = (struct difference){ values[i].field->name,
						      field_get(values[i].field, given),
						      field_get(values[i].field, needed) };
	for (int word = 0; word < 2; word++)
		if (rest[word])
			differences[count++] = (struct difference){ word ? "config1" : "config",
								    given[word] & rest[word],
								    needed[word] & rest[word] };
	return count;
}

void explain_term(char text[EXPLAIN_SIZE], const char *term, uint64_t value)
{
	bool is_count = strcmp(term, "cmask") == 0 || strcmp(term, "ldlat") == 0 ||
			strncmp(term, "thresh", 6) == 0;

	if (is_count || (value <= 1 && !strstr(term, "mask") && !strstr(term, "config")))
		say(text, "%s=%" PRIu64, term, value);
	else
		say(text, "%s=0x%" PRIx64, term, value);
}

void explain_modifiers(const struct answer *answer, const struct reading *reading,
		       const struct match *match, char text[EXPLAIN_SIZE])
{
	struct difference differences[MAX_DIFFERENCES];
	size_t count = match_differences(answer, reading, match, differences);

	text[0] = '\0';
	for (size_t i = 0; i < count; i++) {
		if (differences[i].needed || strcmp(differences[i].term, "umask") == 0)
			continue;
		say(text, "%s", text[0] ? "," : "");
		explain_term(text, differences[i].term, differences[i].given);
	}
}

enum change {
	CHANGE_LACKING,
	CHANGE_OTHER_VALUE,
	CHANGE_ADDED,
	CHANGE_STRAY
};

static enum change change_of(const struct difference *difference)
{
	if (!difference->given)
		return CHANGE_LACKING;
	if (difference->needed)
		return CHANGE_OTHER_VALUE;
	return strcmp(difference->term, "config") == 0 ? CHANGE_STRAY : CHANGE_ADDED;
}

/* Appends `lead` and the given or needed terms of one sort of change, if there are any. */
static bool list_change(char *text, const char *lead, const struct difference *differences,
			size_t count, enum change change, bool given)
{
	size_t total = 0, listed = 0;

	for (size_t i = 0; i < count; i++)
		total += change_of(&differences[i]) == change;
	for (size_t i = 0; i < count; i++) {
		if (change_of(&differences[i]) != change)
			continue;
		say(text, "%s", listed ? text_separator(listed, total, " and ") : lead);
		explain_term(text, differences[i].term,
			     given ? differences[i].given : differences[i].needed);
		listed++;
	}
	return total;
}

void explain_differences(const struct answer *answer, const struct reading *reading,
			 const struct match *match, char text[EXPLAIN_SIZE])
{
	struct difference list[MAX_DIFFERENCES];
	size_t count = match_differences(answer, reading, match, list);
	bool adds_umask = false;

	for (size_t i = 0; i < count; i++)
		adds_umask |= !list[i].needed && strcmp(list[i].term, "umask") == 0;
	text[0] = '\0';
	if (list_change(text, "It needs ", list, count, CHANGE_LACKING, false))
		say(text, ", which your code lacks. ");
	if (list_change(text, "It has ", list, count, CHANGE_OTHER_VALUE, false)) {
		list_change(text, " where your code has ", list, count, CHANGE_OTHER_VALUE, true);
		say(text, ". ");
	}
	if (list_change(text, "Your code adds ", list, count, CHANGE_ADDED, true))
		say(text, adds_umask ? ", which this event does not define. " : ". ");
	if (list_change(text, "Your code sets ", list, count, CHANGE_STRAY, true))
		say(text, ", bits that are in no field of this PMU. ");
	text[slice_trim(slice_of(text)).length] = '\0';
}

void explain_control(const struct reading *reading, char text[EXPLAIN_SIZE])
{
	static const struct {
		uint64_t mask;
		const char *name;
	} bits[] = {
		{ 1U << 22 | 1U << 31, "enable" }, /* AMD's memory controllers have it at 31 */
		{ 1U << 20, "interrupt" },
		{ 1U << 17, "kernel" },
		{ 1U << 16, "user" },
	};
	size_t total = (size_t)__builtin_popcountll(reading->control), listed = 0;

	text[0] = '\0';
	for (size_t i = 0; i < ARRAY_SIZE(bits); i++)
		if (reading->control & bits[i].mask)
			say(text, "%s%s", text_separator(listed++, total, " and "), bits[i].name);
}

void explain_cpu(const struct eventdb *db, const struct eventdb_pmu *pmu, char text[EXPLAIN_SIZE])
{
	static const char *const cores[][2] = {
		{ "cpu_core", " P-cores" },
		{ "cpu_atom", " E-cores" },
		{ "cpu_lowpower", " low-power E-cores" },
	};

	text[0] = '\0';
	say(text, "%s", pmu ? table_text(db, db->cpus[pmu->cpu].title) : "any CPU");
	for (size_t i = 0; pmu && i < ARRAY_SIZE(cores); i++)
		if (strcmp(table_text(db, pmu->name), cores[i][0]) == 0)
			say(text, "%s", cores[i][1]);
}

/* Lists the names; deprecated ones only if there are no others. */
static void list_names(char *text, const struct match *matches, size_t count, const char *joint)
{
	size_t current = 0, listed = 0;

	for (size_t i = 0; i < count; i++)
		current += !match_is_deprecated(&matches[i]);

	size_t total = current ? current : count;

	for (size_t i = 0; i < count; i++) {
		if (current && match_is_deprecated(&matches[i]))
			continue;
		if (listed == NAMES_IN_A_VERDICT - 1 && total > NAMES_IN_A_VERDICT) {
			say(text, "%s%zu more", joint, total - listed);
			return;
		}
		say(text, "%s%s", text_separator(listed++, total, joint), matches[i].name);
	}
}

static void add_modifiers(const struct answer *answer, const struct reading *reading, char *text)
{
	char modifiers[EXPLAIN_SIZE];

	explain_modifiers(answer, reading, reading_matches(answer, reading), modifiers);
	if (modifiers[0])
		say(text, " with %s", modifiers);
}

/* Whether the umasks of the matches add up to the code's. */
static bool is_covered(const struct answer *answer, const struct reading *reading)
{
	const struct layout layout = table_layout(answer->db, reading->pmu);
	uint64_t left = reading->config & selector_of(&layout).umask;

	for (size_t i = 0; i < reading->match_count; i++)
		left &= ~reading_matches(answer, reading)[i].compared;
	return !left;
}

/* Names the family of the events that have the reading's config, if they share one. */
static void describe_rivals(const struct answer *answer, const struct reading *reading, char *text)
{
	const struct match *matches = reading_matches(answer, reading);
	size_t family = strcspn(matches->name, ".");

	for (size_t i = 0; i < reading->match_count && family; i++)
		if (matches[i].compared == reading->config &&
		    strncmp(matches[i].name, matches->name, family + 1) != 0)
			family = 0;
	say(text, "one of %zu %.*s%sevents", reading_rivals(answer, reading), (int)family,
	    matches->name, family ? " " : "");
}

enum verdict explain_reading(const struct answer *answer, const struct reading *reading,
			     char text[EXPLAIN_SIZE])
{
	text[0] = '\0';
	if (!reading->match_count)
		return VERDICT_NONE;

	const struct match *matches = reading_matches(answer, reading);

	if (reading->exact_count) {
		list_names(text, matches, reading->exact_count, " or ");
		return VERDICT_EXACT;
	}
	if (reading_rivals(answer, reading)) {
		describe_rivals(answer, reading, text);
		return VERDICT_AMBIGUOUS;
	}
	if (matches->relation == MATCH_MODIFIED) {
		size_t count = 1;

		while (count < reading->match_count && matches[count].config == matches->config &&
		       matches[count].config1 == matches->config1)
			count++;
		list_names(text, matches, count, " or ");
		add_modifiers(answer, reading, text);
		return VERDICT_MODIFIED;
	}
	if (matches->relation == MATCH_COVERED && is_covered(answer, reading)) {
		list_names(text, matches, reading->match_count, " and ");
		add_modifiers(answer, reading, text);
		return VERDICT_COVERS;
	}
	say(text, "%s", matches->name);
	return VERDICT_NEAR;
}
