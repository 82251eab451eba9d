/* eventdb port: the counterparts of events on another CPU. */
#include "eventdb/query/port.h"

#include <inttypes.h>

#include "tools/cli/json.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/facts.h"
#include "tools/eventdb/records.h"
#include "tools/eventdb/rows.h"

static const struct {
	const char *word;
	enum style style;
} statuses[] = {
	[PORT_SAME] = { "same", STYLE_GOOD },
	[PORT_REENCODED] = { "re-encoded", STYLE_WARNING },
	[PORT_RENAMED] = { "renamed", STYLE_WARNING },
	[PORT_MISSING] = { "missing", STYLE_BAD },
};

struct porter {
	struct eventdb_machine *machine; /* the old CPU, on a table with every CPU's events */
	const struct eventdb_cpu *to;
	bool as_perf;
	struct givens givens;
	size_t answer_count;

	/* The -e list is printed last, so that no note on stderr lands in the middle of it. */
	ARRAY(char) list;
	unsigned open_group;
	ARRAY(const char *) strings; /* of the event in hand, to leave out repeats */
};

static void porter_release(struct porter *porter)
{
	eventdb_machine_close(porter->machine);
	givens_release(&porter->givens);
	free(porter->list.items);
	free(porter->strings.items);
}

static const char *name_or_null(const struct eventdb *db, const struct eventdb_event *event)
{
	return event ? table_text(db, event->name) : NULL;
}

static void json_config(struct out *out, const char *key, bool is_known, uint64_t value)
{
	if (is_known)
		json_hex(out, key, value);
	else
		json_null(out, key);
}

static void print_object(struct out *out, const struct porter *porter, const struct given *given,
			 const struct port *port)
{
	const struct eventdb *db = porter->machine->db;
	const struct counterpart *counterpart = &port->counterpart;
	const char *unnamed = given->generic[0] || given->is_software ? given->text : NULL;

	json_begin(out);
	json_string(out, "input", given->text);
	json_optional(out, "reading", given->reading);
	json_string(out, "from", name_or_null(db, counterpart->from) ?: unnamed);
	json_string(out, "from_pmu", given->kind ? eventdb_pmu_name(db, given->kind) : given->pmu);
	json_config(out, "from_config", given->has_code, given->config);
	json_config(out, "from_config1", given->has_code, given->config1);
	json_string(out, "cpu", eventdb_cpu_name(db, porter->to));
	json_string(out, "pmu", port->pmu ? eventdb_pmu_name(db, port->pmu) : NULL);
	json_string(out, "name", port->status == PORT_MISSING ? NULL : name_or_null(db, counterpart->to) ?: unnamed);
	json_config(out, "config", port->has_code, port->config);
	json_config(out, "config1", port->has_code, port->config1);
	json_string(out, "status", statuses[port->status].word);
	json_optional(out, "terms", port->terms);
	json_optional(out, "evidence", counterpart->evidence);
	json_bool(out, "guess", counterpart->is_guess);
	json_open(out, "candidates", '[');
	for (size_t i = 0; i < counterpart->candidate_count; i++)
		json_string(out, NULL, name_or_null(db, counterpart->candidates[i]));
	json_close(out, ']');
	json_string(out, "old_code_means", name_or_null(db, port->trap));
	json_optional(out, "problem", port->problem);
	json_optional(out, "perf", port->perf);
	json_end(out);
}

static void put_event(struct out *out, const struct eventdb *db, const struct eventdb_pmu *pmu,
		      const char *name, const char *terms)
{
	out_wrapf(out, FACT_COLUMN, "%s%s%s", *name ? name : "undocumented", *terms ? " with " : "",
		  terms);
	if (pmu && strcmp(eventdb_pmu_name(db, pmu), "cpu") != 0)
		out_wrapf(out, FACT_COLUMN, " on %s", eventdb_pmu_name(db, pmu));
}

static void put_config(struct out *out, uint64_t config, uint64_t config1)
{
	if (config1)
		out_wrapf(out, FACT_COLUMN, " (0x%" PRIx64 ",config1=0x%" PRIx64 ")", config,
			  config1);
	else
		out_wrapf(out, FACT_COLUMN, " (0x%" PRIx64 ")", config);
}

/* Where the vendor describes two events differently, it is for the reader to compare. */
static void put_description(struct out *out, const struct eventdb *db, const struct port *port,
			    const struct eventdb_event *event)
{
	const struct counterpart *counterpart = &port->counterpart;

	out_char(out, '\n');
	if (!event || port->status == PORT_SAME ||
	    (counterpart->from && counterpart->to &&
	     counterpart->from->brief == counterpart->to->brief))
		return;
	out_style(out, STYLE_DIM);
	put_fact(out, "", table_text(db, event->brief));
	out_style(out, STYLE_PLAIN);
}

