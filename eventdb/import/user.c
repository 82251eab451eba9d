/* A user's own event list: a JSON array in Linux's form, outside any vendor's tree. */
#include "eventdb/import/entry.h"
#include "eventdb/import/sources.h"

/* An event on a core PMU that the CPU lacks could be listed, and never counted. */
static int check_core(const struct import *import, const struct entry *entry,
		      struct eventdb_error *error)
{
	const struct kinds *kinds = &import->catalog->kinds;
	const struct catalog_cpu *cpu = import->cpu;
	struct unit unit;
	int result = entry_unit(import, entry, cpu, &unit, error);

	if (result < 0 || kind_core_order(unit.pmu) == KIND_NOT_CORE)
		return result;
	if (strcmp(unit.pmu, "cpu") == 0) {
		if (word_list_has(kinds_find(kinds, cpu, "cpu_core")->cpus, cpu->name))
			return error_set(error, -EINVAL,
					 "%s has several kinds of core, so it needs a Unit such as "
					 "cpu_core or cpu_atom",
					 cpu->title);
	} else if (cpu->place != CPU_IS_NEW && strcmp(cpu->arch, "s390") != 0 &&
		   !word_list_has(kinds_find(kinds, cpu, unit.pmu)->cpus, cpu->name)) {
		return error_set(error, -EINVAL, "%s has no PMU %s", cpu->title, unit.pmu);
	}
	return 0;
}

static int check_entry(const struct import *import, const struct entry *entry,
		       struct eventdb_error *error)
{
	const char *const *value = entry->value;
	int codes = !!value[KEY_EVENT_CODE] + !!value[KEY_CONFIG_CODE] + !!value[KEY_EVENTID_CODE];

	if (value[KEY_ARCH_STD_EVENT])
		return error_set(error, -EINVAL,
				 "ArchStdEvent works only in a Linux tree; give an EventCode");
	if (!value[KEY_EVENT_NAME])
		return 0;

	struct slice name = slice_trim(slice_of(value[KEY_EVENT_NAME]));
	size_t plain = strcspn(name.start, " ,/{}");

	if (plain < name.length)
		return error_set(error, -EINVAL, "a name with '%c' cannot stand in an event string",
				 name.start[plain]);
	if (!codes && !value[KEY_UMASK] && !value[KEY_UNIT])
		return error_set(error, -EINVAL, "it has no EventCode");
	if (codes > 1)
		return error_set(error, -EINVAL,
				 "give only one of EventCode, ConfigCode and EventidCode");
	if (value[KEY_CONFIG_CODE] && value[KEY_UMASK])
		return error_set(error, -EINVAL,
				 "ConfigCode is the whole config, so it takes no UMask");
	return check_core(import, entry, error);
}

static int read_list(struct import *import, struct found_file *found, struct eventdb_error *error)
{
	autojson struct json_object *list = NULL;
	struct claim claim = { 0 };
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
	if ((result = import_claim_lone_file(import, found, &claim, error)) < 0)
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

		if (file->is_taken || name_has_suffix(file->name, ".xml") ||
		    name_has_suffix(file->name, ".csv"))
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
