/* Handlers that write to a pipe. A signalfd would go unread while a write is blocked. */
#include "tools/event-mon/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "eventdb/base/array.h"

#define PATIENCE_SECONDS 2

static const int wanted[] = { SIGINT, SIGTERM, SIGHUP, SIGCHLD };

/* Never closed: a handler may write to it at any time. */
static int ends[2];

static void interrupt(int number)
{
	(void)number;
	alarm(PATIENCE_SECONDS);
}

static void pass_on(int number, siginfo_t *info, void *context)
{
	struct caught_signal caught = { number, info->si_code == SI_KERNEL };
	int saved = errno;

	(void)context;
	if (write(ends[1], &caught, sizeof(caught)) > 0 && number != SIGCHLD)
		alarm(PATIENCE_SECONDS);
	errno = saved;
}

static sigset_t wanted_set(void)
{
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++)
		sigaddset(&set, wanted[i]);
	return set;
}

static void mask_one(int how, int number)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, number);
	sigprocmask(how, &set, NULL);
}

void signals_hold(sigset_t *before)
{
	sigset_t set = wanted_set();

	sigprocmask(SIG_BLOCK, &set, before);
	/* An inherited SIG_IGN would discard the command's status. */
	signal(SIGCHLD, SIG_DFL);
}

int signals_catch(void)
{
	struct sigaction passing = { .sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART };
	struct sigaction hangup;
	sigset_t set = wanted_set();

	if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0)
		return -1;
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = interrupt }, NULL);
	sigaction(SIGHUP, NULL, &hangup);
	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++)
		if (wanted[i] != SIGHUP || hangup.sa_handler != SIG_IGN) /* nohup */
			sigaction(wanted[i], &passing, NULL);
	mask_one(SIG_BLOCK, SIGPIPE);
	sigaddset(&set, SIGALRM);
	sigprocmask(SIG_UNBLOCK, &set, NULL);
	return ends[0];
}

void signals_release(void)
{
	mask_one(SIG_UNBLOCK, SIGPIPE);
}
