/* PMU/terms/: one attr on each instance that PMU names. */
#include <fnmatch.h>

#include "eventdb/device/binding.h"
#include "eventdb/encode/request.h"
#include "eventdb/table/names.h"

#define MAX_PMU_NAME 255

/* Collects the outcome over several instances, some of which may lack the event or a term. */
struct attempt {
	bool matched, lacks;
	struct eventdb_error lack;
};

static int try_instance(struct request *request, struct instance *instance, struct attempt *attempt)
{
	int result = build_entry(request, instance, NULL);

	if (result == -ENOENT && !attempt->lacks && request->error)
		attempt->lack = *request->error;
	attempt->lacks |= result == -ENOENT;
	attempt->matched = true;
	return result == -ENOENT ? 0 : result;
}

static bool glob_matches(const char *pattern, const char *name)
{
	struct slice bare = slice_of(name);

	return fnmatch(pattern, name, 0) == 0 ||
	       (slice_skip(&bare, "uncore_") && fnmatch(pattern, bare.start, 0) == 0);
}

static int try_sysfs(struct request *request, const char *pattern, struct attempt *attempt)
{
	bool is_glob = strpbrk(pattern, "*?[");
	const struct instance_list *all;
	int result = machine_instances(request->machine, &all, request->error);

	for (size_t i = 0; result == 0 && i < all->count; i++) {
		const char *name = all->items[i]->name;

		if (is_glob ? glob_matches(pattern, name)
			    : pmu_name_is_of_kind(slice_of(name), slice_of(pattern)))
			result = try_instance(request, all->items[i], attempt);
	}
	return result;
}

/* From Sapphire Rapids on an uncore box has a second name, uncore_type_1_3, in its alias file. */
static int try_second_names(struct request *request, const char *pattern, struct attempt *attempt)
{
	const struct instance_list *all;
	char name[SYSFS_TEXT_SIZE];

	if (!strstr(pattern, "type_"))
		return 0;

	int result = machine_instances(request->machine, &all, request->error);

	for (size_t i = 0; result == 0 && i < all->count; i++)
		if (sysfs_read(&request->machine->sysfs, name, NULL, SYSFS_PMUS "/%s/alias",
			       all->items[i]->name) > 0 &&
		    (glob_matches(pattern, name) ||
		     pmu_name_is_of_kind(slice_of(name), slice_of(pattern))))
			result = try_instance(request, all->items[i], attempt);
	return result;
}

/* What a wildcard would match if the kind had instances: uncore_iio_* and hisi_sccl*_l3c*. */
static const struct eventdb_pmu *kind_named(const struct eventdb *db, const struct eventdb_cpu *cpu,
					    const char *pattern)
{
	char sample[MAX_PMU_NAME + 1];
	size_t length = 0;

	for (; pattern[length]; length++)
		sample[length] = (char)(pattern[length] == '*' ? '0' : pattern[length]);
	return table_find_pmu(db, cpu, (struct slice){ sample, length });
}

static int try_stand_in(struct request *request, const struct eventdb_cpu *cpu, const char *pattern,
			struct attempt *attempt)
{
	const struct eventdb_pmu *kind = kind_named(request->machine->db, cpu, pattern);
	const struct instance_list *list;
	int result = kind ? machine_match_kind(request->machine, kind, &list, request->error) : 0;

	if (!kind || result < 0 || !list->count || !list->items[0]->is_offline)
		return result;
	if ((result = try_instance(request, list->items[0], attempt)) < 0 ||
	    !request_added(request))
		return result;

	/* An instance that was asked for by number keeps it. */
	struct eventdb_attr *attr = &request->attrs->entries.items[request->first].attr;

	if (ascii_is_digit(pattern[strlen(pattern) - 1]) && !strchr(pattern, '*') &&
	    !(attr->pmu = arena_copy(&request->attrs->strings, slice_of(pattern))))
		return error_no_memory(request->error);
	return 0;
}

static int try_stand_ins(struct request *request, const char *pattern, struct attempt *attempt)
{
	const struct eventdb_machine *machine = request->machine;
	const struct eventdb_cpu *cpu;
	int result = 0;

	for (size_t i = 0; result == 0 && !attempt->matched && i < machine->model_count; i++)
		result = try_stand_in(request, machine->models[i], pattern, attempt);
	if (attempt->matched)
		return result;
	for (size_t i = 0;
	     result == 0 && !request_added(request) && (cpu = eventdb_cpu_at(machine->db, i)); i++)
		if (cpu->is_soc)
			result = try_stand_in(request, cpu, pattern, attempt);
	return result;
}

int resolve_pmu(struct request *request, struct slice name)
{
	const struct instance_list *cores;
	char pattern[MAX_PMU_NAME + 1];
	struct attempt attempt;
	int result = machine_cores(request->machine, &cores, request->error);

	if (result < 0)
		return result;
	/* The usual case, a core PMU by its own name, needs no search through every uncore box. */
	for (size_t i = 0; i < cores->count; i++)
		if (slice_equals(name, cores->items[i]->name))
			return build_entry(request, cores->items[i], NULL);
	if (name.length > MAX_PMU_NAME)
		return 0;
	*(char *)mempcpy(pattern, name.start, name.length) = '\0';
	attempt.matched = attempt.lacks = false;
	result = try_sysfs(request, pattern, &attempt);
	if (result == 0 && !attempt.matched)
		result = try_second_names(request, pattern, &attempt);
	if (result == 0 && !attempt.matched && !request->machine->sysfs_was_given)
		result = try_stand_ins(request, pattern, &attempt);
	if (result < 0 || !attempt.matched || request_added(request))
		return result;
	if (!attempt.lacks)
		return request_fail(request, name, -ENODEV, "%s does not serve %s", pattern,
				    request->binding->device);
	if (request->error)
		*request->error = attempt.lack;
	return -ENOENT;
}
