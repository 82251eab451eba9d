/* Making the database file. */
#include "eventdb/base/embed.h"
#include "eventdb/base/text.h"
#include "eventdb/store/writer.h"

EMBED_FILE(schema_sql, "eventdb/store/schema.sql");

#define STRING(macro) STRING_OF(macro)
#define STRING_OF(text) #text

struct statement writer_prepare_insert(struct writer *writer, const char *table)
{
	char sql[256];

	snprintf(sql, sizeof(sql), "SELECT * FROM %s", table);

	STATEMENT(all, &writer->store, sql);

	snprintf(sql, sizeof(sql), "INSERT INTO %s VALUES (?", table);
	for (int i = 1; i < sqlite3_column_count(all.handle); i++)
		text_append(sql, sizeof(sql), ",?");
	text_append(sql, sizeof(sql), ")");
	return statement_prepare(&writer->store, sql);
}

void put_prose(struct writer *writer, struct statement *row, const char *text)
{
	struct dict_entry *entry =
		text[0] ? dict_add(&writer->prose_ids, text, strlen(text)) : NULL;

	if (!entry) {
		if (text[0])
			store_out_of_memory(&writer->store);
		put_null(row);
		return;
	}
	if (!entry->value) {
		entry->value = writer->prose_ids.count;
		put_number(&writer->add_prose, entry->value);
		put_text(&writer->add_prose, text);
		statement_next(&writer->add_prose);
	}
	put_number(row, entry->value);
}

static void copy_and_empty(struct store *store, struct store *base)
{
	sqlite3_backup *backup = sqlite3_backup_init(store->db, "main", base->db, "main");

	if (backup)
		sqlite3_backup_step(backup, -1);
	if (!backup || sqlite3_backup_finish(backup) != SQLITE_OK)
		store_fail(store);
	store_execute(
		store,
		"PRAGMA journal_mode = OFF; BEGIN;"
		"DELETE FROM event_claim; DELETE FROM metric_claim; DELETE FROM counters_claim;"
		"DELETE FROM id_claim; DELETE FROM event; DELETE FROM metric;"
		"DELETE FROM traits; DELETE FROM prose; DELETE FROM pmu; DELETE FROM field;"
		"DELETE FROM layout; DELETE FROM id_range; DELETE FROM cpu; DELETE FROM file;"
		"DELETE FROM source");
}

static void create(struct store *store)
{
	store_execute(store, "BEGIN");
	store_execute(store, "PRAGMA application_id = " STRING(STORE_APPLICATION_ID));
	store_execute(store, "PRAGMA user_version = " STRING(STORE_VERSION));
	store_execute(store, schema_sql);
}

static void fill(struct writer *writer, struct store *base)
{
	struct store *store = &writer->store;

	/* Nobody sees this file until it is whole, so it needs no journal. */
	store_execute(store, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
			     "PRAGMA foreign_keys = OFF; PRAGMA secure_delete = OFF");
	if (base)
		copy_and_empty(store, base);
	else
		create(store);
	writer->add_prose = writer_prepare_insert(writer, "prose");
	write_table(writer);
	write_claims(writer);
	statement_release(&writer->add_prose);
	store_execute(store, "INSERT INTO prose_index (prose_index) VALUES ('rebuild'); COMMIT");
}

int store_write(struct replacement *file, struct store *base, const struct catalog *catalog,
		const struct draft *draft, struct eventdb_error *error)
{
	struct writer writer = { { .name = file->name, .verb = "write" }, catalog, draft };
	int result = replacement_begin(file, error);

	if (result < 0)
		return result;
	if (sqlite3_open_v2(file->temporary, &writer.store.db,
			    SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) == SQLITE_OK)
		fill(&writer, base);
	else
		store_fail(&writer.store);
	store_close(&writer.store);
	dict_release(&writer.prose_ids);
	result = store_result(&writer.store, error);
	/* A build can make its database again; an import may hold the only copy of something. */
	return result < 0 ? result : replacement_commit(file, base != NULL, error);
}
