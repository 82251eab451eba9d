/* Sixteen bytes at once, in the compiler's vectors: SSE2 or NEON where there is one. */
#ifndef EVENTDB_BASE_BYTES16_H
#define EVENTDB_BASE_BYTES16_H

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef unsigned char bytes16 __attribute__((vector_size(16)));

static inline bytes16 bytes16_at(const char *at)
{
	bytes16 bytes;

	memcpy(&bytes, at, sizeof(bytes));
	return bytes;
}

/* The first eight bytes or the last, the earliest in the lowest bits. */
static inline uint64_t bytes16_half(bytes16 bytes, size_t half)
{
	uint64_t halves[2];

	memcpy(halves, &bytes, sizeof(halves));
	return le64toh(halves[half]);
}

static inline bool bytes16_any(bytes16 bytes)
{
	return bytes16_half(bytes, 0) | bytes16_half(bytes, 1);
}

#endif
