/* eventdb pmus: the kinds of PMU that a CPU has, and their instances on the machine. */
#include "eventdb/base/text.h"
#include "eventdb/machine/cpu-list.h"
#include "eventdb/query/inventory.h"
#include "eventdb/query/wiring.h"
#include "tools/cli/json.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/facts.h"
#include "tools/eventdb/records.h"
#include "tools/eventdb/rows.h"

enum column {
	EVENTS_COLUMN = 27,
	COUNTERS_COLUMN = 35,
	INSTANCES_COLUMN = 45,

	/* Of the buses and ports that PMUs serve. */
	ADDRESS_COLUMN = 16,
	PLACE_COLUMN = 30,
	DEVICES_COLUMN = 49
};

static void json_format(struct out *out, const struct layout *layout)
{
	json_open(out, "format", '[');
	for (size_t i = 0; i < layout->count; i++) {
		char bits[128];

		field_format_bits(&layout->fields[i], bits, sizeof(bits));
		json_open(out, NULL, '{');
		json_string(out, "term", layout->fields[i].name);
		json_string(out, "word", field_word_name(&layout->fields[i]));
		json_string(out, "bits", bits);
		json_close(out, '}');
	}
	json_close(out, ']');
}

static void json_links(struct out *out, const struct wiring *wiring,
		       const struct instance *instance)
{
	json_open(out, "serves", '[');
	for (size_t i = 0; i < wiring->links.count; i++) {
		const struct link *link = &wiring->links.items[i];

		if (link->instance != instance)
			continue;
		json_open(out, NULL, '{');
		json_string(out, "port", link->address);
		if (link->cpu >= 0) {
			json_number(out, "cpu", (uint64_t)link->cpu);
			json_number(out, "socket", link->socket);
		}
		json_pieces(out, "devices", link->devices, ' ');
		json_bool(out, "inferred", link->is_inferred);
		json_close(out, '}');
	}
	json_close(out, ']');
}

static void json_instance(struct out *out, const struct wiring *wiring,
			  const struct instance *instance)
{
	json_open(out, NULL, '{');
	json_string(out, "name", instance->name);
	json_number(out, "type", instance->type);
	if (instance->cpus) {
		json_open(out, "cpus", '[');
		for (size_t i = 0; i < instance->cpu_count; i++)
			json_number(out, NULL, (uint64_t)instance->cpus[i]);
		json_close(out, ']');
	} else {
		json_null(out, "cpus");
	}
	json_links(out, wiring, instance);
	json_close(out, '}');
}

static void print_object(struct out *out, const struct eventdb *db, const struct pmu_entry *entry,
			 const struct wiring *wiring)
{
	static const struct eventdb_pmu undescribed;
	const struct eventdb_pmu *kind = entry->kind ?: &undescribed;

	json_begin(out);
	json_string(out, "name", entry->name);
	json_string(out, "cpu", entry->kind ? table_text(db, db->cpus[kind->cpu].name) : NULL);
	json_bool(out, "core", entry->is_core);
	json_number(out, "events", kind->event_count);
	if (kind->general_counters || kind->fixed_counters) {
		json_number(out, "general_counters", kind->general_counters);
		json_number(out, "fixed_counters", kind->fixed_counters);
	} else {
		json_null(out, "general_counters");
		json_null(out, "fixed_counters");
	}
	json_optional(out, "identifier", table_text(db, kind->identifier));
	json_optional(out, "missing", entry->missing);
	json_open(out, "instances", '[');
	for (size_t i = 0; i < entry->instance_count; i++)
		json_instance(out, wiring, entry->instances[i]);
	json_close(out, ']');
	json_format(out, &entry->layout);
	json_end(out);
}

static void put_instances(struct out *out, size_t indent, const struct pmu_entry *entry,
			  bool knows_sysfs)
{
	size_t count = entry->instance_count;

	if (out->width && count > 2) {
		out_wrapf(out, indent, "%s and %zu more", entry->instances[0]->name, count - 1);
		return;
	}
	for (size_t i = 0; i < count; i++)
		out_wrapf(out, indent, "%s%s", i ? " " : "", entry->instances[i]->name);
	if (count)
		return;
	out_style(out, STYLE_DIM);
	out_wrap(out, indent,
		 *entry->missing ? entry->missing
		 : knows_sysfs	 ? "none in sysfs"
				 : "-");
	out_style(out, STYLE_PLAIN);
}

