/* Counts for people, and the choice of format. */
#include "tools/event-mon/stat-report.h"

#include <sys/resource.h>

#include "eventdb/base/text.h"
#include "eventdb/encode/attrs.h"
#include "eventdb/machine/cpu-list.h"
#include "eventdb/report/ratios.h"
#include "tools/event-mon/fields.h"
#include "tools/event-mon/stat-records.h"

#define VALUE_WIDTH 18
#define TIME_WIDTH 10
#define PLACE_SIZE 300
#define WIDEST_EVENT 40 /* a longer one pushes only its own remarks aside */

/* "CPU3 uncore_imc_0", as far as counts are kept apart. */
static const char *format_place(char text[PLACE_SIZE], const struct measurement *measurement,
				const struct line *line)
{
	format_cpu(text, line->count->cpu);
	if (is_split(measurement, EVENTDB_MONITOR_PER_PMU))
		text_append(text, PLACE_SIZE, "%s%s", *text ? " " : "", line->pmu);
	return text;
}

static void print_grouped(struct out *out, const char *number)
{
	size_t digits = strspn(number, "0123456789");
	char text[2 * NUMBER_SIZE], *at = text;

	for (size_t i = 0; i < digits; i++) {
		if (i && (digits - i) % 3 == 0)
			*at++ = ',';
		*at++ = number[i];
	}
	stpcpy(at, number + digits);
	print_right(out, text, VALUE_WIDTH);
}

/* Returns where the remark starts: at `column`, or after the one before. */
static size_t start_remark(struct out *out, size_t column, enum style style)
{
	out_pad(out, column);
	out_string(out, "  ");
	out_style(out, style);
	return column + 2;
}

static void print_remarks(const struct measurement *measurement, const struct line *line,
			  size_t column)
{
	struct out *out = measurement->out;
	const struct eventdb_count *count = line->count;
	char text[NUMBER_SIZE];
	double ratio;

	if (line_ratio(line, measurement->elapsed, &ratio)) {
		start_remark(out, column, STYLE_DIM);
		out_string(out, format_fixed(text, ratio, 2));
		out_string(out, line->ratio.unit[0] == '%' ? "" : " ");
		out_string(out, line->ratio.unit);
		out_style(out, STYLE_PLAIN);
	}
	if (count->running && count->running < count->enabled) {
		start_remark(out, column, STYLE_WARNING);
		out_string(out, "(ran ");
		out_string(out, format_share(text, count->running, count->enabled));
		out_string(out, count->flags & EVENTDB_COUNT_PARTIAL ? "%, incomplete)" : "%)");
		out_style(out, STYLE_PLAIN);
	}
	if (count->flags & EVENTDB_COUNT_EVICTED) {
		start_remark(out, column, STYLE_WARNING);
		out_string(out, "(pinned, and found no counter)");
		out_style(out, STYLE_PLAIN);
	}
	if (line->misses_cores &&
	    !is_split(measurement, EVENTDB_MONITOR_PER_CPU | EVENTDB_MONITOR_PER_PMU)) {
		start_remark(out, column, STYLE_WARNING);
		out_char(out, '(');
		out_text(out, line->pmu);
		out_string(out, " only)");
		out_style(out, STYLE_PLAIN);
	}
	if (*line->meaning) {
		out_wrap(out, start_remark(out, column, STYLE_NAME), line->meaning);
		out_style(out, STYLE_PLAIN);
	}
}

static void print_text(const struct measurement *measurement, const struct line *line)
{
	const struct stat_report *report = measurement->context;
	struct out *out = measurement->out;
	size_t column = report->place_width;
	char text[PLACE_SIZE];

	if (measurement->interval) {
		print_right(out, format_fixed(text, seconds(measurement->time), 3), TIME_WIDTH);
		out_string(out, "  ");
		column += TIME_WIDTH + 2;
	}
	out_text(out, format_place(text, measurement, line));
	out_pad(out, column);
	out_style(out, line->count->flags & EVENTDB_COUNT_NOT_COUNTED ? STYLE_WARNING : STYLE_BOLD);
	print_grouped(out, format_value(text, line->count, 2));
	out_style(out, STYLE_PLAIN);
	out_char(out, ' ');
	out_text(out, line->count->attr->unit);
	column += VALUE_WIDTH + 1 + report->unit_width;
	out_pad(out, column);
	out_char(out, ' ');
	out_text(out, line->event);
	print_remarks(measurement, line, column + 1 + report->event_width);
	out_char(out, '\n');
}

