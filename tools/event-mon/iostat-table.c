/* Traffic for people: the list of routes, and a table that a terminal shows live. */
#include <sys/ioctl.h>

#include "tools/event-mon/fields.h"
#include "tools/event-mon/iostat-report.h"
#include "tools/event-mon/runner.h"

#define MEGABYTE 1e6
#define RATE_WIDTH 8
#define SHARE_WIDTH 6
#define QUIET (0.05 * MEGABYTE) /* it shows as 0.0 */
#define LEAST_FULL_BAR (100 * MEGABYTE)
#define BUSY 0.5
#define SATURATED 0.8 /* packet headers take most of the rest */
#define TABLE_COLUMNS 80

struct table {
	const struct iostat_report *report;
	struct out *out;
	size_t name_width, bar_width, lines;
};

static const char *name_of(const struct route *route, char text[PCI_TEXT_SIZE])
{
	return route->has_bus ? route_address(route, text) : route->stack.instance->name;
}

static const char *name_heading(const struct iostat_report *report)
{
	if (!report->routes.list.items[0].has_bus)
		return "STACK";
	return report->by_port ? "PORT" : "BUS";
}

static size_t widest_name(const struct routes *routes)
{
	char text[PCI_TEXT_SIZE];
	size_t widest = 0;

	for (size_t i = 0; i < routes->list.count; i++) {
		size_t length = strlen(name_of(&routes->list.items[i], text));

		widest = length > widest ? length : widest;
	}
	return widest;
}

static void print_list_row(const struct iostat_report *report, struct out *out, size_t index,
			   size_t column)
{
	const struct route *route = &report->routes.list.items[index];
	const struct link *link = &report->traffic[index].link;
	char text[PCI_TEXT_SIZE];

	out_styled(out, STYLE_NAME, name_of(route, text));
	out_pad(out, column);
	out_printf(out, "%6u  %-13s  %3d", route->stack.socket, route->stack.instance->name,
		   route->stack.cpu);
	column += 28;
	if (link->capacity) {
		out_pad(out, column);
		out_printf(out, "Gen%u x%-2u %5.1f GB/s", link->generation, link->width,
			   link->capacity / 1e9);
	}
	column += report->by_port ? 21 : 0;
	if (route->devices.count) {
		out_pad(out, column);
		out_wrap(out, column, report->device_lists[index]);
	}
	out_char(out, '\n');
}

void iostat_print_list(const struct measurement *measurement)
{
	const struct iostat_report *report = measurement->context;
	size_t column = widest_name(&report->routes) + 2;
	struct out *out = measurement->out;

	out_style(out, STYLE_DIM);
	out_printf(out, "%-*sSOCKET  %-13s  CPU  %sDEVICES", (int)column, name_heading(report),
		   "PMU", report->by_port ? "LINK                 " : "");
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
	for (size_t i = 0; i < report->routes.list.count; i++)
		print_list_row(report, out, i, column);
}

static void end_line(struct table *table)
{
	out_style(table->out, STYLE_PLAIN);
	out_char(table->out, '\n');
	table->lines++;
}

static void print_heading(struct table *table, uint64_t time)
{
	struct out *out = table->out;
	char text[NUMBER_SIZE];

	out_style(out, STYLE_DIM);
	out_string(out, format_fixed(text, (double)time / NS_PER_SECOND, 1));
	out_string(out, " s");
	out_pad(out, table->name_width + 8);
	out_string(out, "inbound MB/s   outbound MB/s");
	end_line(table);
	out_style(out, STYLE_DIM);
	out_string(out, name_heading(table->report));
	out_pad(out, table->name_width);
	out_string(out, " SKT    READ   WRITE    READ   WRITE ");
	out_string(out, table->report->by_port ? " LINK " : "");
	out_repeat(out, " ", table->bar_width + 1);
	out_string(out, "DEVICES");
	end_line(table);
}

