/* Events and metrics as the rows of a listing. */
#ifndef TOOLS_EVENTDB_ROWS_H
#define TOOLS_EVENTDB_ROWS_H

#include "eventdb/query/events.h"
#include "eventdb/query/metrics.h"
#include "tools/eventdb/cells.h"
#include "tools/eventdb/choice.h"

enum row_order {
	ROWS_BY_PMU, /* so a terminal gets a heading for each */
	ROWS_BY_RANK
};

/* If the choice compares CPUs, the list must be grouped. */
void print_events(struct session *session, const struct choice *choice,
		  const struct event_list *list, enum row_order order);
void print_metrics(struct session *session, const struct choice *choice,
		   const struct metric_list *list);

#endif
