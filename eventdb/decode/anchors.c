/* Skimming text for the few places that could be event codes. */
#include "eventdb/decode/spots.h"

#include "eventdb/base/bytes16.h"

static bytes16 are_letters(bytes16 bytes, unsigned char last)
{
	return (bytes16)((bytes16)((bytes | 0x20) - 'a') <= (unsigned char)(last - 'a'));
}

static bytes16 are_hex(bytes16 bytes)
{
	return (bytes16)((bytes16)(bytes - '0') <= 9) | are_letters(bytes, 'f');
}

/* Sixteen places at once, by a few letters of each anchor: most text has none for pages. */
static bytes16 anchors_at(const char *at)
{
	bytes16 first = bytes16_at(at), second = bytes16_at(at + 1), third = bytes16_at(at + 2);
	bytes16 fourth = bytes16_at(at + 3), sixth = bytes16_at(at + 5);
	bytes16 stays_hex = ((bytes16)(third == 'x') | are_hex(third)) &
			    (are_hex(fourth) | ~are_letters(fourth, 'z'));
	bytes16 is_read = (bytes16)((second == 'e') & (third == 'a') & (fourth == 'd') &
				    (bytes16_at(at + 4) == '_'));
	bytes16 raw = (bytes16)(first == 'r') & are_hex(second) & ~is_read &
		      (~are_letters(third, 'z') | stays_hex | (bytes16)(third == 'w'));
	bytes16 event = (bytes16)((first | 0x20) == 'e') & (bytes16)(second == 'v') &
			(bytes16)((sixth == '=') | (sixth == '[') | (sixth == 'S'));
	bytes16 config = (bytes16)((first == 'c') & (fourth == 'f') & (sixth == 'g'));
	bytes16 amd = (bytes16)((first == 'P') & (fourth == 'x'));

	return (raw | event | config | amd) & ~are_letters(bytes16_at(at - 1), 'z');
}

const char *spot_next_anchor(const char *from, const char *limit)
{
	for (; from < limit; from += sizeof(bytes16)) {
		const bytes16 found = anchors_at(from);
		const size_t half = !bytes16_half(found, 0);

		if (!bytes16_any(found))
			continue;
		from += 8 * half + __builtin_ctzll(bytes16_half(found, half)) / 8;
		return from < limit ? from : limit;
	}
	return limit;
}
