/* The configs that a number and terms give on one PMU. */
#include "eventdb/decode/kernel-events.h"
#include "eventdb/decode/match.h"
#include "eventdb/decode/question.h"
#include "eventdb/device/ptt-config.h"

#define AMD_EVENT_MAX 0xfff
#define NEAREST_TO_A_KERNEL_NAME 8

static const struct field *find_field(const struct layout *layout, struct slice name)
{
	const struct field *field = layout_field(layout, name);

	/* Intel's tools say cmask on an uncore PMU too. */
	if (!field && slice_equals(name, "cmask"))
		field = layout_field(layout, slice_of("thresh"));
	return field;
}

const struct code_term *find_name_term(const struct code *code, const struct layout *layout)
{
	for (const struct code_term *term = code->terms; term < code->terms + code->term_count;
	     term++)
		if (term->is_bare && !layout_field(layout, term->name))
			return term;
	return NULL;
}

struct placing {
	const struct layout *layout;
	struct reading *reading;
	struct eventdb_error *obstacle;
	uint64_t config[CONFIG_WORDS];
};

static bool place(struct placing *placing, struct slice name, uint64_t value)
{
	const struct field *field = find_field(placing->layout, name);

	if (!field && value)
		error_describe(placing->obstacle, "%s has no term '%.*s'",
			       placing->reading->pmu_name, SLICE_ARGS(name));
	if (!field)
		return !value;
	if (field->word == 1)
		placing->reading->config1_term = field->name;
	return field_set(field, value, placing->config, placing->obstacle) == 0;
}

static bool place_as_perf_term(struct placing *placing, const struct code_term *term)
{
	const uint64_t before[] = { placing->config[0], placing->config[1] };
	bool fits = place(placing, term->name, term->value);

	for (size_t i = 0; i < ARRAY_SIZE(before); i++) {
		placing->reading->overwritten[i] |= before[i];
		placing->reading->overwritten[i] &= ~placing->config[i];
	}
	return fits;
}

bool reading_place_terms(const struct question *question, const struct layout *layout,
			 struct reading *reading)
{
	struct placing placing = {
		layout, reading, obstacle_of(question), { reading->config, reading->config1 }
	};
	const struct suffix *suffix = question->suffix;
	const struct code *code = question->code;
	struct ptt_words words = { 0 };
	bool fits = true;

	for (size_t i = 0; suffix && i < suffix->count && fits; i++)
		fits = place(&placing, suffix->terms[i].name, suffix->terms[i].value);
	for (size_t i = 0; i < code->term_count && fits; i++) {
		const struct code_term *term = &code->terms[i];

		if (term->word.length)
			fits = ptt_word_apply(&words, &(struct term){ term->name, term->word },
					      placing.config, placing.obstacle) == 0;
		else if (term != question->name_term)
			fits = place_as_perf_term(&placing, term);
	}
	fits = fits && ptt_words_finish(&words, placing.config, placing.obstacle) == 0;
	/* Other tools' spellings, and PTT's names, are nothing that perf takes. */
	if (code->form != CODE_TERMS || !code->pmu.length || reading_is_ptt(reading))
		reading->overwritten[0] = reading->overwritten[1] = 0;
	reading->overwritten[0] &= ~layout->control;
	reading->config = placing.config[0];
	reading->config1 = placing.config[1];
	return fits;
}

static int keep(struct answer *answer, const struct reading *reading)
{
	if (array_reserve(&answer->readings, 1) < 0)
		return -ENOMEM;
	answer->readings.items[answer->readings.count++] = *reading;
	answer->exact_count += reading->exact_count;
	return 0;
}

/* Makes `name` the reading's only match, in place of any near ones. */
static int name_it(struct answer *answer, struct reading *reading, struct slice name)
{
	const char *copy = arena_copy(&answer->names, name);

	answer->matches.count = reading->first_match;
	if (!copy || array_reserve(&answer->matches, 1) < 0)
		return -ENOMEM;
	answer->matches.items[answer->matches.count++] =
		(struct match){ NULL, copy, reading->config, reading->config1, reading->config };
	reading->match_count = reading->exact_count = 1;
	return 0;
}

