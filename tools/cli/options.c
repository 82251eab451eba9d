/* Parsing a command line by the commands' rows. */
#include "tools/cli/options.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>

#include "eventdb/base/array.h"
#include "eventdb/base/text.h"
#include "eventdb/table/suggest.h"

#define FIRST_ROW_CODE 256 /* getopt's code for row 0, clear of every letter */

static const struct option_row table_options[] = {
	{ "cpu", "CPU", "answer for a CPU by name or id, or 'all' [PERF_CPUID]" },
	{ "sysfs", "DIR", "use this sysfs root [SYSFS_PATH]" },
	{ "db", "FILE", "use this database, not the built-in one [EVENTDB_DB]" },
	{ 0 },
};

static const struct option_row common_options[] = {
	{ "json", NULL, "print one JSON object per line" },
	{ "color", "WHEN", "auto, always or never [NO_COLOR]" },
	{ "help", NULL, "show this help", 'h' },
	{ "version", NULL, "show the version" },
	{ 0 },
};

size_t options_of(const struct command *command, const struct option_row *rows[MAX_OPTIONS])
{
	const struct option_row *lists[] = { command->options,
					     command->needs_no_table ? NULL : table_options,
					     common_options };
	size_t count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++)
		for (const struct option_row *row = lists[i]; row && row->name; row++)
			if (count < MAX_OPTIONS)
				rows[count++] = row;
	return count;
}

const struct command *subcommand_of(const struct command *command, const char *name)
{
	for (const struct command *const *sub = command->subcommands; sub && *sub; sub++)
		if (strcmp((*sub)->name, name) == 0)
			return *sub;
	return NULL;
}

/* One command's rows in the forms that getopt_long() takes. */
struct getopt_table {
	const struct option_row *rows[MAX_OPTIONS];
	size_t count;
	struct option longs[MAX_OPTIONS + 1];
	char letters[2 * MAX_OPTIONS + 3];
};

static void fill_table(struct getopt_table *table, const struct command *command)
{
	/* Operands come back in order, and a missing value is told from an unknown option. */
	char *letter = stpcpy(table->letters, "-:");

	table->count = options_of(command, table->rows);
	for (size_t i = 0; i < table->count; i++) {
		const struct option_row *row = table->rows[i];

		table->longs[i] = (struct option){ row->name, row->argument != NULL, NULL,
						   FIRST_ROW_CODE + (int)i };
		if (row->letter)
			*letter++ = row->letter;
		if (row->letter && row->argument)
			*letter++ = ':';
	}
	table->longs[table->count] = (struct option){ 0 };
	*letter = '\0';
}

static const struct option_row *row_of(const struct getopt_table *table, int code)
{
	for (size_t i = 0; i < table->count; i++)
		if (code == FIRST_ROW_CODE + (int)i || (code && code == table->rows[i]->letter))
			return table->rows[i];
	return NULL;
}

static int mistyped(struct session *session, const char *what, const char *word,
		    const struct suggestions *suggestions)
{
	struct eventdb_error error;

	if (suggest_hint(suggestions, &error))
		return session_usage(session, "unknown %s '%s'; %s", what, word, error.hint);
	return session_usage(session, "unknown %s '%s'", what, word);
}

static int bad_option(struct session *session, const struct getopt_table *table, const char *word)
{
	const struct option_row *row = row_of(table, optopt);
	struct suggestions suggestions = { .typed = { word + 2, strcspn(word, "=") - 2 } };

	if (row)
		return session_usage(session, "--%s %s", row->name,
				     row->argument ? "needs a value" : "takes no value");
	if (optopt)
		return session_usage(session, "unknown option '-%c'", optopt);
	for (size_t i = 0; i < table->count; i++)
		suggest_consider(&suggestions, slice_of(table->rows[i]->name));
	return mistyped(session, "option", word, &suggestions);
}

