/* A hash table from bytes to a number. It keeps a copy of each key, so it also interns strings. */
#ifndef EVENTDB_BASE_DICT_H
#define EVENTDB_BASE_DICT_H

#include "eventdb/base/arena.h"

/* Never moves. */
struct dict_entry {
	uint32_t value; /* the caller's; starts as 0 */
	uint32_t length;
	char key[]; /* followed by a NUL */
};

/* Starts zeroed. */
struct dict {
	struct arena arena;
	struct dict_slot *slots;
	uint32_t count, slot_count;
};

/* Finds the entry for `key`, or makes one. NULL if memory ran out. */
struct dict_entry *dict_add(struct dict *dict, const void *key, size_t length);

/* NULL if there is none. */
struct dict_entry *dict_find(const struct dict *dict, const void *key, size_t length);

void dict_release(struct dict *dict);

#endif
