/*
 * A tree of vendor files, imported, merged and printed. Form feeds separate the files, and the
 * first byte of each picks its path.
 */
#include <assert.h>
#include <sys/stat.h>

#include "eventdb/catalog/build.h"
#include "eventdb/emit/c-table.h"
#include "eventdb/import/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* '0' picks the first. */
static const char *const files[] = {
	"x86/mapfile.csv",
	"x86/standard.json",
	"x86/icelakex/a.json",
	"x86/icelakex/b.json",
	"own.json",
	"own.xml",
	"0x17.xml",
	"mapfile.csv",
};
static const char *const directories[] = { "x86", "x86/icelakex" };
static char root[] = "/tmp/eventdb-fuzz-XXXXXX";

static const char *in_root(const char *name)
{
	static char path[sizeof(root) + 32];

	snprintf(path, sizeof(path), "%s/%s", root, name);
	return path;
}

static void remove_files(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(files); i++)
		unlink(in_root(files[i]));
}

static void remove_tree(void)
{
	remove_files();
	for (size_t i = ARRAY_SIZE(directories); i--;)
		rmdir(in_root(directories[i]));
	rmdir(root);
}

static void write_tree(struct slice rest)
{
	static bool is_made;
	struct slice text;

	if (!is_made && (!mkdtemp(root) || atexit(remove_tree) != 0))
		abort();
	for (size_t i = 0; !is_made && i < ARRAY_SIZE(directories); i++)
		mkdir(in_root(directories[i]), 0700);
	is_made = true;
	remove_files();
	while (slice_split(&rest, '\f', &text)) {
		if (!text.length)
			continue;

		autofclose FILE *file = fopen(
			in_root(files[(unsigned char)text.start[0] % ARRAY_SIZE(files)]), "w");

		if (!file)
			abort();
		fwrite(text.start + 1, 1, text.length - 1, file);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	cleanup(catalog_free_at) struct catalog *catalog = NULL;
	cleanup(import_release) struct import import = { 0 };
	cleanup(draft_free_at) struct draft *draft = NULL;
	autofclose FILE *nowhere = fopen("/dev/null", "w");
	struct eventdb_error error = { 0 };

	write_tree((struct slice){ (const char *)data, size });
	if (!nowhere || catalog_new(&catalog, NULL) < 0)
		abort();
	import.catalog = catalog;
	import.cpu = catalog_find_cpu(catalog, slice_of("haswellx"));
	if (import_paths(&import, (const char *const[]){ root }, 1, &error) < 0 ||
	    catalog_build(catalog, corrections_tsv, &draft, &error) < 0) {
		assert(error.message[0]);
		return 0;
	}
	assert(draft->events.count + draft->metrics.count > 0);
	return c_table_print(draft, nowhere);
}
