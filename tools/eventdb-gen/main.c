/* eventdb-gen: from vendor files to the C table and the SQLite database. */
#include "eventdb/catalog/build.h"
#include "eventdb/emit/c-table.h"
#include "eventdb/store/store.h"
#include "tools/cli/importing.h"
#include "tools/eventdb-gen/summary.h"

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

static int write_db(const struct catalog *catalog, const struct draft *draft, const char *path,
		    struct eventdb_error *error)
{
	cleanup(replacement_release) struct replacement replacement = REPLACEMENT_INIT;
	int result = replacement_lock(&replacement, path, error);

	return result < 0 ? result : store_write(&replacement, NULL, catalog, draft, error);
}

/* A table of no events is enough to know a CPU's spellings. */
static int choose_cpu(struct import *import, const char *spelling, struct eventdb_error *error)
{
	cleanup(draft_free_at) struct draft *known = NULL;
	int result = catalog_build(import->catalog, "", &known, error);

	return result < 0 ? result : import_choose_cpu(import, &known->table, spelling, error);
}

static int generate(struct session *session, const struct paths *paths, struct import *import,
		    struct draft **draft, struct eventdb_error *error)
{
	const char *c_path = session_option(session, "c"), *db_path = session_option(session, "db");
	const char *cpu = session_option(session, "cpu");
	int result;

	if ((cpu && (result = choose_cpu(import, cpu, error)) < 0) ||
	    (result = import_paths(import, paths->list.items, paths->list.count, error)) < 0 ||
	    (result = import_own_events(import->catalog, error)) < 0 ||
	    (result = catalog_build(import->catalog, corrections_tsv, draft, error)) < 0 ||
	    (c_path && (result = write_c(*draft, c_path, error)) < 0))
		return result;
	return db_path ? write_db(import->catalog, *draft, db_path, error) : 0;
}

static int run(struct session *session)
{
	cleanup(paths_release) struct paths paths = { 0 };
	cleanup(catalog_free_at) struct catalog *catalog = NULL;
	cleanup(import_release) struct import import = { 0 };
	cleanup(draft_free_at) struct draft *draft = NULL;
	struct eventdb_error error;

	if (!session->operand_count)
		return session_usage(session, "name a PATH with vendor files");
	if (paths_read(&paths, session) != STATUS_OK)
		return STATUS_FAILED;
	if (catalog_new(&catalog, &error) < 0)
		return session_report(session, NULL, &error);
	import.catalog = catalog;
	progress_start(session, &import);

	int result = generate(session, &paths, &import, &draft, &error);

	progress_end(session);
	if (result < 0)
		return session_report(session, NULL, &error);
	print_summary(session, &import, draft);
	return STATUS_OK;
}

static const struct option_row options[] = {
	{ "c", "FILE", "write the C table" },
	{ "db", "FILE", "write the SQLite database" },
	{ "cpu", "CPU", "the CPU that event files of your own are for" },
	{ 0 },
};

static const struct command tool = {
	.name = "eventdb-gen",
	.operands = "PATH...",
	.summary = "Turn the vendor files below each PATH into a C table and a database",
	.examples = "eventdb-gen --c table.c --db events.db data/vendor",
	.options = options,
	.run = run,
	.needs_no_table = true,
};

int main(int argc, char **argv)
{
	return session_main(&tool, argc, argv);
}
