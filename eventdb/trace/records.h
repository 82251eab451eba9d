/* The parts of a perf.data file that go around a PTT trace. */
#ifndef EVENTDB_TRACE_RECORDS_H
#define EVENTDB_TRACE_RECORDS_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "eventdb/recording/format.h"

/* What a recording says of itself. The strings are borrowed until writer_finish(). */
struct trace_identity {
	struct perf_event_attr attr;
	const char *pmu, *name, *cpu_id;
	int cpu;
};

struct file_header {
	uint64_t magic, size, attr_size;
	struct file_section attrs, data, unused;
	uint64_t features[4];
};

struct piece_header {
	struct perf_event_header header;
	uint64_t size, offset, reference;
	uint32_t index, tid, cpu, padding;
};

/* Room for everything that is not trace, whose strings are limited. */
struct bytes {
	size_t length;
	char items[2048];
};

/* For a file whose records end at `length`. */
struct file_header records_file_header(const struct trace_identity *identity, uint64_t length,
				       uint64_t feature_bits);

/* Each of these fills `bytes`, which starts empty. */

/* All that comes before the first piece. */
void records_put_start(struct bytes *bytes, const struct trace_identity *identity, bool is_stream);

/* Says that packets are missing after `traced` bytes of trace. */
void records_put_gap(struct bytes *bytes, uint64_t traced);

/* What ends a file, to be written at `offset`. Returns the header's feature bits. */
uint64_t records_put_features(struct bytes *bytes, const struct trace_identity *identity,
			      uint64_t offset);

#endif
