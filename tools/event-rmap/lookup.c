/* Answering operands, on the chosen CPU and, where that helps, on the others. */
#include "tools/event-rmap/lookup.h"

#include "eventdb/decode/match.h"
#include "tools/cli/data.h"
#include "tools/cli/matches.h"
#include "tools/event-rmap/elsewhere.h"
#include "tools/event-rmap/memo.h"

/* Fewer operands are not worth setting up the memo. */
#define MEMO_FROM_OPERAND 64

struct lookup {
	struct session *session;
	struct out *out;
	struct scope scope;
	struct answer answer, elsewhere;
	struct meanings meanings;
	bool has_printed;
	size_t operand_count;
	struct memo memo;
};

static void lookup_release(struct lookup *lookup)
{
	answer_release(&lookup->answer);
	answer_release(&lookup->elsewhere);
	meanings_release(&lookup->meanings);
	memo_release(&lookup->memo);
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
		return session_no_memory(lookup->session);
	return STATUS_OK;
}

/* A number too wide for a core may be an uncore code that lost its PMU on the way. */
static int hint_at_uncore(struct lookup *lookup, const struct code *code)
{
	const struct answer *answer = &lookup->answer;
	const struct reading *reading = answer->readings.items;
	struct scope uncore = lookup->scope;

	if (answer->exact_count || !answer->readings.count || code->form > CODE_RAW || uncore.pmu ||
	    !reading->pmu || !reading_has_stray_bits(answer->db, reading))
		return STATUS_OK;
	uncore.is_uncore = uncore.exact_only = true;
	if (answer_code(&lookup->elsewhere, &uncore, code) < 0)
		return session_no_memory(lookup->session);
	elsewhere_print_pmus(lookup->out, &lookup->elsewhere);
	return STATUS_OK;
}

static int print_for_one_cpu(struct lookup *lookup, const struct code *code)
{
	const struct answer *answer = &lookup->answer;
	bool is_host = !session_option(lookup->session, "cpu") && !code->prefix.length;
	/* A name that this CPU has means what it says; only a number may be another machine's. */
	bool may_be_foreign =
		!answer->readings.count || (is_host && answer->readings.items->kind < READING_NAME);

	lookup->meanings.groups.count = 0;
	if (!answer->exact_count && may_be_foreign && answer->cpu &&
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
	return hint_at_uncore(lookup, code);
}

static int print_for_all_cpus(struct lookup *lookup)
{
	const struct answer *answer = &lookup->answer;

	if (!answer->readings.count && answer->obstacle.message[0])
		return report_obstacle(lookup, answer);
	if (meanings_group(&lookup->meanings, answer) < 0)
		return session_no_memory(lookup->session);
	start_text(lookup);
	if (lookup->session->all_cpus || !answer->matches.count)
		elsewhere_print_all(lookup->out, answer, &lookup->meanings);
	else
		elsewhere_print_hint(lookup->out, answer, &lookup->meanings);
	return STATUS_OK;
}

/* Software events and PTT configs mean the same everywhere. */
static bool needs_no_cpu(const struct answer *answer)
{
	return answer->readings.count == 1 &&
	       (!answer->readings.items->pmu || reading_is_ptt(answer->readings.items));
}

static int look_up_code(struct lookup *lookup, const struct code *code)
{
	const struct answer *answer = &lookup->answer;
	struct scope scope = lookup->scope;
	int status = STATUS_OK;

	/* skx::NAME chooses its own CPU. */
	if (code->prefix.length)
		scope = (struct scope){ session_whole_table(lookup->session), .pmu = scope.pmu,
					.exact_only = scope.exact_only };
	if (!scope.db)
		return STATUS_FAILED;
	if (answer_code(&lookup->answer, &scope, code) < 0)
		return session_no_memory(lookup->session);
	if (!lookup->session->json) {
		status = answer->cpu || needs_no_cpu(answer) ? print_for_one_cpu(lookup, code)
							     : print_for_all_cpus(lookup);
	} else {
		matches_print_json(lookup->out, answer, NULL);
		if (!answer->readings.count && answer->obstacle.message[0])
			report_obstacle(lookup, answer);
	}
	return answer_is_found(answer) ? status : STATUS_FAILED;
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

static int look_up_list(struct lookup *lookup, const char *operand)
{
	struct slice rest = slice_of(operand);
	struct eventdb_error error;
	struct code code;
	int status = STATUS_OK, result;

	if ((result = code_next(operand, &rest, &code, &error)) == 0) {
		error_describe(&error, "an operand is empty of events");
		return refuse(lookup, operand, slice_of(operand), &error);
	}
	for (; result != 0; result = code_next(operand, &rest, &code, &error))
		status |= result < 0 ? refuse(lookup, operand, code.text, &error)
				     : look_up_code(lookup, &code);
	return status;
}

static int look_up_operand(struct session *session, const char *operand, void *context)
{
	struct lookup *lookup = context;
	struct out *out = session->out;
	const struct slice key = slice_of(operand);
	const struct memo_entry *known = memo_find(&lookup->memo, key);

	if (known) {
		out_bytes(out, known->text + known->operand_length, known->output_length);
		return known->status;
	}

	const size_t start = out->length, flushes = out->flushes;
	/* The first answer alone has no blank line before it. */
	const bool is_typical = ++lookup->operand_count >= MEMO_FROM_OPERAND &&
				(lookup->has_printed || session->json);

	int status = look_up_list(lookup, operand);

	/* Any message on stderr flushes the buffer too, so this is the operand's whole effect. */
	if (is_typical && out->flushes == flushes)
		memo_keep(&lookup->memo, key,
			  (struct slice){ out->buffer + start, out->length - start }, status);
	return status;
}

int lookup_run(struct session *session)
{
	cleanup(lookup_release) struct lookup lookup = { session, session->out };
	int status = lookup_scope(session, &lookup.scope);

	return status ? status : session_each_operand(session, look_up_operand, &lookup);
}