/* Against the link's capacity or, if that is not known, the highest load so far. */
static void print_bar(struct table *table, const struct traffic *traffic)
{
	static const char *const eighths[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
	double peak = table->report->peak > LEAST_FULL_BAR ? table->report->peak : LEAST_FULL_BAR;
	double share = traffic->load / (traffic->link.capacity ? traffic->link.capacity : peak);
	size_t length = (size_t)((share < 1 ? share : 1) * (double)table->bar_width * 8);
	enum style style = share >= SATURATED ? STYLE_BAD
			   : share >= BUSY    ? STYLE_WARNING
					      : STYLE_GOOD;

	out_style(table->out, traffic->link.capacity ? style : STYLE_NAME);
	out_repeat(table->out, "█", length / 8);
	out_string(table->out, eighths[length % 8]);
	out_style(table->out, STYLE_PLAIN);
	out_repeat(table->out, " ", table->bar_width - (length + 7) / 8);
}

static void print_rates(struct out *out, const struct traffic *traffic)
{
	char text[NUMBER_SIZE];

	if (!traffic->is_counted) {
		print_right(out, "<not counted>", (size_t)FLOW_COUNT * RATE_WIDTH);
		out_char(out, ' ');
		return;
	}
	for (enum flow flow = 0; flow < FLOW_COUNT; flow++) {
		double rate = traffic->rates[flow] / MEGABYTE;

		out_char(out, ' ');
		out_style(out, traffic->rates[flow] < QUIET ? STYLE_DIM : STYLE_PLAIN);
		print_right(out, format_fixed(text, rate, rate < 99999), RATE_WIDTH - 1);
		out_style(out, STYLE_PLAIN);
	}
	out_char(out, traffic->running < traffic->enabled ? '*' : ' ');
}

static void print_row(struct table *table, size_t index)
{
	const struct iostat_report *report = table->report;
	const struct route *route = &report->routes.list.items[index];
	const struct traffic *traffic = &report->traffic[index];
	struct out *out = table->out;
	char text[NUMBER_SIZE];

	out_styled(out, STYLE_NAME, name_of(route, text));
	out_pad(out, table->name_width);
	print_right(out, format_whole(text, route->stack.socket), 4);
	print_rates(out, traffic);
	if (traffic->is_counted && traffic->link.capacity) {
		print_right(out,
			    format_fixed(text, 100 * traffic->load / traffic->link.capacity, 0),
			    SHARE_WIDTH - 2);
		out_string(out, "% ");
	} else if (report->by_port) {
		print_right(out, "- ", SHARE_WIDTH);
	}
	print_bar(table, traffic);
	out_char(out, ' ');
	out_style(out, traffic->load >= QUIET ? STYLE_BOLD : STYLE_PLAIN);
	out_clip(out, route->devices.count ? report->device_lists[index] : "-");
	end_line(table);
}

static void print_remark(struct table *table, const char *before, const char *number,
			 const char *after)
{
	char text[256];

	snprintf(text, sizeof(text), "%s%s%s", before, number, after);
	out_style(table->out, STYLE_DIM);
	out_clip(table->out, text);
	end_line(table);
}

/* A terminal has few lines to spare for the many stacks that nothing is plugged into. */
static bool is_hidden(const struct measurement *measurement, size_t index)
{
	const struct iostat_report *report = measurement->context;
	const struct route *route = &report->routes.list.items[index];
	const struct traffic *traffic = &report->traffic[index];

	return measurement->out->width && !measurement->session->operand_count && route->has_bus &&
	       !route->devices.count && traffic->is_counted && traffic->load < QUIET;
}

static void print_rows(struct table *table, const struct measurement *measurement)
{
	const struct iostat_report *report = table->report;
	const struct traffic *least = NULL;
	char text[NUMBER_SIZE];
	size_t hidden = 0;

	for (size_t i = 0; i < report->routes.list.count; i++) {
		const struct traffic *traffic = &report->traffic[i];

		if (is_hidden(measurement, i)) {
			hidden++;
			continue;
		}
		print_row(table, i);
		if (traffic->running && traffic->running < traffic->enabled &&
		    (!least || traffic->running < least->running))
			least = traffic;
	}
	if (hidden)
		print_remark(table, "Idle, with no devices: ", format_whole(text, hidden), " more");
	if (least)
		print_remark(table, "* Estimated: rows share counters, and had them ",
			     format_share(text, least->running, least->enabled),
			     "% of the time or more");
}

/* A command's own output would be drawn over, and so would a table that has scrolled. */
static bool may_redraw(const struct measurement *measurement, size_t lines)
{
	struct winsize size;

	return measurement->out->width && !measurement->session->workload &&
	       ioctl(measurement->out->fd, TIOCGWINSZ, &size) == 0 && lines < size.ws_row &&
	       size.ws_col >= TABLE_COLUMNS;
}

void iostat_print_table(const struct measurement *measurement)
{
	struct iostat_report *report = measurement->context;
	struct out *out = measurement->out;
	struct table table = { report, out, widest_name(&report->routes) };

	if (out->width >= TABLE_COLUMNS)
		table.bar_width = out->width >= 110 ? 24 : 10;
	for (size_t i = 0; i < report->routes.list.count; i++)
		if (report->traffic[i].load > report->peak)
			report->peak = report->traffic[i].load;
	if (report->drawn_lines && may_redraw(measurement, report->drawn_lines)) {
		/* Ctrl-C cuts the last interval short, and a sliver is no match for what is shown.
		 */
		if (measurement->elapsed < measurement->interval / 2)
			return;
		out_string(out, "\r\033[");
		out_decimal(out, report->drawn_lines);
		out_string(out, "A\033[J");
		/* Columns are counted from the last line break, and escapes would confuse that. */
		out_flush(out);
		out->flushed_column = 0;
	} else if (report->drawn_lines) {
		out_char(out, '\n');
	}
	print_heading(&table, measurement->time);
	print_rows(&table, measurement);
	report->drawn_lines = table.lines;
}
