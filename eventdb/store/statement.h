/* Statements whose columns are put or got one after another. Failures go to the store. */
#ifndef EVENTDB_STORE_STATEMENT_H
#define EVENTDB_STORE_STATEMENT_H

#include "eventdb/store/store.h"

struct statement {
	struct store *store;
	sqlite3_stmt *handle;
	int parameter, column; /* how many have been put and got */
	uint64_t fetched;
};

void statement_release(struct statement *statement);

/* Declares a prepared statement that lasts as long as the scope. */
#define STATEMENT(name, store, sql)                                                                \
	cleanup(statement_release) struct statement name = statement_prepare(store, sql)

struct statement statement_prepare(struct store *store, const char *sql);

/* "" is put as NULL. Text must last until the statement has run. */
void put_text(struct statement *statement, const char *text);
void put_number(struct statement *statement, uint64_t number);
void put_null(struct statement *statement);

/* Steps to the next row. After the last, or a failure, the statement is ready to run again. */
bool statement_next(struct statement *statement);

/* Moves "SELECT id, ... WHERE id >= ? ORDER BY id" to this id, whose absence is damage. */
bool statement_fetch(struct statement *statement, uint64_t id);

/* NULL is got as "" or 0. Text has a NUL after it, and lasts until the next step. */
struct slice get_text(struct statement *statement);
uint64_t get_number(struct statement *statement);

/* A number below `limit`. Any other is damage, and gives 0. */
uint32_t get_below(struct statement *statement, size_t limit);

void store_execute(struct store *store, const char *sql);

/* Each records a failure: SQLite's last, rows that do not fit together, or no memory. */
void store_fail(struct store *store);
void store_damaged(struct store *store, const char *what);
void store_out_of_memory(struct store *store);

/* 0, or the first failure. */
int store_result(const struct store *store, struct eventdb_error *error);

#endif
