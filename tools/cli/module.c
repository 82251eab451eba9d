/* Loading a module from beside the executable. */
#include "tools/cli/module.h"

#include <dlfcn.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/base/text.h"

/* From the tools' directory to the modules'. */
#ifndef MODULE_DIR
#define MODULE_DIR "../lib/eventdb"
#endif

bool tool_directory(struct session *session, char directory[PATH_MAX])
{
	if (!realpath("/proc/self/exe", directory)) {
		session_fail(session, "cannot tell where this program is: /proc/self/exe: %s",
			     strerror(errno));
		return false;
	}
	*strrchr(directory, '/') = '\0';
	return true;
}

void *module_symbol(struct session *session, const char *module, const char *symbol)
{
	char path[PATH_MAX];

	if (!tool_directory(session, path))
		return NULL;
	text_append(path, sizeof(path), "/" MODULE_DIR "/%s.so", module);

	void *handle = dlopen(path, RTLD_LAZY);
	void *address = handle ? dlsym(handle, symbol) : NULL;

	if (!address)
		session_fail(session, "cannot load the module '%s': %s", module, dlerror());
	return address;
}

int module_run(struct session *session, const char *module, const char *function)
{
	int (*run)(struct session *) = module_symbol(session, module, function);

	return run ? run(session) : STATUS_FAILED;
}
