/* An import reads every claim back, lets the new ones replace theirs, and writes a new file. */
#include "eventdb/store/update.h"

#include <sys/stat.h>

#include "eventdb/catalog/build.h"
#include "eventdb/catalog/replace.h"

static struct update_source *row_of(struct update *update, const struct catalog_source *source)
{
	for (size_t i = 0; i < update->sources.count; i++)
		if (update->sources.items[i].source == source)
			return &update->sources.items[i];

	struct update_source *row = array_push(&update->sources);

	if (row)
		*row = (struct update_source){ source };
	return row;
}

static int count_sources(struct update *update, size_t first_new, struct eventdb_error *error)
{
	const struct catalog *catalog = update->import.catalog;
	cleanup(dict_release) struct dict covered = { 0 };

	for (int type = CLAIM_EVENT; type <= CLAIM_METRIC; type++) {
		for (size_t i = 0; i < catalog->claims[type].count; i++) {
			const struct claim *claim = catalog->claims[type].items[i];
			const void *key[] = { claim->file->source, claim->cpu };

			if (claim->serial < first_new)
				continue;

			struct update_source *row = row_of(update, claim->file->source);
			struct dict_entry *cpu = dict_add(&covered, key, sizeof(key));

			if (!row || !cpu)
				return error_no_memory(error);
			row->cpus += !cpu->value++;
			row->events += type == CLAIM_EVENT;
			row->metrics += type == CLAIM_METRIC;
		}
	}
	return 0;
}

/* An empty file is as good as none: it is what mktemp leaves. */
static bool is_new(const char *path)
{
	struct stat status;

	return stat(path, &status) < 0 ? errno == ENOENT : status.st_size == 0;
}

static int read_base(struct update *update, struct store *base, struct eventdb_error *error)
{
	struct import *import = &update->import;
	int result;

	update->was_created = is_new(update->path);
	if ((result = store_open(base, update->was_created ? update->seed : update->path, error)) <
		    0 ||
	    (result = store_load(base, NULL, &update->before, error)) < 0 ||
	    (result = catalog_new(&import->catalog, error)) < 0 ||
	    (result = store_read_claims(base, import->catalog, error)) < 0)
		return result;
	import->keeps_origins = true;
	return update->cpu ? import_choose_cpu(import, &update->before->table, update->cpu, error)
			   : 0;
}

int update_run(struct update *update, const char *const *paths, size_t count,
	       struct eventdb_error *error)
{
	cleanup(replacement_release) struct replacement file = REPLACEMENT_INIT;
	cleanup(store_close) struct store base = { 0 };
	bool has_changed;
	int result;

	if ((result = replacement_lock(&file, update->path, error)) < 0 ||
	    (result = read_base(update, &base, error)) < 0)
		return result;

	struct catalog *catalog = update->import.catalog;
	size_t first_new = catalog->serial;

	if ((result = import_paths(&update->import, paths, count, error)) < 0 ||
	    (result = count_sources(update, first_new, error)) < 0 ||
	    (result = catalog_replace(catalog, first_new, &has_changed, error)) < 0)
		return result;
	if (!has_changed && !update->was_created)
		return 0;
	if ((result = catalog_build(catalog, corrections_tsv, &update->after, error)) < 0 ||
	    (result = store_write(&file, &base, catalog, update->after, error)) < 0)
		return result;
	update->was_written = true;
	return 0;
}

void update_release(struct update *update)
{
	import_release(&update->import);
	catalog_free(update->import.catalog);
	draft_free(update->before);
	draft_free(update->after);
	free(update->sources.items);
}
