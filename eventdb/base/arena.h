/* Memory that is handed out piece by piece, never moves, and is released all at once. */
#ifndef EVENTDB_BASE_ARENA_H
#define EVENTDB_BASE_ARENA_H

#include "eventdb/base/slice.h"

/* Starts zeroed. */
struct arena {
	struct arena_block *newest;
	size_t used;
};

/* Both give NULL if memory ran out. The memory is aligned for any type, and not cleared. */
void *arena_alloc(struct arena *arena, size_t size);
char *arena_copy(struct arena *arena, struct slice text);

/* Forgets every piece but keeps the largest block for the next ones. */
void arena_reset(struct arena *arena);
void arena_release(struct arena *arena);

#endif
