/* Printing the result of a query. */
#ifndef TOOLS_MODULES_STORE_ROWS_H
#define TOOLS_MODULES_STORE_ROWS_H

#include <sqlite3.h>

#include "tools/cli/session.h"

/*
 * Steps through a statement. Rows go out as JSON, aligned on a terminal, and tab-separated in a
 * pipe. Gives SQLite's last code, which is SQLITE_DONE on success.
 */
int print_rows(struct session *session, sqlite3_stmt *statement);

#endif
