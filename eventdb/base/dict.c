/* Open addressing with linear probing, at most half full. */
#include "eventdb/base/dict.h"

#include <stdlib.h>

#include "eventdb/base/hash.h"

struct dict_slot {
	struct dict_entry *entry;
	uint64_t hash;
};

static uint64_t hash_bytes(const char *bytes, size_t length)
{
	uint64_t hash = length, word = 0;

	for (; length >= sizeof(word); bytes += sizeof(word), length -= sizeof(word)) {
		memcpy(&word, bytes, sizeof(word));
		hash = ((hash << 23 | hash >> 41) ^ word) * 0x9e3779b97f4a7c15;
	}
	for (word = 0; length; length--)
		word = word << 8 | (unsigned char)*bytes++;
	return hash_code(hash_code(hash) ^ word);
}

/* The slot that holds `key`, or the free one where it belongs. */
static struct dict_slot *probe(const struct dict *dict, uint64_t hash, const void *key,
			       size_t length)
{
	for (uint32_t i = hash_slot(hash, dict->slot_count);;
	     i = hash_next_slot(i, dict->slot_count)) {
		struct dict_slot *slot = &dict->slots[i];

		if (!slot->entry || (slot->hash == hash && slot->entry->length == length &&
				     memcmp(slot->entry->key, key, length) == 0))
			return slot;
	}
}

static bool grow(struct dict *dict)
{
	struct dict larger = *dict;

	larger.slot_count = dict->slot_count ? dict->slot_count * 2 : 256;
	larger.slots = larger.slot_count ? calloc(larger.slot_count, sizeof(*larger.slots)) : NULL;
	if (!larger.slots)
		return false;
	for (uint32_t old = 0; old < dict->slot_count; old++) {
		if (!dict->slots[old].entry)
			continue;

		uint32_t i = hash_slot(dict->slots[old].hash, larger.slot_count);

		while (larger.slots[i].entry)
			i = hash_next_slot(i, larger.slot_count);
		larger.slots[i] = dict->slots[old];
	}
	free(dict->slots);
	*dict = larger;
	return true;
}

struct dict_entry *dict_add(struct dict *dict, const void *key, size_t length)
{
	if (dict->count >= dict->slot_count / 2 && !grow(dict))
		return NULL;

	uint64_t hash = hash_bytes(key, length);
	struct dict_slot *slot = probe(dict, hash, key, length);

	if (slot->entry)
		return slot->entry;

	struct dict_entry *entry = arena_alloc(&dict->arena, sizeof(*entry) + length + 1);

	if (!entry)
		return NULL;
	entry->value = 0;
	entry->length = (uint32_t)length;
	*(char *)mempcpy(entry->key, key, length) = '\0';
	*slot = (struct dict_slot){ entry, hash };
	dict->count++;
	return entry;
}

struct dict_entry *dict_find(const struct dict *dict, const void *key, size_t length)
{
	return dict->count ? probe(dict, hash_bytes(key, length), key, length)->entry : NULL;
}

void dict_release(struct dict *dict)
{
	arena_release(&dict->arena);
	free(dict->slots);
	*dict = (struct dict){ 0 };
}
