/* A piece of someone else's string. Case means ASCII case, whatever the locale. */
#ifndef EVENTDB_BASE_SLICE_H
#define EVENTDB_BASE_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct slice {
	const char *start;
	size_t length;
};

/* The arguments of printf's "%.*s". */
#define SLICE_ARGS(slice) (int)(slice).length, (slice).start

static inline bool ascii_is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline char ascii_lower(char c)
{
	return (char)(c >= 'A' && c <= 'Z' ? c | 0x20 : c);
}

static inline bool ascii_is_letter(char c)
{
	return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool ascii_is_alnum(char c)
{
	return ascii_is_letter(c) || ascii_is_digit(c);
}

static inline bool ascii_is_hex(char c)
{
	return ascii_is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'f');
}

static inline bool ascii_is_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline struct slice slice_of(const char *text)
{
	return (struct slice){ text, strlen(text) };
}

static inline struct slice slice_between(const char *start, const char *end)
{
	return (struct slice){ start, (size_t)(end - start) };
}

static inline const char *slice_end(struct slice slice)
{
	return slice.start + slice.length;
}

static inline struct slice slice_from(struct slice slice, size_t offset)
{
	return (struct slice){ slice.start + offset, slice.length - offset };
}

static inline bool slices_equal(struct slice a, struct slice b)
{
	return a.length == b.length && memcmp(a.start, b.start, b.length) == 0;
}

static inline bool slice_equals(struct slice slice, const char *text)
{
	return slices_equal(slice, slice_of(text));
}

static inline bool slice_ends_with(struct slice slice, struct slice end)
{
	return slice.length >= end.length &&
	       slices_equal(slice_from(slice, slice.length - end.length), end);
}

/* If `slice` starts with `prefix`, steps past it. */
static inline bool slice_skip(struct slice *slice, const char *prefix)
{
	size_t length = strlen(prefix);

	if (slice->length < length || memcmp(slice->start, prefix, length) != 0)
		return false;
	*slice = slice_from(*slice, length);
	return true;
}

static inline bool bytes_equal_nocase(const char *bytes, struct slice word)
{
	for (size_t i = 0; i < word.length; i++)
		if (ascii_lower(bytes[i]) != ascii_lower(word.start[i]))
			return false;
	return true;
}

bool slice_has_digit(struct slice slice);
bool slice_equals_nocase(struct slice slice, const char *text);
bool slice_skip_nocase(struct slice *slice, const char *prefix);

/* strcmp() on the lower-case forms: the order of event names. */
int ascii_compare_nocase(const char *a, const char *b);

static inline struct slice slice_trim(struct slice slice)
{
	while (slice.length && ascii_is_space(slice.start[0]))
		slice = slice_from(slice, 1);
	while (slice.length && ascii_is_space(slice.start[slice.length - 1]))
		slice.length--;
	return slice;
}

/* Takes the text up to the next `separator` off `rest`. False once nothing is left. */
bool slice_split(struct slice *rest, char separator, struct slice *piece);

/*
 * Reads all of `text` as a number. Base 16 takes an optional "0x"; base 0 is hex after "0x" and
 * otherwise decimal, never octal. -EINVAL if it is no number, -ERANGE past 64 bits.
 */
int slice_to_u64(struct slice text, unsigned base, uint64_t *value);

/* Copies it without the backslashes of a metric's `topdown\-retiring`. `to` may be where it is. */
struct slice slice_unescape(struct slice text, char *to);

/* Whether a space-separated list has `word`. */
bool word_list_has(struct slice list, const char *word);

#endif
