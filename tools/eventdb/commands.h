/* The subcommands of eventdb, each defined in the file of its name. */
#ifndef TOOLS_EVENTDB_COMMANDS_H
#define TOOLS_EVENTDB_COMMANDS_H

#include "tools/cli/session.h"

extern const struct command list_command;
extern const struct command search_command;
extern const struct command show_command;
extern const struct command cpus_command;
extern const struct command pmus_command;
extern const struct command info_command;
extern const struct command resolve_command;
extern const struct command port_command;
extern const struct command diff_command;
extern const struct command fit_command;
extern const struct command import_command;
extern const struct command sql_command;

#endif
