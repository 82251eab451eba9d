/* eventdb sql. The work is in tools/modules/store. */
#include "tools/cli/module.h"
#include "tools/eventdb/commands.h"

static int run(struct session *session)
{
	if (!session->operand_count)
		return session_usage(session, "give a QUERY, such as 'SELECT * FROM sources'");
	return module_run(session, "store", "sql_run");
}

const struct command sql_command = {
	.name = "sql",
	.operands = "QUERY",
	.summary = "Run a read-only SQL query on the database",
	.examples = "eventdb sql 'SELECT cpu, count(*) FROM events GROUP BY cpu'\n"
		    "eventdb sql \"SELECT name FROM sqlite_schema WHERE type = 'view'\"",
	.run = run,
};
