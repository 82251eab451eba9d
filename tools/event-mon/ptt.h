/* The subcommands of event-mon ptt. */
#ifndef TOOLS_EVENT_MON_PTT_H
#define TOOLS_EVENT_MON_PTT_H

#include "tools/cli/session.h"

extern const struct command ptt_list_command, ptt_tune_command, ptt_record_command;
extern const struct command ptt_decode_command;
extern const struct command ptt_summary_command;

#endif
