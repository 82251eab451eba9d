/* Skimming text for the few places that could be event codes. */
#include "eventdb/decode/spots.h"

#include <endian.h>

typedef unsigned char bytes_t __attribute__((vector_size(16)));

static bytes_t load(const char *at)
{
	bytes_t bytes;

	memcpy(&bytes, at, sizeof(bytes));
	return bytes;
}

static bytes_t are_letters(bytes_t bytes, unsigned char last)
{
	return (bytes_t)((bytes_t)((bytes | 0x20) - 'a') <= (unsigned char)(last - 'a'));
}

static bytes_t are_hex(bytes_t bytes)
{
	return (bytes_t)((bytes_t)(bytes - '0') <= 9) | are_letters(bytes, 'f');
}

/* Sixteen places at once, by a few letters of each anchor: most text has none for pages. */
static bytes_t anchors_at(const char *at)
{
	bytes_t first = load(at), second = load(at + 1), third = load(at + 2);
	bytes_t fourth = load(at + 3), sixth = load(at + 5);
	bytes_t stays_hex = ((bytes_t)(third == 'x') | are_hex(third)) &
			    (are_hex(fourth) | ~are_letters(fourth, 'z'));
	bytes_t is_read = (bytes_t)((second == 'e') & (third == 'a') & (fourth == 'd') &
				    (load(at + 4) == '_'));
	bytes_t raw = (bytes_t)(first == 'r') & are_hex(second) & ~is_read &
		      (~are_letters(third, 'z') | stays_hex | (bytes_t)(third == 'w'));
	bytes_t event = (bytes_t)((first | 0x20) == 'e') & (bytes_t)(second == 'v') &
			(bytes_t)((sixth == '=') | (sixth == '[') | (sixth == 'S'));
	bytes_t config = (bytes_t)((first == 'c') & (fourth == 'f') & (sixth == 'g'));
	bytes_t amd = (bytes_t)((first == 'P') & (fourth == 'x'));

	return (raw | event | config | amd) & ~are_letters(load(at - 1), 'z');
}

const char *spot_next_anchor(const char *from, const char *limit)
{
	for (; from < limit; from += sizeof(bytes_t)) {
		bytes_t found = anchors_at(from);
		uint64_t halves[2];

		memcpy(halves, &found, sizeof(halves));
		if (!(halves[0] | halves[1]))
			continue;
		from += halves[0] ? __builtin_ctzll(le64toh(halves[0])) / 8
				  : 8 + __builtin_ctzll(le64toh(halves[1])) / 8;
		return from < limit ? from : limit;
	}
	return limit;
}
