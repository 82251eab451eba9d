/* eventdb: browse, compare and resolve the hardware events of any CPU. */
#include "tools/eventdb/commands.h"

static const struct command *const subcommands[] = {
	&list_command,	 &search_command,  &show_command, &cpus_command, &pmus_command,
	&info_command,	 &resolve_command, &port_command, &diff_command, &fit_command,
	&import_command, &sql_command,	   NULL,
};

static const struct command tool = {
	.name = "eventdb",
	.operands = "COMMAND [OPERAND...]",
	.summary = "Browse, compare and resolve the hardware events of any CPU",
	.examples = "eventdb list --pmu uncore_iio\n"
		    "eventdb show --cpu spr mem_load_retired.l3_miss",
	.subcommands = subcommands,
};

int main(int argc, char **argv)
{
	return session_main(&tool, argc, argv);
}
