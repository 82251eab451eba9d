/* eventdb cpus: the CPUs that have data, and what they are called. */
#include "eventdb/decode/labels.h"
#include "tools/cli/json.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/records.h"
#include "tools/eventdb/rows.h"

enum column {
	SHORT_COLUMN = 17,
	TITLE_COLUMN = 31,
	COUNTS_COLUMN = 57,
	IDS_COLUMN = 81,
	WIDTH_FOR_IDS = 110,
};

struct cpu_printer {
	const struct eventdb *db;
	const struct eventdb_machine *machine; /* NULL under --cpu all */
	size_t row_count;
};

static bool is_current(const struct cpu_printer *printer, const struct eventdb_cpu *cpu)
{
	const struct eventdb_machine *machine = printer->machine;

	for (size_t i = 0; machine && i < machine->model_count; i++)
		if (strcmp(eventdb_cpu_name(machine->db, machine->models[i]),
			   eventdb_cpu_name(printer->db, cpu)) == 0)
			return true;
	return false;
}

static void print_object(struct out *out, const struct cpu_printer *printer,
			 const struct eventdb_cpu *cpu)
{
	const struct eventdb *db = printer->db;

	json_begin(out);
	json_string(out, "name", table_text(db, cpu->name));
	json_string(out, "title", table_text(db, cpu->title));
	json_string(out, "arch", table_text(db, cpu->arch));
	json_pieces(out, "aliases", table_text(db, cpu->aliases), ',');
	json_pieces(out, "ids", table_text(db, cpu->id_texts), ' ');
	json_open(out, "pmus", '[');
	for (size_t i = 0; i < cpu->pmu_count; i++)
		json_string(out, NULL, table_text(db, db->pmus[cpu->first_pmu + i].name));
	json_close(out, ']');
	json_number(out, "events", cpu->event_count);
	json_number(out, "metrics", cpu->metric_count);
	json_bool(out, "soc", cpu->is_soc);
	json_bool(out, "current", is_current(printer, cpu));
	json_end(out);
}

static void print_heading(struct out *out)
{
	out_style(out, STYLE_BOLD);
	out_printf(out, "%-*s%-*s%-*s%-8s%6s %7s%s", SHORT_COLUMN, "NAME",
		   TITLE_COLUMN - SHORT_COLUMN, "SHORT", COUNTS_COLUMN - TITLE_COLUMN, "TITLE",
		   "ARCH", "EVENTS", "METRICS", out->width >= WIDTH_FOR_IDS ? "  IDS" : "");
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
}

static void print_cpu(struct session *session, struct cpu_printer *printer,
		      const struct eventdb_cpu *cpu)
{
	const struct eventdb *db = printer->db;
	struct slice short_name = cpu_short_name(db, cpu);
	struct out *out = session->out;

	if (session->json) {
		print_object(out, printer, cpu);
		return;
	}
	if (out->width && !printer->row_count++)
		print_heading(out);
	out_styled(out, is_current(printer, cpu) ? STYLE_GOOD : STYLE_NAME,
		   table_text(db, cpu->name));
	next_column(out, SHORT_COLUMN);
	out_slice(out,
		  slice_equals(short_name, table_text(db, cpu->name)) ? slice_of("-") : short_name);
	next_column(out, TITLE_COLUMN);
	out_text(out, table_text(db, cpu->title));
	next_column(out, COUNTS_COLUMN);
	out_printf(out, "%-8s%6u %7u", cpu->is_soc ? "SoC" : table_text(db, cpu->arch),
		   cpu->event_count, cpu->metric_count);
	if (cpu->id_texts && (!out->width || out->width >= WIDTH_FOR_IDS)) {
		next_column(out, IDS_COLUMN);
		out_wrap(out, IDS_COLUMN, table_text(db, cpu->id_texts));
	}
	out_char(out, '\n');
}

/* An operand is one CPU in any spelling or, failing that, a part of some names. */
static int answer(struct session *session, const char *operand, void *context)
{
	struct cpu_printer *printer = context;
	const struct eventdb *db = printer->db;
	struct pattern pattern = pattern_of(operand);
	const struct eventdb_cpu *cpu;
	struct eventdb_error error;

	if (eventdb_cpu_find(db, operand, &cpu, &error) == 0) {
		print_cpu(session, printer, cpu);
		return STATUS_OK;
	}
	for (size_t i = 0; (cpu = eventdb_cpu_at(db, i)); i++) {
		const text_t texts[] = { cpu->name, cpu->title, cpu->arch, cpu->aliases,
					 cpu->id_texts };
		bool matches = false;

		for (size_t j = 0; j < ARRAY_SIZE(texts) && !matches; j++)
			matches = patterns_match(&pattern, 1, table_text(db, texts[j]));
		if (matches)
			print_cpu(session, printer, cpu);
	}
	return pattern.has_matched ? STATUS_OK : session_report(session, NULL, &error);
}

static int run(struct session *session)
{
	struct cpu_printer printer = { session_whole_table(session) };

	if (!printer.db || (!session->all_cpus && !(printer.machine = session_machine(session))))
		return STATUS_FAILED;
	if (session->operand_count)
		return session_each_operand(session, answer, &printer);
	for (size_t i = 0; i < printer.db->cpu_count; i++)
		print_cpu(session, &printer, &printer.db->cpus[i]);
	return STATUS_OK;
}

const struct command cpus_command = {
	.name = "cpus",
	.operands = "[CPU...]",
	.summary = "List the CPUs that have data, or look one up",
	.examples = "eventdb cpus\n"
		    "eventdb cpus neoverse\n"
		    "eventdb cpus GenuineIntel-6-8F",
	.run = run,
};
