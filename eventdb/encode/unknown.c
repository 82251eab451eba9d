/* Saying that a name, term or PMU does not exist, and what might have been meant. */
#include "eventdb/base/text.h"
#include "eventdb/encode/request.h"
#include "eventdb/table/kernel-map.h"
#include "eventdb/table/suggest.h"

static void consider_aliases(struct suggestions *suggestions, struct eventdb_machine *machine,
			     struct instance *instance)
{
	const struct alias_list *aliases;

	if (aliases_of(machine, instance, &aliases, NULL) == 0)
		for (size_t i = 0; i < aliases->count; i++)
			suggest_consider(suggestions, slice_of(aliases->items[i].name));
}

static void consider_fields(struct suggestions *suggestions, const struct instance *instance)
{
	for (size_t i = 0; instance && i < instance->layout.count; i++)
		suggest_consider(suggestions, slice_of(instance->layout.fields[i].name));
}

static bool is_metric(const struct eventdb_machine *machine, struct slice name)
{
	const struct eventdb_cpu *cpu = machine->model_count ? machine->models[0] : NULL;

	for (uint32_t i = 0; cpu && i < cpu->metric_count; i++)
		if (slice_equals_nocase(
			    name, table_text(machine->db,
					     machine->db->metrics[cpu->first_metric + i].name)))
			return true;
	return false;
}

static bool suggest_anywhere(struct request *request, struct slice name)
{
	struct eventdb_machine *machine = request->machine;
	struct suggestions suggestions = { .typed = name };

	const struct instance_list *all;
	struct generic_names generics;

	generic_names_list(&generics);
	for (size_t i = 0; i < generics.count; i++)
		suggest_consider(&suggestions, slice_of(generics.items[i]));
	for (size_t i = 0; i < machine->model_count; i++)
		suggest_consider_events(&suggestions, machine->db, machine->models[i]);
	if (machine_instances(machine, &all, NULL) == 0)
		for (size_t i = 0; i < all->count; i++)
			consider_aliases(&suggestions, machine, all->items[i]);
	/* Real cores were among those. */
	if (machine_cores(machine, &all, NULL) == 0)
		for (size_t i = 0; i < all->count && all->items[i]->is_offline; i++)
			consider_aliases(&suggestions, machine, all->items[i]);
	return suggest_hint(&suggestions, request->error);
}

/* Whether the kernel has the name, though the stand-in for its PMU does not. */
static bool needs_sysfs(const struct eventdb *db, const struct instance *instance,
			struct slice name)
{
	struct kernel_map map = { 0 };
	struct kernel_entry entry;

	if (instance->is_offline && instance->kind)
		kernel_map_read(&map, db, instance->kind);
	return kernel_map_next(&map, &(struct kernel_cursor){ 0 }, name, &entry);
}

static void hint_at_sysfs(struct eventdb_error *error, struct slice name)
{
	error_hint(
		error,
		"only a machine's sysfs can define it: give one with --sysfs, or ask 'event-rmap %.*s' for its code",
		SLICE_ARGS(name));
}

static int unknown_on_instance(struct request *request, struct slice name,
			       struct instance *instance)
{
	const struct eventdb *db = request->machine->db;
	struct suggestions suggestions = { .typed = name };
	const struct eventdb_event *event;
	struct candidates elsewhere;

	request_fail(request, name, -ENOENT, "%s has no event or term '%.*s'", instance->name,
		     SLICE_ARGS(name));
	candidates_find(request->machine, name, true, &elsewhere);
	if (elsewhere.count) {
		event = elsewhere.events[0];
		error_hint(request->error, "%s is an event of %s", eventdb_event_name(db, event),
			   eventdb_pmu_name(db, eventdb_event_pmu(db, event)));
		return -ENOENT;
	}
	if (needs_sysfs(db, instance, name)) {
		hint_at_sysfs(request->error, name);
		return -ENOENT;
	}
	consider_fields(&suggestions, instance);
	consider_aliases(&suggestions, request->machine, instance);
	for (size_t i = 0; instance->kind && (event = eventdb_event_at(db, instance->kind, i)); i++)
		suggest_consider(&suggestions, slice_of(eventdb_event_name(db, event)));
	suggest_hint(&suggestions, request->error);
	return -ENOENT;
}

static bool core_needs_sysfs(struct eventdb_machine *machine, struct slice name)
{
	const struct instance_list *cores;

	if (machine_cores(machine, &cores, NULL) < 0)
		return false;
	for (size_t i = 0; i < cores->count; i++)
		if (needs_sysfs(machine->db, cores->items[i], name))
			return true;
	return false;
}

/* A name from an old script, or from a newer CPU's documentation. */
static bool hint_at_port(const struct eventdb_machine *machine, struct slice name,
			 struct eventdb_error *error)
{
	const struct eventdb *db = machine->db;

