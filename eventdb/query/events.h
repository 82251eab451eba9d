/* Lists of events: choosing them from a scope, and bringing those of several CPUs together. */
#ifndef EVENTDB_QUERY_EVENTS_H
#define EVENTDB_QUERY_EVENTS_H

#include "eventdb/query/pattern.h"
#include "eventdb/query/pmu-set.h"

/* Starts zeroed. The functions that return an int give 0 or -ENOMEM. */
struct event_list {
	const struct eventdb_event **items;
	size_t count, capacity;
};

int event_list_add(struct event_list *list, const struct eventdb_event *event);
void event_list_release(struct event_list *list);

/* Both add events in the table's order. A name may be in any spelling that the library takes. */
int event_list_match(struct event_list *list, const struct pmu_set *scope, struct pattern *patterns,
		     size_t pattern_count);
int event_list_find(struct event_list *list, const struct pmu_set *scope, const char *name);

/*
 * Puts namesakes, the events of one name on one kind of PMU, side by side, and among them those of
 * one code. With a score for each event the best come first; otherwise the order is by PMU and
 * name.
 */
int event_list_group(struct event_list *list, const struct eventdb *db, const unsigned *scores);

/* In a grouped list, where the namesakes of event `start` end, and where those of its code do. */
size_t event_list_name_end(const struct event_list *list, const struct eventdb *db, size_t start);
size_t event_list_code_end(const struct event_list *list, const struct eventdb *db, size_t start);

/* Events without a config are compared by their terms. */
bool events_have_same_code(const struct eventdb *db, const struct eventdb_event *a,
			   const struct eventdb_event *b);

static inline const struct eventdb_cpu *event_cpu(const struct eventdb *db,
						  const struct eventdb_event *event)
{
	return &db->cpus[db->pmus[event->pmu].cpu];
}

static inline const char *event_pmu_name(const struct eventdb *db,
					 const struct eventdb_event *event)
{
	return table_text(db, db->pmus[event->pmu].name);
}

#endif
