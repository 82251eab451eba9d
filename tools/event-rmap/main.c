/* event-rmap: from an event's code to its name. */
#include "tools/cli/module.h"
#include "tools/event-rmap/lookup.h"
#include "tools/event-rmap/modes.h"

static int recording_run(struct session *session)
{
	return module_run(session, "recording", "name_recording");
}

struct mode {
	const char *option;
	int (*run)(struct session *session);
};

static const struct mode modes[] = {
	{ "generic", generic_run },
	{ "annotate", annotate_run },
	{ "live", live_run },
	{ "recording", recording_run },
};

/* pmu-tools has an event-rmap too, whose operand is a CPU's number. */
static void point_to_live(struct session *session)
{
	const char *operand = session->operands[0];
	size_t digits = strspn(operand, "0123456789");

	if (session->operand_count == 1 && digits && digits <= 3 && !operand[digits])
		session_note(
			session,
			"Taking %s for a code. For what the counters of CPU %s are programmed with, as pmu-tools shows, use --live %s.",
			operand, operand, operand);
}

static int run(struct session *session)
{
	const struct mode *chosen = NULL;

	for (const struct mode *mode = modes; mode < modes + ARRAY_SIZE(modes); mode++) {
		if (!session_option(session, mode->option))
			continue;
		if (chosen)
			return session_usage(session, "--%s and --%s exclude each other",
					     chosen->option, mode->option);
		chosen = mode;
	}
	if (chosen)
		return chosen->run(session);
	if (!session->operand_count)
		return session_usage(
			session,
			"give a code, such as 0x1c3, or --live for what the counters are programmed with");
	point_to_live(session);
	return lookup_run(session);
}

static const struct option_row options[] = {
	{ "pmu", "PMU", "take codes as this PMU's (default: the core PMUs)" },
	{ "exact", NULL, "leave out near matches" },
	{ "generic", NULL, "list what the kernel programs for cycles, LLC-loads..." },
	{ "annotate", NULL, "copy FILEs or stdin, adding names beside codes" },
	{ "live", NULL, "name what the counters of CPULIST are programmed with" },
	{ "msr-dir", "DIR", "with --live: read DIR/N/msr, not /dev/cpu/N/msr" },
	{ "recording", "FILE", "name the events of a perf.data file" },
	{ 0 },
};

static const struct command tool = {
	.name = "event-rmap",
	.operands = "CODE...",
	.summary = "Name the hardware event that a code stands for",
	.examples = "event-rmap 0x1c3\n"
		    "event-rmap --cpu skx r14a3,cpu/event=0xd1,umask=0x1/,LLC-loads\n"
		    "event-rmap --cpu all 0x1c3\n"
		    "perf stat -e r1c3 true 2>&1 | event-rmap --annotate",
	.options = options,
	.run = run,
};

int main(int argc, char **argv)
{
	return session_main(&tool, argc, argv);
}
