/* Opening a database, and making sure that it is one of ours. */
#include <sys/stat.h>

#include "eventdb/store/statement.h"

static uint64_t read_pragma(struct store *store, const char *sql)
{
	STATEMENT(pragma, store, sql);

	return statement_next(&pragma) ? get_number(&pragma) : 0;
}

static int not_ours(const char *path, struct eventdb_error *error)
{
	error_describe(error, "%s is not an eventdb database", path);
	error_hint(error, "'eventdb import --db NEW-FILE' and eventdb-gen make one");
	return -EINVAL;
}

int store_open(struct store *store, const char *path, struct eventdb_error *error)
{
	char real[PATH_MAX]; /* SQLite would take some relative names for URIs */
	struct stat status;

	*store = (struct store){ .name = path, .verb = "read" };
	if (stat(path, &status) < 0 || !realpath(path, real))
		return error_set_errno(error, -errno, "cannot read %s", path);
	if (!S_ISREG(status.st_mode))
		return not_ours(path, error);
	if (sqlite3_open_v2(real, &store->db, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL) !=
	    SQLITE_OK) {
		store_fail(store);
		return store_result(store, error);
	}
	/* We never lock the file for writing, but a user's sqlite3 may. */
	sqlite3_busy_timeout(store->db, 10000);
	/* One transaction, so that the file is locked and checked once. */
	store_execute(store, "BEGIN");

	uint64_t id = read_pragma(store, "PRAGMA application_id");

	if (store->result < 0 ? sqlite3_errcode(store->db) == SQLITE_NOTADB
			      : id != STORE_APPLICATION_ID)
		return not_ours(path, error);

	uint64_t version = read_pragma(store, "PRAGMA user_version");

	if (store->result == 0 && version != STORE_VERSION)
		return error_set(error, -ENOTSUP,
				 "%s has database version %d, which is %s than this eventdb's (%d)",
				 path, (int)version,
				 (int)version > STORE_VERSION ? "newer" : "older", STORE_VERSION);
	return store_result(store, error);
}

void store_close(struct store *store)
{
	sqlite3_close(take(store->db));
}
