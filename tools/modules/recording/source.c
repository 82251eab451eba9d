/* Opening the input, and what happens between reads. */
#include "tools/modules/recording/source.h"

#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define FIRST_UPDATE_MS 500
#define UPDATE_MS 100

static uint64_t milliseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
	return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void show_progress(struct source *source)
{
	const struct input *input = &source->input;
	struct out *err = source->session->err;

	if (!err->width || source->hides_progress || milliseconds() < source->next_update)
		return;
	source->next_update = milliseconds() + UPDATE_MS;
	source->shows_progress = true;
	out_string(err, "\r\033[K");
	if (input->size)
		out_printf(err, "Reading: %.0f%%",
			   100 * (source->pass + (double)input->offset / (double)input->size) /
				   source->pass_count);
	else
		out_printf(err, "Reading: %" PRIu64 " MB", input->offset / 1000000);
	out_flush(err);
}

static void before_read(void *context)
{
	struct source *source = context;

	/* A live trace may keep us waiting, and what has been decoded should not wait with it. */
	if (!source->input.is_seekable)
		out_flush(source->session->out);
	show_progress(source);
}

int source_open(struct source *source, struct session *session, const char *path)
{
	const bool is_stdin = strcmp(path, "-") == 0;
	const char *spool_directory = getenv("TMPDIR");
	struct eventdb_error error;

	*source = (struct source){ session, is_stdin ? "stdin" : path, .pass_count = 1,
				   .next_update = milliseconds() + FIRST_UPDATE_MS };
	if (is_stdin && isatty(STDIN_FILENO))
		return session_usage(session, "stdin is a terminal, not a recording");

	int fd = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
			  : open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return session_fail(session, "%s: %s", source->name, strerror(errno));
	if (input_open(&source->input, fd, &error) < 0)
		return source_fail(source, &error);
	if (spool_directory && *spool_directory)
		source->input.spool_directory = spool_directory;
	source->input.on_read = before_read;
	source->input.context = source;
	return STATUS_OK;
}

int source_open_operand(struct source *source, struct session *session)
{
	if (session->operand_count != 1)
		return session_usage(session, "give one file, or - for stdin");
	return source_open(source, session, session->operands[0]);
}

void source_close(struct source *source)
{
	if (source->input.window)
		input_close(&source->input);
}

void source_done(struct source *source)
{
	if (!source->shows_progress)
		return;
	source->shows_progress = false;
	out_string(source->session->err, "\r\033[K");
	out_flush(source->session->err);
}

int source_fail(struct source *source, const struct eventdb_error *error)
{
	struct eventdb_error named = *error;
	const size_t length = strlen(source->name), most = 100;

	source_done(source);
	/* A long path must not crowd the cause out of the message. */
	error_prefix(&named, "%s%s", length > most ? "..." : "",
		     source->name + (length > most ? length - most : 0));
	return session_report(source->session, NULL, &named);
}
