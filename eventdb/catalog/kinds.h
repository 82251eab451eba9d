/* What data/pmus.tsv and data/layouts.tsv know about each kind of PMU. */
#ifndef EVENTDB_CATALOG_KINDS_H
#define EVENTDB_CATALOG_KINDS_H

#include "eventdb/base/array.h"
#include "eventdb/table/layout.h"

struct catalog_cpu;

struct known_layout {
	struct slice name;
	uint64_t control, dropped;
	size_t first_field, field_count;
};

struct kind {
	struct slice cpus, pmu, driver, missing;
	size_t layout; /* an index into `layouts` */
};

/* Starts zeroed. The first layout has no fields, and stands for an unknown one. */
struct kinds {
	ARRAY(struct kind) rows;
	ARRAY(struct known_layout) layouts;
	ARRAY(struct field) fields;
};

int kinds_load(struct kinds *kinds, struct eventdb_error *error);
void kinds_release(struct kinds *kinds);

/* Never NULL: a kind that we know nothing of has layout 0. */
const struct kind *kinds_find(const struct kinds *kinds, const struct catalog_cpu *cpu,
			      const char *pmu);

struct layout kinds_layout(const struct kinds *kinds, const struct kind *kind);

/* Core PMUs sort first, by this. It is KIND_NOT_CORE for any other. */
unsigned kind_core_order(const char *pmu);
#define KIND_NOT_CORE 5

#endif
