/* The settings in a PTT PMU's tune/ directory, which act on its whole PCIe core. */
#ifndef EVENTDB_TRACE_TUNE_H
#define EVENTDB_TRACE_TUNE_H

#include "eventdb/machine/sysfs.h"

struct tune_request {
	const char *name; /* one of the PMU's */
	bool is_write;
	unsigned level;
};

int tune_names(const struct sysfs *sysfs, const char *pmu, struct arena *arena,
	       struct name_list *names, struct eventdb_error *error);

/* "" for a setting that is new to us. */
const char *tune_meaning(const char *name);

/* Reads "NAME" or "NAME=LEVEL". */
int tune_parse(const char *text, const struct name_list *names, struct tune_request *request,
	       struct eventdb_error *error);

int tune_read(const struct sysfs *sysfs, const char *pmu, const char *name, uint64_t *level,
	      struct eventdb_error *error);

/* Whether tune_write() would be allowed. */
int tune_check_access(const struct sysfs *sysfs, const char *pmu, const char *name,
		      struct eventdb_error *error);

/* -EIO if another level is read back. */
int tune_write(const struct sysfs *sysfs, const char *pmu, const char *name, unsigned level,
	       struct eventdb_error *error);

#endif
