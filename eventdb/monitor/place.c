/* Choosing tasks and CPUs so that everything asked for is counted, and nothing twice. */
#include "eventdb/monitor/place.h"

#include "eventdb/base/order.h"
#include "eventdb/machine/cpu-list.h"

/* Returns how many are left. */
static size_t sort_unique(int *numbers, size_t count)
{
	size_t kept = 0;

	qsort(numbers, count, sizeof(*numbers), compare_ints);
	for (size_t i = 0; i < count; i++)
		if (!kept || numbers[i] != numbers[kept - 1])
			numbers[kept++] = numbers[i];
	return kept;
}

bool cpu_set_has(struct cpu_set set, int cpu)
{
	return cpu_list_has(set.cpus, set.count, cpu);
}

int places_online(struct places *places, struct cpu_set *online, struct eventdb_error *error)
{
	const struct sysfs running = { "/sys" };
	char text[SYSFS_TEXT_SIZE];
	int result;

	if (!places->online.cpus &&
	    ((result = sysfs_read(&running, text, error, "devices/system/cpu/online")) < 0 ||
	     (result = cpu_list_parse(slice_of(text), &places->arena, &places->online.cpus,
				      &places->online.count, error)) < 0))
		return result;
	*online = places->online;
	return 0;
}

static int choose_cpus(struct places *places, const int *cpus, size_t count,
		       struct eventdb_error *error)
{
	int *copy = arena_alloc(&places->arena, count * sizeof(*copy));
	struct cpu_set online;
	char text[128];
	int result = copy ? places_online(places, &online, error) : error_no_memory(error);

	if (result < 0)
		return result;
	for (size_t i = 0; i < count; i++) {
		copy[i] = cpus[i];
		if (cpu_set_has(online, cpus[i]))
			continue;
		cpu_list_format(online.cpus, online.count, text, sizeof(text));
		return error_set(error, -EINVAL, "CPU %d is not online; this machine has %s",
				 cpus[i], text);
	}
	places->chosen = (struct cpu_set){ copy, sort_unique(copy, count) };
	return 0;
}

static int add_task(struct places *places, pid_t pid, bool with_threads,
		    struct eventdb_error *error)
{
	const struct sysfs proc = { "/proc" };
	struct name_list threads = { 0 };
	int result;

	if (pid < 0)
		return error_set(error, -EINVAL, "%d is not a process id", (int)pid);
	if (with_threads && (result = sysfs_list(&proc, &places->arena, &threads, error, "%d/task",
						 (int)(pid ? pid : getpid()))) < 0)
		return result;
	if (with_threads && !threads.count)
		return error_set(error, -ESRCH, "there is no process %d", (int)pid);
	if (array_reserve(&places->tasks, threads.count + 1) < 0)
		return error_no_memory(error);
	if (!with_threads)
		places->tasks.items[places->tasks.count++] = pid;
	for (size_t i = 0; i < threads.count; i++)
		places->tasks.items[places->tasks.count++] =
			(pid_t)strtol(threads.names[i], NULL, 10);
	return 0;
}

int places_init(struct places *places, const struct eventdb_monitor_options *options,
		struct eventdb_error *error)
{
	bool with_threads = options->flags & EVENTDB_MONITOR_ALL_THREADS;
	int result = 0;

	places->is_system_wide = options->flags & EVENTDB_MONITOR_SYSTEM_WIDE;
	if (places->is_system_wide && options->pid_count)
		return error_set(error, -EINVAL, "a system-wide monitor takes no tasks");
	if (options->cpu_count)
		result = choose_cpus(places, options->cpus, options->cpu_count, error);
	if (result == 0 && !options->pid_count)
		result = add_task(places, 0, with_threads, error);
	for (size_t i = 0; result == 0 && i < options->pid_count; i++)
		result = add_task(places, options->pids[i], with_threads, error);
	if (result == 0)
		places->tasks.count = sort_unique(places->tasks.items, places->tasks.count);
	return result;
}

void places_release(struct places *places)
{
	arena_release(&places->arena);
	free(places->tasks.items);
}

/* Only a lack of memory is an error: without a topology, no CPU stands for another. */
static int read_dies(struct places *places, const struct eventdb_attr *attr,
		     struct eventdb_error *error)
{
	const struct sysfs running = { "/sys" };

	if (places->has_read_dies)
		return 0;

	int result = dies_read(&attr_machine(attr)->sysfs, &places->arena, &places->dies, NULL);

	/* A given tree may hold nothing but PMUs. */
	if (result < 0 && result != -ENOMEM)
		result = dies_read(&running, &places->arena, &places->dies, NULL);
	places->has_read_dies = true;
	return result == -ENOMEM ? error_no_memory(error) : 0;
}

