/* Finding the binaries of a recording. One is used only if it has the recorded build id. */
#ifndef EVENTDB_BLOCKS_SYMBOLS_H
#define EVENTDB_BLOCKS_SYMBOLS_H

#include "eventdb/blocks/binary.h"
#include "eventdb/blocks/history.h"

enum binary_state {
	BINARY_NOT_SOUGHT,
	BINARY_FOUND,
	BINARY_NO_BUILD_ID, /* in the recording */
	BINARY_MISSING,
	BINARY_DIFFERS,
	BINARY_UNPLACED, /* a kernel whose load address the recording does not tell */
	BINARY_STATE_COUNT
};

struct object_files {
	enum binary_state state;
	struct binary *program, *debug;
	uint64_t kernel_shift;
};

struct symbols {
	/* Set by the caller. The strings may be NULL. */
	const struct history *history;
	const char *kernel_release;
	const char *symfs; /* a root to search first */
	const char *home;  /* whose .debug is perf's cache */

	struct object_files *files; /* by object; NULL before the first symbols_describe() */
};

/* Opens the object's files on first use. `place` is left empty without them. 0 or -ENOMEM. */
int symbols_describe(struct symbols *symbols, struct location location, struct place *place);

void symbols_release(struct symbols *symbols);

#endif
