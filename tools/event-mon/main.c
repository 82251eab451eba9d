/* event-mon: count events, watch PCIe traffic, and read traces. */
#include "tools/event-mon/commands.h"

static const struct command *subcommands[] = {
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
	size_t count = 0;

	/* A weak command that is not linked in would end the list early. */
	for (size_t i = 0; i < 4; i++)
		if (subcommands[i])
			subcommands[count++] = subcommands[i];
	subcommands[count] = NULL;
	return session_main(&tool, argc, argv);
}
