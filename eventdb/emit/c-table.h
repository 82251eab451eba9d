/* Printing a table as C. */
#ifndef EVENTDB_EMIT_C_TABLE_H
#define EVENTDB_EMIT_C_TABLE_H

#include "eventdb/catalog/draft.h"

/*
 * Writes a file that defines eventdb_builtin(), the same for any byte order and word size.
 * 0 or -ENOMEM; a failed write is left in `file` for the caller to find.
 */
int c_table_print(const struct draft *draft, FILE *file);

#endif
