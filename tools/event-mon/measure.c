/* The course of a measurement: open, start, read and report, end. */
#include "tools/event-mon/measure.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "eventdb/monitor/admit.h"
#include "eventdb/monitor/monitor.h"
#include "tools/cli/data.h"
#include "tools/event-mon/runner.h"

#define MAX_INTERVAL_MS UINT32_MAX

static bool is_cpu_list(const struct session *session)
{
	const struct eventdb_cpu *model;

	return session->cpu && *session->cpu &&
	       !session->cpu[strspn(session->cpu, "0123456789,-")] &&
	       eventdb_cpu_find(session->data->builtin, session->cpu, &model, NULL) < 0;
}

int measure_machine(struct session *session, struct eventdb_machine **machine)
{
	struct eventdb_error error;

	if (session->all_cpus)
		return session_usage(session,
				     "--cpu names a CPU model; to count on all CPUs, use stat -a");
	if (is_cpu_list(session))
		return session_usage(
			session, "--cpu names a CPU model; to choose logical CPUs, use stat -C %s",
			session->cpu);
	if (!(*machine = session_machine(session)))
		return STATUS_FAILED;
	return admit_machine(*machine, &error) < 0 ? session_report(session, NULL, &error)
						   : STATUS_OK;
}

int measure_read_options(struct measurement *measurement)
{
	struct session *session = measurement->session;
	const char *separator = session_option(session, "field-separator");
	uint64_t milliseconds = measurement->interval / NS_PER_MS;

	if (session_number(session, "interval", 1, MAX_INTERVAL_MS, &milliseconds) ||
	    session_number(session, "interval-count", 1, UINT64_MAX, &measurement->most_intervals))
		return STATUS_USAGE;
	if (measurement->most_intervals && !milliseconds)
		return session_usage(session, "--interval-count needs an interval, -I");
	if (separator && session->json)
		return session_usage(session, "choose either -x or --json");
	if (separator && (!*separator || strpbrk(separator, "\"\r\n")))
		return session_usage(session,
				     "-x needs a separator that is no quote and no line break");
	if (session_option(session, "append") && !session_option(session, "output"))
		return session_usage(session, "--append needs a file, -o");
	measurement->interval = milliseconds * NS_PER_MS;
	measurement->separator = separator && strcmp(separator, "\\t") == 0 ? "\t" : separator;
	return STATUS_OK;
}

/* NULL if the report goes to stdout or stderr. */
static const char *output_path(const struct session *session)
{
	const char *path = session_option(session, "output");

	return path && strcmp(path, "-") != 0 ? path : NULL;
}

int measure_with_output(struct measurement *measurement, int (*work)(struct measurement *))
{
	static struct out file;
	struct session *session = measurement->session;
	const char *path = output_path(session);
	int keep = session_option(session, "append") ? O_APPEND : O_TRUNC;

	if (!path)
		return work(measurement);

	int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | keep, 0666);

	if (fd < 0)
		return session_fail(session, "cannot write %s: %s", path, strerror(errno));
	out_init(&file, fd);
	measurement->out = &file;

	int status = work(measurement);

	out_flush(&file);
	if (close(fd) < 0 && !file.error)
		file.error = errno;
	if (!file.error)
		return status;
	session_fail(session, "cannot write %s: %s", path, strerror(file.error));
	return status ? status : STATUS_FAILED;
}

/* A measurement in progress. */
struct course {
	struct measurement measurement; /* first, so that a pointer to it leads here */
	struct runner runner;
	ARRAY(int) pidfds; /* of the processes that are still to end */
};

static void course_release(struct course *course)
{
	eventdb_monitor_close(course->measurement.monitor);
	runner_close(&course->runner);
	while (course->pidfds.count)
		close_at(&course->pidfds.items[--course->pidfds.count]);
	free(course->pidfds.items);
}

