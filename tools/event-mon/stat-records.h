/* Counts for programs, and the fields that the table has too. */
#ifndef TOOLS_EVENT_MON_STAT_RECORDS_H
#define TOOLS_EVENT_MON_STAT_RECORDS_H

#include "eventdb/report/lines.h"
#include "tools/event-mon/fields.h"
#include "tools/event-mon/measure.h"
#include "tools/event-mon/runner.h"

static inline double seconds(uint64_t nanoseconds)
{
	return (double)nanoseconds / NS_PER_SECOND;
}

static inline bool is_split(const struct measurement *measurement, uint64_t by)
{
	return measurement->options.flags & by;
}

const char *format_value(char text[NUMBER_SIZE], const struct eventdb_count *count, int decimals);
const char *format_cpu(char text[NUMBER_SIZE], int cpu);

void stat_print_json(const struct measurement *measurement, const struct line *line);
void stat_print_csv(const struct measurement *measurement, const struct line *line);

#endif
