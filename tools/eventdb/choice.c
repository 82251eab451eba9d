/* The PMUs that --cpu and --pmu choose. */
#include "tools/eventdb/choice.h"

#include "eventdb/base/text.h"
#include "eventdb/decode/labels.h"
#include "eventdb/table/names.h"
#include "eventdb/table/suggest.h"

void cpu_sample_add(struct cpu_sample *sample, const struct eventdb *db,
		    const struct eventdb_cpu *cpu)
{
	if (!cpu || cpu == sample->last)
		return;
	if (sample->count < ARRAY_SIZE(sample->names))
		sample->names[sample->count] = cpu_short_name(db, cpu);
	sample->count++;
	sample->last = cpu;
}

bool cpu_sample_hint(const struct cpu_sample *sample, const char *what, struct eventdb_error *error)
{
	char names[sizeof(error->hint)] = "";
	size_t shown = 0;

	if (!sample->count)
		return false;
	for (; shown < sample->count && shown < ARRAY_SIZE(sample->names); shown++)
		text_append(names, sizeof(names), "%s%.*s",
			    text_separator(shown, sample->count, " and "),
			    SLICE_ARGS(sample->names[shown]));
	if (shown < sample->count)
		text_append(names, sizeof(names), " and %zu more", sample->count - shown);
	error_hint(error, "%s on %s: try --cpu %.*s%s", what, names, SLICE_ARGS(sample->names[0]),
		   sample->count > 1 ? " or --cpu all" : "");
	return true;
}

static bool is_in_sysfs(struct eventdb_machine *machine, const char *pmu_name)
{
	const struct instance_list *list;

	if (!machine || machine_instances(machine, &list, NULL) < 0)
		return false;
	for (size_t i = 0; i < list->count; i++)
		if (pmu_name_is_of_kind(slice_of(list->items[i]->name), slice_of(pmu_name)))
			return true;
	return false;
}

static int report_unknown_pmu(const struct choice *choice, struct session *session)
{
	const struct eventdb *db = choice->scope.db;
	const char *name = choice->scope.pmu_name;
	struct suggestions suggestions = { .typed = slice_of(name) };
	struct eventdb_error error;

	if (is_in_sysfs(choice->machine, name))
		return session_fail(session, "no vendor's list describes the PMU '%s'", name);
	error_describe(&error, "no CPU has a PMU called '%s'", name);
	for (size_t i = 0; i < db->pmu_count; i++) {
		struct slice kind = slice_of(table_text(db, db->pmus[i].name));

		if (strncasecmp(name, "unc", 3) != 0)
			slice_skip(&kind, "uncore_");
		suggest_consider(&suggestions, kind);
	}
	if (!suggest_hint(&suggestions, &error))
		error_hint(&error, "'eventdb pmus --cpu all' lists them");
	return session_report(session, NULL, &error);
}

static int choose_everywhere(struct choice *choice, struct session *session)
{
	choice->scope.db = session_whole_table(session);
	if (!choice->scope.db)
		return STATUS_FAILED;
	if (pmu_set_add_every_cpu(&choice->scope) < 0)
		return session_no_memory(session);
	if (!choice->scope.pmus.count && choice->scope.pmu_name)
		return report_unknown_pmu(choice, session);
	if (!choice->scope.pmus.count)
		return session_fail(session, "the database has no events");
	return STATUS_OK;
}

/* The machine lacks the PMU. A SoC's goes with any CPU; a CPU that was named is not replaced. */
static int widen(struct choice *choice, struct session *session)
{
	struct pmu_set *scope = &choice->scope;
	cleanup(pmu_set_release) struct pmu_set owners = { scope->db, scope->pmu_name };
	bool is_named = session_option(session, "cpu"); /* PERF_CPUID stands in for the machine */
	struct cpu_sample sample = { 0 };
	struct eventdb_error error;

	if (pmu_set_add_every_cpu(&owners) < 0 || pmu_set_add_every_soc(scope) < 0)
		return session_no_memory(session);
	if (!owners.pmus.count)
		return report_unknown_pmu(choice, session);
	choice->was_widened = true;
	if (scope->pmus.count == owners.pmus.count || (scope->pmus.count && is_named))
		return STATUS_OK;
	if (!is_named) {
		pmu_set_release(scope);
		return choose_everywhere(choice, session);
	}
	if (!session_cpu(session))
		return STATUS_FAILED;
	for (size_t i = 0; i < owners.pmus.count; i++)
		cpu_sample_add(&sample, owners.db, pmu_set_new_cpu_at(&owners, i));
	error_describe(&error, "%s has no events for %s", choice->title,
		       table_text(owners.db, owners.pmus.items[0]->name));
	cpu_sample_hint(&sample, "that PMU is", &error);
	return session_report(session, NULL, &error);
}

