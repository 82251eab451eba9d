/* The TLPs of a PTT trace, from a perf.data file or from a raw dump of the trace buffer. */
#ifndef EVENTDB_TLP_TRACE_H
#define EVENTDB_TLP_TRACE_H

#include "eventdb/recording/recording.h"
#include "eventdb/tlp/tlp.h"

#define TRACE_BATCH 256

/* One AUX buffer's bytes, which perf may cut anywhere. */
struct trace_stream {
	uint8_t partial[PTT_MAX_ENTRY_SIZE];
	size_t partial_size;
	uint64_t partial_offset;
};

struct trace {
	enum ptt_format format; /* once a TLP has been read */
	uint64_t pattern;	/* not 0 if spare header bits hold fields that we do not decode */
	uint64_t gaps;		/* how often the kernel reported that trace data was lost */
	uint64_t empty_entries;

	/* The rest is the reader's own. */
	struct input *input;
	bool is_raw, is_ptt, knows_format;
	struct recording recording;
	struct dict stream_of_index;
	ARRAY(struct trace_stream) streams;
	size_t stream;
	struct cursor piece; /* ends at the input's offset */
	uint64_t bad_entries, first_bad_offset;
};

/*
 * `trace` starts zeroed, borrows `input`, and needs closing even after a failure. With a NULL
 * `raw_format`, a raw dump's first entries tell its format.
 */
int trace_open(struct trace *trace, struct input *input, const enum ptt_format *raw_format,
	       struct eventdb_error *error);
void trace_close(struct trace *trace);

/*
 * Returns how many TLPs it wrote, or 0 after the last. Reading goes on past an entry that is no
 * TLP, and then ends with -EBADMSG, as it does in a truncated file.
 */
int trace_read(struct trace *trace, struct tlp tlps[TRACE_BATCH], struct eventdb_error *error);

#endif
