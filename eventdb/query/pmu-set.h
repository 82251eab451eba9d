/* The PMUs that a question is about: those of one machine, one CPU or every CPU. */
#ifndef EVENTDB_QUERY_PMU_SET_H
#define EVENTDB_QUERY_PMU_SET_H

#include "eventdb/base/array.h"
#include "eventdb/machine/machine.h"

/* Starts as { .db = db, .pmu_name = name }. */
struct pmu_set {
	const struct eventdb *db;
	/* Only this kind, in any spelling, is taken in. "cpu" is every core PMU. NULL is any. */
	const char *pmu_name;
	ARRAY(const struct eventdb_pmu *) pmus;
};

/* Each adds PMUs in the table's order, and returns 0 or -ENOMEM. */
int pmu_set_add(struct pmu_set *scope, const struct eventdb_pmu *pmu);
int pmu_set_add_cpu(struct pmu_set *scope, const struct eventdb_cpu *cpu);
int pmu_set_add_every_cpu(struct pmu_set *scope);
int pmu_set_add_every_soc(struct pmu_set *scope);

/* The machine's CPUs, and those PMUs of the SoC tables that its sysfs has. */
int pmu_set_add_machine(struct pmu_set *scope, struct eventdb_machine *machine,
			struct eventdb_error *error);

bool pmu_set_has(const struct pmu_set *scope, const struct eventdb_pmu *pmu);

/* The CPU of the scope's PMU `index` if that PMU is its first in the scope, else NULL. */
const struct eventdb_cpu *pmu_set_new_cpu_at(const struct pmu_set *scope, size_t index);
size_t pmu_set_cpu_count(const struct pmu_set *scope);

void pmu_set_release(struct pmu_set *scope);

#endif
