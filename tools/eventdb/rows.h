/* Events and metrics as the rows of a listing, and the JSON keys that every command gives them. */
#ifndef TOOLS_EVENTDB_ROWS_H
#define TOOLS_EVENTDB_ROWS_H

#include "eventdb/query/events.h"
#include "eventdb/query/metrics.h"
#include "tools/eventdb/choice.h"

/* One word for the whole code: "0x1c3", "0x12a,config1=0x10001", or the terms if it has no config.
 */
void put_code(struct out *out, const struct eventdb *db, const struct eventdb_event *event);
size_t code_width(const struct eventdb *db, const struct eventdb_event *event);

/* The keys `config` and `config1`, or two others; null for a NULL event or one with no config. */
void json_code(struct out *out, const char *config_key, const char *config1_key,
	       const struct eventdb *db, const struct eventdb_event *event);

/* These write keys into an object that is open. */
void json_event(struct out *out, const struct eventdb *db, const struct eventdb_event *event);
void json_metric(struct out *out, const struct eventdb *db, struct metric metric);

/* An array of the pieces of `text`. */
void json_pieces(struct out *out, const char *key, const char *text, char separator);

/* Pads to `column`, and writes at least two spaces. */
void next_column(struct out *out, size_t column);

/* Adds a CPU's short name to a list, which wraps to `indent` on a terminal. Returns its length. */
size_t put_cpu(struct out *out, size_t indent, const struct eventdb *db,
	       const struct eventdb_cpu *cpu, bool is_first);

/* "s" unless `count` is 1. */
const char *plural(size_t count);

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
