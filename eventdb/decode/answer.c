/* Which CPUs and PMUs a code is meant for. */
#include <linux/perf_event.h>

#include "eventdb/decode/match.h"
#include "eventdb/decode/question.h"
#include "eventdb/device/ptt-config.h"
#include "eventdb/encode/generic.h"
#include "eventdb/table/suggest.h"

#define PMU_TYPE_SHIFT 32 /* on a hybrid CPU, a generic event's config carries its PMU's type */

void answer_release(struct answer *answer)
{
	free(answer->readings.items);
	free(answer->matches.items);
	free(answer->tags.items);
	arena_release(&answer->names);
}

bool answer_is_found(const struct answer *answer)
{
	for (size_t i = 0; i < answer->readings.count && !answer->is_exact_only; i++) {
		const struct reading *reading = &answer->readings.items[i];

		if (reading->support > KERNEL_UNSUPPORTED ||
		    (reading_is_ptt(reading) &&
		     ptt_config_check(ptt_config_split(reading->config), NULL) == 0))
			return true;
	}
	return answer->matches.count > 0;
}

static void start_answer(struct answer *answer, const struct scope *scope, struct slice input)
{
	answer->db = scope->db;
	answer->input = input;
	answer->is_exact_only = scope->exact_only;
	answer->cpu = scope->cpus ? scope->cpus[0] : NULL;
	answer->readings.count = answer->matches.count = answer->exact_count = 0;
	answer->obstacle.message[0] = answer->obstacle.hint[0] = '\0';
	answer->obstacle.length = 0;
	arena_reset(&answer->names);
}

int answer_config(struct answer *answer, const struct eventdb *db, struct slice input,
		  const struct eventdb_pmu *pmu, uint64_t config, uint64_t config1)
{
	const struct eventdb_cpu *cpu = &db->cpus[pmu->cpu];
	const struct scope scope = { db, &cpu, 1 };
	struct code code;

	code_from_attr(&code, input, PERF_TYPE_RAW, config, config1);
	start_answer(answer, &scope, input);
	return read_number_on(&(struct question){ answer, &scope, &code }, pmu);
}

static int set_name(struct question *question, struct slice name)
{
	char *copy = arena_alloc(&question->answer->names, name.length + 1);

	if (!copy)
		return -ENOMEM;
	question->name = slice_unescape(name, copy);
	return 0;
}

static int read_on_pmu(struct question *question, const struct eventdb_pmu *pmu)
{
	const struct eventdb *db = question->scope->db;
	const struct layout layout = table_layout(db, pmu);
	const struct code_term *term = find_name_term(question->code, &layout);
	struct question named = *question;

	question->found_pmu = true;
	if (question->name.length)
		return read_name_on(question, &db->cpus[pmu->cpu], pmu);
	if (!term || question->code->form != CODE_TERMS)
		return read_number_on(question, pmu);
	named.name_term = term;
	return set_name(&named, term->name) < 0 ? -ENOMEM
						: read_name_on(&named, &db->cpus[pmu->cpu], pmu);
}

/* Whether `name` stands for the core PMUs, whichever those are. pcm says "core". */
static bool means_core(struct slice name)
{
	return !name.length || slice_equals(name, "cpu") || slice_equals(name, "core");
}

static bool has_terms(const struct question *question, const struct eventdb_pmu *pmu)
{
	const struct layout layout = table_layout(question->scope->db, pmu);
	const struct code *code = question->code;

	for (size_t i = 0; i < code->term_count; i++)
		if (code->terms[i].value && !layout_field(&layout, code->terms[i].name))
			return false;
	return true;
}

/* pcm writes ev_sel=0x83,umask=1,ch_mask=1 with no PMU, since only one has those terms. */
static const struct eventdb_pmu *only_pmu_with_terms(const struct question *question,
						     const struct eventdb_cpu *cpu)
{
	const struct eventdb_pmu *pmu, *found = NULL;

	for (size_t i = 0; (pmu = eventdb_pmu_at(question->scope->db, cpu, i)); i++) {
		if (!has_terms(question, pmu))
			continue;
		if (found || pmu->is_core)
			return NULL;
		found = pmu;
	}
	return found;
}

