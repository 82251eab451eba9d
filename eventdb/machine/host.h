/* The id of the CPU that runs this code, or that a sysfs tree belongs to, in perf's spelling. */
#ifndef EVENTDB_MACHINE_HOST_H
#define EVENTDB_MACHINE_HOST_H

#include "eventdb/machine/sysfs.h"
#include "eventdb/table/cpu-id.h"

/* "unknown" if there is no telling. */
void host_cpu_id(const struct sysfs *sysfs, bool is_snapshot, char id[CPU_ID_SIZE]);

/* One logical CPU's MIDR. False on any other architecture than Arm. */
bool host_arm_id(const struct sysfs *sysfs, int cpu, char id[CPU_ID_SIZE]);

#endif
