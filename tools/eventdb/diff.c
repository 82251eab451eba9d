/* eventdb diff: what was added, removed and re-encoded from one CPU to another. */
#include "eventdb/query/diff.h"

#include "tools/cli/json.h"
#include "tools/eventdb/commands.h"
#include "tools/eventdb/records.h"
#include "tools/eventdb/rows.h"

#define NAME_COLUMN 12
#define WIDEST_NAME 52
#define CODES_WIDTH 26 /* what a terminal keeps free for them */

enum kind {
	REENCODED,
	REMOVED,
	ADDED,
	KIND_COUNT
};

static const struct {
	const char *word;
	enum style style;
} kinds[] = {
	{ "re-encoded", STYLE_WARNING },
	{ "removed", STYLE_BAD },
	{ "added", STYLE_GOOD },
};

static enum kind kind_of(struct change change)
{
	return !change.before ? ADDED : !change.after ? REMOVED : REENCODED;
}

static void print_object(struct out *out, const struct eventdb *db, struct change change)
{
	const struct eventdb_event *event = change.after ?: change.before;

	json_begin(out);
	json_string(out, "pmu", event_pmu_name(db, event));
	json_string(out, "name", table_text(db, event->name));
	json_string(out, "change", kinds[kind_of(change)].word);
	json_code(out, "old_config", "old_config1", db, change.before);
	json_code(out, "config", "config1", db, change.after);
	json_end(out);
}

static void print_row(struct out *out, const struct eventdb *db, struct change change,
		      size_t name_width)
{
	const struct eventdb_event *event = change.after ?: change.before;

	out_styled(out, kinds[kind_of(change)].style, kinds[kind_of(change)].word);
	next_column(out, NAME_COLUMN);
	if (!out->width) {
		out_text(out, event_pmu_name(db, event));
		next_column(out, 0);
	}

	if (out->width > NAME_COLUMN + CODES_WIDTH &&
	    NAME_COLUMN + name_width + CODES_WIDTH > out->width)
		name_width = out->width - NAME_COLUMN - CODES_WIDTH;

	size_t code_column = out_column(out) + name_width + 2;

	out_text(out, table_text(db, event->name));
	if (out->width && (out_column(out) + 2 > code_column ? out_column(out) + 2 : code_column) +
					  code_width(db, change.before ?: event) >
				  out->width) {
		out_char(out, '\n');
		code_column = NAME_COLUMN + 2;
	}
	next_column(out, code_column);
	if (change.before && change.after) {
		put_code(out, db, change.before);
		if (out->width &&
		    out_column(out) + strlen(" -> ") + code_width(db, event) > out->width) {
			out_char(out, '\n');
			out_pad(out, NAME_COLUMN + 1);
		}
		out_string(out, " -> ");
	}
	put_code(out, db, event);
	out_char(out, '\n');
}

static void print_heading(struct out *out, const struct eventdb *db, const struct pmu_pair *pair,
			  const size_t counts[KIND_COUNT])
{
	out_styled(out, STYLE_BOLD, table_text(db, (pair->before ?: pair->after)->name));
	if (pair->before && pair->after && pair->before->name != pair->after->name) {
		out_string(out, " -> ");
		out_styled(out, STYLE_BOLD, table_text(db, pair->after->name));
	}
	out_char(out, ':');
	for (int kind = 0; kind < KIND_COUNT; kind++)
		out_printf(out, " %zu %s,", counts[kind], kinds[kind].word);
	out_printf(out, " %zu the same\n", pair->same_count);
}

/* Re-encoded names come first: a script with their old codes goes on working, and is wrong. */
static void print_pair(struct out *out, const struct eventdb *db, const struct pmu_pair *pair,
		       const struct change *changes)
{
	size_t counts[KIND_COUNT] = { 0 }, widths[KIND_COUNT] = { 0 };

	for (size_t i = 0; i < pair->change_count; i++) {
		enum kind kind = kind_of(changes[i]);
		size_t width = strnlen(
			table_text(db, (changes[i].after ?: changes[i].before)->name), WIDEST_NAME);

		counts[kind]++;
		widths[kind] = width > widths[kind] ? width : widths[kind];
	}
	if (out->width)
		print_heading(out, db, pair, counts);
	for (enum kind kind = 0; kind < KIND_COUNT; kind++)
		for (size_t i = 0; i < pair->change_count; i++)
			if (kind_of(changes[i]) == kind)
				print_row(out, db, changes[i], widths[kind]);
}

struct spellings {
	const char *items[2];
	size_t count;
	struct arena arena;
};

static void spellings_release(struct spellings *spellings)
{
	arena_release(&spellings->arena);
}

static int add_spelling(struct session *session, const char *operand, void *context)
{
	struct spellings *spellings = context;

	if (spellings->count++ >= ARRAY_SIZE(spellings->items))
		return STATUS_OK;
	spellings->items[spellings->count - 1] = arena_copy(&spellings->arena, slice_of(operand));
	return spellings->items[spellings->count - 1] ? STATUS_OK : session_no_memory(session);
}

static int run(struct session *session)
{
	cleanup(spellings_release) struct spellings spellings = { 0 };
	cleanup(diff_release) struct diff diff = { 0 };
	const char *pmu = session_option(session, "pmu");
	int status = session_each_operand(session, add_spelling, &spellings);
	const struct eventdb_cpu *cpus[2];

	if (status != STATUS_OK)
		return status;
	if (spellings.count != 2)
		return session_usage(session, "give two CPUs, the old and the new");

	const struct eventdb *db = session_table_of(session, spellings.items, 2, cpus);

	if (!db)
		return STATUS_FAILED;
	if (diff_cpus(&diff, db, cpus[0], cpus[1], pmu) < 0)
		return session_no_memory(session);
	if (!diff.pairs.count && pmu)
		return session_fail(session, "neither %s nor %s has a PMU called '%s'",
				    eventdb_cpu_title(db, cpus[0]), eventdb_cpu_title(db, cpus[1]),
				    pmu);
	for (size_t i = 0; i < diff.changes.count && session->json; i++)
		print_object(session->out, db, diff.changes.items[i]);
	for (size_t i = 0; i < diff.pairs.count && !session->json; i++) {
		const struct pmu_pair *pair = &diff.pairs.items[i];

		if (i && session->out->width)
			out_char(session->out, '\n');
		print_pair(session->out, db, pair,
			   pair->change_count ? diff.changes.items + pair->first_change : NULL);
	}
	return STATUS_OK;
}

const struct command diff_command = {
	.name = "diff",
	.operands = "OLD_CPU NEW_CPU",
	.summary = "List what was re-encoded, removed and added from one CPU to another",
	.examples = "eventdb diff skx spr --pmu cpu",
	.options = (const struct option_row[]){ PMU_OPTION, { 0 } },
	.run = run,
};