static void print_heading(const struct measurement *measurement)
{
	const struct eventdb_monitor_options *options = &measurement->options;
	struct out *out = measurement->out;
	char cpus[SYSFS_TEXT_SIZE];

	out_string(out, "\nCounts for");
	if (options->flags & EVENTDB_MONITOR_SYSTEM_WIDE) {
		out_string(out, " the whole system");
	} else if (options->pid_count) {
		for (size_t i = 0; i < options->pid_count; i++)
			out_printf(out, "%s %d", i ? "," : " process", (int)options->pids[i]);
	} else {
		for (char **word = measurement->session->workload; *word; word++) {
			out_char(out, ' ');
			out_shell_word(out, *word);
		}
	}
	if (options->cpu_count) {
		cpu_list_format(options->cpus, options->cpu_count, cpus, sizeof(cpus));
		out_printf(out, " on CPU %s", cpus);
	}
	out_string(out, "\n\n");
}

static void print_note(struct out *out, const char *text)
{
	out_style(out, STYLE_DIM);
	out_wrap(out, 0, text);
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
}

static void print_notes(const struct measurement *measurement)
{
	const struct stat_report *report = measurement->context;
	bool user_only = false, blind = false, has_core = false, starved = false, uncore = false;
	struct out *out = measurement->out;

	for (size_t i = 0; i < report->lines.count; i++) {
		const struct eventdb_count *count = report->lines.items[i].count;

		user_only |= count->flags & EVENTDB_COUNT_USER_ONLY;
		blind |= line_is_blind(&report->lines.items[i]);
		has_core |= count->attr->flags & EVENTDB_ATTR_CORE;
		uncore |= count->attr->flags & EVENTDB_ATTR_SYSTEM_WIDE;
		starved |= count->enabled && !count->running;
	}
	if (user_only)
		print_note(out, "Events marked u count user code only: kernel.perf_event_paranoid "
				"forbids the rest without CAP_PERFMON.");
	if (blind)
		print_note(out,
			   "Context switches and migrations happen in the kernel, so they read 0.");
	if (uncore && !is_split(measurement, EVENTDB_MONITOR_SYSTEM_WIDE))
		print_note(out, "Uncore events count for the whole system.");
	if (starved)
		print_note(
			out,
			"An event that was not counted never had a counter: its group may be too "
			"large, the NMI watchdog (kernel.nmi_watchdog) may hold one, or the run was "
			"too short for its turn.");
	if (report->has_default_events && !has_core)
		print_note(
			out,
			"No hardware events: the kernel offers none here ('eventdb info' says why).");
}

static void print_footing(const struct measurement *measurement)
{
	struct out *out = measurement->out;
	char text[NUMBER_SIZE];
	struct rusage usage;

	out_char(out, '\n');
	print_right(out, format_fixed(text, seconds(measurement->time), 6), VALUE_WIDTH);
	out_string(out, " seconds elapsed");
	/* It is all zeros until the command has ended. */
	if (getrusage(RUSAGE_CHILDREN, &usage) == 0 && usage.ru_maxrss &&
	    measurement->session->workload)
		out_printf(out, ", %.3f user, %.3f system",
			   (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec / 1e6,
			   (double)usage.ru_stime.tv_sec + (double)usage.ru_stime.tv_usec / 1e6);
	out_string(out, "\n\n");
	print_notes(measurement);
}

static bool is_table(const struct measurement *measurement)
{
	return !measurement->session->json && !measurement->separator;
}

void stat_report_print(struct measurement *measurement)
{
	const struct stat_report *report = measurement->context;
	bool is_framed = is_table(measurement) && !measurement->interval;

	if (is_framed)
		print_heading(measurement);
	for (size_t i = 0; i < report->lines.count; i++) {
		if (measurement->session->json)
			stat_print_json(measurement, &report->lines.items[i]);
		else if (measurement->separator)
			stat_print_csv(measurement, &report->lines.items[i]);
		else
			print_text(measurement, &report->lines.items[i]);
	}
	if (is_framed)
		print_footing(measurement);
}

static void widen(size_t *width, const char *text)
{
	if (strlen(text) > *width && strlen(text) <= WIDEST_EVENT)
		*width = strlen(text);
}

int stat_report_begin(struct measurement *measurement)
{
	struct stat_report *report = measurement->context;
	struct eventdb_error error;
	char text[PLACE_SIZE];
	size_t kept = 0;

	if (lines_build(measurement->monitor, &report->arena, &report->lines, &error) < 0)
		return session_report(measurement->session, NULL, &error);
	for (size_t i = 0; i < report->lines.count; i++) {
		const struct line line = report->lines.items[i];

		if (report->has_default_events && line_is_blind(&line))
			continue;
		widen(&report->place_width, format_place(text, measurement, &line));
		widen(&report->unit_width, line.count->attr->unit);
		widen(&report->event_width, line.event);
		report->lines.items[kept++] = line;
	}
	report->lines.count = kept;
	if (is_table(measurement) && measurement->interval)
		print_notes(measurement);
	return STATUS_OK;
}
