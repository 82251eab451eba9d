/* The database that was built or installed with the tools. */
#ifndef TOOLS_CLI_INSTALLED_H
#define TOOLS_CLI_INSTALLED_H

#include "tools/cli/module.h"

/* Its path, which may name no file. On failure it has said why. */
bool installed_database(struct session *session, char path[PATH_MAX]);

#endif
