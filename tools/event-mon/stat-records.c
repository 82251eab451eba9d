/* JSON Lines and CSV. */
#include "tools/event-mon/stat-records.h"

#include <stdio.h>

#include "eventdb/report/ratios.h"
#include "tools/cli/json.h"

const char *format_value(char text[NUMBER_SIZE], const struct eventdb_count *count, int decimals)
{
	if (count->flags & EVENTDB_COUNT_NOT_COUNTED)
		return "<not counted>";
	return count->attr->scale == 1 ? format_whole(text, count->estimate)
				       : format_fixed(text, count->value, decimals);
}

const char *format_cpu(char text[NUMBER_SIZE], int cpu)
{
	*text = '\0';
	if (cpu >= 0)
		snprintf(text, NUMBER_SIZE, "CPU%d", cpu);
	return text;
}

void stat_print_json(const struct measurement *measurement, const struct line *line)
{
	const struct eventdb_count *count = line->count;
	struct out *out = measurement->out;

	json_begin(out);
	json_real(out, "time", seconds(measurement->time));
	json_string(out, "event", line->event);
	if (count->flags & EVENTDB_COUNT_NOT_COUNTED)
		json_null(out, "value");
	else if (count->attr->scale == 1)
		json_number(out, "value", count->estimate);
	else
		json_real(out, "value", count->value);
	json_optional(out, "unit", count->attr->unit);
	json_number(out, "raw", count->raw);
	json_number(out, "enabled", count->enabled);
	json_number(out, "running", count->running);
	if (count->cpu >= 0)
		json_number(out, "cpu", (uint64_t)count->cpu);
	else
		json_null(out, "cpu");
	json_string(out, "pmu", line->pmu);
	json_bool(out, "user_only", count->flags & EVENTDB_COUNT_USER_ONLY);
	json_bool(out, "partial", count->flags & (EVENTDB_COUNT_PARTIAL | EVENTDB_COUNT_EVICTED));
	json_open(out, "names", '[');
	for (size_t i = 0; i < line->name_count; i++)
		json_string(out, NULL, line->names[i]);
	json_close(out, ']');
	json_end(out);
}

/* perf stat's columns, then the names. */
void stat_print_csv(const struct measurement *measurement, const struct line *line)
{
	const struct eventdb_count *count = line->count;
	struct csv csv = { measurement->out, measurement->separator };
	char text[NUMBER_SIZE];
	double ratio;
	bool has_ratio = line_ratio(line, measurement->elapsed, &ratio);

	if (measurement->interval)
		csv_field(&csv, format_fixed(text, seconds(measurement->time), 9));
	if (is_split(measurement, EVENTDB_MONITOR_PER_CPU))
		csv_field(&csv, format_cpu(text, count->cpu));
	if (is_split(measurement, EVENTDB_MONITOR_PER_PMU))
		csv_field(&csv, line->pmu);
	csv_field(&csv, format_value(text, count, 6));
	csv_field(&csv, count->attr->unit);
	csv_field(&csv, line->event);
	csv_field(&csv, format_whole(text, count->running));
	csv_field(&csv, format_share(text, count->running, count->enabled));
	csv_field(&csv, has_ratio ? format_fixed(text, ratio, 3) : NULL);
	csv_field(&csv, has_ratio ? line->ratio.unit : NULL);
	csv_field(&csv, line->meaning);
	csv_end(&csv);
}
