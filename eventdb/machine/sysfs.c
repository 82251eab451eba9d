/* Files and directories below a sysfs root. */
#include "eventdb/machine/sysfs.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>

#include "eventdb/base/cleanup.h"

/* An empty path, which nothing opens, stands for one that is too long. */
static void __attribute__((format(printf, 3, 0)))
join(const struct sysfs *sysfs, char path[PATH_MAX], const char *format, va_list arguments)
{
	size_t used = strlen(sysfs->root) + 1;

	if (used < PATH_MAX) {
		*stpcpy(path, sysfs->root) = '/';
		if ((size_t)vsnprintf(path + used, PATH_MAX - used, format, arguments) <
		    PATH_MAX - used)
			return;
	}
	path[0] = '\0';
}

#define JOIN_ARGUMENTS(sysfs, path, format)                                                        \
	do {                                                                                       \
		va_list arguments;                                                                 \
		va_start(arguments, format);                                                       \
		join(sysfs, path, format, arguments);                                              \
		va_end(arguments);                                                                 \
	} while (0)

static int failed(struct eventdb_error *error, const char *path)
{
	int code = errno == ENOTDIR || errno == 0 ? -ENOENT : -errno;

	/* Callers often expect a file to be missing, and strerror() is slow on first use. */
	if (code == -ENOENT)
		return error_set(error, code, "%s does not exist", path);
	return error_set_errno(error, code, "cannot read %s", path);
}

static int read_path(const char *path, char text[SYSFS_TEXT_SIZE], struct eventdb_error *error)
{
	autoclose int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	ssize_t length = fd < 0 ? -1 : read(fd, text, SYSFS_TEXT_SIZE);

	if (length < 0) {
		text[0] = '\0';
		return failed(error, path);
	}
	if (length == SYSFS_TEXT_SIZE)
		return error_set(error, -EFBIG, "%s is longer than %d bytes", path,
				 SYSFS_TEXT_SIZE - 1);
	while (length && ascii_is_space(text[length - 1]))
		length--;
	text[length] = '\0';
	return (int)length;
}

int sysfs_read(const struct sysfs *sysfs, char text[SYSFS_TEXT_SIZE], struct eventdb_error *error,
	       const char *format, ...)
{
	char path[PATH_MAX];

	JOIN_ARGUMENTS(sysfs, path, format);
	return read_path(path, text, error);
}

int sysfs_read_number(const struct sysfs *sysfs, uint64_t *value, struct eventdb_error *error,
		      const char *format, ...)
{
	char path[PATH_MAX], text[SYSFS_TEXT_SIZE];

	JOIN_ARGUMENTS(sysfs, path, format);

	int result = read_path(path, text, error);

	if (result >= 0 && slice_to_u64(slice_trim(slice_of(text)), 0, value) < 0)
		return error_set(error, -EINVAL, "%s holds '%.40s', not a number", path, text);
	return result < 0 ? result : 0;
}

int sysfs_open(const struct sysfs *sysfs, int flags, struct eventdb_error *error,
	       const char *format, ...)
{
	char path[PATH_MAX];

	JOIN_ARGUMENTS(sysfs, path, format);

	int fd = open(path, flags | O_CLOEXEC);

	if (fd < 0 && (flags & O_ACCMODE) != O_RDONLY)
		return error_set_errno(error, -errno, "cannot write %s", path);
	return fd < 0 ? failed(error, path) : fd;
}

bool sysfs_exists(const struct sysfs *sysfs, const char *format, ...)
{
	char path[PATH_MAX];

	JOIN_ARGUMENTS(sysfs, path, format);
	return access(path, F_OK) == 0;
}

static int compare_naturally(const void *a, const void *b)
{
	return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static int add_name(struct arena *arena, struct name_list *list, const char *name)
{
	/* The array doubles each time the count reaches a power of two. */
	if (!(list->count & (list->count - 1))) {
		const char **larger = arena_alloc(arena, (2 * list->count + 1) * sizeof(*larger));

		if (!larger)
			return -ENOMEM;
		if (list->count)
			memcpy(larger, list->names, list->count * sizeof(*larger));
		list->names = larger;
	}
	list->names[list->count] = arena_copy(arena, slice_of(name));
	return list->names[list->count++] ? 0 : -ENOMEM;
}

int sysfs_list(const struct sysfs *sysfs, struct arena *arena, struct name_list *list,
	       struct eventdb_error *error, const char *format, ...)
{
	struct name_list found = { 0 };
	char path[PATH_MAX];

	JOIN_ARGUMENTS(sysfs, path, format);

	autoclosedir DIR *directory = opendir(path);

	if (!directory && errno != ENOENT && errno != ENOTDIR)
		return failed(error, path);
	for (struct dirent *entry; directory && (entry = readdir(directory));)
		if (entry->d_name[0] != '.' && add_name(arena, &found, entry->d_name) < 0)
			return error_no_memory(error);
	if (found.count)
		qsort(found.names, found.count, sizeof(*found.names), compare_naturally);
	*list = found;
	return 0;
}
