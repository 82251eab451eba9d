/* Metrics: choosing them from a scope, and what their formulas are made of. */
#ifndef EVENTDB_QUERY_METRICS_H
#define EVENTDB_QUERY_METRICS_H

#include "eventdb/query/pattern.h"
#include "eventdb/query/pmu-set.h"

struct metric {
	const struct table_metric *row;
	const struct eventdb_cpu *cpu;
};

/* Starts zeroed. The functions that return an int give 0 or -ENOMEM. */
struct metric_list {
	struct metric *items;
	size_t count, capacity;
};

/* Adds the metrics whose name, or one of whose groups, matches; by name, then CPU. */
int metric_list_match(struct metric_list *list, const struct pmu_set *scope,
		      struct pattern *patterns, size_t pattern_count);
int metric_list_find(struct metric_list *list, const struct pmu_set *scope, const char *name);
void metric_list_release(struct metric_list *list);

/* The kind of PMU that the metric is meant for, or NULL. */
const char *metric_pmu_name(const struct eventdb *db, struct metric metric);

/* Starts zeroed. Each name comes once, in the order of the formulas. */
struct metric_inputs {
	struct metric_list metrics; /* the metric itself, then all it builds on */
	ARRAY(const char *) events; /* as perf's -e takes them */
	struct arena arena;
};

int metric_inputs_find(struct metric_inputs *inputs, const struct eventdb *db,
		       struct metric metric);
void metric_inputs_release(struct metric_inputs *inputs);

#endif
