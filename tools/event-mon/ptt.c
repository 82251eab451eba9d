/* event-mon ptt: HiSilicon's PCIe Tune and Trace. */
#include "tools/event-mon/ptt.h"

#include "tools/event-mon/commands.h"

static const struct command *const subcommands[] = {
	&ptt_list_command,   &ptt_tune_command,	   &ptt_record_command,
	&ptt_decode_command, &ptt_summary_command, NULL,
};

const struct command ptt_command = {
	.name = "ptt",
	.operands = "COMMAND [OPERAND...]",
	.summary = "Tune a HiSilicon PCIe core, and record and read traces of its packets",
	.examples = "event-mon ptt list\n"
		    "event-mon ptt record --device nvme0 --duration 5\n"
		    "event-mon ptt summary ptt.data",
	.subcommands = subcommands,
};
