/* A tool's run from start to end. */
#include "tools/cli/session.h"

#include "tools/cli/data.h"
#include "tools/cli/options.h"

/* The generator, which makes the table, is linked without one. */
#pragma weak eventdb_builtin

static int parse_and_run(struct session *session, int argc, char **argv)
{
	autofree struct given_option *given = NULL;
	autofree char **operands = calloc((size_t)argc + 1, sizeof(*operands));
	size_t most_options = 1;

	/* Letters can be bundled, so a word may hold several options. */
	for (int i = 1; i < argc; i++)
		most_options += argv[i][0] == '-' ? strlen(argv[i]) : 1;
	given = calloc(most_options, sizeof(*given));
	if (!given || !operands)
		return session_no_memory(session);
	session->given = given;
	session->operands = operands;
	if (argc > 1 && strcmp(argv[1], "--complete") == 0)
		return complete_run(session, argc - 2, argv + 2);

	int status = options_parse(session, argc, argv);

	if (status == OPTIONS_DONE)
		return STATUS_OK;
	return status == STATUS_OK ? session->command->run(session) : status;
}

int session_main(const struct command *tool, int argc, char **argv)
{
	static struct out out, err;
	struct session_data data = { .builtin = eventdb_builtin ? eventdb_builtin() : NULL };
	struct session session = { .command = tool, .out = &out, .err = &err, .data = &data };

	out_init(&out, STDOUT_FILENO);
	out_init(&err, STDERR_FILENO);
	memccpy(session.path, tool->name, '\0', sizeof(session.path) - 1);

	int status = parse_and_run(&session, argc, argv);

	out_flush(&out);
	if (out.error)
		status = session_fail(&session, "cannot write the output: %s", strerror(out.error));
	out_flush(&err);
	session_data_release(&data);
	return status;
}
