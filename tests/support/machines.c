/* Opening the tests' machines. */
#include "tests/support/machines.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

const char *machine_tree(const char *name)
{
	static char path[PATH_MAX];
	const char *build = getenv("BUILD");

	snprintf(path, sizeof(path), "%s/machines/%s", build ? build : "build", name);
	return path;
}

struct eventdb_machine *machine_open(const char *name)
{
	struct eventdb_machine_options options = { sizeof(options) };
	struct eventdb_machine *machine = NULL;
	struct eventdb_error error;

	if (name[0] == '@')
		options.cpu = name + 1;
	else
		options.sysfs = machine_tree(name);
	if (eventdb_machine_open(eventdb_builtin(), &options, &machine, &error) < 0)
		fail_msg("%s: %s", name, error.message);
	return machine;
}
