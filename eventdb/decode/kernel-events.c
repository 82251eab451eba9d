/* Answering from sysfs where it can tell, and otherwise from data/generic-events.tsv. */
#include "eventdb/decode/kernel-events.h"

#include <linux/perf_event.h>

#include "eventdb/base/embed.h"
#include "eventdb/base/tsv.h"
#include "eventdb/encode/generic.h"
#include "eventdb/machine/aliases.h"

#define ARM_COMMON_EVENTS 0x40
#define ARM_CPU_CYCLES 0x11

EMBED_FILE(generic_events_tsv, "data/generic-events.tsv");

enum column {
	COLUMN_MAP,
	COLUMN_PMUS,
	COLUMN_LINUX,
	COLUMN_EVENTS,
	COLUMN_COUNT
};

struct walk {
	const struct scope *scope;
	const struct eventdb_pmu *pmu;
	struct instance *instance; /* the PMU in sysfs, if that lists any event */
	/* Gets a row's events in order of precedence, and returns true to end the walk. */
	bool (*visit)(struct walk *walk, struct slice name, struct slice value);
	struct slice version; /* of the row being visited */
	struct slice first_version;

	struct slice wanted;
	struct kernel_event event;
	int (*callback)(struct slice name, void *context);
	void *context;
	int result;
};

static bool is_arch(const struct walk *walk, const char *arch)
{
	const struct eventdb *db = walk->scope->db;

	return table_cpu_is(db, &db->cpus[walk->pmu->cpu], arch);
}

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

/* ---- Walking the table ---- */

static bool lists_pmu(const struct walk *walk, struct slice pmus)
{
	const struct eventdb *db = walk->scope->db;
	const struct eventdb_cpu *cpu = &db->cpus[walk->pmu->cpu];
	const char *cpu_name = table_text(db, cpu->name);
	struct slice word;

	while (slice_split(&pmus, ' ', &word)) {
		if (slice_skip(&word, "arch:")
			    ? slice_equals(word, table_text(db, cpu->arch))
			    : slice_skip(&word, cpu_name) &&
				      (!word.length ||
				       (slice_skip(&word, "/") &&
					slice_equals(word, table_text(db, walk->pmu->name)))))
			return true;
	}
	return false;
}