int reading_add_foreign(const struct question *question, struct reading reading, struct slice name)
{
	reading.first_match = question->answer->matches.count;
	return name_it(question->answer, &reading, name) < 0 ? -ENOMEM
							     : keep(question->answer, &reading);
}

static int find_matches(const struct question *question, struct reading *reading)
{
	const struct scope *scope = question->scope;
	struct answer *answer = question->answer;
	/* Nearly every CPU has some event of the same number, and most have nothing to say. */
	enum relation furthest = scope->cpus ? MATCH_SIBLING : MATCH_COVERED;

	if (match_reading(answer, reading, scope->exact_only ? MATCH_EXACT : furthest) < 0)
		return -ENOMEM;
	if (reading->exact_count)
		return 0;
	if (reading->kind == READING_KERNEL && reading->match_count > NEAREST_TO_A_KERNEL_NAME) {
		reading->match_count = NEAREST_TO_A_KERNEL_NAME;
		answer->matches.count = reading->first_match + reading->match_count;
	}

	/* A hint on other CPUs' meanings is not worth a walk through the kernel's names on each. */
	bool is_worth_asking =
		scope->cpus || reading->kind == READING_KERNEL || !(reading->config & 0xff);
	struct slice name = is_worth_asking
				    ? kernel_name_of_code(scope, &answer->kernel_map, reading->pmu,
							  reading->config, reading->config1)
				    : slice_of("");

	return name.length ? name_it(answer, reading, name) : 0;
}

int reading_add(const struct question *question, struct reading reading)
{
	const struct scope *scope = question->scope;
	const struct layout layout = table_layout(scope->db, reading.pmu);

	reading.pmu_name = table_text(scope->db, reading.pmu->name);
	reading.first_match = question->answer->matches.count;
	if (reading.support != KERNEL_UNSUPPORTED) {
		if ((question->code->term_count || question->suffix) &&
		    !reading_place_terms(question, &layout, &reading))
			return 0;
		reading.control = reading.config & layout.control;
		reading.config &= ~layout.control;
		if (find_matches(question, &reading) < 0)
			return -ENOMEM;
	}
	if (!scope->cpus && !reading.match_count && !reading_is_ptt(&reading))
		return 0;
	return keep(question->answer, &reading);
}

/* AMD's manuals give 12-bit event numbers, whose top four bits are config's 32-35. */
static int read_as_pmc(const struct question *question, const struct eventdb_pmu *pmu)
{
	const struct eventdb *db = question->scope->db;
	const struct layout layout = table_layout(db, pmu);
	const struct field *event = layout_field(&layout, slice_of("event"));
	const bool is_certain = question->code->form == CODE_PMC;
	uint64_t config[CONFIG_WORDS] = { 0 };

	if (!event || (!is_certain && (event->mask & 0xfffffffff) != 0xf000000ff))
		return 0;
	if (is_certain && !table_cpu_is_by(db, &db->cpus[pmu->cpu], "AuthenticAMD")) {
		error_describe(obstacle_of(question), "PMCx numbers are AMD's");
		return 0;
	}
	if (field_set(event, question->code->config, config, obstacle_of(question)) < 0)
		return 0;
	return reading_add(question, (struct reading){ is_certain ? READING_TERMS : READING_AS_PMC,
						       pmu, config[0] });
}

int read_number_on(const struct question *question, const struct eventdb_pmu *pmu)
{
	const struct code *code = question->code;
	struct reading reading = { READING_CONFIG, pmu, code->config, code->config1 };
	int result = 0;

	if (code->form == CODE_PMC)
		return read_as_pmc(question, pmu);
	if (code->form == CODE_TERMS)
		reading.kind = READING_TERMS;
	if (code->form == CODE_DIGITS)
		reading.kind = READING_AS_HEX;
	if (code->form != CODE_DIGITS || code->config)
		result = reading_add(question, reading);
	if (result == 0 && code->form == CODE_DIGITS)
		result = reading_add(question,
				     (struct reading){ READING_AS_DECIMAL, pmu, code->decimal });
	if (result == 0 && (code->form == CODE_HEX || code->form == CODE_DIGITS) &&
	    code->config > 0xff && code->config <= AMD_EVENT_MAX)
		result = read_as_pmc(question, pmu);
	return result;
}
