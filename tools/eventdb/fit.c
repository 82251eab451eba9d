/* eventdb fit: whether events can be counted at once. */
#include "eventdb/query/fit.h"

#include <limits.h>

#include "tools/cli/json.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/facts.h"
#include "tools/eventdb/rows.h"

#define EVENT_COLUMN 22

struct question {
	struct eventdb_machine *machine;
	struct conditions conditions;
	struct givens givens;
	struct eventdb_error failure; /* of the first operand that could not be read */
	struct fit fit;
	bool watchdog_matters; /* they fit, but would not with the NMI watchdog on */
};

static void question_release(struct question *question)
{
	givens_release(&question->givens);
	fit_release(&question->fit);
}

static bool starts_group(const struct fit *fit, size_t index)
{
	return !index ||
	       fit->placements.items[index - 1].group != fit->placements.items[index].group;
}

static bool ends_group(const struct fit *fit, size_t index)
{
	return index + 1 == fit->placements.count || starts_group(fit, index + 1);
}

/* This and the next give NULL if memory ran out. */
static char *list_for_perf(const struct fit *fit)
{
	char *text = NULL;
	size_t size;
	FILE *stream = open_memstream(&text, &size);

	for (size_t i = 0;
	     stream && i < fit->placements.count && fit->placements.items[i].group >= 0; i++) {
		bool starts = starts_group(fit, i), ends = ends_group(fit, i);

		fprintf(stream, "%s%s%s%s", i ? "," : "", starts && !ends ? "{" : "",
			fit->placements.items[i].given->perf, ends && !starts ? "}" : "");
	}
	if (stream)
		fclose(stream);
	return text;
}

static char *join_reasons(const struct fit *fit)
{
	char *text = NULL;
	size_t size;
	FILE *stream = open_memstream(&text, &size);

	for (size_t i = 0; stream && i < fit->reasons.count; i++)
		fprintf(stream, "%s%s", i ? "; " : "", fit->reasons.items[i]);
	if (stream)
		fclose(stream);
	return text;
}

static void json_placements(struct out *out, const struct eventdb *db, const struct fit *fit)
{
	json_open(out, "groups", '[');
	for (size_t i = 0; i < fit->placements.count && fit->placements.items[i].group >= 0; i++) {
		if (starts_group(fit, i))
			json_open(out, NULL, '[');
		json_string(out, NULL, fit->placements.items[i].given->spec);
		if (ends_group(fit, i))
			json_close(out, ']');
	}
	json_close(out, ']');
	json_open(out, "events", '[');
	for (size_t i = 0; i < fit->placements.count; i++) {
		const struct placement *placement = &fit->placements.items[i];
		const struct given *given = placement->given;

		json_open(out, NULL, '{');
		json_string(out, "input", given->text);
		json_string(out, "name",
			    given->event ? eventdb_event_name(db, given->event) : NULL);
		json_string(out, "pmu", given->pmu);
		if (placement->group < 0)
			json_null(out, "group");
		else
			json_number(out, "group", (uint64_t)placement->group);
		json_optional(out, "counter", placement->counter);
		json_close(out, '}');
	}
	json_close(out, ']');
}

static void print_object(struct out *out, const struct question *question, const char *reason,
			 const char *perf)
{
	const struct fit *fit = &question->fit;

	json_begin(out);
	json_bool(out, "fits", !*reason);
	json_optional(out, "reason", reason);
	json_placements(out, question->machine->db, fit);
	json_optional(out, "perf", perf);
	json_bool(out, "smt_off", question->conditions.smt_off);
	json_bool(out, "nmi_watchdog", question->conditions.nmi_watchdog);
	json_open(out, "assumed", '[');
	for (size_t i = 0; i < fit->assumptions.count; i++)
		json_string(out, NULL, fit->assumptions.items[i]);
	json_close(out, ']');
	json_end(out);
}

static void print_groups(struct out *out, const struct fit *fit)
{
	for (size_t i = 0; i < fit->placements.count; i++) {
		const struct placement *placement = &fit->placements.items[i];

		if (starts_group(fit, i)) {
			out_char(out, '\n');
			out_style(out, STYLE_BOLD);
			if (placement->group < 0)
				out_string(out, "In no group");
			else if (fit->reasons.count)
				out_printf(out, "Group %d, on %s", placement->group + 1,
					   placement->given->pmu);
			else
				out_printf(out, "On %s", placement->given->pmu);
			out_style(out, STYLE_PLAIN);
			out_char(out, '\n');
		}
		out_printf(out, "  %s", *placement->counter ? placement->counter : "-");
		next_column(out, EVENT_COLUMN);
		out_styled(out, STYLE_NAME, placement->given->text);
		out_char(out, '\n');
	}
}

