/* Running a command under measurement, and waiting for it, for a deadline or for a signal. */
#include "tools/event-mon/runner.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>

#include "eventdb/base/cleanup.h"
#include "tools/event-mon/signals.h"

#define STATUS_CANNOT_EXECUTE 126
#define STATUS_NOT_FOUND 127
#define STATUS_SIGNALLED 128

uint64_t runner_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

/* In the child. A byte on `gate` means go; a failed exec sends its errno back. */
static _Noreturn void exec_when_told(char **argv, int gate, const sigset_t *mask)
{
	int error;
	char go;

	if (read(gate, &go, 1) != 1)
		_exit(STATUS_FAILED);
	sigprocmask(SIG_SETMASK, mask, NULL);
	execvp(argv[0], argv);
	error = errno;
	send(gate, &error, sizeof(error), MSG_NOSIGNAL);
	_exit(error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_EXECUTE);
}

static int fork_command(struct session *session, struct runner *runner, bool keep_stdout_clean,
			const sigset_t *mask)
{
	int ends[2], error;
	pid_t pid;

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
		return session_fail(session, "cannot start the command: %s", strerror(errno));
	pid = fork();
	error = errno;
	if (pid == 0) {
		close(ends[0]);
		if (keep_stdout_clean)
			dup2(STDERR_FILENO, STDOUT_FILENO);
		exec_when_told(session->workload, ends[1], mask);
	}
	close(ends[1]);
	runner->gate = ends[0];
	if (pid < 0)
		return session_fail(session, "cannot start the command: %s", strerror(error));
	runner->pid = pid;
	return STATUS_OK;
}

int runner_prepare(struct session *session, struct runner *runner, bool keep_stdout_clean)
{
	sigset_t before;

	signals_hold(&before);
	if (session->workload && fork_command(session, runner, keep_stdout_clean, &before))
		return STATUS_FAILED;
	if ((runner->signals = signals_catch()) < 0)
		return session_fail(session, "cannot watch for signals: %s", strerror(errno));
	return STATUS_OK;
}

int runner_start(struct session *session, struct runner *runner)
{
	autoclose int gate = take_fd(&runner->gate);
	int error;

	if (gate < 0 || send(gate, "", 1, MSG_NOSIGNAL) != 1 ||
	    read(gate, &error, sizeof(error)) != sizeof(error))
		return STATUS_OK;
	session_fail(session, "cannot run %s: %s", session->workload[0], strerror(error));
	return error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_EXECUTE;
}

static bool reap(struct runner *runner, int options)
{
	int status;

	if (!runner->pid || waitpid(runner->pid, &status, options) != runner->pid)
		return false;
	runner->pid = 0;
	runner->status =
		WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
	return true;
}

/* Returns whether the signal ends the measurement. */
static bool take_signal(struct runner *runner)
{
	struct caught_signal caught;

	if (read(runner->signals, &caught, sizeof(caught)) != sizeof(caught))
		return false;
	if (caught.number == SIGCHLD)
		return reap(runner, WNOHANG);
	runner->interrupted = true;
	if (!runner->pid)
		return true;
	runner->status = STATUS_SIGNALLED + caught.number;
	if (!caught.is_from_terminal)
		kill(runner->pid, caught.number);
	return true;
}

enum runner_event runner_wait(struct runner *runner, int fd, uint64_t deadline)
{
	struct pollfd watched[] = { { runner->signals, POLLIN }, { fd, POLLIN } };

	for (;;) {
		uint64_t now = runner_now(), left = deadline > now ? deadline - now : 0;
		struct timespec timeout = { (time_t)(left / NS_PER_SECOND),
					    (long)(left % NS_PER_SECOND) };
		int ready =
			ppoll(watched, 2, deadline == RUNNER_NO_DEADLINE ? NULL : &timeout, NULL);

		if (ready == 0)
			return RUNNER_DEADLINE;
		if (ready < 0 && errno == EINTR)
			continue;
		if (ready < 0 || (watched[0].revents && take_signal(runner)))
			return RUNNER_ENDED;
		if (watched[1].revents)
			return RUNNER_READABLE;
	}
}

int runner_finish(struct runner *runner)
{
	/* A command that was interrupted gets a moment to end in its own way. */
	if (runner->pid && runner->interrupted)
		runner_wait(runner, -1, runner_now() + NS_PER_SECOND);
	if (runner->pid) {
		kill(runner->pid, SIGTERM);
		runner_wait(runner, -1, RUNNER_NO_DEADLINE);
	}
	runner->pid = 0;
	return runner->status;
}

void runner_close(struct runner *runner)
{
	if (runner->gate >= 0) {
		close(take_fd(&runner->gate));
		reap(runner, 0);
	}
	runner_finish(runner);
	signals_release();
}