static int choose_on_machine(struct choice *choice, struct session *session)
{
	struct eventdb_machine *machine = choice->machine = session_machine(session);
	struct eventdb_error error;

	if (!machine)
		return STATUS_FAILED;
	choice->scope.db = machine->db;
	if (pmu_set_add_machine(&choice->scope, machine, &error) < 0)
		return session_report(session, NULL, &error);
	if (!choice->scope.pmus.count && choice->scope.pmu_name)
		return widen(choice, session);
	if (!choice->scope.pmus.count && !session_cpu(session))
		return STATUS_FAILED;
	if (!machine->model_count && !choice->scope.pmu_name)
		session_note(session, "Only the SoC's own PMUs are known: %s.",
			     machine->no_model.message);
	return STATUS_OK;
}

static void name_machine(const struct eventdb_machine *machine, char *text, size_t size)
{
	text[0] = '\0';
	for (size_t i = 0; i < machine->model_count; i++)
		text_append(text, size, "%s%s", text_separator(i, machine->model_count, " and "),
			    table_text(machine->db, machine->models[i]->title));
	if (!machine->model_count)
		text_append(text, size, "%s", machine->cpu_id);
}

int choice_make(struct choice *choice, struct session *session, const char *pmu_name)
{
	struct eventdb_machine *machine = session->all_cpus ? NULL : session_machine(session);
	const struct pmu_set *scope = &choice->scope;

	if (!machine && !session->all_cpus)
		return STATUS_FAILED;
	*choice = (struct choice){ .scope.pmu_name = pmu_name,
				   .machine = machine,
				   .title = "any CPU" };
	if (machine)
		name_machine(machine, choice->title, sizeof(choice->title));

	int status =
		machine ? choose_on_machine(choice, session) : choose_everywhere(choice, session);

	if (status != STATUS_OK || (machine && !choice->was_widened))
		return status;
	choice->compares_cpus = pmu_set_cpu_count(scope) > 1;
	snprintf(choice->title, sizeof(choice->title), "%s",
		 choice->compares_cpus
			 ? "any CPU"
			 : table_text(scope->db, pmu_set_new_cpu_at(scope, 0)->title));
	return STATUS_OK;
}

void choice_release(struct choice *choice)
{
	pmu_set_release(&choice->scope);
}

void choice_explain(const struct choice *choice, struct session *session)
{
	const struct pmu_set *scope = &choice->scope;
	char machine[sizeof(choice->title)];

	if (!choice->was_widened)
		return;

	const struct eventdb_cpu *first = pmu_set_new_cpu_at(scope, 0);
	const char *pmu = table_text(scope->db, scope->pmus.items[0]->name);
	const char *lack = choice->machine->model_count ? "has no" : "has no data for";

	name_machine(choice->machine, machine, sizeof(machine));
	if (choice->compares_cpus)
		session_note(session,
			     "This CPU (%s) %s %s. Showing the %zu %s that do. "
			     "Choose one with --cpu, for example --cpu %.*s.",
			     machine, lack, pmu, pmu_set_cpu_count(scope),
			     first->is_soc ? "SoCs" : "CPUs",
			     SLICE_ARGS(cpu_short_name(scope->db, first)));
	else if (!first->is_soc)
		session_note(session, "This CPU (%s) %s %s. Showing that of %s.", machine, lack,
			     pmu, choice->title);
}

bool choice_elsewhere(const struct choice *choice, struct session *session, struct pmu_set *scope)
{
	if (choice->compares_cpus)
		return false;
	*scope = (struct pmu_set){ session_whole_table(session), choice->scope.pmu_name };
	return scope->db && pmu_set_add_every_cpu(scope) == 0;
}
