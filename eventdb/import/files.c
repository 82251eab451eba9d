/* Finding and reading the files to import. */
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>

#include "eventdb/base/order.h"
#include "eventdb/import/import.h"

#define PEEK_SIZE 16384
#define SHOWN_MAX 100 /* leaves room in a message for the cause */

struct walk {
	struct import *import;
	size_t entries;
	char here[PATH_MAX]; /* the working directory */
	char path[PATH_MAX];
	struct {
		dev_t device;
		ino_t inode;
	} above[IMPORT_MAX_DEPTH];
};

bool name_has_suffix(const char *name, const char *suffix)
{
	return strcasecmp(strrchr(name, '.') ?: "", suffix) == 0;
}

static bool has_data_suffix(const char *name)
{
	return name_has_suffix(name, ".json") || name_has_suffix(name, ".xml") ||
	       name_has_suffix(name, ".csv");
}

/* Relative to the working directory if it is below that, and only its end if it is long. */
static const char *show_path(struct walk *walk, const char *path)
{
	const char *shown = found_file_below(&(struct found_file){ path }, slice_of(walk->here));
	char end[SHOWN_MAX + 1];

	shown = shown ? shown : path;
	if (strlen(shown) <= SHOWN_MAX)
		return shown;
	snprintf(end, sizeof(end), "...%s", shown + strlen(shown) - (SHOWN_MAX - 3));
	return arena_copy(&walk->import->arena, slice_of(end)) ?: shown;
}

static int add_file(struct walk *walk, bool was_named, struct eventdb_error *error)
{
	const char *path = arena_copy(&walk->import->arena, slice_of(walk->path));
	struct found_file *file = path ? array_push(&walk->import->files) : NULL;

	if (!file)
		return error_no_memory(error);
	*file = (struct found_file){ path, strrchr(path, '/') + 1, show_path(walk, path),
				     was_named };
	return 0;
}

static int walk_directory(struct walk *walk, size_t depth, struct eventdb_error *error);

static int walk_entry(struct walk *walk, DIR *directory, const struct dirent *entry, size_t depth,
		      struct eventdb_error *error)
{
	bool is_directory = entry->d_type == DT_DIR;
	struct stat status;

	if (++walk->entries > IMPORT_MAX_ENTRIES)
		return error_set(error, -E2BIG, "the paths hold more than %d files",
				 IMPORT_MAX_ENTRIES);
	if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN)
		is_directory = fstatat(dirfd(directory), entry->d_name, &status, 0) == 0 &&
			       S_ISDIR(status.st_mode);
	if (is_directory)
		return walk_directory(walk, depth + 1, error);
	return has_data_suffix(entry->d_name) ? add_file(walk, false, error) : 0;
}

/* Follows links, as SiFive's tables need, but not one that leads back up. Skips hidden names. */
static int walk_directory(struct walk *walk, size_t depth, struct eventdb_error *error)
{
	if (depth == IMPORT_MAX_DEPTH)
		return error_set(error, -ELOOP, "%s: directories nest deeper than %d",
				 show_path(walk, walk->path), IMPORT_MAX_DEPTH);

	autoclosedir DIR *directory = opendir(walk->path);
	size_t length = strlen(walk->path);
	const struct dirent *entry;
	struct stat status;
	int result = 0;

	if (!directory || fstat(dirfd(directory), &status) < 0)
		return error_set_errno(error, -errno, "cannot read %s",
				       show_path(walk, walk->path));
	for (size_t i = 0; i < depth; i++)
		if (walk->above[i].device == status.st_dev && walk->above[i].inode == status.st_ino)
			return 0;
	walk->above[depth].device = status.st_dev;
	walk->above[depth].inode = status.st_ino;
	while (result == 0 && (entry = readdir(directory))) {
		if (entry->d_name[0] == '.')
			continue;
		if (length + 1 + strlen(entry->d_name) >= sizeof(walk->path))
			return error_set_errno(error, -ENAMETOOLONG, "cannot read below %s",
					       show_path(walk, walk->path));
		walk->path[length] = '/';
		memcpy(walk->path + length + 1, entry->d_name, strlen(entry->d_name) + 1);
		result = walk_entry(walk, directory, entry, depth, error);
	}
	return result;
}

/* By directory, then by name. */
static int compare_files(const void *left, const void *right)
{
	const struct found_file *a = left, *b = right;
	struct slice a_in = found_file_directory(a), b_in = found_file_directory(b);

	return memcmp(a_in.start, b_in.start, a_in.length < b_in.length ? a_in.length : b_in.length)
		       ?: COMPARE(a_in.length, b_in.length) ?: strcmp(a->name, b->name);
}