static int read_on_cpu(struct question *question, const struct eventdb_cpu *cpu)
{
	const struct eventdb *db = question->scope->db;
	const struct eventdb_pmu *pmu = &db->pmus[cpu->first_pmu];
	int result = 0;

	if (question->name.length && !question->pmu.length)
		return read_name_on(question, cpu, NULL);
	if (!means_core(question->pmu)) {
		pmu = table_find_pmu(db, cpu, question->pmu);
		return pmu ? read_on_pmu(question, pmu) : 0;
	}

	const struct eventdb_pmu *implied =
		question->code->form == CODE_TERMS && !question->pmu.length
			? only_pmu_with_terms(question, cpu)
			: NULL;

	if (implied)
		return read_on_pmu(question, implied);
	for (uint32_t i = 0; i < cpu->pmu_count && result == 0; i++)
		if (pmu[i].is_core != question->scope->is_uncore)
			result = read_on_pmu(question, &pmu[i]);
	return result;
}

static bool is_open(const struct question *question)
{
	return !question->found_pmu && !question->answer->readings.count &&
	       !question->answer->obstacle.message[0];
}

/* 1 if the name is one of the kernel's software events, which are the same on every CPU. */
static int read_software(const struct question *question)
{
	struct slice rest = question->name, name;
	struct generic_event event;
	char listed[GENERIC_NAME_SIZE];

	if (!slice_split(&rest, ':', &name) || !generic_event_parse(name, &event) ||
	    event.type != PERF_TYPE_SOFTWARE || !generic_event_name(event, listed))
		return 0;

	const struct reading reading = { READING_CONFIG, NULL, event.config,
					 .pmu_name = "software" };

	return reading_add_foreign(question, reading, slice_of(listed)) < 0 ? -ENOMEM : 1;
}

static int read_in_scope(struct question *question)
{
	const struct scope *scope = question->scope;
	const struct eventdb *db = scope->db;
	int result = read_software(question);

	if (result)
		return result < 0 ? result : 0;
	for (size_t i = 0; i < (scope->cpus ? scope->cpu_count : db->cpu_count) && result == 0; i++)
		result = read_on_cpu(question, scope->cpus ? scope->cpus[i] : &db->cpus[i]);
	if (!scope->cpus || !is_open(question))
		return result;
	/* A SoC's PMUs go with any CPU. */
	for (size_t i = 0; i < db->cpu_count && result == 0; i++)
		if (db->cpus[i].is_soc)
			result = read_on_cpu(question, &db->cpus[i]);
	return result == 0 && is_open(question) ? read_from_sysfs(question) : result;
}

/* ---- perf's types ---- */

/* The name of the sysfs instance that has `type`, or NULL. */
static const char *pmu_of_type(struct eventdb_machine *machine, uint64_t type)
{
	const struct instance_list *list;

	if (!machine || machine_instances(machine, &list, NULL) < 0)
		return NULL;
	for (size_t i = 0; i < list->count; i++)
		if (machine_load_instance(machine, list->items[i], NULL) == 0 &&
		    list->items[i]->type == type)
			return list->items[i]->name;
	return NULL;
}

/* Whether it could tell which PMU has `type`. */
static bool choose_pmu_by_type(struct question *question, uint64_t type)
{
	const struct scope *scope = question->scope;
	const char *name = type > PERF_TYPE_BREAKPOINT ? pmu_of_type(scope->machine, type) : NULL;

	/* On a hybrid CPU the big cores have the raw type. */
	if (type == PERF_TYPE_RAW && scope->cpus &&
	    table_find_pmu(scope->db, scope->cpus[0], slice_of("cpu_core")))
		name = "cpu_core";
	if (name)
		question->pmu = slice_of(name);
	return name || type == PERF_TYPE_RAW;
}

/* Turns a generic attr into its name. */
static int ask_for_generic(struct question *question)
{
	const struct code *code = question->code;
	const uint64_t pmu_type =
		code->type == PERF_TYPE_SOFTWARE ? 0 : code->config >> PMU_TYPE_SHIFT;
	const struct generic_event event = { code->type,
					     code->config - (pmu_type << PMU_TYPE_SHIFT) };
	char name[GENERIC_NAME_SIZE];

	if (!generic_event_name(event, name)) {
		error_describe(&question->answer->obstacle, "type %u has no event 0x%llx",
			       code->type, (unsigned long long)event.config);
		return 0;
	}
	if (pmu_type && !question->pmu.length)
		choose_pmu_by_type(question, pmu_type);
	return set_name(question, slice_of(name));
}