static void print_row(struct out *out, const struct pmu_entry *entry, bool knows_sysfs)
{
	const struct eventdb_pmu *kind = entry->kind;

	out_styled(out, STYLE_NAME, entry->name);
	next_column(out, EVENTS_COLUMN);
	out_printf(out, "%6u", kind ? kind->event_count : 0);
	next_column(out, COUNTERS_COLUMN);
	if (kind && kind->fixed_counters)
		out_printf(out, "%u+%u", kind->general_counters, kind->fixed_counters);
	else if (kind && kind->general_counters)
		out_decimal(out, kind->general_counters);
	else
		out_char(out, '-');
	next_column(out, INSTANCES_COLUMN);
	put_instances(out, INSTANCES_COLUMN, entry, knows_sysfs);
	out_char(out, '\n');
}

static void print_page(struct out *out, const struct eventdb *db, const struct pmu_entry *entry)
{
	const struct eventdb_pmu *kind = entry->kind;

	out_styled(out, STYLE_NAME, entry->name);
	if (kind)
		out_printf(out, " on %s has %u event%s\n",
			   table_text(db, db->cpus[kind->cpu].title), kind->event_count,
			   plural(kind->event_count));
	else
		out_string(out, " is in sysfs, but in no vendor's list\n");
	if (kind && (kind->general_counters || kind->fixed_counters))
		put_factf(out, "Counters", "%u general, %u fixed", kind->general_counters,
			  kind->fixed_counters);
	put_fact(out, "Identifier", kind ? table_text(db, kind->identifier) : "");
	put_fact(out, "Missing", entry->missing);
	for (size_t i = 0; i < entry->layout.count; i++) {
		const struct field *field = &entry->layout.fields[i];
		char bits[128];

		field_format_bits(field, bits, sizeof(bits));
		put_label(out, i ? "" : "Terms");
		out_printf(out, "%-18s %s:%s\n", field->name, field_word_name(field), bits);
	}
	for (size_t i = 0; i < entry->instance_count; i++) {
		const struct instance *instance = entry->instances[i];
		char cpus[SYSFS_TEXT_SIZE];

		cpu_list_format(instance->cpus, instance->cpu_count, cpus, sizeof(cpus));
		put_label(out, i ? "" : "Instances");
		out_printf(out, "%-18s type %u%s%s\n", instance->name, instance->type,
			   *cpus ? ", CPUs " : "", cpus);
	}
}

/* Across CPUs: each kind once, with the CPUs that have it. */
static void print_kinds(struct out *out, const struct pmu_set *scope)
{
	const struct eventdb_pmu *const *pmus = scope->pmus.items;
	const struct eventdb *db = scope->db;

	for (size_t i = 0; i < scope->pmus.count; i++) {
		size_t first = 0, last = i;

		while (pmus[first]->name != pmus[i]->name)
			first++;
		if (first < i)
			continue;
		out_styled(out, STYLE_NAME, table_text(db, pmus[i]->name));
		next_column(out, EVENTS_COLUMN);
		for (size_t j = i; j < scope->pmus.count; j++) {
			if (pmus[j]->name != pmus[i]->name ||
			    (j > i && pmus[j]->cpu == pmus[last]->cpu))
				continue;
			put_cpu(out, EVENTS_COLUMN, db, &db->cpus[pmus[j]->cpu], j == i);
			last = j;
		}
		out_char(out, '\n');
	}
}

static void print_table(struct out *out, const struct inventory *inventory)
{
	if (out->width) {
		out_style(out, STYLE_BOLD);
		out_printf(out, "%-*sEVENTS  COUNTERS  INSTANCES\n", EVENTS_COLUMN, "PMU");
		out_style(out, STYLE_PLAIN);
	}
	for (size_t i = 0; i < inventory->entries.count; i++)
		print_row(out, &inventory->entries.items[i], inventory->knows_sysfs);
}

/* The machine's own PMUs are listed even if the database has never heard of them, or of its CPU. */
static int take_inventory(struct session *session, const char *name, struct choice *choice,
			  struct inventory *inventory)
{
	struct eventdb_machine *machine = session->all_cpus ? NULL : session_machine(session);
	struct eventdb_error error;

