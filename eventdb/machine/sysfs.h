/* Reading small files below a sysfs root, live or a snapshot. */
#ifndef EVENTDB_MACHINE_SYSFS_H
#define EVENTDB_MACHINE_SYSFS_H

#include <dirent.h>

#include "eventdb/base/arena.h"
#include "eventdb/base/error.h"

#define SYSFS_PMUS "bus/event_source/devices"
#define SYSFS_TEXT_SIZE 4097 /* a page and its terminator */

struct sysfs {
	const char *root;
};

/*
 * Each takes a printf format for a path below the root, and returns a negative errno on failure,
 * with the path in `error`. -ENOENT means that the file is not there.
 */

/* The file's text, without trailing white space. Returns its length. */
int sysfs_read(const struct sysfs *sysfs, char text[SYSFS_TEXT_SIZE], struct eventdb_error *error,
	       const char *format, ...) PRINTF_LIKE(4);

/* A decimal number, or hex after "0x". */
int sysfs_read_number(const struct sysfs *sysfs, uint64_t *value, struct eventdb_error *error,
		      const char *format, ...) PRINTF_LIKE(4);

/* A close-on-exec descriptor, which the caller closes. */
int sysfs_open(const struct sysfs *sysfs, int flags, struct eventdb_error *error,
	       const char *format, ...) PRINTF_LIKE(4);

bool sysfs_exists(const struct sysfs *sysfs, const char *format, ...) PRINTF_LIKE(2);

struct name_list {
	const char **names;
	size_t count;
};

/* A directory's entries in natural order, kept in `arena`. One that is not there has none. */
int sysfs_list(const struct sysfs *sysfs, struct arena *arena, struct name_list *list,
	       struct eventdb_error *error, const char *format, ...) PRINTF_LIKE(5);

#endif
