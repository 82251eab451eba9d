/* Decoding what read() gives, and scaling it. */
#include "eventdb/monitor/read-format.h"

#include <eventdb/monitor.h>
#include <inttypes.h>

#include "eventdb/base/error.h"

#define MAX_EVENTS (1 << 20)

size_t read_format_size(uint64_t format, uint64_t first_word)
{
	size_t times = !!(format & READ_ENABLED) + !!(format & READ_RUNNING);
	size_t each = 1 + !!(format & READ_ID) + !!(format & READ_LOST);

	if (format & ~(uint64_t)READ_KNOWN_BITS || (format & READ_GROUP && first_word > MAX_EVENTS))
		return SIZE_MAX;
	return sizeof(uint64_t) * (times + (format & READ_GROUP ? 1 + first_word * each : each));
}

static uint64_t take_word(const char **at, bool is_present)
{
	uint64_t word = 0;

	if (is_present) {
		memcpy(&word, *at, sizeof(word));
		*at += sizeof(word);
	}
	return word;
}

int eventdb_reading_decode(uint64_t read_format, const void *bytes, size_t size,
			   struct eventdb_reading *readings, size_t capacity,
			   struct eventdb_error *error)
{
	const char *at = bytes;
	bool is_group = read_format & READ_GROUP;
	uint64_t first = take_word(&at, size >= sizeof(first)), count = is_group ? first : 1;

	if (read_format & ~(uint64_t)READ_KNOWN_BITS)
		return error_set(error, -EINVAL, "read_format 0x%" PRIx64 " has an unknown bit",
				 read_format);
	if (size != read_format_size(read_format, first))
		return error_set(error, -EINVAL,
				 "%zu bytes are not a reading in read_format 0x%" PRIx64, size,
				 read_format);

	uint64_t enabled = take_word(&at, read_format & READ_ENABLED);
	uint64_t running = take_word(&at, read_format & READ_RUNNING);

	for (size_t i = 0; i < count && i < capacity; i++) {
		readings[i].value = is_group ? take_word(&at, true) : first;
		readings[i].enabled = enabled;
		readings[i].running = running;
		readings[i].id = take_word(&at, read_format & READ_ID);
		readings[i].lost = take_word(&at, read_format & READ_LOST);
	}
	return (int)count;
}

/* a * b / divisor, saturating. It is done in halves because 32-bit targets have no __int128. */
static uint64_t multiply_divide(uint64_t a, uint64_t b, uint64_t divisor)
{
	uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
	uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
	uint64_t carry = (a_low * b_high + (uint32_t)middle) >> 32;
	uint64_t high = a_high * b_high + (middle >> 32) + carry, low = a * b;

	if (!high)
		return low / divisor;
	if (high >= divisor)
		return UINT64_MAX;
	/* Long division: `high` is the remainder, and the quotient shifts into `low`. */
	for (int bit = 0; bit < 64; bit++) {
		bool overflows = high >> 63;

		high = high << 1 | low >> 63;
		low <<= 1;
		if (overflows || high >= divisor) {
			high -= divisor;
			low |= 1;
		}
	}
	return low;
}

int eventdb_reading_scale(const struct eventdb_reading *reading, uint64_t *estimate)
{
	if (!reading->running)
		return -ENODATA;
	*estimate = reading->running >= reading->enabled
			    ? reading->value
			    : multiply_divide(reading->value, reading->enabled, reading->running);
	return 0;
}
