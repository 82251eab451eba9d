/* Filling the window, and turning a pipe into a file for those who must go back. */
#include "eventdb/recording/input.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>

#include "eventdb/base/cleanup.h"

#define MAX_LOAD (256 << 20)

int input_open(struct input *input, int fd, struct eventdb_error *error)
{
	off_t origin = lseek(fd, 0, SEEK_CUR);
	struct stat status;

	*input = (struct input){ .spool_directory = P_tmpdir, .fd = fd };
	input->at = input->window = malloc(INPUT_WINDOW);
	if (!input->window)
		return error_no_memory(error);
	if (fstat(fd, &status) < 0)
		return error_set_errno(error, -errno, "cannot read");
	if (S_ISREG(status.st_mode) && origin >= 0 && origin < status.st_size) {
		input->is_seekable = true;
		input->origin = (uint64_t)origin;
		input->size = (uint64_t)(status.st_size - origin);
	}
	return 0;
}

void input_close(struct input *input)
{
	close_at(&input->fd);
	free(input->window);
}

static ssize_t read_at(struct input *input, uint8_t *bytes, size_t size, uint64_t offset)
{
	if (input->on_read)
		input->on_read(input->context);
	if (!input->is_seekable)
		return TEMP_FAILURE_RETRY(read(input->fd, bytes, size));
	if (offset >= input->size)
		return 0;
	return TEMP_FAILURE_RETRY(pread(input->fd, bytes, size, (off_t)(input->origin + offset)));
}

int input_refill(struct input *input, size_t size, struct eventdb_error *error)
{
	input->at = memmove(input->window, input->at, input->available);
	while (input->available < size) {
		uint64_t offset = input->offset + input->available;
		ssize_t got = read_at(input, input->window + input->available,
				      INPUT_WINDOW - input->available, offset);

		if (got < 0)
			return error_set_errno(error, -errno, "cannot read at offset %" PRIu64,
					       offset);
		if (got == 0)
			return 0;
		input->available += (size_t)got;
	}
	return 1;
}

static int spool_failed(const struct input *input, struct eventdb_error *error)
{
	int result = error_set_errno(error, -errno, "cannot copy the pipe to a file in %s",
				     input->spool_directory);

	error_hint(error, "give the recording as a file, or set TMPDIR to another directory");
	return result;
}

int input_make_seekable(struct input *input, struct eventdb_error *error)
{
	char path[PATH_MAX];
	int result;

	if (input->is_seekable)
		return 0;
	snprintf(path, sizeof(path), "%s/eventdb-XXXXXX", input->spool_directory);

	autoclose int spool = mkostemp(path, O_CLOEXEC);

	if (spool < 0 || unlink(path) < 0)
		return spool_failed(input, error);
	while ((result = input_need(input, 1, error)) > 0) {
		ssize_t written = TEMP_FAILURE_RETRY(write(spool, input->at, input->available));

		if (written < 0)
			return spool_failed(input, error);
		input_consume(input, (size_t)written);
	}
	if (result < 0)
		return result;
	close(input->fd);
	input->fd = take_fd(&spool);
	input->is_seekable = true;
	input->size = input->offset;
	input_seek(input, 0);
	return 0;
}

void input_seek(struct input *input, uint64_t offset)
{
	input->offset = offset;
	input->available = 0;
}

int input_load(struct input *input, uint64_t offset, uint64_t size, const char *what,
	       uint8_t **bytes, struct eventdb_error *error)
{
	if (size && (offset > input->size || size > input->size - offset))
		return error_truncated(error, input->size, what);
	if (size > MAX_LOAD)
		return error_corrupt(error, offset, "%s is larger than %d MiB", what,
				     MAX_LOAD >> 20);

	autofree uint8_t *copy = malloc((size_t)size + 1);

	if (!copy)
		return error_no_memory(error);
	for (size_t done = 0; done < size;) {
		ssize_t got = read_at(input, copy + done, (size_t)size - done, offset + done);

		if (got < 0)
			return error_set_errno(error, -errno, "cannot read %s", what);
		if (got == 0)
			return error_truncated(error, offset + done, what);
		done += (size_t)got;
	}
	*bytes = take(copy);
	return 0;
}
