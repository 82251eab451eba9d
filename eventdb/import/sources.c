/* Steps that several dialects take. */
#include "eventdb/import/sources.h"

#include "eventdb/catalog/term-list.h"
#include "eventdb/import/json-file.h"

extern const struct dialect user_dialect;

/* `names` leads from a file's name to 1 + its index. */
static int open_source(struct import *import, struct dict *names, size_t index,
		       struct eventdb_error *error)
{
	const struct found_file *file = &import->files.items[index];
	struct dict_entry *entry = dict_add(names, file->name, strlen(file->name));

	if (!entry)
		return error_no_memory(error);
	if (entry->value) {
		error_describe(error, "there are two %s trees: %s and %s", import->dialect->title,
			       import->files.items[entry->value - 1].shown, file->shown);
		error_hint(error, "name only one of them");
		return -EEXIST;
	}
	entry->value = (uint32_t)index + 1;
	return import->source ? 0
			      : import_open_source(import, found_file_directory(file), NULL, error);
}

/* A JSON file beside the source's may be one of them, cut off before it can be recognised. */
static int check_neighbours(struct import *import, const struct dict *directories,
			    struct eventdb_error *error)
{
	for (size_t i = 0; i < import->files.count; i++) {
		struct found_file *file = &import->files.items[i];
		struct slice directory = found_file_directory(file);
		autojson struct json_object *root = NULL;

		if (file->is_taken || !name_has_suffix(file->name, ".json") ||
		    !dict_find(directories, directory.start, directory.length))
			continue;

		int result = json_file_read(import, file, &root, error);

		if (result < 0)
			return result;
		file->is_taken = false;
	}
	return 0;
}

int import_single_files(struct import *import, bool (*is_own)(const struct found_file *file),
			int (*read)(struct import *import, struct found_file *file,
				    struct eventdb_error *error),
			struct eventdb_error *error)
{
	cleanup(dict_release) struct dict names = { 0 };
	cleanup(dict_release) struct dict directories = { 0 };
	int result;

	for (size_t i = 0; i < import->files.count; i++) {
		struct found_file *file = &import->files.items[i];
		struct slice directory = found_file_directory(file);

		if (file->is_taken || !is_own(file))
			continue;
		if ((result = open_source(import, &names, i, error)) < 0 ||
		    (result = read(import, file, error)) < 0)
			return result;
		if (name_has_suffix(file->name, ".json") &&
		    !dict_add(&directories, directory.start, directory.length))
			return error_no_memory(error);
	}
	return check_neighbours(import, &directories, error);
}

int import_add_titled(struct import *import, const char *title, const char *arch, bool is_soc,
		      struct catalog_cpu **cpu, struct eventdb_error *error)
{
	const struct catalog_cpu *known = catalog_find_cpu(import->catalog, slice_of(title));
	char name[100];
	size_t length = 0;

	for (const char *at = title; *at && length < sizeof(name) - 2; at++) {
		if (!ascii_is_alnum(*at))
			continue;
		if (length && !ascii_is_alnum(at[-1]))
			name[length++] = '-';
		name[length++] = ascii_lower(*at);
	}
	name[length] = '\0';
	return catalog_add_cpu(import->catalog, known ? known->name : name, arch, is_soc, cpu,
			       error);
}

int import_claim_cpu(struct import *import, const char *arch, const char *id, const char *title,
		     struct claim *claim, struct eventdb_error *error)
{
	int result;

	claim->cpu = catalog_find_cpu_by_id(import->catalog, arch, id);
	if (!claim->cpu && (result = import_add_titled(import, title[0] ? title : id, arch, false,
						       &claim->cpu, error)) < 0)
		return result;
	return catalog_add_id(import->catalog, &(struct id_claim){ *claim, id }, error);
}

int import_claim_lone_file(struct import *import, const struct found_file *found,
			   struct claim *claim, struct eventdb_error *error)
{
	struct catalog_source *vendors = import->source;
	const struct catalog_source users = { user_dialect.name, user_dialect.title, NULL,
					      user_dialect.rank };

	import->source = catalog_add_source(import->catalog, users);

	int result = import->source ? import_add_file(import, found, found->name, NULL,
						      &claim->file, error)
				    : error_no_memory(error);

	import->source = vendors;
	claim->cpu = import->cpu;
	if (result < 0 || !import->cpu_id)
		return result;
	return catalog_add_id(import->catalog, &(struct id_claim){ *claim, import->cpu_id }, error);
}

int import_add_coded_event(struct import *import, struct event_claim event, uint64_t code,
			   uint64_t umask, struct eventdb_error *error)
{
	char terms[TERM_LIST_TEXT_SIZE];
	struct term_list list;

	list.count = 0;
	term_list_add(&list, slice_of("event"), code, NULL);
	term_list_add(&list, slice_of("umask"), umask, NULL);
	term_list_format(&list, terms);
	event.terms = terms;
	return catalog_add_event(import->catalog, &event, error);
}
