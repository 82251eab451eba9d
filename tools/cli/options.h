/* The options that a command takes: its own, and those of every tool. */
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include "tools/cli/session.h"

#define MAX_OPTIONS 40

/* Lists the command's own options first, and returns how many there are in all. */
size_t options_of(const struct command *command, const struct option_row *rows[MAX_OPTIONS]);

const struct command *subcommand_of(const struct command *command, const char *name);

/* Fills in the session's command, options and operands. Returns a status, or OPTIONS_DONE. */
int options_parse(struct session *session, int argc, char **argv);
#define OPTIONS_DONE (-1) /* --help or --version has been answered */

/* Sets the session's members from the options of every tool, and from the environment. */
int options_apply_common(struct session *session);

void help_print(struct session *session);

/* Prints what the last of `words` could be completed to. */
int complete_run(struct session *session, int count, char **words);

#endif
