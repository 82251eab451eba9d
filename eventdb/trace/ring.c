/* Mapping and draining the AUX ring. The rules are those of drivers/hwtracing/ptt/hisi_ptt.c. */
#include "eventdb/trace/ring.h"

#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "eventdb/monitor/admit.h"
#include "eventdb/monitor/refusal.h"

int ring_attr(const struct eventdb_attr *event, struct perf_event_attr *attr,
	      struct eventdb_error *error)
{
	*attr = (struct perf_event_attr){ 0 };

	/* The smallest struct with aux_watermark, so that any perf reads it from the file. */
	int result = eventdb_attr_export(event, attr, PERF_ATTR_SIZE_VER5, error);

	attr->sample_period = 1;
	attr->freq = 0;
	attr->sample_id_all = 1;
	attr->disabled = 1;
	/* Other events then never pause it, and a start that fails shows in read(). */
	attr->pinned = 1;
	attr->aux_watermark = RING_BLOCK_SIZE;
	return result;
}

static int open_event(const struct eventdb_attr *event, struct eventdb_error *error)
{
	cleanup(eventdb_machine_close_at) struct eventdb_machine *running = NULL;
	struct perf_event_attr attr;
	int result = ring_attr(event, &attr, error);

	if (result < 0 || (result = admit_attr(event, &running, error)) < 0)
		return result;
	if (!event->cpu_count)
		return error_set(error, -ENODEV, "no CPU near it is online");
	result = perf_open(&attr, -1, event->cpus[0], -1);
	if (result == -ENOENT)
		return error_set(error, result, "the running kernel has no such PMU");
	return result < 0 ? refusal_explain(result, &attr, -1, event->cpus[0], error) : result;
}

static int explain_map(size_t size, int code, struct eventdb_error *error)
{
	struct rlimit limit;

	if (code != -EPERM || getrlimit(RLIMIT_MEMLOCK, &limit) < 0)
		return error_set_errno(error, code, "cannot map a ring of %zu MiB", size / MIB);
	error_describe(error, "a ring of %zu MiB does not fit the locked-memory limit of %ju KiB",
		       size / MIB, (uintmax_t)limit.rlim_cur / 1024);
	error_hint(error, "raise it with 'ulimit -l %zu', or run as root or with CAP_IPC_LOCK",
		   (size + MIB) / 1024);
	return code;
}

/* The driver sets no flag in its AUX records, so the control page needs no data ring behind it. */
static int map(struct ring *ring, size_t size)
{
	const size_t page_size = (size_t)getpagesize();
	/* A read-only mapping would ask for overwrite mode. */
	const int access = PROT_READ | PROT_WRITE;
	void *memory;

	if (!ring->control) {
		if ((memory = mmap(NULL, page_size, access, MAP_SHARED, ring->fd, 0)) == MAP_FAILED)
			return -errno;
		ring->control = memory;
	}
	ring->control->aux_offset = page_size;
	ring->control->aux_size = size;
	memory = mmap(NULL, size, access, MAP_SHARED, ring->fd, (off_t)page_size);
	if (memory == MAP_FAILED)
		return -errno;
	ring->data = memory;
	ring->size = size;
	return 0;
}

int ring_open(struct ring *ring, const struct eventdb_attr *event, size_t least, size_t most,
	      struct eventdb_error *error)
{
	int result = open_event(event, error);

	if (result < 0) {
		error_prefix(error, "cannot trace with %s", event->pmu);
		return result;
	}
	ring->fd = result;
	while ((result = map(ring, most)) == -EPERM && most > least)
		most /= 2;
	return result < 0 ? explain_map(most, result, error) : 0;
}

void ring_close(struct ring *ring)
{
	if (ring->data)
		munmap(ring->data, ring->size);
	if (ring->control)
		munmap(ring->control, (size_t)getpagesize());
	close_at(&ring->fd);
	*ring = RING_INIT;
}

int ring_start(struct ring *ring, struct eventdb_error *error)
{
	uint64_t count;

	if (ioctl(ring->fd, PERF_EVENT_IOC_ENABLE, 0) < 0)
		return error_set_errno(error, -errno, "cannot start the trace");
	if (read(ring->fd, &count, sizeof(count)) > 0)
		return 0;
	error_describe(error, "the driver did not start the trace");
	error_hint(error, "another trace may be running on this PMU; if not, dmesg tells why");
	return -EBUSY;
}

void ring_stop(struct ring *ring)
{
	ioctl(ring->fd, PERF_EVENT_IOC_DISABLE, 0);
}

static uint64_t head_of(const struct ring *ring)
{
	return __atomic_load_n(&ring->control->aux_head, __ATOMIC_SEQ_CST);
}

int ring_drain(struct ring *ring, ring_sink_t *sink, void *context, bool *was_full,
	       struct eventdb_error *error)
{
	uint64_t head = head_of(ring), tail = ring->control->aux_tail;

	/* After a pause the driver can write a whole block over a part that is still unread. */
	if (head - tail > ring->size)
		tail = head - ring->size;
	while (tail < head) {
		size_t at = tail % ring->size;
		size_t length = MIN(head - tail, RING_BLOCK_SIZE - at % RING_BLOCK_SIZE);
		int result = sink(context, (struct slice){ ring->data + at, length }, error);

		if (result < 0)
			return result;
		__atomic_store_n(&ring->control->aux_tail, tail + length, __ATOMIC_SEQ_CST);
		/* It may have filled while the sink was busy, so look after the room is made. */
		if (head_of(ring) - tail >= ring->size)
			*was_full = true;
		tail += length;
	}
	return 0;
}

bool ring_was_paused(const struct ring *ring)
{
	return head_of(ring) % RING_BLOCK_SIZE != 0;
}
