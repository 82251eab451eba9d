/* A name with no PMU before it: one attr on each PMU that has an event of that name. */
#include <linux/perf_event.h>

#include "eventdb/encode/request.h"
#include "eventdb/table/names.h"

static void search(const struct eventdb *db, const struct eventdb_cpu *cpu, struct slice name,
		   bool any_spelling, struct candidates *candidates)
{
	size_t room = MAX_CANDIDATES - candidates->count;
	const struct eventdb_event **events = candidates->events + candidates->count;
	size_t found = any_spelling ? table_find_name(db, cpu, name, events, room)
				    : table_find_exact_name(db, cpu, name, events, room);

	candidates->count += found < room ? found : room;
}

void candidates_find(const struct eventdb_machine *machine, struct slice name, bool any_spelling,
		     struct candidates *candidates)
{
	const struct eventdb *db = machine->db;

	candidates->count = 0;
	for (size_t i = 0; i < machine->model_count; i++)
		search(db, machine->models[i], name, any_spelling, candidates);
	/* On x86 no SoC table or sysfs alias shares a name with the CPU's, and asking costs time.
	 */
	candidates->are_all = candidates->count && machine->is_x86;
	if (candidates->are_all)
		return;
	for (const struct eventdb_cpu *soc = db->cpus; soc < db->cpus + db->cpu_count; soc++)
		if (soc->is_soc && !machine_has_model(machine, soc))
			search(db, soc, name, any_spelling, candidates);
}

static bool is_wanted(const struct request *request, const struct instance *instance)
{
	struct slice name = slice_of(instance->name);

	if (!request->only_pmu[0])
		return true;
	return instance->is_offline ? pmu_name_is_of_kind(slice_of(request->only_pmu), name)
				    : pmu_name_is_of_kind(name, slice_of(request->only_pmu));
}

static bool has_event(const struct eventdb *db, const struct instance *instance,
		      const struct eventdb_event *event)
{
	text_t only = db->traits[event->traits].instance;

	return !only || instance->is_offline || strcmp(instance->name, table_text(db, only)) == 0;
}

static int add_vendor_event(struct request *request, struct slice name,
			    const struct eventdb_event *event, bool offline)
{
	const struct eventdb *db = request->machine->db;
	struct meaning meaning = { MEANS_VENDOR, name, event };
	const struct instance_list *list;
	int result =
		machine_match_kind(request->machine, &db->pmus[event->pmu], &list, request->error);

	for (size_t i = 0; result == 0 && i < list->count; i++) {
		struct instance *instance = list->items[i];

		if (instance->is_offline == offline && has_event(db, instance, event) &&
		    (!request->only_pmu[0] || is_wanted(request, instance)))
			result = build_entry(request, instance, &meaning);
	}
	return result;
}

static bool is_used(const struct request *request, const struct instance *instance)
{
	for (size_t i = request->first; i < request->attrs->entries.count; i++)
		if (request->attrs->entries.items[i].instance == instance)
			return true;
	return false;
}

static int add_aliases(struct request *request, struct slice name, const struct instance_list *list)
{
	struct meaning meaning = { MEANS_ALIAS, name };
	int result = 0;

	for (size_t i = 0; result == 0 && i < list->count; i++) {
		struct instance *instance = list->items[i];

		result = alias_find(request->machine, instance, name, &meaning.alias,
				    request->error);
		if (result == 0 && meaning.alias && !is_used(request, instance) &&
		    is_wanted(request, instance))
			result = build_entry(request, instance, &meaning);
	}
	return result;
}

static int add_sysfs_aliases(struct request *request, struct slice name)
{
	const struct instance_list *all;

	return machine_instances(request->machine, &all, request->error)
		       ?: add_aliases(request, name, all);
}

/* A bare name is for every kind of core, so one whose aliases are unknown rules it out. */
static int add_built_in_aliases(struct request *request, struct slice name)
{
	const struct instance_list *cores;
	const struct alias_list *aliases;
	int result = machine_cores(request->machine, &cores, request->error);

	for (size_t i = 0; result == 0 && i < cores->count; i++) {
		if (!cores->items[i]->is_offline)
			return 0;
		result = aliases_of(request->machine, cores->items[i], &aliases, request->error);
		if (result == 0 && !aliases->count)
			return 0;
	}
	return result ?: add_aliases(request, name, cores);
}

int resolve_alias(struct request *request, struct slice name)
{
	int result = add_sysfs_aliases(request, name);

	return result < 0 || request_added(request) ? result : add_built_in_aliases(request, name);
}

static int compare_pmus(const void *a, const void *b)
{
	return strverscmp(((const struct entry *)a)->attr.pmu, ((const struct entry *)b)->attr.pmu);
}

/* With no sysfs to say which SoC this is, a name stands only if its tables agree. */
static int add_offline(struct request *request, struct slice name,
		       const struct candidates *candidates)
{
	const struct eventdb_machine *machine = request->machine;
	const struct eventdb *db = machine->db;
	const struct eventdb_event *of_soc = NULL, *rival = NULL;
	int result = 0;

	for (size_t i = 0; result == 0 && i < candidates->count; i++) {
		const struct eventdb_event *event = candidates->events[i];
		const struct eventdb_cpu *cpu = &db->cpus[db->pmus[event->pmu].cpu];

		if (machine_has_model(machine, cpu))
			result = add_vendor_event(request, name, event, true);
		else if (machine->model_count && machine->models[0]->arch != cpu->arch)
			continue;
		else if (!of_soc)
			of_soc = event;
		else if (of_soc->encoding != event->encoding ||
			 db->pmus[of_soc->pmu].name != db->pmus[event->pmu].name)
			rival = event;
	}
	if (result < 0 || request_added(request) || !of_soc || machine->sysfs_was_given)
		return result;
	if (!rival)
		return add_vendor_event(request, name, of_soc, true);
	request_fail(request, name, -EINVAL, "%.*s differs between %s and %s", SLICE_ARGS(name),
		     eventdb_cpu_title(db, &db->cpus[db->pmus[of_soc->pmu].cpu]),
		     eventdb_cpu_title(db, &db->cpus[db->pmus[rival->pmu].cpu]));
	error_hint(request->error, "name the SoC with --cpu, or give its sysfs with --sysfs");
	return -EINVAL;
}

