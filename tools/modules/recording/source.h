/* The file or stdin that a command reads, with a line of progress on a terminal. */
#ifndef TOOLS_MODULES_RECORDING_SOURCE_H
#define TOOLS_MODULES_RECORDING_SOURCE_H

#include "eventdb/recording/input.h"
#include "tools/cli/session.h"

struct source {
	struct session *session;
	const char *name;
	struct input input;
	unsigned pass, pass_count; /* for a command that reads the file more than once */
	bool hides_progress;	   /* for one that prints to the same terminal as it reads */
	bool shows_progress;
	uint64_t next_update; /* in milliseconds */
};

/*
 * Opens `path`, or stdin for "-". `source` starts zeroed, and needs closing even after a failure.
 * Both have then said why, and return the exit status.
 */
int source_open(struct source *source, struct session *session, const char *path);
int source_open_operand(struct source *source, struct session *session);
void source_close(struct source *source);

/* Clears the line of progress, to make room for results. */
void source_done(struct source *source);

/* Reports the error under the file's name, and returns the exit status. */
int source_fail(struct source *source, const struct eventdb_error *error);

#endif
