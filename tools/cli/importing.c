/* An import's progress and its counts. */
#include "tools/cli/importing.h"

#include "eventdb/base/text.h"

#define CLEAR_LINE "\r\033[K"

static int add_path(struct session *session, const char *operand, void *context)
{
	struct paths *paths = context;
	const char *copy = arena_copy(&paths->arena, slice_of(operand));

	if (!copy || array_reserve(&paths->list, 1) < 0)
		return session_no_memory(session);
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
	out_printf(out, "%zu %s%s", count, noun, plural(count));
}

const char *tally_text(const struct tally *tally, char text[TALLY_TEXT_SIZE])
{
	const char *rest = tally->what, *open, *close;

	text[0] = '\0';
	for (; (open = strchr(rest, '[')) && (close = strchr(open, ']')); rest = close + 1) {
		const char *bar = memchr(open, '|', (size_t)(close - open));
		struct slice one = slice_between(open + 1, bar ?: open + 1);
		struct slice many = slice_between((bar ?: open) + 1, close);

		text_append(text, TALLY_TEXT_SIZE, "%.*s%.*s",
			    SLICE_ARGS(slice_between(rest, open)),
			    SLICE_ARGS(tally->count == 1 ? one : many));
	}
	text_append(text, TALLY_TEXT_SIZE, "%s", rest);
	return text;
}

void print_tallies(struct out *out, const struct import *import)
{
	char text[TALLY_TEXT_SIZE];

	for (size_t i = 0; i < import->tallies.count; i++) {
		out_printf(out, "%7zu ", import->tallies.items[i].count);
		out_text(out, tally_text(&import->tallies.items[i], text));
		out_char(out, '\n');
	}
}
