/* Listing a PMU's aliases, and reading one with the files beside it. */
#include "eventdb/machine/aliases.h"

#include <locale.h>

#include "eventdb/base/array.h"
#include "eventdb/base/hash.h"
#include "eventdb/table/kernel-map.h"

#define ALIAS_PATH SYSFS_PMUS "/%s/events/%s"

bool scale_parse(const char *text, double *scale)
{
	locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
	char *end;

	if (!plain)
		return false;
	*scale = strtod_l(text, &end, plain);
	freelocale(plain);
	return end != text && *end == '\0';
}

static bool is_side_file(const char *name)
{
	static const char endings[][10] = { ".scale", ".unit", ".per-pkg", ".snapshot" };
	const char *dot = strrchr(name, '.');

	for (size_t i = 0; dot && i < ARRAY_SIZE(endings); i++)
		if (strcmp(dot, endings[i]) == 0)
			return true;
	return false;
}

static struct alias_list *new_list(struct eventdb_machine *machine, size_t capacity)
{
	struct alias_list *list =
		arena_alloc(&machine->arena, sizeof(*list) + capacity * sizeof(struct alias));

	if (list)
		list->count = 0;
	return list;
}

static uint32_t hash_of(struct slice name)
{
	return (uint32_t)(hash_name(name) >> 32);
}

static bool add_built_in(struct eventdb_machine *machine, const struct instance *instance,
			 const struct kernel_entry *entry, struct alias_list *list)
{
	struct alias *alias = &list->items[list->count++];
	char terms[LAYOUT_TERMS_SIZE];

	/* Of the terms that share config1, an alias only ever sets the latency. */
	layout_format(&instance->layout, slice_of("ldlat"),
		      (uint64_t[CONFIG_WORDS]){ entry->config, entry->config1 }, terms);
	*alias = (struct alias){ .name = arena_copy(&machine->arena, entry->name),
				 .hash = hash_of(entry->name),
				 .is_loaded = true,
				 .terms = arena_copy(&machine->arena, slice_of(terms)),
				 .unit = "",
				 .scale = 1 };
	return alias->name && alias->terms;
}

static int list_built_in(struct eventdb_machine *machine, struct instance *instance,
			 struct eventdb_error *error)
{
	struct kernel_map map = { 0 };
	struct kernel_entry entry;
	size_t count = 0;

	if (instance->kind && instance->layout.count)
		kernel_map_read(&map, machine->db, instance->kind);
	for (struct kernel_cursor cursor = { 0 };
	     kernel_map_next(&map, &cursor, slice_of(""), &entry);)
		count += entry.run->needs_no_sysfs;

	struct alias_list *list = new_list(machine, count);

	if (!list)
		return error_no_memory(error);
	for (struct kernel_cursor cursor = { 0 };
	     kernel_map_next(&map, &cursor, slice_of(""), &entry);)
		if (entry.run->needs_no_sysfs && !add_built_in(machine, instance, &entry, list))
			return error_no_memory(error);
	instance->aliases = list;
	return 0;
}

static int list_aliases(struct eventdb_machine *machine, struct instance *instance,
			struct eventdb_error *error)
{
	struct name_list names;
	int result = sysfs_list(&machine->sysfs, &machine->arena, &names, error,
				SYSFS_PMUS "/%s/events", instance->name);

	if (result < 0)
		return result;

	struct alias_list *list = new_list(machine, names.count);

	if (!list)
		return error_no_memory(error);
	for (size_t i = 0; i < names.count; i++)
		if (!is_side_file(names.names[i]))
			list->items[list->count++] = (struct alias){
				.name = names.names[i],
				.hash = hash_of(slice_of(names.names[i])),
			};
	instance->aliases = list;
	return 0;
}

int aliases_of(struct eventdb_machine *machine, struct instance *instance,
	       const struct alias_list **list, struct eventdb_error *error)
{
	int result = 0;

	if (!instance->aliases) {
		pthread_mutex_lock(&machine->lock);
		if (!instance->aliases)
			result = instance->is_offline ? list_built_in(machine, instance, error)
						      : list_aliases(machine, instance, error);
		pthread_mutex_unlock(&machine->lock);
	}
	*list = instance->aliases;
	return result;
}

/* Leaves `*text` alone if the file is not there. */
static int read_part(struct eventdb_machine *machine, const char *pmu, const char *name,
		     const char *ending, const char **text, struct eventdb_error *error)
{
	char buffer[SYSFS_TEXT_SIZE];
	int result = sysfs_read(&machine->sysfs, buffer, error, ALIAS_PATH "%s", pmu, name, ending);

	if (result < 0)
		return result == -ENOENT ? 0 : result;
	*text = arena_copy(&machine->arena, slice_of(buffer));
	return *text ? 0 : error_no_memory(error);
}

static int load_alias(struct eventdb_machine *machine, const char *pmu, struct alias *alias,
		      struct eventdb_error *error)
{
	const char *scale = "1";
	int result;

	alias->unit = "";
	if ((result = read_part(machine, pmu, alias->name, "", &alias->terms, error)) < 0 ||
	    (result = read_part(machine, pmu, alias->name, ".unit", &alias->unit, error)) < 0 ||
	    (result = read_part(machine, pmu, alias->name, ".scale", &scale, error)) < 0)
		return result;
	if (!alias->terms || !*alias->terms)
		return error_set(error, -EIO, "%s/events/%s is empty", pmu, alias->name);
	if (!scale_parse(scale, &alias->scale))
		return error_set(error, -EIO, "%s/events/%s.scale holds '%.40s', not a number", pmu,
				 alias->name, scale);
	if (sysfs_exists(&machine->sysfs, ALIAS_PATH ".per-pkg", pmu, alias->name))
		alias->flags |= EVENTDB_ATTR_PER_PACKAGE;
	if (sysfs_exists(&machine->sysfs, ALIAS_PATH ".snapshot", pmu, alias->name))
		alias->flags |= EVENTDB_ATTR_SNAPSHOT;
	alias->is_loaded = true;
	return 0;
}

int alias_find(struct eventdb_machine *machine, struct instance *instance, struct slice name,
	       const struct alias **alias, struct eventdb_error *error)
{
	uint32_t hash = hash_of(name);
	const struct alias_list *list;
	struct alias *found = NULL;
	int result = aliases_of(machine, instance, &list, error);

	for (size_t i = 0; result == 0 && i < list->count && !found; i++)
		if (list->items[i].hash == hash && slice_equals_nocase(name, list->items[i].name))
			found = (struct alias *)&list->items[i];
	if (found && !found->is_loaded) {
		pthread_mutex_lock(&machine->lock);
		if (!found->is_loaded)
			result = load_alias(machine, instance->name, found, error);
		pthread_mutex_unlock(&machine->lock);
	}
	*alias = found;
	return result;
}
