/* Finding events.db from the executable. */
#include "tools/cli/installed.h"

#include <unistd.h>

#include "eventdb/base/text.h"

bool installed_database(struct session *session, char path[PATH_MAX])
{
	if (!tool_directory(session, path))
		return false;

	char *bin = strrchr(path, '/') ?: path;

	*bin = '\0';
	text_append(path, PATH_MAX, "/share/eventdb/events.db");
	if (access(path, F_OK) < 0) {
		*bin = '\0';
		text_append(path, PATH_MAX, "/events.db"); /* in a build directory */
	}
	return true;
}
