/* Finding how much of a text can be written as it is. Long listings spend most of their time here.
 */
#ifndef TOOLS_CLI_PLAIN_H
#define TOOLS_CLI_PLAIN_H

#include "eventdb/base/slice.h"

typedef signed char plain_block __attribute__((vector_size(16)));

static inline bool block_is_plain(const char *bytes, bool in_quotes)
{
	plain_block block;
	uint64_t halves[2];

	memcpy(&block, bytes, sizeof(block));

	plain_block special = (block < ' ') | (block == 0x7f);

	if (in_quotes)
		special |= (block == '"') | (block == '\\');
	memcpy(halves, &special, sizeof(halves));
	return !(halves[0] | halves[1]);
}

static inline bool byte_is_plain(char c, bool in_quotes)
{
	return (unsigned char)(c - ' ') < 0x7f - ' ' && !(in_quotes && (c == '"' || c == '\\'));
}

/* The printable ASCII that starts `text`. `in_quotes` also ends it at a quote or a backslash. */
static inline size_t plain_length(struct slice text, bool in_quotes)
{
	const size_t block = sizeof(plain_block);
	size_t length = 0;

	while (length + block <= text.length && block_is_plain(text.start + length, in_quotes))
		length += block;
	/* The last block overlaps the one before. */
	if (length && length + block > text.length &&
	    block_is_plain(slice_end(text) - block, in_quotes))
		return text.length;
	while (length < text.length && byte_is_plain(text.start[length], in_quotes))
		length++;
	return length;
}

#endif
