/* eventdb info: this machine, the data, and what can be counted here. */
#include "eventdb/decode/labels.h"
#include "eventdb/query/inventory.h"
#include "eventdb/query/probe.h"
#include "tools/cli/json.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/facts.h"
#include "tools/eventdb/rows.h"

struct report {
	struct eventdb_machine *machine;
	struct inventory inventory;
	size_t event_count, metric_count;
	bool is_live; /* the machine is the one that we run on, so it was probed */
	struct probe probes[PROBE_COUNT];
};

static void report_release(struct report *report)
{
	inventory_release(&report->inventory);
}

static void json_counting(struct out *out, const struct report *report)
{
	if (!report->is_live) {
		json_null(out, "counting");
		return;
	}
	json_open(out, "counting", '{');
	for (size_t i = 0; i < PROBE_COUNT; i++) {
		const struct probe *probe = &report->probes[i];

		json_open(out, probe->key, '{');
		json_bool(out, "works", probe->works);
		json_string(out, "reason", probe->works ? NULL : probe->why_not.message);
		json_optional(out, "hint", probe->works ? NULL : probe->why_not.hint);
		json_close(out, '}');
	}
	json_close(out, '}');
}

static void print_object(struct session *session, const struct report *report)
{
	const struct eventdb_machine *machine = report->machine;
	const struct eventdb_cpu *cpu = machine->model_count ? machine->models[0] : NULL;
	const struct eventdb *db = machine->db;
	struct out *out = session->out;

	json_begin(out);
	json_string(out, "name", cpu ? eventdb_cpu_name(machine->db, cpu) : NULL);
	json_string(out, "title", cpu ? eventdb_cpu_title(machine->db, cpu) : NULL);
	json_string(out, "id", machine->cpu_id);
	json_open(out, "cpus", '[');
	for (size_t i = 0; i < machine->model_count; i++)
		json_string(out, NULL, eventdb_cpu_name(machine->db, machine->models[i]));
	json_close(out, ']');
	json_number(out, "events", report->event_count);
	json_number(out, "metrics", report->metric_count);
	json_string(out, "sysfs", machine->is_other_model ? NULL : machine->sysfs.root);
	json_open(out, "pmus", '[');
	for (size_t i = 0; i < report->inventory.entries.count; i++) {
		const struct pmu_entry *entry = &report->inventory.entries.items[i];

		if (entry->instance_count || !report->inventory.knows_sysfs)
			json_string(out, NULL, entry->name);
	}
	json_close(out, ']');
	json_string(out, "version", EVENTDB_VERSION);
	json_string(out, "db", session->db_path);
	json_open(out, "sources", '[');
	for (size_t i = 0; i < db->source_count; i++) {
		json_open(out, NULL, '{');
		json_string(out, "name", table_text(db, db->sources[i].name));
		json_optional(out, "version", table_text(db, db->sources[i].version));
		json_close(out, '}');
	}
	json_close(out, ']');
	json_counting(out, report);
	json_end(out);
}

static void put_title(struct out *out, const char *title)
{
	out_styled(out, STYLE_BOLD, title);
	out_char(out, '\n');
}

static void put_pmus(struct out *out, const char *label, const struct inventory *inventory,
		     bool in_sysfs)
{
	size_t count = 0;

	for (size_t i = 0; i < inventory->entries.count; i++) {
		const struct pmu_entry *entry = &inventory->entries.items[i];

		if (in_sysfs != (entry->instance_count > 0))
			continue;
		if (count++)
			out_char(out, ',');
		else
			put_label(out, label);
		out_wrapf(out, FACT_COLUMN, "%s%s", count > 1 ? " " : "", entry->name);
		if (entry->instance_count > 1)
			out_wrapf(out, FACT_COLUMN, " (%zu)", entry->instance_count);
	}
	if (count)
		out_char(out, '\n');
}

