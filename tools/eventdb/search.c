/* eventdb search: events or metrics by the words of their names and descriptions. */
#include "eventdb/query/search.h"

#include "tools/eventdb/commands.h"
#include "tools/eventdb/rows.h"

/* The best come first, so on a terminal more would only scroll them away. */
#define TERMINAL_LIMIT 15

struct searcher {
	struct choice choice;
	uint64_t limit; /* 0 for none */
};

static int report_nothing(struct session *session, const struct choice *choice,
			  const struct search *search)
{
	cleanup(pmu_set_release) struct pmu_set scope = { 0 };
	cleanup(event_list_release) struct event_list events = { 0 };
	cleanup(metric_list_release) struct metric_list metrics = { 0 };
	struct eventdb_error error;

	error_describe(&error, "no event matches '%.*s' on %s", SLICE_ARGS(search->phrase),
		       choice->title);
	if (strncasecmp(search->phrase.start, "0x", 2) == 0)
		error_hint(&error, "event-rmap names the event behind a code");
	else if (search_metrics(search, &choice->scope, &metrics) == 0 && metrics.count)
		error_hint(&error, "some metrics do: try --metrics");
	else if (choice_elsewhere(choice, session, &scope) &&
		 search_events(search, &scope, &events) == 0 && events.count)
		error_hint(&error, "some on other CPUs do: try --cpu all");
	else if (search->word_count > 1)
		error_hint(&error, "an event must have every word, so try fewer");
	return session_report(session, NULL, &error);
}

static void note_limit(struct session *session, size_t limit, size_t total)
{
	if (limit && total > limit && !session_option(session, "limit"))
		session_note(session, "These are the best %zu of %zu. --limit 0 shows them all.",
			     limit, total);
}

static int find_events(struct session *session, const struct searcher *searcher,
		       const struct search *search)
{
	const struct choice *choice = &searcher->choice;
	cleanup(event_list_release) struct event_list list = { 0 };
	size_t names = 0;

	if (search_events(search, &choice->scope, &list) < 0)
		return session_no_memory(session);
	if (!list.count)
		return report_nothing(session, choice, search);

	struct event_list shown = list;

	for (size_t i = 0; i < list.count; i = event_list_name_end(&list, choice->scope.db, i))
		if (names++ == searcher->limit && searcher->limit)
			shown.count = i;
	print_events(session, choice, &shown, ROWS_BY_RANK);
	note_limit(session, searcher->limit, names);
	return STATUS_OK;
}

static int find_metrics(struct session *session, const struct searcher *searcher,
			const struct search *search)
{
	cleanup(metric_list_release) struct metric_list list = { 0 };
	size_t names = 0;

	if (search_metrics(search, &searcher->choice.scope, &list) < 0)
		return session_no_memory(session);
	if (!list.count)
		return session_fail(session, "no metric matches '%.*s' on %s",
				    SLICE_ARGS(search->phrase), searcher->choice.title);

	struct metric_list shown = list;

	for (size_t i = 0; i < list.count; i++)
		if ((!i || list.items[i].row->name != list.items[i - 1].row->name) &&
		    names++ == searcher->limit && searcher->limit)
			shown.count = i;
	print_metrics(session, &searcher->choice, &shown);
	note_limit(session, searcher->limit, names);
	return STATUS_OK;
}

static int answer(struct session *session, const char *words, void *searcher)
{
	struct eventdb_error error;
	struct search search;

	if (search_parse(&search, words, &error) < 0)
		return session_report(session, NULL, &error);
	if (session_option(session, "metrics"))
		return find_metrics(session, searcher, &search);
	return find_events(session, searcher, &search);
}

/* The operands are the words of one search, but each line of stdin is a search of its own. */
static int answer_operands(struct session *session, struct searcher *searcher)
{
	size_t size = 1;

	for (size_t i = 0; i < session->operand_count; i++) {
		if (strcmp(session->operands[i], "-") == 0)
			return session_each_operand(session, answer, searcher);
		size += strlen(session->operands[i]) + 1;
	}

	autofree char *words = malloc(size);
	char *end = words;

	if (!words)
		return session_no_memory(session);
	for (size_t i = 0; i < session->operand_count; i++)
		end = stpcpy(stpcpy(end, session->operands[i]), " ");
	return answer(session, words, searcher);
}

static int run(struct session *session)
{
	struct searcher searcher = { .limit = session->out->width && !session->json ? TERMINAL_LIMIT
										    : 0 };

	if (!session->operand_count)
		return session_usage(session, "give the words to search for");

	int status = session_number(session, "limit", 0, UINT32_MAX, &searcher.limit);

	if (status == STATUS_OK)
		status = choice_make(&searcher.choice, session, session_option(session, "pmu"));
	if (status == STATUS_OK) {
		choice_explain(&searcher.choice, session);
		status = answer_operands(session, &searcher);
	}
	choice_release(&searcher.choice);
	return status;
}

const struct command search_command = {
	.name = "search",
	.operands = "WORD...",
	.summary = "Find events by the words of their names and descriptions, best first",
	.examples = "eventdb search --cpu spr l3 miss\n"
		    "eventdb search --cpu all --limit 5 store forward",
	.options =
		(const struct option_row[]){
			PMU_OPTION,
			{ "metrics", NULL, "search metrics in place of events" },
			{ "limit", "N", "the best N names, or 0 for all (15 on a terminal, else 0)",
			  'n' },
			{ 0 },
		},
	.run = run,
};
