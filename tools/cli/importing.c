/* An import's progress and its counts. */
#include "tools/cli/importing.h"

#define CLEAR_LINE "\r\033[K"

static int add_path(struct session *session, const char *operand, void *context)
{
	struct paths *paths = context;
	const char *copy = arena_copy(&paths->arena, slice_of(operand));

	if (!copy || array_reserve(&paths->list, 1) < 0)
		return session_fail(session, "out of memory");
	paths->list.items[paths->list.count++] = copy;
	return STATUS_OK;
}

int paths_read(struct paths *paths, struct session *session)
{
	return session_each_operand(session, add_path, paths);
}

void paths_release(struct paths *paths)
{
	free(paths->list.items);
	arena_release(&paths->arena);
}

static void show_progress(void *context, const struct import *import, const struct found_file *file)
{
	struct out *err = context;
	char line[128];

	if (file)
		snprintf(line, sizeof(line), "Reading file %zu of %zu: %s", import->files_read,
			 import->files.count, file->name);
	else
		snprintf(line, sizeof(line), "Merging and writing...");
	out_string(err, CLEAR_LINE);
	out_slice(err, (struct slice){ line, strnlen(line, err->width - 1) });
	out_flush(err);
}

void progress_start(struct session *session, struct import *import)
{
	import->on_read = session->err->width ? show_progress : NULL;
	import->context = session->err;
}

void progress_end(struct session *session)
{
	if (!session->err->width)
		return;
	out_string(session->err, CLEAR_LINE "\n\033[A"); /* so the column is counted afresh */
	out_flush(session->err);
}

void print_count(struct out *out, size_t count, const char *noun)
{
	out_printf(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void print_tallies(struct out *out, const struct import *import)
{
	for (size_t i = 0; i < import->tallies.count; i++)
		out_printf(out, "%7zu %s\n", import->tallies.items[i].count,
			   import->tallies.items[i].what);
}
