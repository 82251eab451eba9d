/* The hashes behind the table's indexes. They give the same value on every architecture. */
#ifndef EVENTDB_BASE_HASH_H
#define EVENTDB_BASE_HASH_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

#include "eventdb/base/slice.h"

static inline uint64_t hash_code(uint64_t value)
{
	value *= 0x9e3779b97f4a7c15;
	return (value ^ value >> 32) * 0xd6e8feb86659fd93;
}

/* Setting bit 5 of each byte makes it blind to case. */
static inline uint64_t hash_name(struct slice name)
{
	const uint64_t fold = 0x2020202020202020;
	uint64_t hash = name.length, word = 0;

	if (name.length < sizeof(word)) {
		for (size_t i = 0; i < name.length; i++)
			word = word << 8 | (unsigned char)name.start[i];
		return hash_code(word | fold);
	}
	for (size_t i = 0; i + sizeof(word) < name.length; i += sizeof(word)) {
		memcpy(&word, name.start + i, sizeof(word));
		hash = hash_code(hash ^ (le64toh(word) | fold));
	}
	memcpy(&word, name.start + name.length - sizeof(word), sizeof(word));
	return hash_code(hash ^ (le64toh(word) | fold));
}

/* Maps a hash onto any number of slots without a division. */
static inline uint32_t hash_slot(uint64_t hash, uint32_t slot_count)
{
	return (uint32_t)((hash >> 32) * slot_count >> 32);
}

static inline uint32_t hash_next_slot(uint32_t slot, uint32_t slot_count)
{
	return slot + 1 < slot_count ? slot + 1 : 0;
}

#endif
