/*
 * Address spaces that are never changed in place. Mapping something gives a new space, which shares
 * most of its memory with the old one, so every state of a process can be kept and a fork is free.
 */
#ifndef EVENTDB_BLOCKS_SPACES_H
#define EVENTDB_BLOCKS_SPACES_H

#include <stdint.h>

#include "eventdb/base/array.h"

typedef uint32_t space_t; /* 0 is the empty space */

/* Starts zeroed. Its owner frees `nodes.items`. */
struct spaces {
	ARRAY(struct space_node) nodes;
	uint32_t first_new; /* nodes from here on are in no older space */
	uint64_t salt;
};

/* From `address` up to the next node's, the space holds `value`. */
struct space_node {
	uint64_t address;
	uint32_t value;
	space_t child[2];
};

/* Replaces `*space` by one in which `start` to `end - 1` hold `value`. 0 or a negative errno. */
int space_map(struct spaces *spaces, space_t *space, uint64_t start, uint64_t end, uint32_t value);

/* 0 where nothing is mapped. */
uint32_t space_find(const struct spaces *spaces, space_t space, uint64_t address);

#endif
