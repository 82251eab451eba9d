/* Everything that is known about one event or one metric, as a page or as a JSON object. */
#ifndef TOOLS_EVENTDB_PAGES_H
#define TOOLS_EVENTDB_PAGES_H

#include "tools/eventdb/records.h"
#include "tools/eventdb/rows.h"

/* The page is about the first; the rest are namesakes on other CPUs that are defined alike. */
void print_event_page(struct out *out, const struct eventdb *db,
		      const struct eventdb_event *const *events, size_t count);
int print_metric_page(struct out *out, const struct eventdb *db, const struct metric *metrics,
		      size_t count);

void print_event_object(struct out *out, const struct eventdb *db,
			const struct eventdb_event *event);
int print_metric_object(struct out *out, const struct eventdb *db, struct metric metric);

#endif
