/* event-rmap: from an event's code to its name. */
#include "tools/event-rmap/lookup.h"

static int run(struct session *session)
{
	if (!session->operand_count)
		return session_usage(session, "give a code, such as 0x1c3");
	return lookup_run(session);
}

static const struct option_row options[] = {
	{ "pmu", "PMU", "take codes as this PMU's (default: the core PMUs)" },
	{ "exact", NULL, "leave out near matches" },
	{ 0 },
};

static const struct command tool = {
	.name = "event-rmap",
	.operands = "CODE...",
	.summary = "Name the hardware event that a code stands for",
	.examples = "event-rmap 0x1c3\n"
		    "event-rmap --cpu skx r14a3 cpu/event=0xd1,umask=0x1/\n"
		    "event-rmap --cpu all 0x1c3",
	.options = options,
	.run = run,
};

int main(int argc, char **argv)
{
	return session_main(&tool, argc, argv);
}
