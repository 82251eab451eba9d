/* Answering operands, on the chosen CPU and, where that helps, on the others. */
#include "tools/event-rmap/lookup.h"

#include "tools/cli/data.h"
#include "tools/cli/matches.h"
#include "tools/event-rmap/elsewhere.h"

struct lookup {
	struct session *session;
	struct out *out;
	struct scope scope;
	struct answer answer, elsewhere;
	struct meanings meanings;
	bool has_printed;
};

static void lookup_release(struct lookup *lookup)
{
	answer_release(&lookup->answer);
	answer_release(&lookup->elsewhere);
	meanings_release(&lookup->meanings);
}

int lookup_scope(struct session *session, struct scope *scope)
{
	*scope = (struct scope){ .pmu = session_option(session, "pmu"),
				 .exact_only = session_option(session, "exact") != NULL };
	if (!session->all_cpus) {
		struct eventdb_machine *machine = session_machine(session);

		if (!machine)
			return STATUS_FAILED;
		if (machine->model_count) {
			scope->db = machine->db;
			scope->cpus = machine->models;
			scope->cpu_count = machine->model_count;
			scope->machine = machine->is_other_model ? NULL : machine;
			return STATUS_OK;
		}
		session_note(session, "Showing other CPUs: %s.%s%s", machine->no_model.message,
			     machine->no_model.hint[0] ? " Hint: " : "", machine->no_model.hint);
	}
	scope->db = session_whole_table(session);
	return scope->db ? STATUS_OK : STATUS_FAILED;
}

/* A blank line goes between answers. */
static void start_text(struct lookup *lookup)
{
	if (lookup->has_printed)
		out_char(lookup->out, '\n');
	lookup->has_printed = true;
}

static int report_obstacle(struct lookup *lookup, const struct answer *answer)
{
	struct eventdb_error error = answer->obstacle;

	error_prefix(&error, "%.*s", answer->input.length < 100 ? (int)answer->input.length : 100,
		     answer->input.start);
	return session_report(lookup->session, NULL, &error);
}

/* Fills `meanings` with the code's exact meanings on all CPUs. */
static int look_elsewhere(struct lookup *lookup, const struct code *code)
{
	const struct scope everywhere = { .db = session_whole_table(lookup->session),
					  .pmu = lookup->scope.pmu,
					  .exact_only = true };

	if (!everywhere.db)
		return STATUS_FAILED;
	if (answer_code(&lookup->elsewhere, &everywhere, code) < 0 ||
	    meanings_group(&lookup->meanings, &lookup->elsewhere) < 0)
		return session_fail(lookup->session, "out of memory");
	return STATUS_OK;
}

static int print_for_one_cpu(struct lookup *lookup, const struct code *code)
{
	const struct answer *answer = &lookup->answer;
	bool is_host = !session_option(lookup->session, "cpu");

	lookup->meanings.groups.count = 0;
	if (!answer->exact_count && (is_host || !answer->readings.count) &&
	    look_elsewhere(lookup, code) != STATUS_OK)
		return STATUS_FAILED;
	if (!answer->readings.count && !lookup->meanings.groups.count)
		return report_obstacle(lookup, answer);
	start_text(lookup);
	matches_print(lookup->out, answer, is_host);
	if (lookup->meanings.groups.count) {
		out_char(lookup->out, '\n');
		elsewhere_print_hint(lookup->out, &lookup->elsewhere, &lookup->meanings);
	}
	return STATUS_OK;
}

static int print_for_all_cpus(struct lookup *lookup)
{
	const struct answer *answer = &lookup->answer;

	if (!answer->readings.count && answer->obstacle.message[0])
		return report_obstacle(lookup, answer);
	if (meanings_group(&lookup->meanings, answer) < 0)
		return session_fail(lookup->session, "out of memory");
	start_text(lookup);
	if (lookup->session->all_cpus || !answer->matches.count)
		elsewhere_print_all(lookup->out, answer, &lookup->meanings);
	else
		elsewhere_print_hint(lookup->out, answer, &lookup->meanings);
	return STATUS_OK;
}

static int look_up_code(struct lookup *lookup, const struct code *code)
{
	const struct answer *answer = &lookup->answer;
	int status = STATUS_OK;

	if (answer_code(&lookup->answer, &lookup->scope, code) < 0)
		return session_fail(lookup->session, "out of memory");
	if (!lookup->session->json) {
		status = lookup->scope.cpus ? print_for_one_cpu(lookup, code)
					    : print_for_all_cpus(lookup);
	} else {
		matches_print_json(lookup->out, answer, NULL);
		if (!answer->readings.count && answer->obstacle.message[0])
			report_obstacle(lookup, answer);
	}
	return answer->matches.count ? status : STATUS_FAILED;
}

static int refuse(struct lookup *lookup, const char *operand, struct slice text,
		  const struct eventdb_error *error)
{
	const struct answer none = { .db = lookup->scope.db,
				     .input = text,
				     .cpu = lookup->scope.cpus ? lookup->scope.cpus[0] : NULL,
				     .obstacle = *error };

	if (lookup->session->json)
		matches_print_json(lookup->out, &none, NULL);
	return session_report(lookup->session, operand, error);
}

static int look_up_operand(struct session *session, const char *operand, void *context)
{
	struct lookup *lookup = context;
	struct slice rest = slice_of(operand);
	struct eventdb_error error;
	struct code code;
	int status = STATUS_OK, result;

	if (!slice_trim(rest).length)
		return session_fail(session, "an operand is empty");
	while ((result = code_next(operand, &rest, &code, &error)) != 0)
		status |= result < 0 ? refuse(lookup, operand, code.text, &error)
				     : look_up_code(lookup, &code);
	return status;
}

int lookup_run(struct session *session)
{
	cleanup(lookup_release) struct lookup lookup = { session, session->out };
	int status = lookup_scope(session, &lookup.scope);

	return status ? status : session_each_operand(session, look_up_operand, &lookup);
}
