/* What event-mon stat prints: a table, JSON Lines or CSV. */
#ifndef TOOLS_EVENT_MON_STAT_REPORT_H
#define TOOLS_EVENT_MON_STAT_REPORT_H

#include "eventdb/report/lines.h"
#include "tools/event-mon/measure.h"

/* A measurement's context. */
struct stat_report {
	struct arena arena;
	struct lines lines;
	bool has_default_events;
	size_t place_width, unit_width, event_width;
};

int stat_report_begin(struct measurement *measurement);
void stat_report_print(struct measurement *measurement);

#endif