static int ask_for_attr(struct question *question)
{
	struct eventdb_error *obstacle = &question->answer->obstacle;
	const uint32_t type = question->code->type;

	if (type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE || type == PERF_TYPE_SOFTWARE)
		return ask_for_generic(question);
	if (type == PERF_TYPE_TRACEPOINT || type == PERF_TYPE_BREAKPOINT) {
		error_describe(obstacle, "this is a %s, and no PMU's event",
			       type == PERF_TYPE_TRACEPOINT ? "tracepoint" : "breakpoint");
	} else if (!question->pmu.length && !choose_pmu_by_type(question, type)) {
		error_describe(obstacle,
			       "only the machine it came from knows which PMU has type %u", type);
		error_hint(obstacle, "name the PMU with --pmu");
	}
	return 0;
}

/* ---- The whole question ---- */

static void suggest_names(const struct question *question, struct slice name)
{
	const struct scope *scope = question->scope;
	struct suggestions suggestions = { .typed = name };
	struct generic_names generics;

	generic_names_list(&generics);
	for (size_t i = 0; i < generics.count; i++)
		suggest_consider(&suggestions, slice_of(generics.items[i]));
	for (size_t i = 0; i < scope->cpu_count; i++)
		suggest_consider_events(&suggestions, scope->db, scope->cpus[i]);
	suggest_hint(&suggestions, &question->answer->obstacle);
}

static void explain_silence(const struct question *question)
{
	struct eventdb_error *obstacle = &question->answer->obstacle;
	const struct layout no_fields = { 0 };
	const struct code_term *term = find_name_term(question->code, &no_fields);
	struct slice name = question->name.length || !term ? question->name : term->name;

	if (!question->found_pmu && (question->pmu.length || !name.length)) {
		error_describe(obstacle, "no events are known for a PMU called '%.*s'",
			       SLICE_ARGS(question->pmu.length ? question->pmu : slice_of("cpu")));
	} else if (name.length) {
		error_describe(obstacle, "there is no event '%.*s'", SLICE_ARGS(name));
		if (question->answer->suggestions_made++ < MAX_SUGGESTIONS)
			suggest_names(question, name);
	} else if (question->scope->cpus) {
		error_describe(obstacle, "sysfs names no such event of %.*s",
			       SLICE_ARGS(question->pmu));
	}
}

static int ask(struct question *question)
{
	const struct code *code = question->code;
	const struct answer *answer = question->answer;
	int result = 0;

	if (code->form == CODE_NAME)
		result = set_name(question, code->name);
	if (code->form == CODE_ATTR)
		result = ask_for_attr(question);
	if (result < 0 || answer->obstacle.message[0])
		return result;
	if (code->form != CODE_TERMS || code->term_count)
		result = read_in_scope(question);
	/* In cycles/period=9/, what looks like a PMU is an event. */
	if (result == 0 && code->form == CODE_TERMS && code->pmu.length && is_open(question)) {
		struct question as_name = { question->answer, question->scope, code,
					    .name = code->pmu };

		result = read_in_scope(&as_name);
	}
	if (result < 0 || answer->readings.count || answer->obstacle.message[0])
		return result;
	if (code->form == CODE_TERMS && !code->term_count)
		error_describe(&question->answer->obstacle, "no term says what to count");
	else
		explain_silence(question);
	return 0;
}

int answer_code(struct answer *answer, const struct scope *scope, const struct code *code)
{
	struct question question = { answer, scope, code, code->pmu };
	char pmu[PREFIX_PMU_SIZE] = "";
	const struct eventdb_cpu *cpu =
		code->prefix.length ? prefix_cpu(scope->db, code->prefix, pmu) : NULL;
	const struct scope own = { scope->db, &cpu, 1, .exact_only = scope->exact_only };

	if (cpu)
		question.scope = &own;
	start_answer(answer, question.scope, code->text);
	if (code->prefix.length && !cpu) {
		error_describe(&answer->obstacle, "'%.*s' names no CPU that has data",
			       SLICE_ARGS(code->prefix));
		return 0;
	}
	if (!question.pmu.length)
		question.pmu = slice_of(pmu[0] || !scope->pmu ? pmu : scope->pmu);
	return ask(&question);
}
