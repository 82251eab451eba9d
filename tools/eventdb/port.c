/* eventdb port: the counterparts of events on another CPU. */
#include "eventdb/query/port-list.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/port-print.h"
#include "tools/eventdb/rows.h"

struct porter {
	struct eventdb_machine *machine; /* the old CPU, on a table with every CPU's events */
	const struct eventdb_cpu *to;
	bool as_perf;
	struct givens givens;
	size_t answer_count;
	struct port_list list; /* printed last, so that no note lands in the middle of it */
};

static void porter_release(struct porter *porter)
{
	eventdb_machine_close(porter->machine);
	givens_release(&porter->givens);
	port_list_release(&porter->list);
}

/* 1 if it has a counterpart on some PMU, else 0; or -ENOMEM. */
static int port_given(struct session *session, struct porter *porter, const struct given *given)
{
	struct port answers[PORT_MAX_ANSWERS];
	const struct eventdb *db = porter->machine->db;
	int count = port_event(answers, db, given, porter->to), found = 0;

	for (int i = 0; i < count; i++) {
		found |= porter->as_perf ? answers[i].perf[0] != '\0'
					 : answers[i].status != PORT_MISSING;
		if (porter->as_perf) {
			port_note(session, db, porter->to, given, &answers[i]);
			if (answers[i].perf[0] &&
			    port_list_add(&porter->list, db, given, &answers[i]) < 0)
				return -ENOMEM;
		} else if (session->json) {
			port_print_json(session->out, db, porter->to, given, &answers[i]);
		} else {
			out_string(session->out, porter->answer_count++ ? "\n" : "");
			port_print(session->out, db, porter->to, given, &answers[i]);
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
			port_print_failure(session->out, operand, &error);
		return session_report(session, operand, &error);
	}
	qsort(givens->items, givens->count, sizeof(*givens->items), compare_origins);
	for (size_t i = 0; i < givens->count; i++) {
		if (!i || givens->items[i].origin != givens->items[i - 1].origin)
			found = 0;

		int result = port_given(session, porter, &givens->items[i]);

		if (result < 0)
			return session_no_memory(session);
		found |= result;
		if (!found && (i + 1 == givens->count ||
			       givens->items[i + 1].origin != givens->items[i].origin))
			status = STATUS_FAILED;
	}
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

	if (port_list_write(&porter.list) < 0)
		return session_no_memory(session);
	if (porter.list.text.count) {
		out_slice(session->out,
			  (struct slice){ porter.list.text.items, porter.list.text.count });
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
