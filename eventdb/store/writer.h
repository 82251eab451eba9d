/* What the two halves of store_write() share. */
#ifndef EVENTDB_STORE_WRITER_H
#define EVENTDB_STORE_WRITER_H

#include "eventdb/store/statement.h"

struct writer {
	struct store store;
	const struct catalog *catalog;
	const struct draft *draft;
	struct dict prose_ids;
	struct statement add_prose;
};

/* Prepares to insert whole rows, whose columns are put in the schema's order. */
#define INSERT(name, writer, table)                                                                \
	cleanup(statement_release) struct statement name = writer_prepare_insert(writer, table)

struct statement writer_prepare_insert(struct writer *writer, const char *table);

/* Puts the id of a description, which is stored when it is first met. */
void put_prose(struct writer *writer, struct statement *row, const char *text);

void write_table(struct writer *writer);
void write_claims(struct writer *writer);

#endif
