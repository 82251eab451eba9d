/* event-mon ptt list: each PMU's root ports and requesters. */
#include "eventdb/machine/cpu-list.h"
#include "eventdb/trace/units.h"
#include "tools/cli/data.h"
#include "tools/cli/json.h"
#include "tools/event-mon/ptt.h"

struct listing {
	struct out *out;
	const struct pci_device *devices;
	size_t device_count;
};

struct filter {
	const char *name;
	bool is_port;
	struct pci_address address;
	uint32_t value;
};

static struct filter filter_named(const char *name, bool is_port)
{
	struct filter filter = { name, is_port };

	filter.value = ptt_filter_named(name, is_port, &filter.address);
	return filter;
}

static void print_json_filters(const struct listing *listing, const struct name_list *names,
			       bool is_port)
{
	struct out *out = listing->out;

	json_open(out, is_port ? "ports" : "requesters", '[');
	for (size_t i = 0; i < names->count; i++) {
		struct filter filter = filter_named(names->names[i], is_port);

		json_open(out, NULL, '{');
		json_string(out, "address", filter.name);
		json_hex(out, "filter", filter.value);
		json_open(out, "devices", '[');
		for (size_t j = 0; j < listing->device_count; j++)
			if (ptt_filter_covers(filter.address, is_port, &listing->devices[j]))
				json_string(out, NULL, listing->devices[j].name);
		json_close(out, ']');
		json_close(out, '}');
	}
	json_close(out, ']');
}

static void print_json(const struct listing *listing, const struct instance *unit,
		       const struct ptt_filters *filters)
{
	struct out *out = listing->out;

	json_begin(out);
	json_string(out, "pmu", unit->name);
	json_number(out, "type", unit->type);
	json_open(out, "cpus", '[');
	for (size_t i = 0; i < unit->cpu_count; i++)
		json_number(out, NULL, (uint64_t)unit->cpus[i]);
	json_close(out, ']');
	print_json_filters(listing, &filters->ports, true);
	print_json_filters(listing, &filters->requesters, false);
	json_end(out);
}

static void print_filters(const struct listing *listing, const struct name_list *names,
			  bool is_port)
{
	struct out *out = listing->out;

	for (size_t i = 0; i < names->count; i++) {
		struct filter filter = filter_named(names->names[i], is_port);
		const char *separator = "  ";

		out_string(out, is_port ? "  root port  " : "  requester  ");
		out_styled(out, STYLE_BOLD, filter.name);
		out_printf(out, "  filter=0x%05x", filter.value);
		for (size_t j = 0; j < listing->device_count; j++) {
			if (!ptt_filter_covers(filter.address, is_port, &listing->devices[j]))
				continue;
			out_string(out, separator);
			out_styled(out, STYLE_NAME, listing->devices[j].name);
			separator = " ";
		}
		out_char(out, '\n');
	}
}

static void print_text(const struct listing *listing, const struct instance *unit,
		       const struct ptt_filters *filters)
{
	struct out *out = listing->out;
	char cpus[SYSFS_TEXT_SIZE];

	cpu_list_format(unit->cpus, unit->cpu_count, cpus, sizeof(cpus));
	out_styled(out, STYLE_NAME, unit->name);
	out_printf(out, "  CPUs %s\n", unit->cpu_count ? cpus : "offline");
	print_filters(listing, &filters->ports, true);
	print_filters(listing, &filters->requesters, false);
	if (filters->ports.count + filters->requesters.count)
		return;
	out_string(out, "  ");
	out_wrap(
		out, 2,
		"It lists no filters, as before Linux 6.5: give 'record --event' a filter= instead.");
	out_char(out, '\n');
}

static int run(struct session *session)
{
	cleanup(arena_release) struct arena arena = { 0 };
	struct listing listing = { session->out };
	const struct instance_list *units;
	struct eventdb_machine *machine;
	struct eventdb_error error;
	struct ptt_filters filters;

	if (session->operand_count)
		return session_usage(session, "unexpected operand '%s'", session->operands[0]);
	if (!(machine = session_machine(session)))
		return STATUS_FAILED;
	if (ptt_units(machine, &arena, &units, &error) < 0 ||
	    pci_named_devices(&machine->sysfs, &arena, &listing.devices, &listing.device_count,
			      &error) < 0)
		return session_report(session, NULL, &error);
	for (size_t i = 0; i < units->count; i++) {
		const struct instance *unit = units->items[i];

		if (ptt_filters_read(&machine->sysfs, unit->name, &arena, &filters, &error) < 0)
			return session_report(session, NULL, &error);
		(session->json ? print_json : print_text)(&listing, unit, &filters);
	}
	return STATUS_OK;
}

const struct command ptt_list_command = {
	.name = "list",
	.summary = "Show the PTT PMUs, and the root ports and requesters they trace",
	.examples = "event-mon ptt list",
	.run = run,
};
