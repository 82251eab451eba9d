/*
 * The least of perf.data that perf needs (tools/perf/Documentation/perf.data-file-format.txt):
 *
 *	file:   header, attr, AUXTRACE_INFO, pieces..., feature index, features
 *	stream: short header, ATTR, FEATURE..., AUXTRACE_INFO, pieces...
 *
 * A piece is an AUXTRACE record and the trace that follows it. A gap is an AUX record.
 */
#include "eventdb/trace/writer.h"

#include <fcntl.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "eventdb/base/array.h"
#include "eventdb/base/cleanup.h"
#include "eventdb/recording/recording.h"

#define MAGIC UINT64_C(0x32454c4946524550) /* "PERFILE2" on a little-endian machine */
#define AUXTRACE_KIND_PTT 6
#define FEATURE_CPUID 9
#define FEATURE_EVENT_DESC 12
#define FEATURE_PMU_MAPPINGS 16
#define LARGEST_TLP_RECORD 32
#define LONGEST_STRING 255

struct section {
	uint64_t offset, size;
};

struct file_header {
	uint64_t magic, size, attr_size;
	struct section attrs, data, unused;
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

static void put(struct bytes *bytes, const void *data, size_t length)
{
	memcpy(bytes->items + bytes->length, data, length);
	bytes->length += length;
}

static void put_u32(struct bytes *bytes, uint32_t value)
{
	put(bytes, &value, sizeof(value));
}

static void put_u64(struct bytes *bytes, uint64_t value)
{
	put(bytes, &value, sizeof(value));
}

static void put_string(struct bytes *bytes, const char *text)
{
	char padded[LONGEST_STRING + 1] = "";
	size_t length = strnlen(text, LONGEST_STRING), size = roundup(length + 1, 64);

	memcpy(padded, text, length);
	put_u32(bytes, (uint32_t)size);
	put(bytes, padded, size);
}

static void put_record(struct bytes *bytes, uint32_t type, const struct bytes *body)
{
	size_t padding = -body->length % 8;
	struct perf_event_header header = { type, 0,
					    (uint16_t)(sizeof(header) + body->length + padding) };

	put(bytes, &header, sizeof(header));
	put(bytes, body->items, body->length);
	put(bytes, &(uint64_t){ 0 }, padding);
}

static void put_cpu_id(struct bytes *bytes, const struct trace_identity *identity)
{
	put_string(bytes, identity->cpu_id);
}

static void put_event_desc(struct bytes *bytes, const struct trace_identity *identity)
{
	put_u32(bytes, 1);
	put_u32(bytes, identity->attr.size);
	put(bytes, &identity->attr, identity->attr.size);
	put_u32(bytes, 0); /* it has no ids */
	put_string(bytes, identity->name);
}

static void put_pmu_mappings(struct bytes *bytes, const struct trace_identity *identity)
{
	put_u32(bytes, 1);
	put_u32(bytes, identity->attr.type);
	put_string(bytes, identity->pmu);
}

static const struct {
	unsigned number;
	void (*put)(struct bytes *bytes, const struct trace_identity *identity);
} features[] = { { FEATURE_CPUID, put_cpu_id },
		 { FEATURE_EVENT_DESC, put_event_desc },
		 { FEATURE_PMU_MAPPINGS, put_pmu_mappings } };

static int cannot_write(const struct writer *writer, int code, struct eventdb_error *error)
{
	if (code == -EINTR)
		return error_set(error, code, "nothing reads %s, so the rest of the trace is lost",
				 writer->path);
	return error_set_errno(error, code, "cannot write %s", writer->path);
}

/*
 * Adds what it could write to `*written`. A caller's timer may interrupt it: two ticks with no
 * progress between them mean that the reader has stalled, and is not just slow.
 */
static int write_all(int fd, const void *data, size_t length, size_t *written)
{
	bool was_interrupted = false;

	for (size_t done = 0; done < length;) {
		ssize_t count = write(fd, (const char *)data + done, length - done);

		if (count < 0 && (errno != EINTR || was_interrupted))
			return -errno;
		was_interrupted = count < (ssize_t)(length - done);
		if (count < 0)
			continue;
		done += (size_t)count;
		*written += (size_t)count;
	}
	return 0;
}

static struct file_header header_of(const struct writer *writer, uint64_t feature_bits)
{
	uint64_t entry = writer->identity.attr.size + sizeof(struct section);
	uint64_t start = sizeof(struct file_header) + entry;

