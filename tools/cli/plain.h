/* Finding how much of a text can be written as it is. Long listings spend most of their time here.
 */
#ifndef TOOLS_CLI_PLAIN_H
#define TOOLS_CLI_PLAIN_H

#include "eventdb/base/bytes16.h"
#include "eventdb/base/slice.h"

static inline bool block_is_plain(const char *at, bool in_quotes)
{
	const bytes16 block = bytes16_at(at);
	bytes16 special = (bytes16)((bytes16)(block - ' ') >= 0x7f - ' ');

	if (in_quotes)
		special |= (bytes16)((block == '"') | (block == '\\'));
	return !bytes16_any(special);
}

static inline bool byte_is_plain(char c, bool in_quotes)
{
	return (unsigned char)(c - ' ') < 0x7f - ' ' && !(in_quotes && (c == '"' || c == '\\'));
}

/* The printable ASCII that starts `text`. `in_quotes` also ends it at a quote or a backslash. */
static inline size_t plain_length(struct slice text, bool in_quotes)
{
	const size_t block = sizeof(bytes16);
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
