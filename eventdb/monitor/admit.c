/* One model's codes are never programmed on another: x86 would count them without complaint. */
#include "eventdb/monitor/admit.h"

#include "eventdb/monitor/refusal.h"

static const char *model_title(const struct eventdb_machine *machine)
{
	return machine->model_count ? eventdb_cpu_title(machine->db, machine->models[0])
				    : machine->cpu_id;
}

int admit_machine(const struct eventdb_machine *machine, struct eventdb_error *error)
{
	if (!machine->is_other_model)
		return 0;
	error_describe(error, "this machine is not %s, and would count other events for its codes",
		       model_title(machine));
	error_hint(error, "leave out --cpu, and unset PERF_CPUID");
	return -ENODEV;
}

static int refuse_offline(const struct eventdb_attr *attr, struct eventdb_error *error)
{
	if (attr->flags & EVENTDB_ATTR_CORE)
		return refusal_no_core_pmu(error);
	error_describe(error, "the kernel has no PMU %s", attr->pmu);
	error_hint(error, "its driver may not be loaded, and virtual machines have no uncore PMUs");
	return -ENODEV;
}

static bool is_same_model(const struct eventdb_machine *tree, const struct eventdb_machine *running)
{
	return tree->model_count ? machine_has_model(running, tree->models[0])
				 : strcmp(tree->cpu_id, running->cpu_id) == 0;
}

/* Types above the fixed ones are handed out at boot, so a tree's may be stale. */
static int compare_with_running(const struct eventdb_attr *attr, struct eventdb_machine *running,
				struct eventdb_error *error)
{
	const struct eventdb_machine *tree = attr_machine(attr);
	const struct instance_list *all;
	int result = machine_instances(running, &all, error);

	for (size_t i = 0; result == 0 && i < all->count; i++) {
		struct instance *pmu = all->items[i];
		bool is_raw = attr->type == PERF_TYPE_RAW && pmu->is_core;

		if ((result = machine_load_instance(running, pmu, error)) < 0)
			return result;
		/* The msr PMU's codes are the kernel's own, and the same on every model. */
		if ((pmu->type != attr->type && !is_raw) || strcmp(pmu->name, "msr") == 0)
			continue;
		if (is_same_model(tree, running) && (is_raw || strcmp(pmu->name, attr->pmu) == 0))
			return 0;
		error_describe(error, "%s of %s in %s would be programmed on this machine's %s",
			       attr->pmu, model_title(tree), tree->sysfs.root, pmu->name);
		error_hint(error,
			   "leave out --sysfs and --cpu, and unset SYSFS_PATH and PERF_CPUID");
		return -ENODEV;
	}
	return result;
}

int admit_attr(const struct eventdb_attr *attr, struct eventdb_machine **running,
	       struct eventdb_error *error)
{
	const struct eventdb_machine *machine = attr_machine(attr);
	int result;

	if (attr->flags & EVENTDB_ATTR_OFFLINE)
		return refuse_offline(attr, error);
	/* The other fixed types mean the same on every machine. */
	if (!machine->sysfs_was_given ||
	    (attr->type < PERF_TYPE_MAX && attr->type != PERF_TYPE_RAW))
		return 0;
	if (!*running && (result = eventdb_machine_open(machine->db, NULL, running, error)) < 0)
		return result;
	return compare_with_running(attr, *running, error);
}
