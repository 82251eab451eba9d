/* A file or a pipe, read through a window of fixed size. A mapping would count as resident. */
#ifndef EVENTDB_RECORDING_INPUT_H
#define EVENTDB_RECORDING_INPUT_H

#include <inttypes.h>

#include "eventdb/base/error.h"

/* Holds the largest record, and stays in the second-level cache. */
#define INPUT_WINDOW (128 * 1024)

struct input {
	/* The caller may set these after input_open(). */
	const char *spool_directory;	/* see input_make_seekable() */
	void (*on_read)(void *context); /* called before each read, which may block */
	void *context;

	int fd;
	bool is_seekable;
	uint64_t origin; /* where in a seekable file the input starts */
	uint64_t size;	 /* of a seekable input */
	uint64_t offset; /* of `at` */
	uint8_t *window;
	const uint8_t *at;
	size_t available; /* bytes at `at` */
};

/* Takes `fd` over, even on failure. */
int input_open(struct input *input, int fd, struct eventdb_error *error);
void input_close(struct input *input);

int input_refill(struct input *input, size_t size, struct eventdb_error *error);

/* Makes `size` bytes available: 1, or 0 if the input ends first. It may move those that were. */
static inline int input_need(struct input *input, size_t size, struct eventdb_error *error)
{
	return input->available >= size ? 1 : input_refill(input, size, error);
}

static inline void input_consume(struct input *input, size_t size)
{
	input->at += size;
	input->available -= size;
	input->offset += size;
}

/* Copies a pipe to a nameless file in `spool_directory`. Nothing may have been consumed yet. */
int input_make_seekable(struct input *input, struct eventdb_error *error);

/* These two need a seekable input. */
void input_seek(struct input *input, uint64_t offset);

/* A new copy of a part of the input, for the caller to free. Errors call the part `what`. */
int input_load(struct input *input, uint64_t offset, uint64_t size, const char *what,
	       uint8_t **bytes, struct eventdb_error *error);

/* Both evaluate to -EBADMSG. */
#define error_truncated(error, offset, what)                                                       \
	error_set(error, -EBADMSG, "truncated at offset %" PRIu64 ": %s is incomplete",            \
		  (uint64_t)(offset), what)
#define error_corrupt(error, offset, format, ...)                                                  \
	error_set(error, -EBADMSG, "corrupt at offset %" PRIu64 ": " format, (uint64_t)(offset),   \
		  ##__VA_ARGS__)

#endif
