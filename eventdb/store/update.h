/* `eventdb import`: adding files to a database. */
#ifndef EVENTDB_STORE_UPDATE_H
#define EVENTDB_STORE_UPDATE_H

#include "eventdb/import/import.h"
#include "eventdb/store/store.h"

/* What the paths held of one source. */
struct update_source {
	const struct catalog_source *source;
	size_t cpus, events, metrics;
};

/* The caller sets the first group of members and the import's callback, and zeroes the rest. */
struct update {
	const char *path;
	const char *seed; /* the database that a new file starts as */
	const char *cpu;  /* any spelling, for files that do not say; or NULL */
	struct import import;

	struct draft *before, *after;
	bool was_created, was_written;
	ARRAY(struct update_source) sources;
};

/* On any failure the file is as it was. If the paths hold nothing new, it is not written. */
int update_run(struct update *update, const char *const *paths, size_t count,
	       struct eventdb_error *error);
void update_release(struct update *update);

#endif
