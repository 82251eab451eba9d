/* Numbers as text, for output so long that printf() would be most of its cost. */
#ifndef EVENTDB_BASE_DIGITS_H
#define EVENTDB_BASE_DIGITS_H

#include <stddef.h>
#include <stdint.h>

#define DIGITS_MAX 20 /* of any 64-bit number, in either base */

static inline size_t hex_digit_count(uint64_t value)
{
	return (size_t)(67 - __builtin_clzll(value | 1)) / 4;
}

static inline size_t decimal_digit_count(uint64_t value)
{
	size_t count = 1;

	while (value /= 10)
		count++;
	return count;
}

/* Each writes the last `count` digits, with no terminator, and returns their end. */
static inline char *put_hex_digits(char *at, uint64_t value, size_t count)
{
	for (char *digit = at + count; digit-- > at; value >>= 4)
		*digit = "0123456789abcdef"[value & 0xf];
	return at + count;
}

static inline char *put_decimal_digits(char *at, uint64_t value, size_t count)
{
	for (char *digit = at + count; digit-- > at; value /= 10)
		*digit = (char)('0' + value % 10);
	return at + count;
}

/* "0x1c3" */
static inline char *put_hex(char *at, uint64_t value)
{
	*at++ = '0';
	*at++ = 'x';
	return put_hex_digits(at, value, hex_digit_count(value));
}

static inline char *put_decimal(char *at, uint64_t value)
{
	return put_decimal_digits(at, value, decimal_digit_count(value));
}

#endif
