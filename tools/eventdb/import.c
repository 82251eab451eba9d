/* eventdb import. The work is in tools/modules/import. */
#include "tools/cli/module.h"
#include "tools/eventdb/commands.h"

static int run(struct session *session)
{
	if (!session->db_path)
		return session_usage(session, "name the database to add to with --db FILE");
	if (!session->operand_count)
		return session_usage(session, "name a PATH with event files");
	if (session->all_cpus)
		return session_usage(session, "--cpu must name one CPU here");
	return module_run(session, "import", "import_run");
}

const struct command import_command = {
	.name = "import",
	.operands = "--db FILE PATH...",
	.summary = "Add newer vendor files, or your own events, to a database",
	.examples = "eventdb import --db my.db ~/src/perfmon\n"
		    "eventdb import --db my.db --cpu spr my-events.json",
	.run = run,
};
