/* event-mon: count events, watch PCIe traffic, and read traces. */
#include "tools/event-mon/commands.h"

static const struct command *const subcommands[] = {
	&stat_command, &iostat_command, &ptt_command, &blocks_command, NULL,
};

static const struct command tool = {
	.name = "event-mon",
	.operands = "COMMAND [OPERAND...]",
	.summary = "Count hardware events, watch PCIe traffic, and read traces",
	.examples = "event-mon stat -e cycles,instructions -- make\n"
		    "event-mon iostat --by port",
	.subcommands = subcommands,
};

int main(int argc, char **argv)
{
	return session_main(&tool, argc, argv);
}
