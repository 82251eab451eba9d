/* --db: a table from the database. */
#include "eventdb/store/store.h"
#include "tools/cli/module.h"

static int load(const char *path, const char *const *cpus, struct eventdb **table,
		struct eventdb_error *error)
{
	cleanup(store_close) struct store store = { 0 };
	struct draft *draft;
	int result;

	/* Without its locks and statistics SQLite is a tenth faster. A second call does nothing. */
	sqlite3_config(SQLITE_CONFIG_SINGLETHREAD);
	sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
	if ((result = store_open(&store, path, error)) < 0 ||
	    (result = store_load(&store, cpus, &draft, error)) < 0)
		return result;
	*table = &draft->table;
	return 0;
}

static void free_table(struct eventdb *table)
{
	draft_free((struct draft *)table);
}

MODULE_EXPORT const struct store_module store_module = { load, free_table };
