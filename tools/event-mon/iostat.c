/* event-mon iostat: PCIe bandwidth for each IIO stack or root port. */
#include "eventdb/encode/attrs.h"
#include "tools/event-mon/commands.h"
#include "tools/event-mon/iostat-report.h"
#include "tools/event-mon/runner.h"

static void release_report(struct iostat_report *report)
{
	routes_release(&report->routes);
	free(report->traffic);
}

static const char *join_names(struct arena *arena, struct name_list list)
{
	size_t size = 1;

	for (size_t i = 0; i < list.count; i++)
		size += strlen(list.names[i]) + 1;

	char *text = arena_alloc(arena, size), *end = text;

	if (!text)
		return NULL;
	*end = '\0';
	for (size_t i = 0; i < list.count; i++)
		end = stpcpy(stpcpy(end, i ? " " : ""), list.names[i]);
	return text;
}

static int find_routes(struct session *session, struct eventdb_machine *machine,
		       struct iostat_report *report, struct eventdb_error *error)
{
	struct routes *routes = &report->routes;
	int result = routes_read(routes, machine, report->by_port, error);

	if (result == 0 && session->operand_count)
		result = routes_choose(routes, machine, session->operands, session->operand_count,
				       error);
	if (result < 0)
		return result;
	report->sysfs = &machine->sysfs;
	report->traffic = traffic_new(report->sysfs, routes);
	report->device_lists = arena_alloc(&routes->arena, routes->list.count * sizeof(char *));
	if (!report->traffic || !report->device_lists)
		return error_no_memory(error);
	for (size_t i = 0; i < routes->list.count; i++)
		if (!(report->device_lists[i] =
			      join_names(&routes->arena, routes->list.items[i].devices)))
			return error_no_memory(error);
	return 0;
}

static int begin(struct measurement *measurement)
{
	const struct iostat_report *report = measurement->context;
	const struct eventdb_error *why = &report->routes.no_buses;

	if (report->routes.is_inferred && !measurement->session->json)
		session_note(
			measurement->session,
			"The kernel does not say which bus each stack serves: this is inferred from PCI configuration space.");
	if (why->message[0])
		session_note(measurement->session, "Stacks are shown by number, because %s%s%s.",
			     why->message, why->hint[0] ? "; " : "", why->hint);
	if (measurement->separator)
		iostat_print_csv_heading(measurement);
	return STATUS_OK;
}

static void print(struct measurement *measurement)
{
	struct iostat_report *report = measurement->context;

	if (!report->is_list)
		traffic_update(report->traffic, report->sysfs, &report->routes,
			       measurement->monitor);
	if (measurement->session->json)
		iostat_print_json(measurement);
	else if (measurement->separator)
		iostat_print_csv(measurement);
	else if (report->is_list)
		iostat_print_list(measurement);
	else
		iostat_print_table(measurement);
}

static int list(struct measurement *measurement)
{
	begin(measurement);
	print(measurement);
	return STATUS_OK;
}

static int read_options(struct measurement *measurement, struct iostat_report *report)
{
	struct session *session = measurement->session;
	const char *by = session_option(session, "by");

	report->is_list = session_option(session, "list");
	report->by_port = by && strcmp(by, "port") == 0;
	if (by && !report->by_port && strcmp(by, "bus") != 0)
		return session_usage(session, "--by takes bus or port, not '%s'", by);
	if (report->is_list && session->workload)
		return session_usage(session, "--list runs no command");
	return measure_read_options(measurement);
}

static int run(struct session *session)
{
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();
	cleanup(release_report) struct iostat_report report = { 0 };
	struct measurement measurement = {
		.session = session,
		.out = session->out,
		.interval = session->workload ? 0 : NS_PER_SECOND,
		.options = { sizeof(measurement.options), .flags = EVENTDB_MONITOR_SYSTEM_WIDE },
		.begin = begin,
		.report = print,
		.context = &report,
	};
	struct eventdb_machine *machine;
	struct eventdb_error error;
	int status;

	if (!attrs)
		return session_no_memory(session);
	if ((status = read_options(&measurement, &report)) != STATUS_OK ||
	    (status = measure_machine(session, &machine)) != STATUS_OK)
		return status;
	if (find_routes(session, machine, &report, &error) < 0)
		return session_report(session, NULL, &error);
	if (report.is_list)
		return measure_with_output(&measurement, list);
	if (traffic_resolve(machine, &report.routes, attrs, &error) < 0)
		return session_report(session, NULL, &error);
	return measure(&measurement, attrs);
}

const struct command iostat_command = {
	.name = "iostat",
	.operands = "[DEV...] [-- COMMAND...]",
	.summary = "Show PCIe bandwidth for each IIO stack or root port",
	.examples = "event-mon iostat --by port\n"
		    "event-mon iostat nvme0n1 0000:85 -- fio job.fio",
	.options =
		(const struct option_row[]){
			{ "list", NULL, "show the stacks and their devices, and count nothing",
			  'l' },
			{ "by", "bus|port", "a row for each root bus (the default) or root port" },
			MEASURE_OPTIONS,
			{ 0 },
		},
	.run = run,
	.workload = WORKLOAD_AFTER_DASHES,
};
