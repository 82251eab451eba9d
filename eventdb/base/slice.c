/* Comparing, cutting and reading slices. */
#include "eventdb/base/slice.h"

#include <errno.h>

bool slice_has_digit(struct slice slice)
{
	for (size_t i = 0; i < slice.length; i++)
		if (ascii_is_digit(slice.start[i]))
			return true;
	return false;
}

bool slice_skip_nocase(struct slice *slice, const char *prefix)
{
	size_t i = 0;

	for (; prefix[i]; i++)
		if (i == slice->length || ascii_lower(slice->start[i]) != ascii_lower(prefix[i]))
			return false;
	*slice = slice_from(*slice, i);
	return true;
}

bool slice_equals_nocase(struct slice slice, const char *text)
{
	return slice_skip_nocase(&slice, text) && slice.length == 0;
}

int ascii_compare_nocase(const char *a, const char *b)
{
	while (*a && (*a == *b || ascii_lower(*a) == ascii_lower(*b))) {
		a++;
		b++;
	}
	return (unsigned char)ascii_lower(*a) - (unsigned char)ascii_lower(*b);
}

bool slice_split(struct slice *rest, char separator, struct slice *piece)
{
	if (!rest->length)
		return false;

	const char *end = memchr(rest->start, separator, rest->length);

	*piece = end ? slice_between(rest->start, end) : *rest;
	*rest = slice_from(*rest, piece->length + (end != NULL));
	return true;
}

int slice_to_u64(struct slice text, unsigned base, uint64_t *value)
{
	uint64_t number = 0;
	bool overflow = false;

	if (base != 10 && (slice_skip(&text, "0x") || slice_skip(&text, "0X")))
		base = 16;
	else if (base == 0)
		base = 10;
	if (!text.length)
		return -EINVAL;
	for (size_t i = 0; i < text.length; i++) {
		char c = ascii_lower(text.start[i]);
		unsigned digit = (unsigned)(ascii_is_digit(c) ? c - '0' : c - 'a' + 10);

		if (!ascii_is_hex(c) || digit >= base)
			return -EINVAL;
		overflow |= __builtin_mul_overflow(number, base, &number);
		overflow |= __builtin_add_overflow(number, digit, &number);
	}
	if (overflow)
		return -ERANGE;
	*value = number;
	return 0;
}

bool word_list_has(struct slice list, const char *word)
{
	for (struct slice next; slice_split(&list, ' ', &next);)
		if (slice_equals(next, word))
			return true;
	return false;
}

struct slice slice_unescape(struct slice text, char *to)
{
	char *end = to;

	for (size_t i = 0; i < text.length; i++)
		if (text.start[i] != '\\')
			*end++ = text.start[i];
	*end = '\0';
	return slice_between(to, end);
}
