/*
 * Recording a PTT trace: a ring drained into a file, and restarted whenever it has stalled.
 *
 *	recorder_open(), recorder_start(), recorder_begin_file(),
 *	recorder_drain() whenever ring.fd is readable, recorder_finish()
 */
#ifndef EVENTDB_TRACE_RECORDER_H
#define EVENTDB_TRACE_RECORDER_H

#include "eventdb/encode/render.h"
#include "eventdb/trace/ring.h"
#include "eventdb/trace/writer.h"

struct recorder_options {
	const char *path; /* "-" is stdout */
	bool may_replace;
	size_t ring_size; /* a power of two; 0 fits it to the locked-memory limit */
};

struct recorder {
	const struct eventdb_attr *event;
	char name[SPELL_SIZE];
	struct ring ring;
	struct writer writer;
	unsigned overflows, pauses; /* the gaps in the trace, by their cause */
};

#define RECORDER_INIT ((struct recorder){ .ring = RING_INIT, .writer = WRITER_INIT })

/* Checks all that can be checked: privilege, locked memory, the file. `event` is borrowed. */
int recorder_open(struct recorder *recorder, const struct eventdb_attr *event,
		  const struct recorder_options *options, struct eventdb_error *error);

int recorder_start(struct recorder *recorder, struct eventdb_error *error);

/* Until this call a file that is to be replaced is untouched. */
int recorder_begin_file(struct recorder *recorder, struct eventdb_error *error);

/* May change ring.fd. */
int recorder_drain(struct recorder *recorder, struct eventdb_error *error);

int recorder_finish(struct recorder *recorder, struct eventdb_error *error);
void recorder_close(struct recorder *recorder);

/* How many packets the file holds. */
uint64_t recorder_packets(const struct recorder *recorder);

#endif
