/* The signals that end a measurement, and SIGCHLD, as something to poll for. */
#ifndef TOOLS_EVENT_MON_SIGNALS_H
#define TOOLS_EVENT_MON_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

struct caught_signal {
	int number;
	bool is_from_terminal; /* which has then sent it to the command as well */
};

/* Keeps them waiting, so that a command can be forked without our handlers. */
void signals_hold(sigset_t *before);

/*
 * Returns a descriptor to read each caught_signal from, or -1 with errno.
 *
 * Once one has asked for the end, a call that is still blocked fails with EINTR every two seconds,
 * so that a reader who has stalled cannot keep us alive. SIGPIPE waits for signals_release().
 */
int signals_catch(void);

void signals_release(void);

#endif
