/*
 * A streaming reader of perf.data. Source: Linux, tools/perf/util/header.c and
 * tools/lib/perf/include/perf/event.h.
 *
 *   file mode   header ─► attrs ─► ids
 *                  └────► records, then a table of features ─► features
 *   pipe mode   header, records; attrs and features are records too
 *
 * A record is u32 type, u16 misc, u16 size, then a body. Compressed records carry other records.
 */
#ifndef EVENTDB_RECORDING_RECORDING_H
#define EVENTDB_RECORDING_RECORDING_H

#include <linux/perf_event.h>

#include "eventdb/base/array.h"
#include "eventdb/base/dict.h"
#include "eventdb/recording/cursor.h"
#include "eventdb/recording/format.h"
#include "eventdb/recording/input.h"

#define RECORDING_MAGIC_SIZE 8
#define RECORD_HEADER_SIZE 8
#define BUILD_ID_SIZE 20

struct record {
	uint32_t type;
	uint16_t misc;
	uint64_t offset; /* in the file; of the compressed record, for one that came out of it */
	struct cursor body;
};

struct recorded_event {
	uint32_t type;
	uint64_t config, config1;
	uint64_t sample_type, read_format, branch_sample_type;
	bool sample_id_all;
	const char *name; /* as it was given to perf, or NULL */
};

struct recorded_pmu {
	uint32_t type;
	const char *name;
};

/* Padded with zeros, as old writers do. */
struct build_id {
	uint8_t bytes[BUILD_ID_SIZE];
};

static inline bool build_id_is_known(const struct build_id *id)
{
	return memcmp(id, &(struct build_id){ 0 }, sizeof(*id)) != 0;
}

static inline bool misc_is_of_guest(uint16_t misc)
{
	const unsigned mode = misc & PERF_RECORD_MISC_CPUMODE_MASK;

	return mode == PERF_RECORD_MISC_GUEST_KERNEL || mode == PERF_RECORD_MISC_GUEST_USER;
}

/* In pipe mode the description is complete only after the last record. */
struct recording {
	ARRAY(struct recorded_event) events;
	ARRAY(struct recorded_pmu) pmus;
	const char *cpu_id, *kernel_release; /* NULL if the file does not say */
	bool is_big_endian;
	bool has_times; /* every record of the kernel's has one */

	/* The rest is the reader's own. */
	struct input *input;
	bool is_pipe_mode;
	uint64_t data_start, data_end;
	uint64_t payload_left; /* bytes that follow the last record, outside its size */
	struct unpacker *unpacker;
	struct eventdb_error damage; /* a fault in the header, told after the last record */
	struct arena arena;
	struct dict event_of_id;
	ARRAY(struct recorded_event) described; /* names, which may come before the events */
	struct dict build_id_of_path;
	ARRAY(struct build_id) build_ids;
	bool is_rewound;
};

/* Whether the input starts as a recording does: 1, 0 or an error. It consumes nothing. */
int recording_detect(struct input *input, struct eventdb_error *error);

/* `recording` starts zeroed, borrows `input`, and needs closing even after a failure. */
int recording_open(struct recording *recording, struct input *input, struct eventdb_error *error);
void recording_close(struct recording *recording);

/*
 * The next record in file order, valid until the next call: 1, or 0 after the last. A file that is
 * truncated or corrupt gives the records before the fault, then -EBADMSG.
 */
int recording_next(struct recording *recording, struct record *record, struct eventdb_error *error);

/* The next piece of the trace that follows an AUXTRACE record: 1, or 0 after the last. */
int recording_next_payload(struct recording *recording, struct cursor *piece,
			   struct eventdb_error *error);

/* Goes back to the first record of a seekable input. */
void recording_rewind(struct recording *recording);

/* Each gives NULL if the file does not say. */
const char *recording_event_name(const struct recording *recording, size_t index);
const char *recording_pmu_name(const struct recording *recording, uint32_t type);
const struct build_id *recording_build_id(const struct recording *recording, const char *path);

#endif
