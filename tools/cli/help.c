/* --help, from the same rows that the parser reads. */
#include "tools/cli/options.h"

static void print_entry_text(struct out *out, size_t column, const char *text)
{
	out_string(out, "  ");
	out_pad(out, column);
	out_wrap(out, column, text);
	out_char(out, '\n');
}

static void print_heading(struct out *out, const char *heading)
{
	out_char(out, '\n');
	out_styled(out, STYLE_BOLD, heading);
	out_char(out, '\n');
}

static void print_options(struct out *out, const struct command *command)
{
	const struct option_row *rows[MAX_OPTIONS];
	size_t count = options_of(command, rows);

	print_heading(out, "Options");
	for (size_t i = 0; i < count; i++) {
		if (rows[i]->letter)
			out_printf(out, "  -%c,", rows[i]->letter);
		out_pad(out, 6);
		out_printf(out, "--%s", rows[i]->name);
		if (rows[i]->argument)
			out_printf(out, " %s", rows[i]->argument);
		print_entry_text(out, 24, rows[i]->help);
	}
}

void help_print(struct session *session)
{
	const struct command *command = session->command;
	const char *operands = command->subcommands ? "COMMAND" : command->operands;
	struct slice examples = slice_of(command->examples ? command->examples : ""), line;
	struct out *out = session->out;

	out_printf(out, "Usage: %s [OPTION...]", session->path);
	if (operands && *operands)
		out_printf(out, " %s", operands);
	out_char(out, '\n');
	out_wrap(out, 0, command->summary);
	out_char(out, '\n');
	if (command->subcommands)
		print_heading(out, "Commands (each has its own --help)");
	for (const struct command *const *sub = command->subcommands; sub && *sub; sub++) {
		out_printf(out, "  %s", (*sub)->name);
		print_entry_text(out, 11, (*sub)->summary);
	}
	print_options(out, command);
	if (examples.length)
		print_heading(out, "Examples");
	while (slice_split(&examples, '\n', &line))
		out_printf(out, "  %.*s\n", SLICE_ARGS(line));
}
