/* An input that reads given bytes. */
#ifndef TESTS_SUPPORT_MEMORY_INPUT_H
#define TESTS_SUPPORT_MEMORY_INPUT_H

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "eventdb/recording/input.h"

static inline void input_open_memory(struct input *input, const uint8_t *bytes, size_t size)
{
	const int fd = memfd_create("input", MFD_CLOEXEC);

	if (fd < 0 || pwrite(fd, bytes, size, 0) != (ssize_t)size ||
	    input_open(input, fd, NULL) < 0)
		abort();
}

#endif
