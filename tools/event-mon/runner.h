/*
 * The span of a measurement: it lasts while the session's COMMAND runs, if it has one, or until
 * Ctrl-C. The command is held between fork and exec, so that counters can be opened on it first.
 *
 *	cleanup(runner_close) struct runner runner = RUNNER_INIT;
 *	runner_prepare(), open the counters, runner_start(), runner_wait()..., runner_finish()
 */
#ifndef TOOLS_EVENT_MON_RUNNER_H
#define TOOLS_EVENT_MON_RUNNER_H

#include <sys/types.h>

#include "tools/cli/session.h"

#define NS_PER_MS UINT64_C(1000000)
#define NS_PER_SECOND UINT64_C(1000000000)
#define RUNNER_NO_DEADLINE UINT64_MAX

struct runner {
	pid_t pid;	  /* the command's; 0 if there is none, or once it has ended */
	int gate;	  /* a socket to the held command */
	int signals;	  /* from signals_catch() */
	int status;	  /* the command's, as a shell gives it */
	bool interrupted; /* by SIGINT, SIGTERM or SIGHUP */
};

#define RUNNER_INIT ((struct runner){ .gate = -1, .signals = -1 })

enum runner_event {
	RUNNER_ENDED, /* the command has ended, or a signal came */
	RUNNER_DEADLINE,
	RUNNER_READABLE /* or hung up */
};

/* CLOCK_MONOTONIC, in nanoseconds. */
uint64_t runner_now(void);

/*
 * Takes over the signals and forks the command. With `keep_stdout_clean`, what the command writes
 * to stdout goes to stderr. Returns a status, and has reported a failure.
 */
int runner_prepare(struct session *session, struct runner *runner, bool keep_stdout_clean);

/* Lets the command exec. If it cannot, says why and returns 126 or 127, as a shell does. */
int runner_start(struct session *session, struct runner *runner);

/* `fd` may be -1, and `deadline` is a time of runner_now(). The end takes precedence. */
enum runner_event runner_wait(struct runner *runner, int fd, uint64_t deadline);

/* Ends the command if it still runs, and returns its status: 0 if there was none. */
int runner_finish(struct runner *runner);

/*
 * runner_finish(), and releases the rest. A command that is still held never runs. If a write has
 * met a closed pipe, SIGPIPE strikes here, with no command left behind.
 */
void runner_close(struct runner *runner);

#endif