static bool find_map(struct slice name, struct slice cells[COLUMN_COUNT])
{
	struct slice rest = slice_of(generic_events_tsv);

	while (tsv_next(&rest, cells, COLUMN_COUNT))
		if (cells[COLUMN_MAP].length == name.length &&
		    memcmp(cells[COLUMN_MAP].start, name.start, name.length) == 0)
			return true;
	return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the table's rows build on each other */
static bool walk_row(struct walk *walk, const struct slice cells[COLUMN_COUNT])
{
	struct slice rest = cells[COLUMN_EVENTS], entry, name, base[COLUMN_COUNT];

	while (slice_split(&rest, ' ', &entry)) {
		walk->version = cells[COLUMN_LINUX];
		if (slice_skip(&entry, "@")
			    ? find_map(entry, base) && walk_row(walk, base)
			    : slice_split(&entry, '=', &name) && walk->visit(walk, name, entry))
			return true;
	}
	return false;
}

static bool walk_table(struct walk *walk)
{
	struct slice rest = slice_of(generic_events_tsv), cells[COLUMN_COUNT];

	while (walk->pmu->is_core && tsv_next(&rest, cells, COLUMN_COUNT)) {
		if (!lists_pmu(walk, cells[COLUMN_PMUS]))
			continue;
		if (!cells[COLUMN_EVENTS].length)
			break;
		if (!walk->first_version.length)
			walk->first_version = cells[COLUMN_LINUX];
		if (walk_row(walk, cells))
			return true;
	}
	return false;
}

static struct kernel_event parse_value(const struct walk *walk, struct slice value)
{
	struct kernel_event event = { KERNEL_UNSUPPORTED, .version = walk->version };
	struct slice codes, config;

	if (slice_split(&value, ':', &codes) && slice_split(&codes, '/', &config) &&
	    slice_to_u64(config, 16, &event.config) == 0) {
		slice_to_u64(codes, 16, &event.config1);
		event.code_name = value;
		event.support = KERNEL_SUPPORTED;
	}
	return event;
}

/* ---- From a name to its code ---- */

/* drivers/perf/arm_pmuv3.c, __armv8_pmuv3_map_event() */
static enum kernel_support support_on_arm(const struct walk *walk, const struct kernel_event *event)
{
	const struct eventdb *db = walk->scope->db;
	const struct alias *alias = NULL;

	if (event->config >= ARM_COMMON_EVENTS)
		return walk->instance && strstr(walk->instance->name, "pmuv3") ? KERNEL_UNSUPPORTED
									       : KERNEL_SUPPORTED;
	if (walk->instance) {
		alias_find(walk->scope->machine, walk->instance, event->code_name, &alias, NULL);
		return alias ? KERNEL_SUPPORTED : KERNEL_UNSUPPORTED;
	}
	if (eventdb_lookup_code(db, walk->pmu, event->config, 0, NULL, 0))
		return KERNEL_SUPPORTED;
	/* A list without even the cycle counter leaves out the common events. */
	return eventdb_lookup_code(db, walk->pmu, ARM_CPU_CYCLES, 0, NULL, 0)
		       ? KERNEL_UNSUPPORTED
		       : KERNEL_IF_IMPLEMENTED;
}

static bool visit_for_name(struct walk *walk, struct slice name, struct slice value)
{
	if (name.length != walk->wanted.length ||
	    strncasecmp(name.start, walk->wanted.start, name.length) != 0)
		return false;
	walk->event = parse_value(walk, value);
	if (walk->event.support == KERNEL_UNSUPPORTED || !is_arch(walk, "arm64"))
		return true;
	walk->event.support = support_on_arm(walk, &walk->event);
	return walk->event.support != KERNEL_UNSUPPORTED;
}

/* A quick test that spares most other names the walk. Aliases are in lower case. */
static bool may_be_alias(struct slice name)
{
	char key[GENERIC_NAME_SIZE] = "";

	if (name.length + 2 > sizeof(key))
		return false;
	for (size_t i = 0; i < name.length; i++)
		key[i] = ascii_lower(name.start[i]);
	key[name.length] = '=';
	return strstr(generic_events_tsv, key) != NULL;
}

static struct kernel_event find_built_in(const struct walk *outer, struct slice name)
{
	struct walk walk = { outer->scope, outer->pmu, outer->instance, visit_for_name,
			     .wanted = name };
	struct generic_event generic;
	const bool is_generic = generic_event_parse(name, &generic);

	if (!is_generic && !may_be_alias(name))
		return walk.event;
	if (!walk_table(&walk) && walk.first_version.length && is_generic)
		return (struct kernel_event){ KERNEL_UNSUPPORTED, .version = walk.first_version };
	return walk.event;
}

/* Whether sysfs would list the event if the kernel had it. x86 never lists cache events. */
static bool sysfs_would_list(const struct walk *walk, struct slice name)
{
	struct generic_event generic;

	if (!generic_event_parse(name, &generic))
		return true;
	return is_arch(walk, "x86") && generic.type == PERF_TYPE_HARDWARE;
}

struct kernel_event kernel_event_find(const struct scope *scope, const struct eventdb_pmu *pmu,
				      struct slice name)
{
	const struct walk walk = { scope, pmu, instance_with_aliases(scope, pmu) };
	const struct layout layout = table_layout(scope->db, pmu);
	struct kernel_event built_in = find_built_in(&walk, name);
	struct generic_event generic;
	uint64_t config[CONFIG_WORDS];

	if (!walk.instance)
		return built_in;
	if (alias_code(scope->machine, walk.instance, &layout, name, config))
		return (struct kernel_event){ KERNEL_SUPPORTED, config[0], config[1] };
	if (!sysfs_would_list(&walk, name))
		return built_in;
	return (struct kernel_event){ built_in.support || (pmu->is_core &&
							   generic_event_parse(name, &generic))
					      ? KERNEL_UNSUPPORTED
					      : KERNEL_UNKNOWN };
}

/* ---- From a code to its name ---- */

static bool visit_for_code(struct walk *walk, struct slice name, struct slice value)
{
	struct kernel_event event = parse_value(walk, value);

	if (!event.code_name.length || event.config != walk->event.config ||
	    event.config1 != walk->event.config1)
		return false;
	/* An earlier entry may have overridden this one. */
	event = find_built_in(walk, name);
	if (event.support == KERNEL_UNSUPPORTED || event.config != walk->event.config)
		return false;
	walk->event = event;
	return true;
}

struct slice kernel_name_of_code(const struct scope *scope, const struct eventdb_pmu *pmu,
				 uint64_t config, uint64_t config1)
{
	struct walk walk = { scope, pmu, .visit = visit_for_code,
			     .event = { .config = config, .config1 = config1 } };
	const struct layout layout = table_layout(scope->db, pmu);
	bool is_x86_core = pmu->is_core && is_arch(&walk, "x86");

	/* On x86 cores only pseudo codes need it: they all have event 0. */
	if (is_x86_core && (config & 0xff) != 0)
		return slice_of("");
	walk.instance = is_x86_core ? NULL : instance_with_aliases(scope, pmu);
	if (walk_table(&walk))
		return walk.event.code_name;

	const char *alias = walk.instance ? alias_of_code(scope->machine, walk.instance, &layout,
							  config, config1)
					  : NULL;

	return slice_of(alias ? alias : "");
}

/* ---- Every name ---- */

static bool visit_alias(struct walk *walk, struct slice name, struct slice value)
{
	struct generic_event generic;

	(void)value;
	if (!generic_event_parse(name, &generic))
		walk->result = walk->callback(name, walk->context);
	return walk->result != 0;
}

int kernel_events_each(const struct scope *scope, const struct eventdb_pmu *pmu,
		       int (*visit)(struct slice name, void *context), void *context)
{
	struct walk walk = { scope,
			     pmu,
			     instance_with_aliases(scope, pmu),
			     visit_alias,
			     .callback = visit,
			     .context = context };
	const struct alias_list *aliases;
	struct generic_event generic;
	char name[GENERIC_NAME_SIZE];

	for (size_t i = 0; !walk.result && generic_event_at(i, &generic); i++)
		if (generic.type != PERF_TYPE_SOFTWARE && generic_event_name(generic, name))
			walk.result = visit(slice_of(name), context);
	if (walk.result)
		return walk.result;
	/* An Arm core's aliases are the vendor's own events. */
	if (!walk.instance || is_arch(&walk, "arm64"))
		walk_table(&walk);
	else if (aliases_of(scope->machine, walk.instance, &aliases, NULL) == 0)
		for (size_t i = 0; i < aliases->count && !walk.result; i++)
			visit_alias(&walk, slice_of(aliases->items[i].name), slice_of(""));
	return walk.result;
}
