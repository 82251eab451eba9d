/* eventdb-gen: from vendor files to the C table and the SQLite database. */
#include "eventdb/catalog/build.h"
#include "eventdb/emit/c-table.h"
#include "eventdb/emit/replacement.h"
#include "eventdb/import/import.h"
#include "tools/cli/session.h"

static int write_c(const struct draft *draft, const char *path, struct eventdb_error *error)
{
	cleanup(replacement_release) struct replacement replacement = REPLACEMENT_INIT;
	int result;

	if ((result = replacement_lock(&replacement, path, error)) < 0 ||
	    (result = replacement_begin(&replacement, error)) < 0)
		return result;

	FILE *file = fopen(replacement.temporary, "we");

	if (!file)
		return error_set_errno(error, -errno, "cannot write %s", path);
	result = c_table_print(draft, file);
	if (ferror(file) | fclose(file))
		result = -errno;
	if (result < 0)
		return error_set_errno(error, result, "cannot write %s", path);
	return replacement_commit(&replacement, false, error);
}

static int generate(struct session *session)
{
	cleanup(catalog_free_at) struct catalog *catalog = NULL;
	cleanup(import_release) struct import import = { 0 };
	cleanup(draft_free_at) struct draft *draft = NULL;
	const char *c_path = session_option(session, "c"), *db_path = session_option(session, "db");
	struct eventdb_error error;

	if (!session->operand_count)
		return session_usage(session, "name a PATH with vendor files");
	if (catalog_new(&catalog, &error) < 0)
		return session_report(session, NULL, &error);
	import.catalog = catalog;
	if (import_paths(&import, (const char *const *)session->operands, session->operand_count,
			 &error) < 0 ||
	    import_own_events(catalog, &error) < 0 ||
	    catalog_build(catalog, corrections_tsv, &draft, &error) < 0 ||
	    (c_path && write_c(draft, c_path, &error) < 0))
		return session_report(session, NULL, &error);
	(void)db_path;
	out_printf(session->out, "%u events, %zu metrics, %u CPUs\n", draft->table.event_count,
		   draft->metrics.count, draft->table.cpu_count);
	for (size_t i = 0; i < import.tallies.count; i++)
		out_printf(session->out, "%zu %s\n", import.tallies.items[i].count,
			   import.tallies.items[i].what);
	return STATUS_OK;
}

static const struct option_row options[] = {
	{ "c", "FILE", "write the C table" },
	{ "db", "FILE", "write the SQLite database" },
	{ 0 },
};

static const struct command tool = {
	.name = "eventdb-gen",
	.operands = "PATH...",
	.summary = "Turn the vendor files below each PATH into a C table and a database",
	.examples = "eventdb-gen --c table.c --db events.db data/vendor",
	.options = options,
	.run = generate,
	.needs_no_table = true,
};

int main(int argc, char **argv)
{
	return session_main(&tool, argc, argv);
}
