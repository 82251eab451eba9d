/* Replacing a file in one step: whatever happens, a reader sees all of the old or all of the new.
 */
#ifndef EVENTDB_EMIT_REPLACEMENT_H
#define EVENTDB_EMIT_REPLACEMENT_H

#include <limits.h>
#include <signal.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/base/error.h"

/* Starts as REPLACEMENT_INIT. */
struct replacement {
	const char *name;    /* as it was given */
	char path[PATH_MAX]; /* with links resolved */
	char temporary[PATH_MAX + 16];
	int directory; /* locked, against another writer of the file */
	int fd;	       /* of `temporary`, between begin and commit */
	sigset_t signal_mask;
};

#define REPLACEMENT_INIT                                                                           \
	{                                                                                          \
		.directory = -1, .fd = -1                                                          \
	}

/* Waits for any other writer. From then on the old file is safe to read, and stays current. */
int replacement_lock(struct replacement *replacement, const char *name,
		     struct eventdb_error *error);

/* Makes the empty temporary file. Signals that ask us to stop wait until it is gone again. */
int replacement_begin(struct replacement *replacement, struct eventdb_error *error);

/* `is_durable` waits for the disk. -EINTR if a signal has asked us to stop. */
int replacement_commit(struct replacement *replacement, bool is_durable,
		       struct eventdb_error *error);

/* Removes the temporary file if it is still there, and unlocks. */
void replacement_release(struct replacement *replacement);

#endif
