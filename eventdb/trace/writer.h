/* Writing a PTT trace as perf.data. The file is readable after every call, failed or not. */
#ifndef EVENTDB_TRACE_WRITER_H
#define EVENTDB_TRACE_WRITER_H

#include "eventdb/base/error.h"
#include "eventdb/trace/records.h"

struct writer {
	const char *path;
	int fd;
	bool is_stream;	 /* a pipe or the like, which gets perf's pipe format */
	bool is_ours;	 /* we made it, and it holds no recording yet */
	uint64_t length; /* of the file, up to its last whole record */
	uint64_t traced; /* bytes of trace in it */
	struct trace_identity identity;
};

#define WRITER_INIT ((struct writer){ .fd = -1 })

/* "-" is stdout. A file that exists is refused, or with `may_replace` kept until writer_begin(). */
int writer_open(struct writer *writer, const char *path, bool may_replace,
		struct eventdb_error *error);

int writer_begin(struct writer *writer, const struct trace_identity *identity,
		 struct eventdb_error *error);

/* If the disk fills, the file keeps as many whole records as there was room for. */
int writer_add(struct writer *writer, struct slice trace, struct eventdb_error *error);

/* Records that packets are missing after those written so far. */
int writer_mark_gap(struct writer *writer, struct eventdb_error *error);

int writer_finish(struct writer *writer, struct eventdb_error *error);

/* Removes a new file that never got its header. */
void writer_close(struct writer *writer);

#endif