static void put_remarks(struct out *out, const struct porter *porter, const struct port *port)
{
	const struct counterpart *counterpart = &port->counterpart;
	const struct eventdb *db = porter->machine->db;

	put_fact(out, counterpart->is_guess ? "Guess" : "Evidence", counterpart->evidence);
	put_fact(out, "Problem", port->problem);
	for (size_t i = 0; i < counterpart->candidate_count; i++) {
		put_label(out, i ? "" : "Nearest");
		out_text(out, name_or_null(db, counterpart->candidates[i]));
		next_column(out, 0);
		out_style(out, STYLE_DIM);
		out_clip(out, table_text(db, counterpart->candidates[i]->brief));
		out_style(out, STYLE_PLAIN);
		out_char(out, '\n');
	}
	if (counterpart->to && counterpart->to->flags & EVENTDB_EVENT_DEPRECATED)
		put_factf(out, "Note", "the name is deprecated on %s",
			  eventdb_cpu_title(db, porter->to));
	if (port->trap)
		put_factf(out, "Warning", "on %s the old code is %s: %s",
			  eventdb_cpu_title(db, porter->to), name_or_null(db, port->trap),
			  table_text(db, port->trap->brief));
}

static void print_answer(struct out *out, const struct porter *porter, const struct given *given,
			 const struct port *port)
{
	const struct counterpart *counterpart = &port->counterpart;
	const struct eventdb *db = porter->machine->db;

	out_styled(out, STYLE_NAME, given->text);
	out_printf(out, "%s%s: ", *given->reading ? ", " : "", given->reading);
	out_styled(out, statuses[port->status].style, statuses[port->status].word);
	out_wrapf(out, 2, "%s on %s", counterpart->is_guess ? " (a guess)" : "",
		  eventdb_cpu_title(db, porter->to));
	if (port->pmu && port->pmu->is_core && strcmp(eventdb_pmu_name(db, port->pmu), "cpu") != 0)
		out_wrapf(out, 2, " (%s)", eventdb_pmu_name(db, port->pmu));
	out_char(out, '\n');
	if (given->has_code && port->status != PORT_SAME) {
		put_label(out, "Was");
		put_event(out, db, given->kind,
			  name_or_null(db, counterpart->from) ?: given->generic, port->terms);
		put_config(out, given->config, given->config1);
		put_description(out, db, port, counterpart->from);
	}
	if (port->has_code) {
		put_label(out, "Is");
		put_event(out, db, port->pmu, name_or_null(db, counterpart->to) ?: given->generic,
			  port->terms);
		put_config(out, port->config, port->config1);
		put_description(out, db, port, counterpart->to);
	}
	put_remarks(out, porter, port);
	put_fact(out, "perf", port->perf);
}

/* There is always room for the brace. */
static void end_group(struct porter *porter)
{
	if (porter->open_group)
		porter->list.items[porter->list.count++] = '}';
	porter->open_group = 0;
}

/* The list itself is the result. Whatever its user should know goes to stderr. */
static int add_to_list(struct session *session, struct porter *porter, const struct given *given,
		       const struct port *port)
{
	const struct eventdb *db = porter->machine->db;
	const struct counterpart *counterpart = &port->counterpart;
	const char *copy;

	if (!port->perf[0]) {
		session_note(session, "%s is left out: it is %s on %s%s%s%s%s", given->text,
			     port->status == PORT_MISSING ? "missing" : "unusable",
			     eventdb_cpu_title(db, porter->to), port->pmu ? ", PMU " : "",
			     port->pmu ? eventdb_pmu_name(db, port->pmu) : "",
			     port->problem[0] ? "; " : "", port->problem);
		return 0;
	}
	for (size_t i = 0; i < porter->strings.count; i++)
		if (strcmp(porter->strings.items[i], port->perf) == 0)
			return 0;
	if (counterpart->is_guess)
		session_note(session, "%s is only guessed to be %s: %s", given->text,
			     name_or_null(db, counterpart->to), counterpart->evidence);
	if (!(copy = arena_copy(&porter->givens.strings, slice_of(port->perf))) ||
	    array_reserve(&porter->strings, 1) < 0 ||
	    array_reserve(&porter->list, strlen(copy) + sizeof("},{}")) < 0)
		return -ENOMEM;
	porter->strings.items[porter->strings.count++] = copy;
	if (given->group != porter->open_group)
		end_group(porter);
	porter->list.count += (size_t)sprintf(porter->list.items + porter->list.count, "%s%s%s",
					      porter->list.count ? "," : "",
					      given->group && !porter->open_group ? "{" : "", copy);
	porter->open_group = given->group;
	return 0;
}

