/* Reading one setting. */
#include "eventdb/import/settings.h"

#include <fcntl.h>
#include <limits.h>

#include "eventdb/base/cleanup.h"

bool setting_read(struct slice directory, const char *name, const char *key,
		  char value[SETTING_SIZE])
{
	char path[PATH_MAX], head[1024];

	snprintf(path, sizeof(path), "%.*s/%s", SLICE_ARGS(directory), name);

	autoclose int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	ssize_t length = fd < 0 ? -1 : pread(fd, head, sizeof(head), 0);
	struct slice rest = { head, length < 0 ? 0 : (size_t)length }, line, word;

	slice_skip(&rest, "\xef\xbb\xbf");
	while (slice_split(&rest, '\n', &line)) {
		if (slice_split(&line, '=', &word) && slice_equals(slice_trim(word), key)) {
			snprintf(value, SETTING_SIZE, "%.*s", SLICE_ARGS(slice_trim(line)));
			return true;
		}
	}
	return false;
}
