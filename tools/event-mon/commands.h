/* The subcommands of event-mon, each defined in the file of its name. */
#ifndef TOOLS_EVENT_MON_COMMANDS_H
#define TOOLS_EVENT_MON_COMMANDS_H

#include "tools/cli/session.h"

extern const struct command stat_command;
extern const struct command iostat_command;
extern const struct command ptt_command;
extern const struct command blocks_command;

#endif
