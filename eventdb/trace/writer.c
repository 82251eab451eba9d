/* Appending to a trace file so that it stays readable, whatever fails. */
#include "eventdb/trace/writer.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/device/ptt-config.h"
#include "eventdb/recording/recording.h"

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

static int write_header(const struct writer *writer, uint64_t feature_bits)
{
	struct file_header header =
		records_file_header(&writer->identity, writer->length, feature_bits);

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

int writer_begin(struct writer *writer, const struct trace_identity *identity,
		 struct eventdb_error *error)
{
	struct bytes start = { 0 };

	writer->identity = *identity;
	if (!writer->is_stream && ftruncate(writer->fd, 0) < 0)
		return cannot_write(writer, -errno, error);
	records_put_start(&start, identity, writer->is_stream);

	int result = append(writer, &start, error);

	writer->is_ours &= result < 0;
	return result;
}

/* Makes a piece that was cut short say so. Returns how much trace it then has. */
static size_t shorten(const struct writer *writer, struct piece_header piece, size_t written)
{
	if (writer->is_stream || written < sizeof(piece))
		return 0;
	piece.size = (written - sizeof(piece)) / PTT_MAX_ENTRY_SIZE * PTT_MAX_ENTRY_SIZE;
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
	struct bytes record = { 0 };

	records_put_gap(&record, writer->traced);
	return append(writer, &record, error);
}

/* The features only name the event and the CPU, so a disk with no room for them loses nothing. */
static void add_features(const struct writer *writer)
{
	struct bytes bytes = { 0 };
	uint64_t bits = records_put_features(&bytes, &writer->identity, writer->length);
	size_t written = 0;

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
