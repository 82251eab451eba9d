/* The fields of the kernel's records that depend on an event's sample_type. */
#ifndef EVENTDB_RECORDING_SAMPLE_H
#define EVENTDB_RECORDING_SAMPLE_H

#include "eventdb/recording/recording.h"

#define BRANCH_SIZE 24

/* A field that the event does not record is 0. */
struct sample {
	const struct recorded_event *event;
	uint32_t pid;
	uint64_t time;
	const uint8_t *branches; /* newest first */
	size_t branch_count;
};

struct branch {
	uint64_t from, to;
	unsigned cycles; /* since the branch before it; 0 if unknown */
};

int sample_read(const struct recording *recording, const struct record *record,
		struct sample *sample, struct eventdb_error *error);

/* The time at the end of a kernel record other than a sample, in a recording that has times. */
int record_time(const struct recording *recording, const struct record *record, uint64_t *time,
		struct eventdb_error *error);

static inline struct branch branch_at(const uint8_t *at, bool is_big_endian)
{
	const uint64_t flags = load_u64(at + 16, is_big_endian);

	return (struct branch){ load_u64(at, is_big_endian), load_u64(at + 8, is_big_endian),
				flags >> (is_big_endian ? 44 : 4) & 0xffff };
}

#endif