	if (!machine && !session->all_cpus)
		return STATUS_FAILED;
	if (machine && !machine->model_count && !name && session->cpu && !session->sysfs)
		return session_report(session, NULL, &machine->no_model);
	if (machine && inventory_of_machine(inventory, machine, name, &error) < 0)
		return session_report(session, NULL, &error);
	if (machine && !machine->model_count && !name)
		session_report(session, NULL, &machine->no_model);
	if (inventory->entries.count)
		return STATUS_OK;
	if (machine && !name)
		return STATUS_FAILED;

	int status = choice_make(choice, session, name);

	if (status != STATUS_OK)
		return status;
	choice_explain(choice, session);
	return inventory_of_scope(inventory, &choice->scope) < 0 ? session_no_memory(session)
								 : STATUS_OK;
}

static void print_wiring(struct out *out, const struct wiring *wiring)
{
	if (!wiring->links.count)
		return;
	out_char(out, '\n');
	if (out->width) {
		out_style(out, STYLE_BOLD);
		out_printf(out, "%-*s%-*s%-*sDEVICES\n", ADDRESS_COLUMN, "PMU",
			   PLACE_COLUMN - ADDRESS_COLUMN, "BUS OR PORT",
			   DEVICES_COLUMN - PLACE_COLUMN, "COUNTED ON");
		out_style(out, STYLE_PLAIN);
	}
	for (size_t i = 0; i < wiring->links.count; i++) {
		const struct link *link = &wiring->links.items[i];

		out_styled(out, STYLE_NAME, link->instance->name);
		next_column(out, ADDRESS_COLUMN);
		out_text(out, link->address);
		next_column(out, PLACE_COLUMN);
		if (link->cpu < 0)
			out_char(out, '-');
		else
			out_printf(out, "socket %u, CPU %d", link->socket, link->cpu);
		next_column(out, DEVICES_COLUMN);
		out_wrapf(out, DEVICES_COLUMN, "%s%s", *link->devices ? link->devices : "-",
			  link->is_inferred ? " (inferred)" : "");
		out_char(out, '\n');
	}
}

static int answer(struct session *session, const char *name, void *page_count)
{
	cleanup(choice_release) struct choice choice = { 0 };
	cleanup(inventory_release) struct inventory inventory = { 0 };
	cleanup(wiring_release) struct wiring wiring = { 0 };
	int status = take_inventory(session, name, &choice, &inventory);
	struct out *out = session->out;

	if (status != STATUS_OK)
		return status;
	if (inventory.knows_sysfs && wiring_read(&wiring, session_machine(session), &inventory) < 0)
		return session_no_memory(session);
	for (size_t i = 0; i < inventory.entries.count && session->json; i++)
		print_object(out, inventory.db, &inventory.entries.items[i], &wiring);
	for (size_t i = 0; i < inventory.entries.count && !session->json && name; i++) {
		if ((*(size_t *)page_count)++)
			out_char(out, '\n');
		print_page(out, inventory.db, &inventory.entries.items[i]);
	}
	if (!session->json && !name && choice.compares_cpus)
		print_kinds(out, &choice.scope);
	else if (!session->json && !name)
		print_table(out, &inventory);
	if (!session->json)
		print_wiring(out, &wiring);
	if (wiring.problem.message[0])
		session_note(session, "Note: %s%s%s", wiring.problem.message,
			     wiring.problem.hint[0] ? "; " : "", wiring.problem.hint);
	return STATUS_OK;
}

static int run(struct session *session)
{
	const char *option = session_option(session, "pmu");
	size_t page_count = 0;
	int status = option || !session->operand_count ? answer(session, option, &page_count)
						       : STATUS_OK;

	return session_each_operand(session, answer, &page_count) ?: status;
}

const struct command pmus_command = {
	.name = "pmus",
	.operands = "[PMU...]",
	.summary = "List a CPU's PMUs, or show the terms and instances of one",
	.examples = "eventdb pmus\n"
		    "eventdb pmus --cpu spr iio",
	.options = (const struct option_row[]){ PMU_OPTION, { 0 } },
	.run = run,
};
