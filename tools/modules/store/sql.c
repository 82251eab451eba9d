/* eventdb sql: read-only queries. */
#include "eventdb/store/store.h"
#include "tools/cli/installed.h"
#include "tools/modules/store/rows.h"

DEFINE_CLEANUP(sqlite3_stmt *, sqlite3_finalize)

static int report(struct session *session, sqlite3 *db, const char *query, const char *statement)
{
	struct eventdb_error error;
	int offset = sqlite3_error_offset(db);

	error_describe(&error, "%s", sqlite3_errmsg(db));
	if (offset >= 0)
		error_point_at(
			&error, query,
			(struct slice){ statement + offset, strcspn(statement + offset, " ,;)") });
	if (strncmp(error.message, "no such", strlen("no such")) == 0)
		error_hint(&error, "the views are events, metrics, cpus, pmus, fields, sources and "
				   "claims; 'PRAGMA table_info(events)' lists one's columns");
	return session_report(session, offset >= 0 ? query : NULL, &error);
}

static int answer(struct session *session, const char *query, void *context)
{
	sqlite3 *db = context;

	for (const char *next = query, *start = query; *next; start = next) {
		cleanup(sqlite3_finalize_at) sqlite3_stmt *statement = NULL;

		if (sqlite3_prepare_v2(db, start, -1, &statement, &next) != SQLITE_OK)
			return report(session, db, query, start);
		if (!statement)
			continue;
		if (!sqlite3_stmt_readonly(statement))
			return session_fail(session,
					    "the query would write, and the database is "
					    "read-only here; 'eventdb import' adds events");

		int code = print_rows(session, statement);

		if (code == SQLITE_NOMEM)
			return session_no_memory(session);
		if (code != SQLITE_DONE)
			return report(session, db, query, start);
	}
	return STATUS_OK;
}

MODULE_EXPORT int sql_run(struct session *session);

int sql_run(struct session *session)
{
	cleanup(store_close) struct store store = { 0 };
	struct eventdb_error error;
	char installed[PATH_MAX];

	if (!session->db_path && !installed_database(session, installed))
		return STATUS_FAILED;
	if (store_open(&store, session->db_path ?: installed, &error) < 0)
		return session_report(session, NULL, &error);
	/* ATTACH and VACUUM INTO could make files even from a read-only database. */
	sqlite3_limit(store.db, SQLITE_LIMIT_ATTACHED, 0);
	return session_each_operand(session, answer, store.db);
}