/* Without a command, counting ends with the last process, if the kernel lets us watch it. */
static int watch_processes(struct course *course)
{
	const struct eventdb_monitor_options *options = &course->measurement.options;

	if (array_reserve(&course->pidfds, options->pid_count) < 0)
		return session_no_memory(course->measurement.session);
	for (size_t i = 0; i < options->pid_count; i++)
		course->pidfds.items[course->pidfds.count++] =
			(int)syscall(SYS_pidfd_open, options->pids[i], 0);
	return STATUS_OK;
}

/* False at the end of the measurement. */
static bool wait_until(struct course *course, uint64_t deadline)
{
	for (;;) {
		size_t left = course->pidfds.count;
		int fd = left ? course->pidfds.items[left - 1] : -1;
		enum runner_event event = runner_wait(&course->runner, fd, deadline);

		if (event != RUNNER_READABLE)
			return event == RUNNER_DEADLINE;
		close(fd);
		if (!--course->pidfds.count)
			return false;
	}
}

static int read_and_report(struct measurement *measurement, uint64_t start)
{
	uint64_t time = runner_now() - start;
	struct eventdb_error error;

	if (eventdb_monitor_read(measurement->monitor, EVENTDB_SPAN_INTERVAL, &error) < 0)
		return session_report(measurement->session, NULL, &error);
	measurement->elapsed = time - measurement->time;
	measurement->time = time;
	measurement->report(measurement);
	out_flush(measurement->out);
	return STATUS_OK;
}

static int count(struct measurement *measurement)
{
	struct course *course = (struct course *)measurement;
	uint64_t interval = measurement->interval, reports = 0;
	struct eventdb_error error;
	int status = measurement->begin(measurement);
	uint64_t start = runner_now();
	bool goes_on = true;

	if (status != STATUS_OK)
		return status;
	if (eventdb_monitor_enable(measurement->monitor, &error) < 0)
		return session_report(measurement->session, NULL, &error);
	if ((status = runner_start(measurement->session, &course->runner)) != STATUS_OK)
		return status;
	while (goes_on && !measurement->out->error) {
		/* Deadlines stay on their grid, and those that have been missed are left out. */
		goes_on = wait_until(course, interval ? start + (measurement->time / interval + 1) *
									interval
						      : RUNNER_NO_DEADLINE);
		if ((status = read_and_report(measurement, start)) != STATUS_OK)
			return status;
		/* A command that is cut short here has not failed. */
		if (goes_on && ++reports == measurement->most_intervals)
			break;
	}
	status = goes_on ? STATUS_OK : runner_finish(&course->runner);
	/* If the report was for stderr, the status is all that can tell of its loss. */
	return status == STATUS_OK && measurement->out->error ? STATUS_FAILED : status;
}

/* Called after the fork, so that the command keeps the limit it was given. */
static void allow_all_descriptors(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max) {
		limit.rlim_cur = limit.rlim_max;
		setrlimit(RLIMIT_NOFILE, &limit);
	}
}

int measure(struct measurement *measurement, const struct eventdb_attrs *attrs)
{
	cleanup(course_release) struct course course = { *measurement, RUNNER_INIT };
	struct eventdb_monitor_options options = measurement->options;
	struct session *session = measurement->session;
	bool needs_stdout = measurement->out == session->out && !output_path(session) &&
			    (session->json || measurement->separator);
	struct eventdb_error error;
	int status = runner_prepare(session, &course.runner, needs_stdout);

	if (status != STATUS_OK)
		return status;
	allow_all_descriptors();
	if (!session->workload && (status = watch_processes(&course)) != STATUS_OK)
		return status;
	if (!options.pid_count && !(options.flags & EVENTDB_MONITOR_SYSTEM_WIDE)) {
		options.pids = &course.runner.pid;
		options.pid_count = 1;
		options.flags |= EVENTDB_MONITOR_ON_EXEC;
	}
	if (eventdb_monitor_open(attrs, &options, &course.measurement.monitor, &error) < 0)
		return session_report(session, NULL, &error);
	return measure_with_output(&course.measurement, count);
}