static int pmu_is_absent(struct request *request, struct slice name,
			 const struct eventdb_event *event)
{
	const struct eventdb *db = request->machine->db;
	const struct eventdb_pmu *pmu = &db->pmus[event->pmu];

	if (request->only_pmu[0])
		return request_fail(request, name, -ENOENT, "no %s here counts %s",
				    request->only_pmu, eventdb_event_name(db, event));
	request_fail(request, name, -ENOENT, "%s is counted by %s, which this machine lacks",
		     eventdb_event_name(db, event), table_text(db, pmu->driver));
	if (pmu->missing)
		error_hint(request->error, "%s", table_text(db, pmu->missing));
	else if (db->cpus[pmu->cpu].is_soc)
		error_hint(request->error, "it is an event of %s",
			   eventdb_cpu_title(db, &db->cpus[pmu->cpu]));
	return -ENOENT;
}

int resolve_vendor_name(struct request *request, struct slice name,
			const struct candidates *candidates)
{
	int result = 0;

	for (size_t i = 0; result == 0 && i < candidates->count; i++)
		result = add_vendor_event(request, name, candidates->events[i], false);
	if (result == 0 && !candidates->are_all)
		result = add_sysfs_aliases(request, name);
	/* Stand-ins are never mixed with real PMUs: a hybrid may well lack one of its core types.
	 */
	if (result == 0 && !request_added(request))
		result = add_offline(request, name, candidates);
	if (result == 0 && !request_added(request))
		return pmu_is_absent(request, name, candidates->events[0]);
	if (request_added(request) > 1 && (candidates->count > 1 || !candidates->are_all))
		qsort(request->attrs->entries.items + request->first, request_added(request),
		      sizeof(struct entry), compare_pmus);
	return result;
}

static int vendor_meaning_on(struct request *request, const struct instance *instance,
			     bool any_spelling, struct meaning *meaning)
{
	const struct eventdb *db = request->machine->db;
	const struct instance_list *list;
	struct candidates candidates;

	candidates_find(request->machine, meaning->written, any_spelling, &candidates);
	for (size_t i = 0; i < candidates.count; i++) {
		const struct eventdb_event *event = candidates.events[i];
		int result = machine_match_kind(request->machine, &db->pmus[event->pmu], &list,
						request->error);

		if (result < 0)
			return result;
		for (size_t j = 0; j < list->count; j++) {
			if (list->items[j] == instance && has_event(db, instance, event)) {
				meaning->kind = MEANS_VENDOR;
				meaning->event = event;
				return 0;
			}
		}
	}
	return 0;
}

/* As in perf, the vendor's table comes before sysfs, and sysfs before the generic events. */
int meaning_on(struct request *request, struct instance *instance, struct slice name,
	       struct meaning *meaning)
{
	*meaning = (struct meaning){ MEANS_NOTHING, name };

	int result = vendor_meaning_on(request, instance, false, meaning);

	if (result < 0 || meaning->kind != MEANS_NOTHING ||
	    (result = alias_find(request->machine, instance, name, &meaning->alias,
				 request->error)) < 0)
		return result;
	if (meaning->alias)
		meaning->kind = MEANS_ALIAS;
	else if (generic_event_parse(name, &meaning->generic) &&
		 (meaning->generic.type == PERF_TYPE_SOFTWARE ? instance->type == PERF_TYPE_SOFTWARE
							      : instance->is_core))
		meaning->kind = MEANS_GENERIC;
	else if (raw_code_parse(name, &meaning->generic.config) == 0)
		meaning->kind = MEANS_RAW;
	else
		return vendor_meaning_on(request, instance, true, meaning);
	return 0;
}

int resolve_generic(struct request *request, struct slice name, struct generic_event generic)
{
	struct meaning meaning = { MEANS_GENERIC, name, .generic = generic };
	const struct instance_list *cores;

	if (generic.type == PERF_TYPE_SOFTWARE)
		return build_entry(request, NULL, &meaning);

	int result = machine_cores(request->machine, &cores, request->error);

	for (size_t i = 0; result == 0 && i < cores->count; i++)
		if (is_wanted(request, cores->items[i]) &&
		    (result = meaning_on(request, cores->items[i], name, &meaning)) == 0)
			result = build_entry(request, cores->items[i], &meaning);
	if (result == 0 && !cores->count)
		return request_fail(request, name, -ENOENT,
				    "%.*s needs a core PMU, which this machine lacks",
				    SLICE_ARGS(name));
	return result;
}

int resolve_raw(struct request *request, struct slice name, uint64_t config)
{
	struct meaning meaning = { MEANS_RAW, name, .generic = { PERF_TYPE_RAW, config } };
	const struct instance_list *cores;
	int result = machine_cores(request->machine, &cores, request->error);

	if (result < 0)
		return result;
	if (!cores->count)
		return request_fail(request, name, -ENOENT,
				    "a raw code needs a core PMU, which this machine lacks");

	/* The kernel gives the raw type to a hybrid's big cores. */
	struct instance *core = cores->items[0];

	for (size_t i = 1; i < cores->count; i++)
		if (strcmp(cores->items[i]->name, "cpu_core") == 0)
			core = cores->items[i];
	return build_entry(request, core, &meaning);
}