	return (struct file_header){ .magic = MAGIC,
				     .size = sizeof(struct file_header),
				     .attr_size = entry,
				     .attrs = { sizeof(struct file_header), entry },
				     .data = { start, MAX(writer->length, start) - start },
				     .features = { feature_bits } };
}

static int write_header(const struct writer *writer, uint64_t feature_bits)
{
	struct file_header header = header_of(writer, feature_bits);

	return writer->is_stream || pwrite(writer->fd, &header, sizeof(header), 0) >= 0 ? 0
											: -errno;
}

/* Removes what a failed write left. The header counts only whole records in any case. */
static void trim(const struct writer *writer)
{
	if (!writer->is_stream && ftruncate(writer->fd, (off_t)writer->length) == 0)
		write_header(writer, 0);
}

static int append(struct writer *writer, const struct bytes *bytes, struct eventdb_error *error)
{
	size_t written = 0;
	int result = write_all(writer->fd, bytes->items, bytes->length, &written);

	if (result < 0) {
		trim(writer);
		return cannot_write(writer, result, error);
	}
	writer->length += written;
	return (result = write_header(writer, 0)) < 0 ? cannot_write(writer, result, error) : 0;
}

/* Stdout that a shell has sent to a new file gets the file format too. */
static void open_stdout(struct writer *writer)
{
	struct stat status;

	writer->path = "stdout";
	writer->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
	writer->is_stream =
		writer->fd >= 0 && (fstat(writer->fd, &status) < 0 || !S_ISREG(status.st_mode) ||
				    status.st_size || fcntl(writer->fd, F_GETFL) & O_APPEND);
}

static int open_path(struct writer *writer, bool may_replace, struct eventdb_error *error)
{
	struct stat status;

	/* A trace shows DMA addresses, which are for its owner alone. */
	writer->fd = open(writer->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	writer->is_ours = writer->fd >= 0;
	if (writer->is_ours || errno != EEXIST)
		return 0;
	writer->is_stream = stat(writer->path, &status) == 0 &&
			    (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
	if (!writer->is_stream && !may_replace) {
		error_describe(error, "%s exists", writer->path);
		error_hint(error, "choose another name with -o, or replace it with --force");
		return -EEXIST;
	}
	writer->fd = open(writer->path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
	return 0;
}

int writer_open(struct writer *writer, const char *path, bool may_replace,
		struct eventdb_error *error)
{
	writer->path = path;
	if (strcmp(path, "-") == 0)
		open_stdout(writer);
	else if (open_path(writer, may_replace, error) < 0)
		return -EEXIST;
	if (writer->fd < 0)
		return cannot_write(writer, -errno, error);
	if (!isatty(writer->fd))
		return 0;
	error_describe(error, "a trace is binary, and %s is a terminal", writer->path);
	error_hint(error, "pipe it into 'event-mon ptt decode -'");
	return -EINVAL;
}

static void put_stream_start(struct bytes *bytes, const struct trace_identity *identity)
{
	struct bytes body = { 0 };

	put_u64(bytes, MAGIC);
	put_u64(bytes, 2 * sizeof(uint64_t));
	put(&body, &identity->attr, identity->attr.size);
	put_record(bytes, RECORD_ATTR, &body);
	for (size_t i = 0; i < ARRAY_SIZE(features); i++) {
		body.length = 0;
		put_u64(&body, features[i].number);
		features[i].put(&body, identity);
		put_record(bytes, RECORD_FEATURE, &body);
	}
}

int writer_begin(struct writer *writer, const struct trace_identity *identity,
		 struct eventdb_error *error)
{
	struct bytes start = { 0 }, info = { 0 };

	writer->identity = *identity;
	if (writer->is_stream) {
		put_stream_start(&start, identity);
	} else {
		struct file_header header = header_of(writer, 0);

		if (ftruncate(writer->fd, 0) < 0)
			return cannot_write(writer, -errno, error);
		put(&start, &header, sizeof(header));
		put(&start, &identity->attr, identity->attr.size);
		put(&start, &(struct section){ 0 }, sizeof(struct section));
	}
	put_u32(&info, AUXTRACE_KIND_PTT);
	put_u32(&info, 0);
	put_u64(&info, identity->attr.type);
	put_record(&start, RECORD_AUXTRACE_INFO, &info);

	int result = append(writer, &start, error);

	writer->is_ours &= result < 0;
	return result;
}

/* Makes a piece that was cut short say so. Returns how much trace it then has. */
static size_t shorten(const struct writer *writer, struct piece_header piece, size_t written)
{
	if (writer->is_stream || written < sizeof(piece))
		return 0;
	piece.size = (written - sizeof(piece)) / LARGEST_TLP_RECORD * LARGEST_TLP_RECORD;
	return pwrite(writer->fd, &piece, sizeof(piece), (off_t)writer->length) < 0 ? 0
										    : piece.size;
}

int writer_add(struct writer *writer, struct slice trace, struct eventdb_error *error)
{
	struct piece_header piece = { .header = { RECORD_AUXTRACE, 0, sizeof(piece) },
				      .size = trace.length,
				      .offset = writer->traced,
				      .tid = UINT32_MAX,
				      .cpu = (uint32_t)writer->identity.cpu };
	size_t written = 0, kept = trace.length;
	int result = write_all(writer->fd, &piece, sizeof(piece), &written);

	if (result < 0 || (result = write_all(writer->fd, trace.start, kept, &written)) < 0)
		kept = shorten(writer, piece, written);
	writer->length += kept ? sizeof(piece) + kept : 0;
	writer->traced += kept;
	if (result == 0 && (result = write_header(writer, 0)) == 0)
		return 0;
	trim(writer);
	return cannot_write(writer, result, error);
}

int writer_mark_gap(struct writer *writer, struct eventdb_error *error)
{
	struct bytes record = { 0 }, body = { 0 };

	put_u64(&body, writer->traced);
	put_u64(&body, 0);
	put_u64(&body, PERF_AUX_FLAG_TRUNCATED);
	put_record(&record, PERF_RECORD_AUX, &body);
	return append(writer, &record, error);
}

/* The features only name the event and the CPU, so a disk with no room for them loses nothing. */
static void add_features(const struct writer *writer)
{
	struct section index[ARRAY_SIZE(features)];
	struct bytes bytes = { .length = sizeof(index) };
	size_t written = 0;
	uint64_t bits = 0;

	for (size_t i = 0; i < ARRAY_SIZE(features); i++) {
		size_t start = bytes.length;

		features[i].put(&bytes, &writer->identity);
		index[i] = (struct section){ writer->length + start, bytes.length - start };
		bits |= UINT64_C(1) << features[i].number;
	}
	memcpy(bytes.items, index, sizeof(index));
	if (write_all(writer->fd, bytes.items, bytes.length, &written) < 0 ||
	    write_header(writer, bits) < 0)
		trim(writer);
}

int writer_finish(struct writer *writer, struct eventdb_error *error)
{
	if (!writer->is_stream)
		add_features(writer);
	return close(take_fd(&writer->fd)) < 0 ? cannot_write(writer, -errno, error) : 0;
}

void writer_close(struct writer *writer)
{
	if (writer->is_ours)
		unlink(writer->path);
	close_at(&writer->fd);
	*writer = WRITER_INIT;
}