static int enter_subcommand(struct session *session, const char *name)
{
	const struct command *command = subcommand_of(session->command, name);
	struct suggestions suggestions = { .typed = slice_of(name) };

	if (command) {
		session->command = command;
		text_append(session->path, sizeof(session->path), " %s", name);
		return STATUS_OK;
	}
	for (const struct command *const *sub = session->command->subcommands; *sub; sub++)
		suggest_consider(&suggestions, slice_of((*sub)->name));
	return mistyped(session, "command", name, &suggestions);
}

static int read_words(struct session *session, int argc, char **argv)
{
	struct getopt_table table;
	int code, status;

	fill_table(&table, session->command);
	while ((code = getopt_long(argc, argv, table.letters, table.longs, NULL)) != -1) {
		const struct option_row *row = row_of(&table, code);

		if (row) {
			session->given[session->given_count++] =
				(struct given_option){ row, row->argument ? optarg : "" };
		} else if (code != 1) {
			return bad_option(session, &table, argv[optind - 1]);
		} else if (session->command->subcommands) {
			if ((status = enter_subcommand(session, optarg)) != STATUS_OK)
				return status;
			fill_table(&table, session->command);
		} else if (session->command->workload == WORKLOAD_AT_FIRST_OPERAND) {
			optind--;
			break;
		} else {
			session->operands[session->operand_count++] = optarg;
		}
	}
	if (session->command->workload != WORKLOAD_NONE)
		session->workload = optind < argc ? argv + optind : NULL;
	else
		while (optind < argc)
			session->operands[session->operand_count++] = argv[optind++];
	return STATUS_OK;
}

static const char *option_or_environment(const struct session *session, const char *option,
					 const char *variable)
{
	const char *value = session_option(session, option);

	if (value || session->command->needs_no_table)
		return value;
	value = getenv(variable);
	return value && *value ? value : NULL;
}

int options_apply_common(struct session *session)
{
	const char *colour = session_option(session, "color");

	session->cpu = option_or_environment(session, "cpu", "PERF_CPUID");
	session->sysfs = option_or_environment(session, "sysfs", "SYSFS_PATH");
	session->db_path = option_or_environment(session, "db", "EVENTDB_DB");
	session->json = session_option(session, "json");
	session->all_cpus = session->cpu && ascii_compare_nocase(session->cpu, "all") == 0;
	if (session->all_cpus)
		session->cpu = NULL;
	if (!colour || strcmp(colour, "auto") == 0)
		return STATUS_OK;
	if (strcmp(colour, "always") != 0 && strcmp(colour, "never") != 0)
		return session_usage(session, "--color takes auto, always or never, not '%s'",
				     colour);
	session->out->colour = session->err->colour = strcmp(colour, "always") == 0;
	return STATUS_OK;
}

int options_parse(struct session *session, int argc, char **argv)
{
	const char *tool = session->command->name;
	int status = read_words(session, argc, argv);

	if (status != STATUS_OK || (status = options_apply_common(session)) != STATUS_OK)
		return status;
	if (session_option(session, "help")) {
		help_print(session);
		return OPTIONS_DONE;
	}
	if (session_option(session, "version")) {
		out_printf(session->out, "%s %s\n", tool, EVENTDB_VERSION);
		return OPTIONS_DONE;
	}
	return session->command->run ? STATUS_OK : session_usage(session, "name a command");
}

const char *session_option(const struct session *session, const char *name)
{
	for (size_t i = session->given_count; i-- > 0;)
		if (strcmp(session->given[i].row->name, name) == 0)
			return session->given[i].value;
	return NULL;
}

int session_number(struct session *session, const char *name, uint64_t min, uint64_t max,
		   uint64_t *value)
{
	const char *text = session_option(session, name);
	uint64_t number;

	if (!text)
		return STATUS_OK;
	if (slice_to_u64(slice_of(text), 0, &number) < 0 || number < min || number > max)
		return session_usage(session,
				     "--%s takes a whole number from %" PRIu64 " to %" PRIu64
				     ", not '%s'",
				     name, min, max, text);
	*value = number;
	return STATUS_OK;
}
