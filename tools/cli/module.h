/*
 * Code that needs a library other than libc lives in tools/modules/NAME/, and is loaded only by
 * the commands that use it: loading libxml2 alone takes longer than a whole lookup.
 */
#ifndef TOOLS_CLI_MODULE_H
#define TOOLS_CLI_MODULE_H

#include <limits.h>

#include "tools/cli/session.h"

#define MODULE_EXPORT __attribute__((visibility("default")))

/* The directory of the running executable. On failure it has said why. */
bool tool_directory(struct session *session, char directory[PATH_MAX]);

/* An exported symbol of a module. On failure it has said why, and returns NULL. */
void *module_symbol(struct session *session, const char *module, const char *symbol);

/* Runs an exported `int function(struct session *)`, and returns its status. */
int module_run(struct session *session, const char *module, const char *function);

/* What the module "store" exports, as `store_module`. */
struct store_module {
	/* `cpus` are stable names, ending with NULL; NULL itself means all. See data.h. */
	int (*load)(const char *path, const char *const *cpus, struct eventdb **table,
		    struct eventdb_error *error);
	void (*free)(struct eventdb *table);
};

#endif
