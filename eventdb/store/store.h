/* The SQLite database; schema.sql has its tables. */
#ifndef EVENTDB_STORE_STORE_H
#define EVENTDB_STORE_STORE_H

#include <sqlite3.h>

#include "eventdb/catalog/catalog.h"
#include "eventdb/catalog/draft.h"
#include "eventdb/emit/replacement.h"

#define STORE_APPLICATION_ID 0x45564442 /* "EVDB" */
#define STORE_VERSION 1

/* Starts zeroed. The first failure is kept, and what follows it does nothing. */
struct store {
	sqlite3 *db;
	const char *name; /* for messages */
	const char *verb; /* "read" or "write" */
	int result;
	struct eventdb_error failure;
};

/* Opens for reading. Refuses a file that is not ours, or is of another version. */
int store_open(struct store *store, const char *path, struct eventdb_error *error);
void store_close(struct store *store);

/*
 * The merged table. It has every CPU and PMU, and the events and metrics of the SoC tables and of
 * `cpus`: stable names that end with NULL, or NULL for all.
 */
int store_load(struct store *store, const char *const *cpus, struct draft **draft,
	       struct eventdb_error *error);

/* Adds what each source said to `catalog`, in the order it had there. */
int store_read_claims(struct store *store, struct catalog *catalog, struct eventdb_error *error);

/*
 * Replaces the locked file with a catalog and the table just built from it. Whatever else `base`
 * has, such as a user's own views, is carried over. `base` may be NULL.
 */
int store_write(struct replacement *file, struct store *base, const struct catalog *catalog,
		const struct draft *draft, struct eventdb_error *error);

#endif
