/* A thin layer over SQLite's statements. */
#include "eventdb/store/statement.h"

void store_fail(struct store *store)
{
	int code = sqlite3_errcode(store->db), cause = sqlite3_system_errno(store->db);

	if (store->result < 0)
		return;
	if (cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
		store->result = error_set_errno(&store->failure, -cause, "cannot %s %s",
						store->verb, store->name);
	else
		store->result = error_set(&store->failure, -EIO, "cannot %s %s: %s", store->verb,
					  store->name, sqlite3_errmsg(store->db));
}

void store_damaged(struct store *store, const char *what)
{
	if (store->result == 0)
		store->result =
			error_set(&store->failure, -EINVAL, "%s is damaged: %s", store->name, what);
}

void store_out_of_memory(struct store *store)
{
	if (store->result == 0)
		store->result = error_no_memory(&store->failure);
}

int store_result(const struct store *store, struct eventdb_error *error)
{
	if (store->result < 0 && error)
		*error = store->failure;
	return store->result;
}

void store_execute(struct store *store, const char *sql)
{
	if (store->result == 0 && sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
		store_fail(store);
}

struct statement statement_prepare(struct store *store, const char *sql)
{
	struct statement statement = { store };

	if (store->result == 0 &&
	    sqlite3_prepare_v2(store->db, sql, -1, &statement.handle, NULL) != SQLITE_OK)
		store_fail(store);
	return statement;
}

void statement_release(struct statement *statement)
{
	sqlite3_finalize(statement->handle);
}

void put_null(struct statement *statement)
{
	if (statement->handle)
		sqlite3_bind_null(statement->handle, ++statement->parameter);
}

void put_text(struct statement *statement, const char *text)
{
	if (!text[0])
		put_null(statement);
	else if (statement->handle && sqlite3_bind_text(statement->handle, ++statement->parameter,
							text, -1, SQLITE_STATIC) != SQLITE_OK)
		store_fail(statement->store);
}

void put_number(struct statement *statement, uint64_t number)
{
	if (statement->handle)
		sqlite3_bind_int64(statement->handle, ++statement->parameter,
				   (sqlite3_int64)number);
}

bool statement_next(struct statement *statement)
{
	int code = statement->store->result < 0 ? SQLITE_DONE : sqlite3_step(statement->handle);

	statement->parameter = statement->column = 0;
	if (code == SQLITE_ROW)
		return true;
	if (code != SQLITE_DONE)
		store_fail(statement->store);
	sqlite3_reset(statement->handle);
	return false;
}

bool statement_fetch(struct statement *statement, uint64_t id)
{
	/* A step costs a fraction of a search, and the ids that one CPU needs come in runs. */
	if (!sqlite3_stmt_busy(statement->handle) || id != statement->fetched + 1) {
		sqlite3_reset(statement->handle);
		put_number(statement, id);
	}
	statement->fetched = id;
	if (statement_next(statement) && get_number(statement) == id)
		return true;
	store_damaged(statement->store, "a row refers to one that is not there");
	return false;
}

struct slice get_text(struct statement *statement)
{
	const char *text =
		(const char *)sqlite3_column_text(statement->handle, statement->column++);

	return slice_of(text ? text : "");
}

uint64_t get_number(struct statement *statement)
{
	return (uint64_t)sqlite3_column_int64(statement->handle, statement->column++);
}

uint32_t get_below(struct statement *statement, size_t limit)
{
	uint64_t number = get_number(statement);

	if (number < limit)
		return (uint32_t)number;
	store_damaged(statement->store, "a number is out of range");
	return 0;
}
