/* event-rmap --annotate: files or stdin to stdout, with names added. */
#include "eventdb/decode/annotate.h"

#include <fcntl.h>
#include <poll.h>

#include "tools/cli/data.h"
#include "tools/event-rmap/lookup.h"
#include "tools/event-rmap/modes.h"

/* Long enough for a program to finish the dump it is printing, too short for a person to notice. */
#define PAUSE_MS 20

static void copy(void *out, struct slice input)
{
	out_bytes(out, input.start, input.length);
}

static void note(void *out, const char *names)
{
	out_string(out, " [");
	out_styled(out, STYLE_NAME, names);
	out_char(out, ']');
}

static int annotate_file(struct session *session, struct annotator *annotator, const char *path)
{
	bool is_stdin = strcmp(path, "-") == 0;
	autoclose int fd = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
	struct pollfd input = { fd, POLLIN };
	int result = 0, cause = errno;
	ssize_t got = fd < 0 ? -1 : 1;

	while (got > 0 && result == 0 && !session->out->error) {
		if (poll(&input, 1, PAUSE_MS) == 0) {
			result = annotator_feed(annotator, 0, ANNOTATE_PAUSED);
			out_flush(session->out);
		}
		got = read(fd, annotator_space(annotator), ANNOTATE_CHUNK);
		cause = errno;
		result |= annotator_feed(annotator, got > 0 ? (size_t)got : 0,
					 got > 0 ? ANNOTATE_MORE : ANNOTATE_END);
		/* A slow but steady source never pauses, and must not wait for a full buffer. */
		if (got < ANNOTATE_CHUNK)
			out_flush(session->out);
	}
	if (got < 0)
		return session_fail(session, "cannot read %s: %s", is_stdin ? "stdin" : path,
				    strerror(cause));
	return result < 0 ? session_no_memory(session) : STATUS_OK;
}

int annotate_run(struct session *session)
{
	struct scope scope;

	if (session->json)
		return session_usage(session, "--annotate copies text, so it has no --json form");
	if (session->all_cpus)
		return session_usage(session,
				     "--annotate needs the one CPU that the text is about");
	if (!session_cpu(session) || lookup_scope(session, &scope) != STATUS_OK)
		return STATUS_FAILED;

	autofree struct annotator *annotator = calloc(1, sizeof(*annotator));

	if (!annotator)
		return session_no_memory(session);
	annotator->scope = &scope;
	annotator->sink = (struct annotate_sink){ copy, note, session->out };

	int status = session->operand_count ? STATUS_OK : annotate_file(session, annotator, "-");

	for (char **path = session->operands; *path; path++)
		status |= annotate_file(session, annotator, *path);
	answer_release(&annotator->answer);
	return status;
}
