/* Matching names and descriptions against what the user typed. */
#include "eventdb/query/pattern.h"

#include <fnmatch.h>

#include "eventdb/base/bytes16.h"

/*
 * Tries 16 places at once, by the two ends of the word. Setting bit 5 hides case, and the few
 * other characters that it confuses are told apart afterwards.
 */
static inline const char *find_in_block(const char *block, struct slice word, bytes16 first,
					bytes16 last)
{
	const bytes16 starts = bytes16_at(block), ends = bytes16_at(block + word.length - 1);
	const bytes16 both =
		(bytes16)((starts | 0x20) == first) & (bytes16)((ends | 0x20) == last) & 1;

	if (!bytes16_any(both))
		return NULL;
	for (size_t half = 0; half < 2; half++) {
		for (uint64_t places = bytes16_half(both, half); places; places &= places - 1) {
			const char *at = block + 8 * half + __builtin_ctzll(places) / 8;

			if (bytes_equal_nocase(at, word))
				return at;
		}
	}
	return NULL;
}

/* strcasestr() goes a byte at a time, which is too slow for the descriptions of every CPU. */
const char *find_nocase(struct slice text, struct slice word)
{
	if (!word.length || word.length > text.length)
		return word.length ? NULL : text.start;

	const bytes16 fold = (bytes16){ 0 } | 0x20;
	const bytes16 first = fold | (unsigned char)word.start[0];
	const bytes16 last = fold | (unsigned char)word.start[word.length - 1];
	size_t places = text.length - word.length + 1;

	if (places < sizeof(bytes16)) {
		for (size_t i = 0; i < places; i++)
			if ((text.start[i] | 0x20) == (word.start[0] | 0x20) &&
			    bytes_equal_nocase(text.start + i, word))
				return text.start + i;
		return NULL;
	}

	const char *last_block = text.start + places - sizeof(bytes16), *found;

	for (const char *block = text.start; block < last_block; block += sizeof(bytes16))
		if ((found = find_in_block(block, word, first, last)))
			return found;
	return find_in_block(last_block, word, first, last);
}

struct pattern pattern_of(const char *text)
{
	struct pattern pattern = { text, { text, 0 }, strpbrk(text, "*?[") != NULL };

	for (const char *at = text;; at++) {
		size_t length = strcspn(at, pattern.is_glob ? "*?[\\" : "");

		if (length > pattern.literal.length)
			pattern.literal = (struct slice){ at, length };
		at += length;
		if (*at != '*' && *at != '?')
			return pattern;
	}
}

bool patterns_match(struct pattern *patterns, size_t count, const char *name)
{
	bool any = !count;

	for (struct pattern *pattern = patterns; count; count--, pattern++) {
		if ((any && pattern->has_matched) || !find_nocase(slice_of(name), pattern->literal))
			continue;
		if (!pattern->is_glob || fnmatch(pattern->text, name, FNM_CASEFOLD) == 0)
			any = pattern->has_matched = true;
	}
	return any;
}
