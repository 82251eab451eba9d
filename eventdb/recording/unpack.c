/* Streaming decompression through libzstd. */
#include "eventdb/recording/unpack.h"

#include <stdlib.h>
#include <zstd.h>

struct unpacker *unpacker_new(void)
{
	struct unpacker *unpacker = calloc(1, sizeof(*unpacker));

	if (!unpacker || !(unpacker->stream = ZSTD_createDStream())) {
		free(unpacker);
		return NULL;
	}
	unpacker->at = unpacker->window;
	return unpacker;
}

void unpacker_free(struct unpacker *unpacker)
{
	if (unpacker)
		ZSTD_freeDStream(unpacker->stream);
	free(unpacker);
}

void unpacker_feed(struct unpacker *unpacker, const uint8_t *packed, size_t size, uint64_t offset)
{
	unpacker->packed = packed;
	unpacker->packed_size = size;
	unpacker->offset = offset;
	unpacker->may_have_more = size > 0;
}

int unpacker_need(struct unpacker *unpacker, size_t size, struct eventdb_error *error)
{
	while (unpacker->available < size && unpacker->may_have_more) {
		ZSTD_inBuffer in = { unpacker->packed, unpacker->packed_size, 0 };
		ZSTD_outBuffer out = { unpacker->window, INPUT_WINDOW, unpacker->available };

		unpacker->at = memmove(unpacker->window, unpacker->at, unpacker->available);

		const size_t result = ZSTD_decompressStream(unpacker->stream, &out, &in);

		if (ZSTD_isError(result))
			return error_corrupt(error, unpacker->offset, "cannot decompress: %s",
					     ZSTD_getErrorName(result));
		unpacker->packed += in.pos;
		unpacker->packed_size -= in.pos;
		unpacker->available = out.pos;
		/* zstd holds output back only when it has filled the buffer. */
		unpacker->may_have_more = unpacker->packed_size || out.pos == out.size;
	}
	return unpacker->available >= size;
}