static void drop_repeats(struct import *import)
{
	struct found_file *files = import->files.items;
	size_t count = 0;

	for (size_t i = 0; i < import->files.count; i++) {
		if (count && compare_files(&files[count - 1], &files[i]) == 0)
			files[count - 1].was_named |= files[i].was_named;
		else
			files[count++] = files[i];
	}
	import->files.count = count;
}

int import_list_files(struct import *import, const char *const *paths, size_t count,
		      struct eventdb_error *error)
{
	struct walk walk = { import };
	struct stat status;

	if (!getcwd(walk.here, sizeof(walk.here)))
		walk.here[0] = '\0';
	for (size_t i = 0; i < count; i++) {
		if (stat(paths[i], &status) < 0)
			return error_set_errno(error, -errno, "cannot read %s", paths[i]);
		if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode))
			return error_set(error, -EINVAL, "%s is neither a file nor a directory",
					 paths[i]);
		if (!realpath(paths[i], walk.path))
			return error_set_errno(error, -errno, "cannot read %s", paths[i]);

		int result = S_ISDIR(status.st_mode) ? walk_directory(&walk, 0, error)
						     : add_file(&walk, true, error);

		if (result < 0)
			return result;
	}
	array_sort(&import->files, compare_files);
	drop_repeats(import);
	return 0;
}

struct slice found_file_directory(const struct found_file *file)
{
	return slice_between(file->path, file->name - 1);
}

const char *found_file_below(const struct found_file *file, struct slice directory)
{
	if (strncmp(file->path, directory.start, directory.length) != 0 ||
	    file->path[directory.length] != '/')
		return NULL;
	return file->path + directory.length + 1;
}

struct found_file *import_find(const struct import *import, struct slice directory,
			       const char *relative)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%.*s/%s", SLICE_ARGS(directory), relative);

	struct found_file key = { path, strrchr(path, '/') + 1 };

	return import->files.count ? bsearch(&key, import->files.items, import->files.count,
					     sizeof(key), compare_files)
				   : NULL;
}

/* A pipe that merely has the name of a data file must not hold us up. */
static int open_file(const struct found_file *file)
{
	return open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

bool import_peek(const struct found_file *file, const char *needle)
{
	autoclose int fd = open_file(file);
	char head[PEEK_SIZE];
	ssize_t length = fd < 0 ? -1 : pread(fd, head, sizeof(head), 0);

	return length > 0 && memmem(head, (size_t)length, needle, strlen(needle));
}

int import_read(struct import *import, struct found_file *file, struct slice *text,
		struct eventdb_error *error)
{
	autoclose int fd = open_file(file);
	struct stat status;
	size_t length = 0;
	ssize_t got = 1;

	file->is_taken = true;
	import->files_read++;
	if (import->on_read)
		import->on_read(import->context, import, file);
	if (fd < 0 || fstat(fd, &status) < 0)
		return error_set_errno(error, -errno, "cannot read %s", file->shown);
	if (!S_ISREG(status.st_mode))
		return error_set(error, -EINVAL, "%s is not a regular file", file->shown);
	if (status.st_size > IMPORT_MAX_FILE_SIZE)
		return error_set(error, -EFBIG, "%s is larger than the limit of %d MiB",
				 file->shown, IMPORT_MAX_FILE_SIZE >> 20);

	size_t size = (size_t)status.st_size;

	if (array_reserve(&import->text, size + 1) < 0)
		return error_no_memory(error);
	while (length < size && (got = read(fd, import->text.items + length, size - length)) > 0)
		length += (size_t)got;
	if (got < 0)
		return error_set_errno(error, -errno, "cannot read %s", file->shown);
	import->text.items[length] = '\0';

	struct slice whole = { import->text.items, length };

	if (slice_skip(&whole, "\xff\xfe") || slice_skip(&whole, "\xfe\xff"))
		return error_set(error, -EILSEQ, "%s is UTF-16; save it as UTF-8", file->shown);
	slice_skip(&whole, "\xef\xbb\xbf");

	const char *nul = memchr(whole.start, '\0', whole.length);

	if (nul)
		return error_set(error, -EILSEQ,
				 "%s: line %zu: a NUL byte, so it is not UTF-8 text", file->shown,
				 import_line_at(whole, nul));
	*text = whole;
	return 0;
}

size_t import_line_at(struct slice text, const char *at)
{
	size_t line = 1;

	for (const char *c = text.start; c < at && c < slice_end(text); c++)
		line += *c == '\n';
	return line;
}
