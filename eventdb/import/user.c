/* A user's own event list: a JSON array in Linux's form, outside any vendor's tree. */
#include "eventdb/import/entry.h"

static int check_entry(const struct import *import, const struct entry *entry,
		       struct eventdb_error *error)
{
	const struct kind *big = kinds_find(&import->catalog->kinds, import->cpu, "cpu_core");

	if (entry->value[KEY_ARCH_STD_EVENT])
		return error_set(error, -EINVAL,
				 "ArchStdEvent works only in a Linux tree; give an EventCode");
	if (!entry->value[KEY_EVENT_NAME])
		return 0;
	if (!entry->value[KEY_EVENT_CODE] && !entry->value[KEY_CONFIG_CODE] &&
	    !entry->value[KEY_EVENTID_CODE] && !entry->value[KEY_UMASK] && !entry->value[KEY_UNIT])
		return error_set(error, -EINVAL, "it has no EventCode");
	if (!entry->value[KEY_UNIT] && word_list_has(big->cpus, import->cpu->name))
		return error_set(
			error, -EINVAL,
			"%s has several kinds of core, so it needs a Unit such as cpu_core "
			"or cpu_atom",
			import->cpu->title);
	return 0;
}

static int read_list(struct import *import, struct found_file *found, struct eventdb_error *error)
{
	autojson struct json_object *list = NULL;
	struct claim claim = { import->cpu };
	struct entry entry;
	int result = json_file_read(import, found, &list, error);

	if (result < 0)
		return result;
	if (!json_object_is_type(list, json_type_array))
		return error_set(error, -EINVAL, "%s is not a JSON array of events", found->shown);
	if (!import->cpu) {
		error_describe(error, "%s does not say which CPU its events are for", found->shown);
		error_hint(
			error,
			"name the CPU with --cpu or, for a Linux list, the directory that has mapfile.csv");
		return -EINVAL;
	}
	if ((result = import_open_source(import, slice_of(""), NULL, error)) < 0 ||
	    (result = import_add_file(import, found, found->name, NULL, &claim.file, error)) < 0)
		return result;
	if (import->cpu_id &&
	    (result = catalog_add_id(import->catalog, &(struct id_claim){ claim, import->cpu_id },
				     error)) < 0)
		return result;
	for (size_t i = 0; i < json_object_array_length(list); i++) {
		if ((result = entry_read(import, json_object_array_get_idx(list, i), &entry,
					 error)) < 0 ||
		    (result = check_entry(import, &entry, error)) < 0 ||
		    (result = entry_add(import, &entry, claim, error)) < 0) {
			entry_blame(&entry, i, found, error);
			return result;
		}
	}
	return 0;
}

static int import_user(struct import *import, struct eventdb_error *error)
{
	for (size_t i = 0; i < import->files.count; i++) {
		struct found_file *file = &import->files.items[i];
		const char *dot = strrchr(file->name, '.');

		if (file->is_taken ||
		    (dot && (!strcasecmp(dot, ".xml") || !strcasecmp(dot, ".csv"))))
			continue;
		if (!file->was_named && !import_peek(file, "\"EventName\"") &&
		    !(import->cpu && import_peek(file, "\"MetricName\"")))
			continue;

		int result = read_list(import, file, error);

		if (result < 0)
			return result;
	}
	return 0;
}

const struct dialect user_dialect = { "user", "User file", RANK_USER, import_user };
