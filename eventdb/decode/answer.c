/* The readings of a code: which PMUs it is meant for, and the config it gives on each. */
#include "eventdb/decode/answer.h"

#include <linux/perf_event.h>

#include "eventdb/decode/match.h"
#include "eventdb/table/names.h"

#define AMD_EVENT_MAX 0xfff

struct question {
	struct answer *answer;
	const struct scope *scope;
	const struct code *code;
	struct slice pmu; /* the PMU that is meant; empty for the core PMUs */
	bool found_pmu;
};

void answer_release(struct answer *answer)
{
	free(answer->readings.items);
	free(answer->matches.items);
}

static void start_answer(struct answer *answer, const struct eventdb *db, struct slice input)
{
	answer->db = db;
	answer->input = input;
	answer->readings.count = answer->matches.count = answer->exact_count = 0;
	answer->obstacle.message[0] = answer->obstacle.hint[0] = '\0';
	answer->obstacle.length = 0;
}

static int add_reading(struct answer *answer, struct reading reading, enum relation furthest)
{
	reading.control = reading.config & answer->db->layouts[reading.pmu->layout].control;
	reading.config &= ~reading.control;
	if (match_reading(answer, &reading, furthest) < 0 ||
	    array_reserve(&answer->readings, 1) < 0)
		return -ENOMEM;
	answer->readings.items[answer->readings.count++] = reading;
	return 0;
}

int answer_config(struct answer *answer, const struct eventdb *db, struct slice input,
		  const struct eventdb_pmu *pmu, uint64_t config, uint64_t config1)
{
	start_answer(answer, db, input);
	answer->cpu = &db->cpus[pmu->cpu];
	return add_reading(answer, (struct reading){ READING_CONFIG, pmu, config, config1 },
			   MATCH_SIBLING);
}

static int offer(const struct question *question, struct reading reading)
{
	const struct scope *scope = question->scope;
	struct answer *answer = question->answer;

	if (scope->cpus)
		return add_reading(answer, reading,
				   scope->exact_only ? MATCH_EXACT : MATCH_SIBLING);

	/* Nearly every CPU has some event of the same number, and most have nothing to say. */
	int result = add_reading(answer, reading, scope->exact_only ? MATCH_EXACT : MATCH_COVERED);

	if (result == 0 && !answer->readings.items[answer->readings.count - 1].match_count)
		answer->readings.count--;
	return result;
}

/* Where the first reason for having no reading goes; NULL once there is one. */
static struct eventdb_error *obstacle_of(const struct question *question)
{
	struct eventdb_error *obstacle = &question->answer->obstacle;

	return question->scope->cpus && !obstacle->message[0] ? obstacle : NULL;
}

static int read_terms(const struct question *question, const struct eventdb_pmu *pmu)
{
	const struct eventdb *db = question->scope->db;
	const struct layout layout = table_layout(db, pmu);
	struct reading reading = { READING_TERMS, pmu };
	uint64_t config[CONFIG_WORDS] = { 0 };

	for (size_t i = 0; i < question->code->term_count; i++) {
		const struct code_term *term = &question->code->terms[i];
		const struct field *field = layout_field(&layout, term->name);

		if (!field && term->value) {
			error_describe(obstacle_of(question), "%s has no term '%.*s'",
				       table_text(db, pmu->name), SLICE_ARGS(term->name));
			return 0;
		}
		if (field && field_set(field, term->value, config, obstacle_of(question)) < 0)
			return 0;
		if (field && field->word == 1)
			reading.config1_term = field->name;
	}
	reading.config = config[0];
	reading.config1 = config[1];
	return offer(question, reading);
}

/* AMD's manuals give 12-bit event numbers, whose top four bits are config's 32-35. */
static int read_as_pmc(const struct question *question, const struct eventdb_pmu *pmu)
{
	const uint64_t number = question->code->config;

	if (number <= 0xff || number > AMD_EVENT_MAX)
		return 0;

	const struct layout layout = table_layout(question->scope->db, pmu);
	const struct field *event = layout_field(&layout, slice_of("event"));
	uint64_t config[CONFIG_WORDS] = { 0 };

	if (!event || (event->mask & 0xfffffffff) != 0xf000000ff)
		return 0;
	field_set(event, number, config, NULL);
	return offer(question, (struct reading){ READING_AS_PMC, pmu, config[0] });
}

