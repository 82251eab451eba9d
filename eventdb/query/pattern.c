/* Matching names and descriptions against what the user typed. */
#include "eventdb/query/pattern.h"

#include <fnmatch.h>

typedef unsigned char bytes16 __attribute__((vector_size(16)));

static bool holds_at(const char *text, struct slice word)
{
	for (size_t i = 0; i < word.length; i++)
		if (ascii_lower(text[i]) != ascii_lower(word.start[i]))
			return false;
	return true;
}

/* Whether, at any of 16 places, both ends of the word are right. Setting bit 5 hides case. */
static bool may_start_in_block(const char *block, struct slice word)
{
	unsigned char first = word.start[0] | 0x20, last = word.start[word.length - 1] | 0x20;
	bytes16 starts, ends, both;
	uint64_t halves[2];

	memcpy(&starts, block, sizeof(starts));
	memcpy(&ends, block + word.length - 1, sizeof(ends));
	both = (bytes16)((starts | 0x20) == first) & (bytes16)((ends | 0x20) == last);
	memcpy(halves, &both, sizeof(halves));
	return halves[0] | halves[1];
}

/* strcasestr() goes a byte at a time, which is too slow for the descriptions of every CPU. */
const char *find_nocase(struct slice text, struct slice word)
{
	const size_t block = sizeof(bytes16);

	if (!word.length || word.length > text.length)
		return word.length ? NULL : text.start;

	size_t places = text.length - word.length + 1;

	for (size_t at = 0; at < places; at += block) {
		size_t end = at + block < places ? at + block : places;

		if (end >= block && !may_start_in_block(text.start + end - block, word))
			continue;
		for (size_t i = at; i < end; i++)
			if (holds_at(text.start + i, word))
				return text.start + i;
	}
	return NULL;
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