/* 1 if it has a counterpart on some PMU, else 0; or -ENOMEM. */
static int port_given(struct session *session, struct porter *porter, const struct given *given)
{
	struct port answers[PORT_MAX_ANSWERS];
	int count = port_event(answers, porter->machine->db, given, porter->to), found = 0;

	for (int i = 0; i < count; i++) {
		found |= porter->as_perf ? answers[i].perf[0] != '\0'
					 : answers[i].status != PORT_MISSING;
		if (porter->as_perf) {
			if (add_to_list(session, porter, given, &answers[i]) < 0)
				return -ENOMEM;
		} else if (session->json) {
			print_object(session->out, porter, given, &answers[i]);
		} else {
			out_string(session->out, porter->answer_count++ ? "\n" : "");
			print_answer(session->out, porter, given, &answers[i]);
		}
	}
	return count < 0 ? count : found;
}

/* The resolver refuses an event that the kernel cannot program, but it may have a counterpart. */
static int read_operand(struct porter *porter, const char *operand, struct eventdb_error *error)
{
	struct eventdb_machine *machine = porter->machine;
	int result = givens_read(&porter->givens, machine, operand, error);
	const struct eventdb_event *event;

	if (result < 0 && eventdb_lookup_name(machine->db, machine->models[0], operand, &event, 1))
		return givens_add_event(&porter->givens, machine->db, operand, event) < 0
			       ? error_no_memory(error)
			       : 0;
	return result;
}

static void print_failure(struct out *out, const char *operand, const struct eventdb_error *error)
{
	json_begin(out);
	json_string(out, "input", operand);
	json_null(out, "from");
	json_null(out, "name");
	json_code(out, "config", "config1", NULL, NULL);
	json_string(out, "status", statuses[PORT_MISSING].word);
	json_string(out, "error", error->message);
	json_end(out);
}

/* The resolver orders a group by PMU, but an answer is about one written event. */
static int compare_origins(const void *left, const void *right)
{
	const struct given *a = left, *b = right;

	if (a->origin != b->origin)
		return a->origin < b->origin ? -1 : 1;
	if (a->kind && b->kind && a->kind != b->kind)
		return a->kind < b->kind ? -1 : 1;
	return strverscmp(a->pmu, b->pmu) ?: strcmp(b->reading, a->reading);
}

static int answer(struct session *session, const char *operand, void *context)
{
	struct porter *porter = context;
	const struct givens *givens = &porter->givens;
	struct eventdb_error error;
	int status = STATUS_OK, found = 0;

	porter->givens.count = 0;
	arena_reset(&porter->givens.strings);
	if (read_operand(porter, operand, &error) < 0) {
		if (session->json)
			print_failure(session->out, operand, &error);
		return session_report(session, operand, &error);
	}
	qsort(givens->items, givens->count, sizeof(*givens->items), compare_origins);
	for (size_t i = 0; i < givens->count; i++) {
		if (!i || givens->items[i].origin != givens->items[i - 1].origin)
			porter->strings.count = found = 0;

		int result = port_given(session, porter, &givens->items[i]);

		if (result < 0)
			return fail_for_memory(session);
		found |= result;
		if (!found && (i + 1 == givens->count ||
			       givens->items[i + 1].origin != givens->items[i].origin))
			status = STATUS_FAILED;
	}
	end_group(porter);
	return status;
}

static int run(struct session *session)
{
	const char *to = session_option(session, "to"), *form = session_option(session, "as");
	const struct eventdb_machine_options options = { sizeof(options), session->cpu,
							 session->sysfs };
	cleanup(porter_release) struct porter porter = { .as_perf = form != NULL };
	const struct eventdb_cpu *from;
	struct eventdb_error error;

	if (!to || session->all_cpus)
		return session_usage(session,
				     "name one old CPU with --cpu, and the new one with --to");
	if (form && (strcmp(form, "perf") != 0 || session->json))
		return session_usage(session,
				     "--as takes only 'perf', and does not go with --json");
	if (!session->operand_count)
		return session_usage(session, "give the events to port");

	const struct eventdb *db = session_whole_table(session);

	if (!db)
		return STATUS_FAILED;
	if (eventdb_machine_open(db, &options, &porter.machine, &error) < 0 ||
	    eventdb_machine_cpu(porter.machine, &from, &error) < 0 ||
	    eventdb_cpu_find(db, to, &porter.to, &error) < 0)
		return session_report(session, NULL, &error);

	int status = session_each_operand(session, answer, &porter);

	if (porter.list.count) {
		out_slice(session->out, (struct slice){ porter.list.items, porter.list.count });
		out_char(session->out, '\n');
	}
	return status;
}

const struct command port_command = {
	.name = "port",
	.operands = "--to CPU EVENT...",
	.summary = "Find the counterparts of names or codes on another CPU",
	.examples = "eventdb port --cpu skx --to spr 0x1c4 uops_issued.any\n"
		    "eventdb port --cpu hsx --to icx --as perf r10e,r20d1:u",
	.options =
		(const struct option_row[]){
			{ "to", "CPU", "the new CPU; --cpu is the old one" },
			{ "as", "perf", "print only the replacement list for perf's -e" },
			{ 0 },
		},
	.run = run,
};