	for (const struct eventdb_cpu *cpu = db->cpus;
	     machine->model_count && cpu < db->cpus + db->cpu_count; cpu++) {
		if (cpu->is_soc || cpu->arch != machine->models[0]->arch ||
		    !table_find_exact_name(db, cpu, name, NULL, 0))
			continue;
		error_hint(
			error,
			"%s has it; 'eventdb port --cpu %s --to %s NAME' looks for its counterpart",
			eventdb_cpu_title(db, cpu), eventdb_cpu_name(db, cpu),
			eventdb_cpu_name(db, machine->models[0]));
		return true;
	}
	return false;
}

static bool is_tool_event(struct slice name)
{
	return slice_equals(name, "duration_time") || slice_equals(name, "user_time") ||
	       slice_equals(name, "system_time");
}

int unknown_event(struct request *request, struct slice name, struct instance *instance)
{
	struct eventdb_machine *machine = request->machine;
	struct eventdb_error *error = request->error;
	struct slice rest = name;
	uint64_t code;

	if (!error)
		return -ENOENT;
	if (instance)
		return unknown_on_instance(request, name, instance);
	if (machine->model_count)
		request_fail(request, name, -ENOENT, "no event '%.*s' on %s", SLICE_ARGS(name),
			     eventdb_cpu_title(machine->db, machine->models[0]));
	else
		request_fail(request, name, -ENOENT, "no event '%.*s': %s", SLICE_ARGS(name),
			     machine->no_model.message);

	if (is_metric(machine, name))
		error_hint(error, "that is a metric; 'eventdb show %.*s' gives its events",
			   SLICE_ARGS(name));
	else if (slice_skip_nocase(&rest, "0x") && slice_to_u64(rest, 16, &code) == 0)
		error_hint(error, "write a raw code as r%.*s", SLICE_ARGS(rest));
	else if (memchr(name.start, '@', name.length))
		error_hint(error,
			   "only a metric's formula has '@' and '\\'; write PMU/NAME,TERMS/");
	else if (is_tool_event(name))
		error_hint(error, "perf works that one out by itself; it has no perf_event_attr");
	else if (memchr(name.start, '=', name.length) && !memchr(name.start, ':', name.length))
		error_hint(error, "terms go between slashes after a PMU, as in cpu/event=0x3c/");
	else if (core_needs_sysfs(machine, name))
		hint_at_sysfs(error, name);
	else if (suggest_anywhere(request, name) || hint_at_port(machine, name, error))
		return -ENOENT;
	else if (memchr(name.start, ':', name.length) &&
		 !sysfs_exists(&machine->sysfs, "kernel/tracing/events"))
		error_hint(
			error,
			"for a tracepoint, mount tracefs: mount -t tracefs none /sys/kernel/tracing");
	else
		error_hint(error, "%s",
			   machine->model_count
				   ? "'eventdb search WORDS' finds events by what they count"
				   : machine->no_model.hint);
	return -ENOENT;
}

int unknown_term(struct request *request, struct instance *instance, struct slice name,
		 struct slice span)
{
	struct suggestions suggestions = { .typed = name };
	char terms[sizeof(request->error->hint)] = "";

	if (instance && instance->is_offline && !instance->layout.count) {
		request_fail(request, span, -ENOENT,
			     "where %s keeps '%.*s' is not known for this CPU", instance->name,
			     SLICE_ARGS(name));
		error_hint(request->error,
			   "give its sysfs with --sysfs, or the whole code with config=");
		return -ENOENT;
	}

	request_fail(request, span, -ENOENT, "%s has no term '%.*s'",
		     instance ? instance->name : "this event", SLICE_ARGS(name));
	consider_fields(&suggestions, instance);
	if (!instance || suggest_hint(&suggestions, request->error))
		return -ENOENT;
	for (size_t i = 0; i < instance->layout.count; i++)
		text_append(terms, sizeof(terms), "%s, ", instance->layout.fields[i].name);
	error_hint(request->error, "it has %sconfig to config3, name, period and freq", terms);
	return -ENOENT;
}

int unknown_pmu(struct request *request, struct slice name)
{
	struct eventdb_machine *machine = request->machine;
	struct suggestions suggestions = { .typed = name };
	const struct instance_list *list;
	const struct eventdb_pmu *kind;

	request_fail(request, name, -ENOENT, "no PMU or event '%.*s' on this machine",
		     SLICE_ARGS(name));
	/* Whatever the core PMUs are called here, people expect "cpu". */
	if (slice_equals_nocase(name, "cpu") && machine_cores(machine, &list, NULL) == 0) {
		for (size_t i = 0; i < list->count && i < SUGGEST_MAX; i++)
			suggestions.best[suggestions.count++].name = slice_of(list->items[i]->name);
	} else if (machine_instances(machine, &list, NULL) == 0) {
		for (size_t i = 0; i < list->count; i++)
			suggest_consider(&suggestions, slice_of(list->items[i]->name));
		for (size_t i = 0; machine->model_count && !machine->sysfs_was_given &&
				   (kind = eventdb_pmu_at(machine->db, machine->models[0], i));
		     i++)
			suggest_consider(&suggestions,
					 slice_of(eventdb_pmu_name(machine->db, kind)));
	}
	if (!suggest_hint(&suggestions, request->error) && !suggest_anywhere(request, name))
		error_hint(request->error, "'eventdb pmus' lists the PMUs");
	return -ENOENT;
}
