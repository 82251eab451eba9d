/* eventdb show: everything about an event or a metric, by name. */
#include "eventdb/table/suggest.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/pages.h"

struct shower {
	struct choice choice;
	size_t page_count;
};

/* What a name means in a scope. */
struct meanings {
	struct event_list events;
	struct metric_list metrics;
};

static void meanings_release(struct meanings *meanings)
{
	event_list_release(&meanings->events);
	metric_list_release(&meanings->metrics);
}

static int meanings_find(struct meanings *meanings, const struct pmu_set *scope, const char *name)
{
	return event_list_find(&meanings->events, scope, name)
		       ?: metric_list_find(&meanings->metrics, scope, name);
}

static bool hint_other_cpus(struct session *session, const struct choice *choice, const char *name,
			    struct eventdb_error *error)
{
	cleanup(pmu_set_release) struct pmu_set scope = { 0 };
	cleanup(meanings_release) struct meanings found = { 0 };
	struct cpu_sample sample = { 0 };

	if (!choice_elsewhere(choice, session, &scope) || meanings_find(&found, &scope, name) < 0)
		return false;
	for (size_t i = 0; i < found.events.count; i++)
		cpu_sample_add(&sample, scope.db, event_cpu(scope.db, found.events.items[i]));
	for (size_t i = 0; i < found.metrics.count && !found.events.count; i++)
		cpu_sample_add(&sample, scope.db, found.metrics.items[i].cpu);
	return cpu_sample_hint(&sample, "it exists", error);
}

/* A code, perf's terms, or a name of the kernel's such as "cycles". */
static bool hint_rmap(const struct choice *choice, const char *name, struct eventdb_error *error)
{
	struct eventdb_attrs *attrs = choice->machine ? eventdb_attrs_new() : NULL;
	bool resolves = attrs && eventdb_resolve(choice->machine, name, NULL, attrs, NULL) == 0;
	const struct eventdb_event *event = resolves ? eventdb_attrs_at(attrs, 0)->event : NULL;

	eventdb_attrs_free(attrs);
	if (event)
		error_hint(error, "did you mean %s, on %s?",
			   table_text(choice->machine->db, event->name),
			   event_pmu_name(choice->machine->db, event));
	else if (resolves || ascii_is_digit(name[0]))
		error_hint(error, "event-rmap names the event behind a code or a generic name");
	return resolves || ascii_is_digit(name[0]);
}

static bool hint_family(const struct pmu_set *scope, const char *name, struct eventdb_error *error)
{
	cleanup(event_list_release) struct event_list events = { 0 };
	struct pattern pattern = pattern_of(name);

	if (event_list_match(&events, scope, &pattern, 1) < 0 || !events.count)
		return false;
	if (events.count == 1)
		error_hint(error, "did you mean %s?", table_text(scope->db, events.items[0]->name));
	else
		error_hint(error, "it matches %zu events, such as %s: 'eventdb list' lists them",
			   events.count, table_text(scope->db, events.items[0]->name));
	return true;
}

static bool hint_spelling(const struct pmu_set *scope, const char *name,
			  struct eventdb_error *error)
{
	struct suggestions suggestions = { .typed = slice_of(name) };
	const struct eventdb *db = scope->db;

	for (size_t i = 0; i < scope->pmus.count; i++) {
		const struct eventdb_cpu *cpu = pmu_set_new_cpu_at(scope, i);

		if (!cpu)
			continue;
		suggest_consider_events(&suggestions, db, cpu);
		for (size_t j = 0; j < cpu->metric_count; j++)
			suggest_consider(
				&suggestions,
				slice_of(table_text(db, db->metrics[cpu->first_metric + j].name)));
	}
	return suggest_hint(&suggestions, error);
}

