/* Answering from sysfs where it can tell, and otherwise from the built-in map. */
#include "eventdb/decode/kernel-events.h"

#include <linux/perf_event.h>

#include "eventdb/encode/generic.h"
#include "eventdb/machine/aliases.h"

#define ARM_COMMON_EVENTS 0x40
#define ARM_CPU_CYCLES 0x11

/* The two places that know a PMU's names. */
struct driver {
	const struct eventdb *db;
	const struct kernel_map *map;
	struct eventdb_machine *machine;
	struct instance *instance; /* the PMU in sysfs, if that lists any event */
};

static struct instance *instance_with_aliases(const struct scope *scope,
					      const struct eventdb_pmu *pmu)
{
	const struct instance_list *list;
	const struct alias_list *aliases;

	if (!scope->machine || machine_match_kind(scope->machine, pmu, &list, NULL) < 0 ||
	    !list->count || list->items[0]->is_offline ||
	    aliases_of(scope->machine, list->items[0], &aliases, NULL) < 0 || !aliases->count)
		return NULL;
	return list->items[0];
}

static struct driver driver_of(const struct scope *scope, struct kernel_map *map,
			       const struct eventdb_pmu *pmu)
{
	kernel_map_read(map, scope->db, pmu);
	return (struct driver){ scope->db, map, scope->machine, instance_with_aliases(scope, pmu) };
}

static bool is_arch(const struct driver *driver, const char *arch)
{
	return table_cpu_is(driver->db, &driver->db->cpus[driver->map->pmu->cpu], arch);
}

bool alias_code(struct eventdb_machine *machine, struct instance *instance,
		const struct layout *layout, struct slice name, uint64_t config[CONFIG_WORDS])
{
	const struct alias *alias;

	memset(config, 0, CONFIG_WORDS * sizeof(*config));
	return alias_find(machine, instance, name, &alias, NULL) == 0 && alias &&
	       layout_place(layout, slice_of(alias->terms), config, NULL) == 0;
}

const char *alias_of_code(struct eventdb_machine *machine, struct instance *instance,
			  const struct layout *layout, uint64_t config, uint64_t config1)
{
	const struct alias_list *aliases;
	uint64_t own[CONFIG_WORDS];

	if (aliases_of(machine, instance, &aliases, NULL) < 0)
		return NULL;
	for (const struct alias *alias = aliases->items; alias < aliases->items + aliases->count;
	     alias++)
		if (alias_code(machine, instance, layout, slice_of(alias->name), own) &&
		    own[0] == config && own[1] == config1)
			return alias->name;
	return NULL;
}

/* ---- From a name to its code ---- */

/* drivers/perf/arm_pmuv3.c, __armv8_pmuv3_map_event() */
static enum kernel_support support_on_arm(const struct driver *driver,
					  const struct kernel_entry *entry)
{
	const struct eventdb_pmu *pmu = driver->map->pmu;
	const struct alias *alias = NULL;

	if (entry->config >= ARM_COMMON_EVENTS)
		return driver->instance && strstr(driver->instance->name, "pmuv3")
			       ? KERNEL_UNSUPPORTED
			       : KERNEL_SUPPORTED;
	if (driver->instance) {
		alias_find(driver->machine, driver->instance, entry->code_name, &alias, NULL);
		return alias ? KERNEL_SUPPORTED : KERNEL_UNSUPPORTED;
	}
	if (eventdb_lookup_code(driver->db, pmu, entry->config, 0, NULL, 0))
		return KERNEL_SUPPORTED;
	/* A list without even the cycle counter leaves out the common events. */
	return eventdb_lookup_code(driver->db, pmu, ARM_CPU_CYCLES, 0, NULL, 0)
		       ? KERNEL_UNSUPPORTED
		       : KERNEL_IF_IMPLEMENTED;
}

static struct kernel_event find_built_in(const struct driver *driver, struct slice name)
{
	struct kernel_cursor cursor = { 0 };
	struct generic_event generic;
	struct kernel_entry entry;

