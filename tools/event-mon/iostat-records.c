/* Traffic for programs: JSON Lines and CSV. */
#include "tools/cli/json.h"
#include "tools/event-mon/fields.h"
#include "tools/event-mon/iostat-report.h"
#include "tools/event-mon/runner.h"

static uint64_t rounded(double rate)
{
	return rate < 0x1p63 ? (uint64_t)(rate + 0.5) : UINT64_MAX;
}

static bool has_share(const struct traffic *traffic)
{
	return traffic->is_counted && traffic->link.capacity;
}

static void print_json_number(struct out *out, const char *key, bool is_known, uint64_t value)
{
	if (is_known)
		json_number(out, key, value);
	else
		json_null(out, key);
}

static void print_json_route(struct out *out, const struct route *route, const struct link *link)
{
	char text[PCI_TEXT_SIZE];

	json_string(out, "port", route_address(route, text));
	json_string(out, "bus", route->has_bus ? pci_bus_format(route->stack.bus, text) : NULL);
	json_string(out, "pmu", route->stack.instance->name);
	json_number(out, "cpu", (uint64_t)route->stack.cpu);
	json_number(out, "socket", route->stack.socket);
	json_hex(out, "ch_mask", route->parts);
	json_open(out, "devices", '[');
	for (size_t i = 0; i < route->devices.count; i++)
		json_string(out, NULL, route->devices.names[i]);
	json_close(out, ']');
	print_json_number(out, "link_capacity", link->capacity, rounded(link->capacity));
}

static void print_json_traffic(struct out *out, const struct traffic *traffic)
{
	for (enum flow flow = 0; flow < FLOW_COUNT; flow++)
		print_json_number(out, flow_name(flow), traffic->is_counted,
				  rounded(traffic->rates[flow]));
	if (has_share(traffic))
		json_real(out, "link_share", traffic->load / traffic->link.capacity);
	else
		json_null(out, "link_share");
	json_number(out, "enabled", traffic->enabled);
	json_number(out, "running", traffic->running);
}

void iostat_print_json(const struct measurement *measurement)
{
	const struct iostat_report *report = measurement->context;
	struct out *out = measurement->out;

	for (size_t i = 0; i < report->routes.list.count; i++) {
		json_begin(out);
		if (!report->is_list)
			json_real(out, "time", (double)measurement->time / NS_PER_SECOND);
		print_json_route(out, &report->routes.list.items[i], &report->traffic[i].link);
		json_bool(out, "inferred", report->routes.is_inferred);
		if (!report->is_list)
			print_json_traffic(out, &report->traffic[i]);
		json_end(out);
	}
}

void iostat_print_csv_heading(const struct measurement *measurement)
{
	static const char *const names[] = { "port",	"pmu",	    "cpu",	    "socket",
					     "devices", "inferred", "link_capacity" };
	const struct iostat_report *report = measurement->context;
	struct csv csv = { measurement->out, measurement->separator };

	if (!report->is_list)
		csv_field(&csv, "time");
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		csv_field(&csv, names[i]);
	if (!report->is_list) {
		for (enum flow flow = 0; flow < FLOW_COUNT; flow++)
			csv_field(&csv, flow_name(flow));
		csv_field(&csv, "link_share");
		csv_field(&csv, "enabled");
		csv_field(&csv, "running");
	}
	csv_end(&csv);
}

static void print_csv_number(struct csv *csv, bool is_known, uint64_t value)
{
	char text[NUMBER_SIZE];

	csv_field(csv, is_known ? format_whole(text, value) : NULL);
}

static void print_csv_traffic(struct csv *csv, const struct traffic *traffic)
{
	char text[NUMBER_SIZE];

	for (enum flow flow = 0; flow < FLOW_COUNT; flow++)
		print_csv_number(csv, traffic->is_counted, rounded(traffic->rates[flow]));
	csv_field(csv, has_share(traffic)
			       ? format_fixed(text, traffic->load / traffic->link.capacity, 4)
			       : NULL);
	print_csv_number(csv, true, traffic->enabled);
	print_csv_number(csv, true, traffic->running);
}

void iostat_print_csv(const struct measurement *measurement)
{
	const struct iostat_report *report = measurement->context;
	struct csv csv = { measurement->out, measurement->separator };
	char text[NUMBER_SIZE];

	for (size_t i = 0; i < report->routes.list.count; i++) {
		const struct route *route = &report->routes.list.items[i];
		double capacity = report->traffic[i].link.capacity;

		if (!report->is_list)
			csv_field(&csv,
				  format_fixed(text, (double)measurement->time / NS_PER_SECOND, 9));
		csv_field(&csv, route_address(route, text));
		csv_field(&csv, route->stack.instance->name);
		print_csv_number(&csv, true, (uint64_t)route->stack.cpu);
		print_csv_number(&csv, true, route->stack.socket);
		csv_field(&csv, report->device_lists[i]);
		csv_field(&csv, report->routes.is_inferred ? "true" : "false");
		print_csv_number(&csv, capacity, rounded(capacity));
		if (!report->is_list)
			print_csv_traffic(&csv, &report->traffic[i]);
		csv_end(&csv);
	}
}
