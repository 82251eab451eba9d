/* The PMUs that a question is about: those of one machine, one CPU or every CPU. */
#ifndef EVENTDB_QUERY_SCOPE_H
#define EVENTDB_QUERY_SCOPE_H

#include "eventdb/base/array.h"
#include "eventdb/encode/machine.h"

/* Starts as { .db = db, .pmu_name = name }. */
struct scope {
	const struct eventdb *db;
	/* Only this kind, in any spelling, is taken in. "cpu" is every core PMU. NULL is any. */
	const char *pmu_name;
	ARRAY(const struct eventdb_pmu *) pmus;
};

/* Each adds PMUs in the table's order, and returns 0 or -ENOMEM. */
int scope_add_cpu(struct scope *scope, const struct eventdb_cpu *cpu);
int scope_add_every_cpu(struct scope *scope);
int scope_add_every_soc(struct scope *scope);

/* The machine's CPUs, and those PMUs of the SoC tables that its sysfs has. */
int scope_add_machine(struct scope *scope, struct eventdb_machine *machine,
		      struct eventdb_error *error);

bool scope_has(const struct scope *scope, const struct eventdb_pmu *pmu);

/* The CPU of the scope's PMU `index` if that PMU is its first in the scope, else NULL. */
const struct eventdb_cpu *scope_new_cpu_at(const struct scope *scope, size_t index);
size_t scope_cpu_count(const struct scope *scope);

void scope_release(struct scope *scope);

#endif
