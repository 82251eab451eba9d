/* eventdb import: running it, and saying what it changed. */
#include "eventdb/catalog/changes.h"
#include "eventdb/store/update.h"
#include "tools/cli/importing.h"
#include "tools/cli/installed.h"
#include "tools/cli/json.h"

static void print_json(struct out *out, const struct update *update,
		       const struct update_source *row, const struct changes *changes)
{
	json_begin(out);
	json_string(out, "source", row->source->name);
	json_optional(out, "version", row->source->version);
	json_number(out, "cpus", row->cpus);
	json_number(out, "events", row->events);
	json_number(out, "metrics", row->metrics);
	json_number(out, "added", changes->added);
	json_number(out, "unencoded", changes->unencoded);
	json_number(out, "changed", changes->changed);
	json_number(out, "reencoded", changes->reencoded);
	json_number(out, "removed", changes->removed);
	json_bool(out, "written", update->was_written);
	json_end(out);
}

static void print_reencoded(struct out *out, const struct update *update,
			    const struct changes *changes)
{
	for (size_t i = 0; i < changes->reencoded && i < CHANGES_MAX_EXAMPLES; i++) {
		const struct eventdb *before = &update->before->table,
				     *after = &update->after->table;
		const struct eventdb_event *event = changes->examples[i].after;
		const struct eventdb_cpu *cpu =
			eventdb_pmu_cpu(after, eventdb_event_pmu(after, event));

		out_string(out, "    ");
		out_wrapf(
			out, 6, "%s %s: was %s, is %s", eventdb_cpu_name(after, cpu),
			eventdb_event_name(after, event),
			eventdb_event_text(before, changes->examples[i].before, EVENTDB_TEXT_TERMS),
			eventdb_event_text(after, event, EVENTDB_TEXT_TERMS));
		out_char(out, '\n');
	}
	if (changes->reencoded > CHANGES_MAX_EXAMPLES)
		out_printf(out, "    and %zu more\n", changes->reencoded - CHANGES_MAX_EXAMPLES);
}

static void print_text(struct out *out, const struct update *update,
		       const struct update_source *row, const struct changes *changes)
{
	out_styled(out, STYLE_BOLD, row->source->title);
	if (row->source->version[0]) {
		out_char(out, ' ');
		out_text(out, row->source->version);
	}
	out_string(out, ": ");
	print_count(out, row->events, "event");
	out_string(out, " and ");
	print_count(out, row->metrics, "metric");
	out_string(out, " for ");
	print_count(out, row->cpus, "CPU");
	out_printf(out, "\n  %zu added, %zu removed, %zu changed", changes->added, changes->removed,
		   changes->changed);
	if (changes->reencoded)
		out_printf(out, ", %zu of them in encoding:", changes->reencoded);
	out_char(out, '\n');
	print_reencoded(out, update, changes);
	if (changes->unencoded)
		out_printf(out,
			   "  %zu of the added have no config: their PMU has no known layout\n",
			   changes->unencoded);
}

static void print_report(struct session *session, const struct update *update)
{
	struct out *out = session->out;

	for (size_t i = 0; i < update->sources.count; i++) {
		const struct update_source *row = &update->sources.items[i];
		struct changes changes = { 0 };

		if (update->was_written)
			changes = changes_count(&update->before->table, &update->after->table,
						row->source->name);
		(session->json ? print_json : print_text)(out, update, row, &changes);
	}
	print_tallies(session->json ? session->err : out, &update->import);
	if (session->json)
		return;
	out_string(out, update->was_created   ? "Created "
			: update->was_written ? "Updated "
					      : "Nothing changed in ");
	out_text(out, update->path);
	out_string(out, update->was_created ? " from the installed database.\n" : ".\n");
}

MODULE_EXPORT int import_run(struct session *session);

int import_run(struct session *session)
{
	char installed[PATH_MAX];
	cleanup(paths_release) struct paths paths = { 0 };
	cleanup(update_release) struct update update = { session->db_path, installed,
							 session->cpu };
	struct eventdb_error error;

	if (!installed_database(session, installed) || paths_read(&paths, session) != STATUS_OK)
		return STATUS_FAILED;
	progress_start(session, &update.import);

	int result = update_run(&update, paths.list.items, paths.list.count, &error);

	progress_end(session);
	if (result < 0)
		return session_report(session, NULL, &error);
	print_report(session, &update);
	return STATUS_OK;
}