static void print_machine(struct out *out, const struct report *report)
{
	const struct eventdb_machine *machine = report->machine;

	put_title(out, "Machine");
	for (size_t i = 0; i < machine->model_count; i++)
		put_factf(out, i ? "" : "CPU", "%s (%s)",
			  eventdb_cpu_title(machine->db, machine->models[i]),
			  eventdb_cpu_name(machine->db, machine->models[i]));
	if (!machine->model_count) {
		put_fact(out, "CPU", machine->no_model.message);
		put_fact(out, "", machine->no_model.hint);
	}
	put_fact(out, "Id", machine->cpu_id);
	put_factf(out, "Events", "%zu, and %zu metrics", report->event_count, report->metric_count);
	put_fact(out, "Sysfs", machine->sysfs_was_given ? machine->sysfs.root : "");
	put_pmus(out, "PMUs", &report->inventory, true);
	put_pmus(out, report->inventory.knows_sysfs ? "Absent" : "PMUs", &report->inventory, false);
}

static void print_data(struct session *session, const struct eventdb *db)
{
	struct out *out = session->out;
	char label[LABEL_SIZE];

	put_title(out, "Data");
	put_factf(out, "Table", "%s, with the events of %u CPUs and SoCs",
		  session->db_path ?: "compiled into eventdb " EVENTDB_VERSION, db->cpu_count);
	for (size_t i = 0; i < db->source_count; i++) {
		source_label(db, &db->sources[i], label);
		put_factf(out, i ? "" : "Sources", "%s%s", label,
			  db->sources[i].version ? "" : " (version unknown)");
	}
}

static void print_counting(struct out *out, const struct report *report)
{
	put_title(out, "Counting");
	if (!report->is_live) {
		put_fact(out, "Not tried", "--cpu or --sysfs describes another machine");
		return;
	}
	for (size_t i = 0; i < PROBE_COUNT; i++) {
		const struct probe *probe = &report->probes[i];
		const struct eventdb_error *why = &probe->why_not;

		out_string(out, "  ");
		out_styled(out, probe->works ? STYLE_GOOD : STYLE_BAD, probe->works ? "yes" : "no");
		out_pad(out, FACT_COLUMN);
		out_string(out, probe->title);
		out_char(out, '\n');
		/* A cause is given once, after the last line that it holds for. */
		if (probe->works || (i + 1 < PROBE_COUNT && !probe[1].works &&
				     strcmp(why->message, probe[1].why_not.message) == 0))
			continue;
		out_pad(out, FACT_COLUMN + 2);
		out_wrapf(out, FACT_COLUMN + 2, "because %s%s%s", why->message,
			  *why->hint ? "; " : "", why->hint);
		out_char(out, '\n');
	}
}

static int gather(struct report *report, struct eventdb_error *error)
{
	struct eventdb_machine *machine = report->machine;
	int result = inventory_of_machine(&report->inventory, machine, NULL, error);

	for (size_t i = 0; i < report->inventory.entries.count; i++)
		if (report->inventory.entries.items[i].kind)
			report->event_count += report->inventory.entries.items[i].kind->event_count;
	for (size_t i = 0; i < machine->model_count; i++)
		report->metric_count += machine->models[i]->metric_count;
	report->is_live = !machine->sysfs_was_given && !machine->is_other_model;
	return result == 0 && report->is_live ? probe_counting(machine, report->probes, error)
					      : result;
}

static int run(struct session *session)
{
	cleanup(report_release) struct report report = { 0 };
	struct eventdb_error error;

	if (session->operand_count)
		return session_usage(session, "it takes no operand; name a CPU with --cpu");
	if (session->all_cpus)
		return session_usage(session,
				     "it is about one machine; 'eventdb cpus' lists all CPUs");
	if (!(report.machine = session_machine(session)))
		return STATUS_FAILED;
	if (gather(&report, &error) < 0)
		return session_report(session, NULL, &error);
	if (session->json) {
		print_object(session, &report);
		return STATUS_OK;
	}
	print_machine(session->out, &report);
	out_char(session->out, '\n');
	print_data(session, report.machine->db);
	out_char(session->out, '\n');
	print_counting(session->out, &report);
	return STATUS_OK;
}

const struct command info_command = {
	.name = "info",
	.operands = "",
	.summary = "Describe this machine, the data, and what can be counted here",
	.examples = "eventdb info",
	.run = run,
};
