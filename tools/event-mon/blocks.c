/* event-mon blocks. The module "recording" does the work. */
#include "tools/cli/module.h"
#include "tools/event-mon/commands.h"

static int run(struct session *session)
{
	return module_run(session, "recording", "rank_blocks");
}

static const struct option_row options[] = {
	{ "top", "N", "show N blocks (default: 20 on a terminal, otherwise all)" },
	{ "percent-limit", "P", "show blocks with at least P% of the cycles" },
	{ "symfs", "DIR", "look for binaries below DIR first" },
	{ 0 },
};

const struct command blocks_command = {
	.name = "blocks",
	.operands = "FILE",
	.summary = "Rank the basic blocks of a recording by their cycles",
	.examples = "perf record -b ./program && event-mon blocks perf.data\n"
		    "event-mon blocks --percent-limit 1 --symfs /mnt/root perf.data",
	.options = options,
	.run = run,
	.needs_no_table = true,
};
