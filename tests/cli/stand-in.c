/*
 * Preloaded into event-mon, it stands in for PMUs that the kernel lacks.
 *
 * Generic cycles count the task's clock, and other generic events its page faults. A raw code is
 * the software event of its number. With $REFUSAL, every event but the dummy gets that errno.
 *
 * Type 4242 is a PTT unit that has $PACKETS 4DW writes to give, to addresses 0, 4, 8 and so on.
 * Like the driver it hands over whole blocks until the ring is full, and the rest when it is
 * stopped. A ring of more than $LOCKABLE_MIB is refused.
 */
#include <dlfcn.h>
#include <endian.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PTT_TYPE 4242
#define PACKET_SIZE 16
#define PACKETS_PER_BLOCK ((4 << 20) / PACKET_SIZE)
#define LOCKABLE_MIB setting("LOCKABLE_MIB", 16)
#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static int trace = -1;
static struct perf_event_mmap_page *control;
static uint32_t *ring, sent;

static unsigned long setting(const char *name, unsigned long otherwise)
{
	const char *text = getenv(name);

	return text ? strtoul(text, NULL, 10) : otherwise;
}

static long open_event(struct perf_event_attr attr, pid_t pid, int cpu, int leader)
{
	if (attr.config != PERF_COUNT_SW_DUMMY && (errno = (int)setting("REFUSAL", 0)))
		return -1;
	if (attr.type == PTT_TYPE) {
		trace = memfd_create("ptt", MFD_CLOEXEC);
		return ftruncate(trace, getpagesize() + (LOCKABLE_MIB << 20)) < 0 ? -1 : trace;
	}
	if (attr.type == PERF_TYPE_HARDWARE)
		attr.config = (uint32_t)attr.config == PERF_COUNT_HW_CPU_CYCLES
				      ? PERF_COUNT_SW_TASK_CLOCK
				      : PERF_COUNT_SW_PAGE_FAULTS;
	if (attr.type == PERF_TYPE_HARDWARE || attr.type == PERF_TYPE_RAW)
		attr.type = PERF_TYPE_SOFTWARE;
	attr.size = sizeof(attr);
	return NEXT(syscall)(SYS_perf_event_open, &attr, pid, cpu, leader, PERF_FLAG_FD_CLOEXEC);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
long syscall(long number, ...)
{
	va_list rest;

	if (number != SYS_perf_event_open) {
		errno = ENOSYS;
		return -1;
	}
	va_start(rest, number);

	const struct perf_event_attr *attr = va_arg(rest, void *);
	pid_t pid = va_arg(rest, pid_t);
	int cpu = va_arg(rest, int), leader = va_arg(rest, int);

	va_end(rest);
	return open_event(*attr, pid, cpu, leader);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
void *mmap64(void *address, size_t size, int access, int flags, int fd, off64_t offset)
{
	if (fd >= 0 && fd == trace && size >> 20 > LOCKABLE_MIB) {
		errno = EPERM;
		return MAP_FAILED;
	}

	void *memory = NEXT(mmap64)(address, size, access, flags, fd, offset);

	if (fd >= 0 && fd == trace && offset)
		ring = memory;
	else if (fd >= 0 && fd == trace)
		control = memory;
	return memory;
}

static void send_packets(size_t count)
{
	for (; count; count--, control->aux_head += PACKET_SIZE) {
		uint32_t *packet = ring + control->aux_head / sizeof(*ring);

		packet[0] = htole32(0xc0000800);
		packet[1] = htole32(0x0101000f);
		packet[3] = htole32(4 * sent++);
	}
}

int ioctl(int fd, unsigned long request, ...)
{
	va_list rest;

	va_start(rest, request);

	void *argument = va_arg(rest, void *);

	va_end(rest);
	if (fd != trace)
		return NEXT(ioctl)(fd, request, argument);

	size_t count = MIN(setting("PACKETS", 0) - sent,
			   (control->aux_size - control->aux_head) / PACKET_SIZE);

	send_packets(request == PERF_EVENT_IOC_ENABLE ? count - count % PACKETS_PER_BLOCK : count);
	return 0;
}
