/* Handing a command its operands, from the command line and from stdin. */
#include "eventdb/base/cleanup.h"
#include "tools/cli/session.h"

#define MAX_LINE EVENTDB_SPEC_MAX
#define BUFFER_SIZE (2 * (size_t)MAX_LINE)

struct feed {
	struct session *session;
	int (*answer)(struct session *session, const char *operand, void *context);
	void *context;
	int status;
	size_t lines;
};

static void keep_worst(struct feed *feed, int status)
{
	if (status > feed->status)
		feed->status = status;
}

/* The byte at `end` is the line's own, and becomes its terminator. */
static void feed_line(struct feed *feed, char *start, const char *end)
{
	struct slice line = slice_between(start, end);

	feed->lines++;
	if (line.length > MAX_LINE) {
		keep_worst(feed,
			   session_fail(feed->session, "stdin: line %zu is longer than %d bytes",
					feed->lines, MAX_LINE));
		return;
	}
	if (memchr(line.start, '\0', line.length)) {
		keep_worst(
			feed,
			session_fail(
				feed->session,
				"stdin: line %zu has a NUL byte; is the text UTF-16? Save it as UTF-8",
				feed->lines));
		return;
	}
	slice_skip(&line, "\xef\xbb\xbf");
	line = slice_trim(line);
	start[slice_end(line) - start] = '\0';
	if (line.length)
		keep_worst(feed, feed->answer(feed->session, line.start, feed->context));
}

static void feed_stdin(struct feed *feed)
{
	autofree char *buffer = malloc(BUFFER_SIZE + 1);
	size_t kept = 0;
	ssize_t got = -1;

	while (buffer && !feed->session->out->error) {
		out_flush(feed->session->out);
		got = read(STDIN_FILENO, buffer + kept, BUFFER_SIZE - kept);
		if (got <= 0)
			break;

		char *start = buffer, *end = buffer + kept + got, *newline;

		for (; (newline = memchr(start, '\n', (size_t)(end - start))); start = newline + 1)
			feed_line(feed, start, newline);
		/* Of an overlong line, just enough is kept to know it for one when it ends. */
		kept = end - start > MAX_LINE ? MAX_LINE + 1 : (size_t)(end - start);
		memmove(buffer, start, kept);
	}
	if (got < 0 && !feed->session->out->error)
		keep_worst(feed,
			   session_fail(feed->session, "cannot read stdin: %s", strerror(errno)));
	else if (got == 0 && kept)
		feed_line(feed, buffer, buffer + kept);
}

int session_each_operand(struct session *session,
			 int (*answer)(struct session *session, const char *operand, void *context),
			 void *context)
{
	struct feed feed = { session, answer, context, STATUS_OK, 0 };

	for (char **operand = session->operands; *operand; operand++) {
		if (strcmp(*operand, "-") == 0)
			feed_stdin(&feed);
		else
			keep_worst(&feed, answer(session, *operand, context));
	}
	return feed.status;
}