static int read_on_pmu(struct question *question, const struct eventdb_pmu *pmu)
{
	const struct code *code = question->code;

	question->found_pmu = true;
	if (code->form == CODE_TERMS)
		return read_terms(question, pmu);

	int result = offer(question,
			   (struct reading){ READING_CONFIG, pmu, code->config, code->config1 });

	return result == 0 && code->form == CODE_HEX ? read_as_pmc(question, pmu) : result;
}

/* Whether `name` stands for the core PMUs, whichever those are. */
static bool means_core(struct slice name)
{
	return !name.length || slice_equals(name, "cpu") || slice_equals(name, "core");
}

static int read_on_cpu(struct question *question, const struct eventdb_cpu *cpu)
{
	const struct eventdb *db = question->scope->db;
	const struct eventdb_pmu *pmu = &db->pmus[cpu->first_pmu];
	int result = 0;

	if (!means_core(question->pmu)) {
		pmu = table_find_pmu(db, cpu, question->pmu);
		return pmu ? read_on_pmu(question, pmu) : 0;
	}
	for (uint32_t i = 0; i < cpu->pmu_count && pmu[i].is_core && result == 0; i++)
		result = read_on_pmu(question, &pmu[i]);
	return result;
}

/* The loaded sysfs instance that has perf's `type`, or NULL. */
static const struct instance *instance_of_type(struct eventdb_machine *machine, uint32_t type)
{
	const struct instance_list *list;

	if (!machine || machine_instances(machine, &list, NULL) < 0)
		return NULL;
	for (size_t i = 0; i < list->count; i++)
		if (machine_load_instance(machine, list->items[i], NULL) == 0 &&
		    list->items[i]->type == type)
			return list->items[i];
	return NULL;
}

/* Finds the PMU that an attr's type stands for. */
static bool choose_pmu_by_type(struct question *question)
{
	const struct scope *scope = question->scope;
	const uint32_t type = question->code->type;

	if (type == PERF_TYPE_RAW) {
		if (scope->cpus && table_find_pmu(scope->db, scope->cpus[0], slice_of("cpu_core")))
			question->pmu = slice_of("cpu_core");
		return true;
	}

	const struct instance *instance = instance_of_type(scope->machine, type);

	if (instance) {
		question->pmu = slice_of(instance->name);
		return true;
	}
	error_describe(&question->answer->obstacle,
		       "only the machine it came from knows which PMU has type %u", type);
	error_hint(&question->answer->obstacle, "name the PMU with --pmu");
	return false;
}

int answer_code(struct answer *answer, const struct scope *scope, const struct code *code)
{
	const struct eventdb *db = scope->db;
	struct question question = { answer, scope, code, code->pmu };
	int result = 0;

	start_answer(answer, db, code->text);
	answer->cpu = scope->cpu_count ? scope->cpus[0] : NULL;
	if (!question.pmu.length && scope->pmu)
		question.pmu = slice_of(scope->pmu);
	if (code->form == CODE_ATTR && !question.pmu.length && !choose_pmu_by_type(&question))
		return 0;
	for (size_t i = 0; i < (scope->cpus ? scope->cpu_count : db->cpu_count) && result == 0; i++)
		result = read_on_cpu(&question, scope->cpus ? scope->cpus[i] : &db->cpus[i]);
	if (question.found_pmu)
		return result;

	/* A SoC's PMUs go with any CPU. */
	for (size_t i = 0; scope->cpus && i < db->cpu_count && result == 0; i++)
		if (db->cpus[i].is_soc)
			result = read_on_cpu(&question, &db->cpus[i]);
	if (!question.found_pmu)
		error_describe(&answer->obstacle, "no events are known for a PMU called '%.*s'",
			       SLICE_ARGS(question.pmu.length ? question.pmu : slice_of("cpu")));
	return result;
}