	while (name.length && kernel_map_next(driver->map, &cursor, name, &entry)) {
		enum kernel_support support =
			entry.is_supported ? KERNEL_SUPPORTED : KERNEL_UNSUPPORTED;

		/* Arm's driver falls back on the next code where the core lacks one. */
		if (entry.is_supported && is_arch(driver, "arm64") &&
		    (support = support_on_arm(driver, &entry)) == KERNEL_UNSUPPORTED)
			continue;
		return (struct kernel_event){ support, entry.config, entry.config1, entry.code_name,
					      entry.run->version };
	}
	if (driver->map->version.length && generic_event_parse(name, &generic))
		return (struct kernel_event){ KERNEL_UNSUPPORTED, .version = driver->map->version };
	return (struct kernel_event){ KERNEL_UNKNOWN };
}

struct kernel_event kernel_event_find(const struct scope *scope, struct kernel_map *map,
				      const struct eventdb_pmu *pmu, struct slice name)
{
	const struct driver driver = driver_of(scope, map, pmu);
	const struct layout layout = table_layout(scope->db, pmu);
	struct kernel_event built_in = find_built_in(&driver, name);
	struct generic_event generic;
	uint64_t config[CONFIG_WORDS];

	if (!driver.instance)
		return built_in;
	if (alias_code(scope->machine, driver.instance, &layout, name, config))
		return (struct kernel_event){ KERNEL_SUPPORTED, config[0], config[1] };

	const bool is_generic = generic_event_parse(name, &generic);

	/* Of the generic events, sysfs lists only x86's hardware ones. */
	if (is_generic && !(is_arch(&driver, "x86") && generic.type == PERF_TYPE_HARDWARE))
		return built_in;
	return (struct kernel_event){ built_in.support || (pmu->is_core && is_generic)
					      ? KERNEL_UNSUPPORTED
					      : KERNEL_UNKNOWN };
}

/* ---- From a code to its name ---- */

struct slice kernel_name_of_code(const struct scope *scope, struct kernel_map *map,
				 const struct eventdb_pmu *pmu, uint64_t config, uint64_t config1)
{
	const bool is_x86_core =
		pmu->is_core && table_cpu_is(scope->db, &scope->db->cpus[pmu->cpu], "x86");

	/* On x86 cores only pseudo codes need it: they all have event 0, and are all in the map. */
	if (is_x86_core && (config & 0xff) != 0)
		return slice_of("");

	const struct driver driver =
		driver_of(is_x86_core ? &(struct scope){ scope->db } : scope, map, pmu);
	const struct layout layout = table_layout(scope->db, pmu);
	struct kernel_cursor cursor = { 0 };
	struct kernel_entry entry;

	while (kernel_map_next(map, &cursor, slice_of(""), &entry)) {
		if (!entry.code_name.length || entry.config != config || entry.config1 != config1)
			continue;

		/* An earlier entry may have overridden this one. */
		const struct kernel_event event = find_built_in(&driver, entry.name);

		if (event.support != KERNEL_UNSUPPORTED && event.config == config)
			return event.code_name;
	}

	const char *alias = driver.instance ? alias_of_code(scope->machine, driver.instance,
							    &layout, config, config1)
					    : NULL;

	return slice_of(alias ?: "");
}

/* ---- Every name ---- */

static bool is_generic_name(struct slice name)
{
	struct generic_event generic;

	return generic_event_parse(name, &generic);
}

int kernel_events_each(const struct scope *scope, const struct eventdb_pmu *pmu,
		       int (*visit)(struct slice name, void *context), void *context)
{
	struct kernel_map map = { 0 };
	const struct driver driver = driver_of(scope, &map, pmu);
	const struct alias_list *aliases;
	struct generic_event generic;
	struct kernel_entry entry;
	char name[GENERIC_NAME_SIZE];
	int result = 0;

	for (size_t i = 0; !result && generic_event_at(i, &generic); i++)
		if (generic.type != PERF_TYPE_SOFTWARE && generic_event_name(generic, name))
			result = visit(slice_of(name), context);
	/* An Arm core's aliases are the vendor's own events. */
	if (!driver.instance || is_arch(&driver, "arm64")) {
		for (struct kernel_cursor cursor = { 0 };
		     !result && kernel_map_next(&map, &cursor, slice_of(""), &entry);)
			if (!is_generic_name(entry.name))
				result = visit(entry.name, context);
	} else if (aliases_of(scope->machine, driver.instance, &aliases, NULL) == 0) {
		for (size_t i = 0; i < aliases->count && !result; i++)
			if (!is_generic_name(slice_of(aliases->items[i].name)))
				result = visit(slice_of(aliases->items[i].name), context);
	}
	return result;
}