static int report_unknown(struct session *session, const struct choice *choice, const char *name)
{
	const char *pmu = choice->scope.pmu_name;
	struct eventdb_error error, guess = { 0 }, elsewhere = { 0 };

	error_describe(&error, "no %s%sevent or metric is called '%s' on %s", pmu ?: "",
		       pmu ? " " : "", name, choice->title);
	if (hint_rmap(choice, name, &error))
		return session_report(session, NULL, &error);

	bool has_guess = hint_family(&choice->scope, name, &guess) ||
			 hint_spelling(&choice->scope, name, &guess);
	bool is_elsewhere = hint_other_cpus(session, choice, name, &elsewhere);

	if (has_guess || is_elsewhere)
		error_hint(&error, "%s%s%s", elsewhere.hint,
			   has_guess && is_elsewhere ? ". Here, " : "", guess.hint);
	else
		error_hint(&error, "'eventdb search' looks in the descriptions too");
	return session_report(session, NULL, &error);
}

static void start_page(struct out *out, struct shower *shower)
{
	if (shower->page_count++)
		out_char(out, '\n');
}

/* Moves the metrics that are defined as the first is up behind it, and counts them with it. */
static size_t gather_alike(const struct eventdb *db, struct metric *metrics, size_t count)
{
	size_t alike = 1;

	for (size_t i = 1; i < count; i++) {
		struct metric metric = metrics[i];

		if (metric.row->formula != metrics[0].row->formula ||
		    metric_pmu_name(db, metric) != metric_pmu_name(db, metrics[0]))
			continue;
		memmove(metrics + alike + 1, metrics + alike, (i - alike) * sizeof(*metrics));
		metrics[alike++] = metric;
	}
	return alike;
}

static int print_pages(struct out *out, struct shower *shower, struct meanings *found)
{
	const struct eventdb *db = shower->choice.scope.db;

	if (event_list_group(&found->events, db, NULL) < 0)
		return -ENOMEM;
	for (size_t i = 0, end; i < found->events.count; i = end) {
		end = event_list_code_end(&found->events, db, i);
		start_page(out, shower);
		print_event_page(out, db, found->events.items + i, end - i);
	}
	for (size_t i = 0, count; i < found->metrics.count; i += count) {
		count = gather_alike(db, found->metrics.items + i, found->metrics.count - i);
		start_page(out, shower);
		if (print_metric_page(out, db, found->metrics.items + i, count) < 0)
			return -ENOMEM;
	}
	return 0;
}

static int print_objects(struct out *out, const struct eventdb *db, const struct meanings *found)
{
	for (size_t i = 0; i < found->events.count; i++)
		print_event_object(out, db, found->events.items[i]);
	for (size_t i = 0; i < found->metrics.count; i++)
		if (print_metric_object(out, db, found->metrics.items[i]) < 0)
			return -ENOMEM;
	return 0;
}

static int answer(struct session *session, const char *operand, void *context)
{
	struct shower *shower = context;
	const struct pmu_set *scope = &shower->choice.scope;
	struct slice trimmed = slice_trim(slice_of(operand));
	autofree char *name = strndup(trimmed.start, trimmed.length);
	cleanup(meanings_release) struct meanings found = { 0 };

	if (!name || meanings_find(&found, scope, name) < 0)
		return session_no_memory(session);
	if (!found.events.count && !found.metrics.count)
		return report_unknown(session, &shower->choice, name);

	int result = session->json ? print_objects(session->out, scope->db, &found)
				   : print_pages(session->out, shower, &found);

	return result < 0 ? session_no_memory(session) : STATUS_OK;
}

static int run(struct session *session)
{
	struct shower shower = { 0 };

	if (!session->operand_count)
		return session_usage(session, "give the name of an event or a metric");

	int status = choice_make(&shower.choice, session, session_option(session, "pmu"));

	if (status == STATUS_OK) {
		choice_explain(&shower.choice, session);
		status = session_each_operand(session, answer, &shower);
	}
	choice_release(&shower.choice);
	return status;
}

const struct command show_command = {
	.name = "show",
	.operands = "NAME...",
	.summary = "Show everything about an event or a metric",
	.examples = "eventdb show --cpu spr mem_load_retired.l3_miss\n"
		    "eventdb show --cpu all uops_issued.any",
	.options = (const struct option_row[]){ PMU_OPTION, { 0 } },
	.run = run,
};
