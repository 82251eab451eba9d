/* Whether the running kernel would take an attr for the event that it was resolved as. */
#ifndef EVENTDB_MONITOR_ADMIT_H
#define EVENTDB_MONITOR_ADMIT_H

#include "eventdb/encode/attrs.h"

/* -ENODEV if the machine stands for another CPU model than the running one. */
int admit_machine(const struct eventdb_machine *machine, struct eventdb_error *error);

/*
 * -ENODEV if the attr's PMU is not here, or if its type means another PMU here than in the sysfs
 * tree that it came from. `*running` starts as NULL, and the caller closes it after the last attr.
 */
int admit_attr(const struct eventdb_attr *attr, struct eventdb_machine **running,
	       struct eventdb_error *error);

#endif
