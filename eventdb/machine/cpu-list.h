/* Lists of logical CPUs, as sysfs and users write them. */
#ifndef EVENTDB_MACHINE_CPU_LIST_H
#define EVENTDB_MACHINE_CPU_LIST_H

#include "eventdb/base/arena.h"
#include "eventdb/base/error.h"

#define MAX_LOGICAL_CPUS 65536

/* Reads a list such as "0-3,8" into ascending numbers without repeats, kept in `arena`. */
int cpu_list_parse(struct slice text, struct arena *arena, const int **cpus, size_t *count,
		   struct eventdb_error *error);

bool cpu_list_has(const int *cpus, size_t count, int cpu);

/* The inverse of cpu_list_parse(), for ascending numbers. */
void cpu_list_format(const int *cpus, size_t count, char *text, size_t size);

#endif
