/* The JSON keys that every command gives an event or a metric. */
#ifndef TOOLS_EVENTDB_RECORDS_H
#define TOOLS_EVENTDB_RECORDS_H

#include "eventdb/query/metrics.h"
#include "tools/cli/out.h"

/* The keys `config` and `config1`, or two others; null for a NULL event or one with no config. */
void json_code(struct out *out, const char *config_key, const char *config1_key,
	       const struct eventdb *db, const struct eventdb_event *event);

/* These write keys into an object that is open. */
void json_event(struct out *out, const struct eventdb *db, const struct eventdb_event *event);
void json_metric(struct out *out, const struct eventdb *db, struct metric metric);

/* An array of the pieces of `text`. */
void json_pieces(struct out *out, const char *key, const char *text, char separator);

#endif
