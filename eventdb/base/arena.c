/* A chain of blocks, each larger than the one before. */
#include "eventdb/base/arena.h"

#include <stdalign.h>
#include <stdlib.h>

struct arena_block {
	struct arena_block *older;
	size_t size;
	alignas(max_align_t) char bytes[];
};

void *arena_alloc(struct arena *arena, size_t size)
{
	struct arena_block *block = arena->newest;

	if (size > SIZE_MAX / 4)
		return NULL;
	size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
	if (!block || block->size - arena->used < size) {
		size_t larger = size + (block ? block->size + block->size / 2 : 2048);

		block = malloc(sizeof(*block) + larger);
		if (!block)
			return NULL;
		block->older = arena->newest;
		block->size = larger;
		arena->newest = block;
		arena->used = 0;
	}
	arena->used += size;
	return block->bytes + arena->used - size;
}

char *arena_copy(struct arena *arena, struct slice text)
{
	char *copy = arena_alloc(arena, text.length + 1);

	if (copy)
		*(char *)mempcpy(copy, text.start, text.length) = '\0';
	return copy;
}

void arena_reset(struct arena *arena)
{
	while (arena->newest && arena->newest->older) {
		struct arena_block *older = arena->newest->older;

		arena->newest->older = older->older;
		free(older);
	}
	arena->used = 0;
}

void arena_release(struct arena *arena)
{
	arena_reset(arena);
	free(arena->newest);
	arena->newest = NULL;
}
