/*
 * The payloads of a recording's compressed records form one zstd stream, which never ends. It
 * holds ordinary records, and one of them may start in one payload and end in the next.
 */
#ifndef EVENTDB_RECORDING_UNPACK_H
#define EVENTDB_RECORDING_UNPACK_H

#include "eventdb/recording/input.h"

struct unpacker {
	const uint8_t *at;
	size_t available; /* unpacked bytes at `at`, for the caller to consume */
	uint64_t offset;  /* of the compressed record that was fed last */

	struct ZSTD_DCtx_s *stream;
	const uint8_t *packed;
	size_t packed_size;
	bool may_have_more;
	uint8_t window[INPUT_WINDOW];
};

struct unpacker *unpacker_new(void);
void unpacker_free(struct unpacker *unpacker);

/* The bytes must stay in place until unpacker_need() has returned 0. */
void unpacker_feed(struct unpacker *unpacker, const uint8_t *packed, size_t size, uint64_t offset);

/* Makes `size` bytes available: 1, or 0 if that takes another payload. */
int unpacker_need(struct unpacker *unpacker, size_t size, struct eventdb_error *error);

#endif
