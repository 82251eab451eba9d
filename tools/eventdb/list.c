/* eventdb list: events or metrics by name. */
#include "eventdb/table/suggest.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/rows.h"

struct globs {
	ARRAY(struct pattern) patterns;
	struct arena arena;
};

static void globs_release(struct globs *globs)
{
	free(globs->patterns.items);
	arena_release(&globs->arena);
}

static int add_glob(struct session *session, const char *operand, void *context)
{
	struct globs *globs = context;
	const char *text = arena_copy(&globs->arena, slice_trim(slice_of(operand)));
	struct pattern *pattern = text ? array_push(&globs->patterns) : NULL;

	if (!pattern)
		return session_no_memory(session);
	*pattern = pattern_of(text);
	return STATUS_OK;
}

static bool hint_other_cpus(struct session *session, const struct choice *choice,
			    struct pattern pattern, struct eventdb_error *error)
{
	cleanup(pmu_set_release) struct pmu_set scope = { 0 };
	cleanup(event_list_release) struct event_list events = { 0 };
	struct cpu_sample sample = { 0 };

	if (!choice_elsewhere(choice, session, &scope) ||
	    event_list_match(&events, &scope, &pattern, 1) < 0)
		return false;
	for (size_t i = 0; i < events.count; i++)
		cpu_sample_add(&sample, scope.db, event_cpu(scope.db, events.items[i]));
	return cpu_sample_hint(&sample, "it matches", error);
}

static void hint_for_events(struct session *session, const struct choice *choice,
			    struct pattern pattern, struct eventdb_error *error)
{
	const struct pmu_set *scope = &choice->scope;
	cleanup(metric_list_release) struct metric_list metrics = { 0 };
	struct suggestions suggestions = { .typed = slice_of(pattern.text) };

	for (size_t i = 0; i < scope->pmus.count && !scope->pmu_name; i++) {
		const struct eventdb_cpu *cpu = pmu_set_new_cpu_at(scope, i);

		if (cpu && eventdb_pmu_find(scope->db, cpu, pattern.text)) {
			error_hint(error, "that is a PMU: try --pmu %s", pattern.text);
			return;
		}
	}
	if (metric_list_match(&metrics, scope, &pattern, 1) == 0 && metrics.count) {
		error_hint(error, "it matches metrics: try --metrics");
		return;
	}
	if (hint_other_cpus(session, choice, pattern, error))
		return;
	if (!choice->compares_cpus && !pattern.is_glob)
		suggest_consider_events(&suggestions, scope->db, pmu_set_new_cpu_at(scope, 0));
	if (!suggest_hint(&suggestions, error))
		error_hint(error, "'eventdb search' looks in the descriptions too");
}

static int report_unmatched(struct session *session, const struct choice *choice,
			    const struct globs *globs, bool of_metrics)
{
	const char *pmu = choice->scope.pmu_name;
	int status = STATUS_OK;

	for (size_t i = 0; i < globs->patterns.count; i++) {
		struct pattern pattern = globs->patterns.items[i];
		struct eventdb_error error;

		if (pattern.has_matched)
			continue;
		error_describe(&error, "no %s%s%s matches '%s' on %s", pmu ?: "", pmu ? " " : "",
			       of_metrics ? "metric" : "event", pattern.text, choice->title);
		if (!of_metrics)
			hint_for_events(session, choice, pattern, &error);
		status = session_report(session, NULL, &error);
	}
	return status;
}

static int list_events(struct session *session, const struct choice *choice, struct globs *globs)
{
	cleanup(event_list_release) struct event_list list = { 0 };

	if (event_list_match(&list, &choice->scope, globs->patterns.items, globs->patterns.count) <
	    0)
		return session_no_memory(session);
	if (choice->compares_cpus && !session->json &&
	    event_list_group(&list, choice->scope.db, NULL) < 0)
		return session_no_memory(session);
	if (!list.count && !globs->patterns.count)
		return session_fail(session, "the data has no such events for %s", choice->title);
	print_events(session, choice, &list, ROWS_BY_PMU);
	return report_unmatched(session, choice, globs, false);
}

static int list_metrics(struct session *session, const struct choice *choice, struct globs *globs)
{
	cleanup(metric_list_release) struct metric_list list = { 0 };

	if (metric_list_match(&list, &choice->scope, globs->patterns.items, globs->patterns.count) <
	    0)
		return session_no_memory(session);
	if (!list.count && !globs->patterns.count)
		return session_fail(session, "the data has no such metrics for %s", choice->title);
	print_metrics(session, choice, &list);
	return report_unmatched(session, choice, globs, true);
}

static int run(struct session *session)
{
	cleanup(choice_release) struct choice choice = { 0 };
	cleanup(globs_release) struct globs globs = { 0 };
	int status = choice_make(&choice, session, session_option(session, "pmu"));

	if (status != STATUS_OK)
		return status;
	status = session_each_operand(session, add_glob, &globs);
	if (session->operand_count && !globs.patterns.count)
		return status;
	choice_explain(&choice, session);
	if (session_option(session, "metrics"))
		return list_metrics(session, &choice, &globs) ?: status;
	return list_events(session, &choice, &globs) ?: status;
}

const struct command list_command = {
	.name = "list",
	.operands = "[GLOB...]",
	.summary = "List events; a plain word matches any part of a name",
	.examples = "eventdb list --pmu uncore_iio\n"
		    "eventdb list --cpu spr 'mem_load*.l3_*'\n"
		    "eventdb list --cpu zen4 --metrics",
	.options =
		(const struct option_row[]){
			PMU_OPTION,
			{ "metrics", NULL, "list metrics, by name or group, in place of events" },
			{ 0 },
		},
	.run = run,
};
