/* Reading fields in a writer's byte order, from bytes of any alignment that may run out. */
#ifndef EVENTDB_RECORDING_CURSOR_H
#define EVENTDB_RECORDING_CURSOR_H

#include <endian.h>

#include "eventdb/base/slice.h"

/* Past its end a cursor gives zeros and sets `ran_out`, so a parser checks once, when done. */
struct cursor {
	const uint8_t *at;
	size_t left;
	bool is_big_endian;
	bool ran_out;
};

static inline uint16_t load_u16(const uint8_t *at, bool is_big_endian)
{
	uint16_t value;

	memcpy(&value, at, sizeof(value));
	return is_big_endian ? be16toh(value) : le16toh(value);
}

static inline uint32_t load_u32(const uint8_t *at, bool is_big_endian)
{
	uint32_t value;

	memcpy(&value, at, sizeof(value));
	return is_big_endian ? be32toh(value) : le32toh(value);
}

static inline uint64_t load_u64(const uint8_t *at, bool is_big_endian)
{
	uint64_t value;

	memcpy(&value, at, sizeof(value));
	return is_big_endian ? be64toh(value) : le64toh(value);
}

/* Steps over `count` items, and returns where they start; NULL if they are not all there. */
static inline const uint8_t *cursor_take(struct cursor *cursor, uint64_t count, size_t item_size)
{
	const uint8_t *start = cursor->at;
	size_t size;

	if (__builtin_mul_overflow(count, item_size, &size) || size > cursor->left) {
		cursor->left = 0;
		cursor->ran_out = true;
		return NULL;
	}
	cursor->at += size;
	cursor->left -= size;
	return start;
}

/* The next `size` bytes, as a cursor of their own. */
static inline struct cursor cursor_part(struct cursor *cursor, size_t size)
{
	struct cursor part = *cursor;

	part.left = cursor_take(cursor, size, 1) ? size : 0;
	part.ran_out = cursor->ran_out;
	return part;
}

static inline uint16_t cursor_u16(struct cursor *cursor)
{
	const uint8_t *at = cursor_take(cursor, 1, sizeof(uint16_t));

	return at ? load_u16(at, cursor->is_big_endian) : 0;
}

static inline uint32_t cursor_u32(struct cursor *cursor)
{
	const uint8_t *at = cursor_take(cursor, 1, sizeof(uint32_t));

	return at ? load_u32(at, cursor->is_big_endian) : 0;
}

static inline uint64_t cursor_u64(struct cursor *cursor)
{
	const uint8_t *at = cursor_take(cursor, 1, sizeof(uint64_t));

	return at ? load_u64(at, cursor->is_big_endian) : 0;
}

/* What is left, up to its first NUL. */
static inline struct slice cursor_text(struct cursor cursor)
{
	const char *start = cursor.at ? (const char *)cursor.at : "";

	return (struct slice){ start, strnlen(start, cursor.left) };
}

#endif