static void print_answer(struct out *out, const struct question *question, const char *perf)
{
	const struct conditions *conditions = &question->conditions;
	const struct fit *fit = &question->fit;
	const struct eventdb_machine *machine = question->machine;
	bool is_x86 = table_cpu_is(machine->db, machine->models[0], "x86");
	bool has_core = false;

	out_styled(out, fit->reasons.count ? STYLE_BAD : STYLE_GOOD,
		   fit->reasons.count ? "No" : "Yes");
	out_printf(out, ": these events %s be counted at once.\n",
		   fit->reasons.count ? "cannot" : "can");
	for (size_t i = 0; i < fit->reasons.count; i++)
		put_fact(out, i ? "" : "Because", fit->reasons.items[i]);
	print_groups(out, fit);
	out_char(out, '\n');
	for (size_t i = 0; i < question->givens.count; i++)
		has_core |=
			question->givens.items[i].kind && question->givens.items[i].kind->is_core;
	if (has_core)
		put_factf(out, "With", "%sthe NMI watchdog %s%s",
			  !is_x86		? ""
			  : conditions->smt_off ? "SMT off, "
						: "SMT on, ",
			  conditions->nmi_watchdog ? "on" : "off",
			  question->watchdog_matters ? "; with it on, they would not fit" : "");
	for (size_t i = 0; i < fit->assumptions.count; i++)
		put_fact(out, "Assuming", fit->assumptions.items[i]);
	if (*perf) {
		out_string(out, "  perf stat -e ");
		out_shell_word(out, perf);
		out_char(out, '\n');
	}
}

static int add_operand(struct session *session, const char *operand, void *context)
{
	struct question *question = context;
	struct eventdb_error error;

	if (givens_read(&question->givens, question->machine, operand, &error) == 0)
		return STATUS_OK;
	if (!question->failure.message[0])
		question->failure = error;
	return session_report(session, operand, &error);
}

static int read_conditions(struct session *session, struct conditions *conditions)
{
	uint64_t general = UINT_MAX, fixed = UINT_MAX;
	int status = session_number(session, "counters", 0, FIRST_FIXED, &general)
			     ?: session_number(session, "fixed-counters", 0,
					       FIRST_METRIC - FIRST_FIXED, &fixed);

	conditions->general_limit = (unsigned)general;
	conditions->fixed_limit = (unsigned)fixed;
	for (size_t i = 0; i < session->given_count; i++) {
		const char *name = session->given[i].row->name;

		if (strcmp(name, "smt-off") == 0 || strcmp(name, "smt-on") == 0)
			conditions->smt_off = strcmp(name, "smt-off") == 0;
		if (strcmp(name, "nmi-watchdog") == 0 || strcmp(name, "no-nmi-watchdog") == 0)
			conditions->nmi_watchdog = strcmp(name, "nmi-watchdog") == 0;
	}
	return status;
}

/* Most distributions turn the watchdog on, so a "yes" that depends on its being off says so. */
static bool would_watchdog_matter(struct question *question)
{
	cleanup(fit_release) struct fit fit = { 0 };
	struct conditions conditions = question->conditions;

	conditions.nmi_watchdog = true;
	return !question->fit.reasons.count &&
	       fit_events(&fit, question->machine, &question->givens, &conditions, NULL) == 0 &&
	       fit.reasons.count;
}

static int answer(struct session *session, struct question *question)
{
	struct eventdb_error error;

	if (fit_events(&question->fit, question->machine, &question->givens, &question->conditions,
		       &error) < 0)
		return session_report(session, NULL, &error);

	autofree char *perf = list_for_perf(&question->fit);
	autofree char *reason = join_reasons(&question->fit);

	if (!perf || !reason)
		return session_no_memory(session);
	question->watchdog_matters = !session->json && would_watchdog_matter(question);
	if (session->json)
		print_object(session->out, question, reason, perf);
	else
		print_answer(session->out, question, perf);
	return *reason ? STATUS_FAILED : STATUS_OK;
}

static int run(struct session *session)
{
	cleanup(question_release) struct question question = { 0 };

	if (!session->operand_count)
		return session_usage(session, "give the events to count");
	if (session->all_cpus)
		return session_usage(session, "it is about one CPU, not all");
	if (!session_cpu(session))
		return STATUS_FAILED;
	question.machine = session_machine(session);
	question.conditions = conditions_of(question.machine);

	int status = read_conditions(session, &question.conditions)
			     ?: session_each_operand(session, add_operand, &question);

	/* An answer for some of the events would be taken for one about all of them. */
	if (question.failure.message[0] && session->json)
		print_object(session->out, &question, question.failure.message, "");
	if (status == STATUS_OK && !question.givens.count)
		return session_fail(session, "no events were given");
	return status ?: answer(session, &question);
}

const struct command fit_command = {
	.name = "fit",
	.operands = "EVENT...",
	.summary = "Tell whether events can be counted at once, or split them into groups",
	.examples = "eventdb fit --cpu spr cycles,instructions mem_load_retired.l{1,2,3}_hit\n"
		    "eventdb fit --cpu zen4 --nmi-watchdog --counters 4 - <events.txt",
	.options =
		(const struct option_row[]){
			{ "smt-off", NULL, "SMT is off, which frees counters on some Intel cores" },
			{ "smt-on", NULL, "SMT is on (the default, unless sysfs says otherwise)" },
			{ "nmi-watchdog", NULL, "the NMI watchdog holds a counter for cycles" },
			{ "no-nmi-watchdog", NULL,
			  "it does not (the default for another machine)" },
			{ "counters", "N", "a core has only N general counters, as in a VM" },
			{ "fixed-counters", "N", "a core has only the first N fixed counters" },
			{ 0 },
		},
	.run = run,
};
