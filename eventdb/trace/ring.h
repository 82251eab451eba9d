/* One open PTT event, and the AUX ring that the driver fills for it. */
#ifndef EVENTDB_TRACE_RING_H
#define EVENTDB_TRACE_RING_H

#include <linux/perf_event.h>

#include "eventdb/base/error.h"

#define MIB ((size_t)1 << 20)
#define RING_BLOCK_SIZE (4 * MIB) /* the driver hands data over in these, until it is stopped */
#define RING_MIN_SIZE (16 * MIB)
#define RING_MAX_SIZE (1024 * MIB)

struct ring {
	int fd;
	struct perf_event_mmap_page *control;
	char *data;
	size_t size;
};

#define RING_INIT ((struct ring){ .fd = -1 })

/* What ring_open() opens for a PTT event. */
int ring_attr(const struct eventdb_attr *event, struct perf_event_attr *attr,
	      struct eventdb_error *error);

/* Opens it disabled, with the largest ring from `least` to `most` bytes that may be locked. */
int ring_open(struct ring *ring, const struct eventdb_attr *event, size_t least, size_t most,
	      struct eventdb_error *error);
void ring_close(struct ring *ring);

int ring_start(struct ring *ring, struct eventdb_error *error);

/* Makes the driver hand over its last, partial block. */
void ring_stop(struct ring *ring);

typedef int ring_sink_t(void *context, struct slice bytes, struct eventdb_error *error);

/*
 * Gives `sink` what the ring holds, in order and a block at a time. Sets `*was_full` if the ring
 * has been full, which ends the trace with no word from the kernel.
 */
int ring_drain(struct ring *ring, ring_sink_t *sink, void *context, bool *was_full,
	       struct eventdb_error *error);

/*
 * Whether a running trace has had a partial block: the kernel has then paused it, and the driver
 * will end it for good at the end of the ring.
 */
bool ring_was_paused(const struct ring *ring);

#endif
