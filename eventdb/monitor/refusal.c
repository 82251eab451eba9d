/* Why the kernel refuses an event. Source: kernel/events/core.c and arch/x86/events/core.c. */
#include "eventdb/monitor/refusal.h"

#include <sys/resource.h>
#include <sys/syscall.h>

#include "eventdb/base/array.h"
#include "eventdb/base/cleanup.h"
#include "eventdb/machine/sysfs.h"

static const struct {
	int code;
	char cause[80], cure[112];
} causes[] = {
	{ ENOENT, "this machine's PMU does not have the event",
	  "'eventdb list' shows the events of this CPU" },
	{ EOPNOTSUPP, "the PMU cannot count the event in this way", "" },
	{ EINVAL, "the kernel rejects the event's code or terms",
	  "'eventdb resolve' shows what it was given" },
	{ ENXIO, "the event needs a register that is out of reach, as in a virtual machine", "" },
	{ EBUSY, "the PMU is reserved by another user",
	  "stop the other profiler or tracer, and try again" },
	{ ENOSPC, "no breakpoint register is free", "watch fewer addresses at a time" },
	{ E2BIG, "the event needs a newer kernel, or its group has too many members", "" },
};

int perf_open(struct perf_event_attr *attr, pid_t pid, int cpu, int leader_fd)
{
	long fd = syscall(SYS_perf_event_open, attr, pid, cpu, leader_fd, PERF_FLAG_FD_CLOEXEC);

	return fd < 0 ? -errno : (int)fd;
}

int refusal_no_core_pmu(struct eventdb_error *error)
{
	error_describe(error, "the kernel has no core PMU");
	error_hint(
		error,
		"a virtual machine has one only if its host passes the counters through; software events such as task-clock need none");
	return -ENODEV;
}

/* Whether the least that perf events offer is allowed for the task. */
static bool may_observe(pid_t pid)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE,
					.size = sizeof(attr),
					.config = PERF_COUNT_SW_DUMMY,
					.exclude_kernel = 1 };
	autoclose int fd = perf_open(&attr, pid, -1, -1);

	return fd >= 0;
}

static void explain_forbidden(int code, const struct perf_event_attr *attr, pid_t pid,
			      struct eventdb_error *error)
{
	const struct sysfs kernel = { "/proc/sys/kernel" };
	char text[SYSFS_TEXT_SIZE];
	bool has_perf = sysfs_read(&kernel, text, NULL, "perf_event_paranoid") >= 0;
	long paranoid = has_perf ? strtol(text, NULL, 10) : 0;
	int needed = pid < 0 ? 0 : 1 + attr->exclude_kernel;

	if (code == -ENOSYS && !has_perf) {
		error_describe(error, "this kernel has no perf events (CONFIG_PERF_EVENTS)");
	} else if (pid > 0 && !may_observe(pid) && may_observe(0)) {
		error_describe(error, "you may not observe process %d", (int)pid);
		error_hint(error, "run as its owner, or with CAP_PERFMON");
	} else if (code == -EACCES && paranoid > needed) {
		error_describe(error, "kernel.perf_event_paranoid is %ld", paranoid);
		error_hint(error, "run with CAP_PERFMON, or: sysctl kernel.perf_event_paranoid=%d",
			   needed);
	} else if (may_observe(0)) {
		error_describe(error, "the kernel does not permit this event");
		error_hint(
			error,
			"run with CAP_PERFMON; lockdown or a security module may still forbid it");
	} else {
		error_describe(error,
			       "a seccomp filter or a security module forbids perf_event_open");
		error_hint(error,
			   "a container needs CAP_PERFMON and a profile that allows the call");
	}
}

static void explain_descriptors(struct eventdb_error *error)
{
	struct rlimit limit = { 0 };

	getrlimit(RLIMIT_NOFILE, &limit);
	error_describe(error, "too few file descriptors: the limit is %llu",
		       (unsigned long long)limit.rlim_cur);
	error_hint(
		error,
		"each event takes one for each CPU or thread and PMU instance; raise 'ulimit -n', or count less at once");
}

/* Many PMUs cannot tell whose code is running, and refuse every exclude bit. */
static bool refuses_modifiers(struct perf_event_attr attr, pid_t pid, int cpu)
{
	if (!(attr.exclude_user | attr.exclude_kernel | attr.exclude_hv | attr.exclude_idle |
	      attr.exclude_host | attr.exclude_guest))
		return false;
	attr.exclude_user = attr.exclude_kernel = attr.exclude_hv = 0;
	attr.exclude_idle = attr.exclude_host = attr.exclude_guest = 0;
	attr.size = sizeof(attr);
	attr.disabled = 1;

	autoclose int fd = perf_open(&attr, pid, cpu, -1);

	return fd >= 0;
}

static bool is_offline(int cpu)
{
	const struct sysfs cpus = { "/sys/devices/system/cpu" };
	uint64_t online = 1;

	sysfs_read_number(&cpus, &online, NULL, "cpu%d/online", cpu);
	return !online || !sysfs_exists(&cpus, "cpu%d", cpu);
}

static void explain_by_code(int code, struct eventdb_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(causes); i++) {
		if (causes[i].code != -code)
			continue;
		error_describe(error, "%s", causes[i].cause);
		error_hint(error, "%s", causes[i].cure);
		return;
	}
	error_set_errno(error, code, "the kernel refused the event");
}

int refusal_explain(int code, const struct perf_event_attr *attr, pid_t pid, int cpu,
		    struct eventdb_error *error)
{
	if (code == -EACCES || code == -EPERM || code == -ENOSYS) {
		explain_forbidden(code, attr, pid, error);
	} else if (code == -EMFILE) {
		explain_descriptors(error);
	} else if (code == -ESRCH) {
		error_describe(error, "there is no process %d", (int)pid);
	} else if ((code == -EINVAL || code == -ENODEV) && cpu >= 0 && is_offline(cpu)) {
		error_describe(error, "CPU %d is not online", cpu);
	} else if ((code == -EINVAL || code == -EOPNOTSUPP) && refuses_modifiers(*attr, pid, cpu)) {
		error_describe(error, "its PMU cannot tell user, kernel and guest code apart");
		error_hint(error, "leave out modifiers such as :u and :k");
	} else {
		explain_by_code(code, error);
	}
	return code;
}
