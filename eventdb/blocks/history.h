/*
 * What each process had mapped at each moment. Records are in time order only for one CPU, so all
 * of them are collected first, and replayed by time.
 */
#ifndef EVENTDB_BLOCKS_HISTORY_H
#define EVENTDB_BLOCKS_HISTORY_H

#include "eventdb/blocks/spaces.h"
#include "eventdb/recording/recording.h"

#define KERNEL_OBJECT 0 /* with its modules; its offsets are addresses */

struct object {
	const char *path;	  /* or "[kernel]", "[vdso]", "[anon:PID]" */
	struct build_id build_id; /* zeros if the recording does not tell */
	bool shares_path;	  /* another file had the same path */
};

struct location {
	uint32_t object;
	uint64_t offset;
};

/* Starts zeroed. */
struct history {
	ARRAY(struct object) objects;
	const char *kernel_symbol; /* "_text", or NULL */
	uint64_t kernel_symbol_address;

	/* The rest is its own. */
	ARRAY(struct change) changes;
	ARRAY(struct mapping) mappings;
	struct spaces spaces;
	space_t kernel_space;
	struct dict object_of_key, object_of_path;
	struct arena arena;
};

/*
 * Takes in an mmap, fork or exec, and ignores other records. `position` counts the records, and
 * stands for the time in a recording without one.
 */
int history_add(struct history *history, const struct recording *recording,
		const struct record *record, uint64_t position, struct eventdb_error *error);

/* Call it once, after the last history_add() and before the two below. */
int history_replay(struct history *history, const struct recording *recording,
		   struct eventdb_error *error);

space_t history_space(const struct history *history, uint32_t pid, uint64_t time);

/* False if nothing is mapped there. */
bool history_locate(const struct history *history, space_t space, uint64_t address,
		    struct location *location);

void history_release(struct history *history);

/* The last part of its path. */
const char *object_name(const struct object *object);

#endif