static size_t count_on_die(const struct die *die, struct cpu_set set)
{
	size_t count = 0;

	for (size_t i = 0; die && i < set.count; i++)
		count += die_has_cpu(die, set.cpus[i]);
	return count;
}

bool places_is_repeat(struct places *places, const struct eventdb_attr *attr, struct cpu_set on,
		      size_t index)
{
	return attr->flags & EVENTDB_ATTR_PER_PACKAGE &&
	       count_on_die(die_of_cpu(&places->dies, on.cpus[index]),
			    (struct cpu_set){ on.cpus, index });
}

static struct cpu_set cpus_of_pmu(const struct eventdb_attr *attr)
{
	const struct instance *pmu = attr_instance(attr);

	return pmu ? (struct cpu_set){ pmu->cpus, pmu->cpu_count } : (struct cpu_set){ 0 };
}

/*
 * Whether opening the attr on `cpu` counts for one of `wanted`. An uncore driver moves an event to
 * the CPU in its cpumask, so that CPU stands for its die, and no other may be opened.
 */
static bool serves(struct places *places, const struct eventdb_attr *attr, int cpu,
		   struct cpu_set wanted)
{
	if (!wanted.cpus || cpu_set_has(wanted, cpu))
		return true;
	if (!(attr->flags & EVENTDB_ATTR_SYSTEM_WIDE))
		return false;

	const struct die *die = die_of_cpu(&places->dies, cpu);

	return count_on_die(die, cpus_of_pmu(attr)) == 1 && count_on_die(die, wanted);
}

/* `lead` is the member whose PMU decides what a CPU stands for. */
static bool suits(struct places *places, const struct group *group, const struct eventdb_attr *lead,
		  int cpu)
{
	for (size_t i = 0; i < group->size; i++) {
		const struct eventdb_attr *attr = group_attr(group, i);
		struct cpu_set own = cpus_of_pmu(attr);

		if ((own.cpus && !cpu_set_has(own, cpu)) ||
		    !serves(places, lead, cpu, (struct cpu_set){ attr->cpus, attr->cpu_count }))
			return false;
	}
	return serves(places, lead, cpu, places->chosen);
}

/* A driver keeps a task's event to its own CPUs. A cpu= term, or a given tree, has only us. */
static bool needs_binding(const struct eventdb_attr *attr)
{
	return attr->cpus &&
	       (attr->cpus != cpus_of_pmu(attr).cpus || attr_machine(attr)->sysfs_was_given);
}

int is_on_one_core_type(const struct eventdb_attr *attr, struct eventdb_error *error)
{
	const struct instance_list *cores;

	if (!(attr->flags & EVENTDB_ATTR_CORE) || !cpus_of_pmu(attr).cpus)
		return 0;

	int result = machine_cores(attr_machine(attr), &cores, error);

	return result < 0 ? result : cores->count > 1;
}

int places_of_group(struct places *places, const struct group *group, struct placement *placement,
		    struct eventdb_error *error)
{
	static const int any_cpu = -1;
	const struct eventdb_attr *lead = group_attr(group, 0);
	bool is_bound = places->chosen.cpus;
	struct cpu_set candidates = { 0 };
	int result;

	*placement = (struct placement){ places->is_system_wide, { &any_cpu, 1 } };
	for (size_t i = 0; i < group->size; i++) {
		const struct eventdb_attr *attr = group_attr(group, i);

		if (attr->flags & EVENTDB_ATTR_SYSTEM_WIDE) {
			placement->is_system_wide = true;
			lead = attr;
		}
		if ((attr->flags & (EVENTDB_ATTR_SYSTEM_WIDE | EVENTDB_ATTR_PER_PACKAGE) &&
		     (result = read_dies(places, attr, error)) < 0) ||
		    (result = is_on_one_core_type(attr, error)) < 0)
			return result;
		if (result)
			placement->partial = attr_instance(attr);
		is_bound |= needs_binding(attr);
	}
	if (placement->is_system_wide)
		placement->partial = NULL;
	else if (!is_bound)
		return 0;
	if (lead->flags & EVENTDB_ATTR_SYSTEM_WIDE)
		candidates = cpus_of_pmu(lead);
	if (!candidates.cpus && (result = places_online(places, &candidates, error)) < 0)
		return result;

	int *cpus = arena_alloc(&places->arena, candidates.count * sizeof(*cpus));

	if (!cpus)
		return error_no_memory(error);
	placement->on = (struct cpu_set){ cpus, 0 };
	for (size_t i = 0; i < candidates.count; i++)
		if (suits(places, group, lead, candidates.cpus[i]))
			cpus[placement->on.count++] = candidates.cpus[i];
	return 0;
}
