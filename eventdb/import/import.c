/* Running the dialects, and keeping track of their sources. */
#include "eventdb/import/import.h"

#include <limits.h>

#include "eventdb/import/settings.h"

#define STAMP "eventdb-source"

/* The version that scripts/fetch-data left at or above `root` for this source, or NULL. */
static const char *stamped_version(struct import *import, struct slice root)
{
	char name[SETTING_SIZE], version[SETTING_SIZE];

	for (const char *end = slice_end(root); end; end = memrchr(root.start, '/', root.length)) {
		root = slice_between(root.start, end);
		if (setting_read(root, STAMP, "name", name) &&
		    strcmp(name, import->dialect->name) == 0 &&
		    setting_read(root, STAMP, "version", version))
			return catalog_text(import->catalog, version);
	}
	return NULL;
}

int import_open_source(struct import *import, struct slice root, const char *version,
		       struct eventdb_error *error)
{
	const struct dialect *dialect = import->dialect;

	if (import->source && slice_equals(root, import->root))
		return 0;
	if (import->source) {
		error_describe(error, "there are two %s trees: %s and %.*s", dialect->title,
			       import->root, SLICE_ARGS(root));
		error_hint(error, "name only one of them");
		return -EEXIST;
	}
	if (!version && dialect->rank != RANK_USER)
		version = stamped_version(import, root);
	import->root = arena_copy(&import->arena, root);
	import->source = catalog_add_source(
		import->catalog,
		(struct catalog_source){ dialect->name, dialect->title, version, dialect->rank });
	return import->root && import->source ? 0 : error_no_memory(error);
}

int import_add_file(struct import *import, const struct found_file *found, const char *path,
		    const char *version, struct catalog_file **file, struct eventdb_error *error)
{
	bool has_origin = import->keeps_origins && import->source->rank == RANK_USER;

	*file = catalog_add_file(import->catalog,
				 (struct catalog_file){ import->source, path, version,
							has_origin ? found->path : NULL,
							found->shown });
	return *file ? 0 : error_no_memory(error);
}

void import_tally(struct import *import, const char *what, size_t count)
{
	size_t i = 0;

	while (i < import->tallies.count && strcmp(import->tallies.items[i].what, what) != 0)
		i++;
	if (i < import->tallies.count)
		import->tallies.items[i].count += count;
	else if (count && array_reserve(&import->tallies, 1) == 0)
		import->tallies.items[import->tallies.count++] = (struct tally){ what, count };
	else if (count)
		import->catalog->out_of_memory = true;
}

void import_ignore_key(struct import *import, const char *key)
{
	char what[160];

	if (!import->ignored_keys) {
		snprintf(what, sizeof(what),
			 "unknown key[s] ignored, holding only text or 0[:|; the first is] '%.60s'",
			 key);
		import->ignored_keys = catalog_text(import->catalog, what);
	}
	import_tally(import, import->ignored_keys, 1);
}

static size_t count_data(const struct catalog *catalog)
{
	return catalog->claims[CLAIM_EVENT].count + catalog->claims[CLAIM_METRIC].count;
}

int import_paths(struct import *import, const char *const *paths, size_t count,
		 struct eventdb_error *error)
{
	size_t data_before = count_data(import->catalog);
	int result = import_list_files(import, paths, count, error);

	for (size_t i = 0; result == 0 && dialects[i]; i++) {
		import->dialect = dialects[i];
		import->source = NULL;
		result = dialects[i]->import(import, error);
	}
	if (result < 0)
		return result;
	if (import->on_read)
		import->on_read(import->context, import, NULL);
	for (size_t i = 0; i < import->files.count; i++) {
		const struct found_file *file = &import->files.items[i];

		if (!file->is_taken && file->was_named)
			return error_set(error, -EINVAL,
					 "%s is not an event file of a known dialect", file->shown);
		import_tally(import, "file[s] skipped: no event list in [it|them]",
			     !file->is_taken);
	}
	if (count_data(import->catalog) == data_before) {
		error_describe(error, "found no events in %s%s", count ? paths[0] : "no path",
			       count > 1 ? " or the other paths" : "");
		error_hint(error, "scripts/fetch-data gets the vendors' files");
		return -ENODATA;
	}
	return 0;
}

void import_release(struct import *import)
{
	free(import->files.items);
	free(import->tallies.items);
	free(import->text.items);
	arena_release(&import->arena);
}
