/* event-mon ptt decode and ptt summary. The module "recording" does the work. */
#include "tools/cli/module.h"
#include "tools/event-mon/ptt.h"

static int decode(struct session *session)
{
	return module_run(session, "recording", "decode_trace");
}

static int summarize(struct session *session)
{
	return module_run(session, "recording", "summarize_trace");
}

/* ptt decode takes those after the first. */
static const struct option_row options[] = {
	{ "top", "N", "show the N busiest pages (default: 10)" },
	{ "kind", "KINDS", "only MWr, CplD..., or posted, non-posted or completion" },
	{ "requester", "ID", "only these requesters, such as 01:00.0" },
	{ "address", "RANGE", "only ADDRESS, FIRST-LAST or FIRST+SIZE" },
	{ "raw", "4dw|8dw", "the format of a raw trace (default: told from its start)" },
	{ 0 },
};

const struct command ptt_decode_command = {
	.name = "decode",
	.operands = "FILE",
	.summary = "Print each TLP of a recording or a raw trace",
	.examples = "event-mon ptt decode ptt.data\n"
		    "event-mon ptt decode --kind MRd,CplD --requester 01:00.0 ptt.data",
	.options = options + 1,
	.run = decode,
	.needs_no_table = true,
};

const struct command ptt_summary_command = {
	.name = "summary",
	.operands = "FILE",
	.summary = "Total a trace by kind, requester, page and payload size",
	.examples = "event-mon ptt summary ptt.data\n"
		    "event-mon ptt summary --kind MWr --top 20 ptt.data",
	.options = options,
	.run = summarize,
	.needs_no_table = true,
};
