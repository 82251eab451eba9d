/* Scope-bound release: what a scope acquires is released on every return from it. */
#ifndef EVENTDB_BASE_CLEANUP_H
#define EVENTDB_BASE_CLEANUP_H

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* `function` gets the variable's address. */
#define cleanup(function) __attribute__((cleanup(function)))

/* Defines NAME_at(), for cleanup(), from a NAME() that releases a `type`. */
#define DEFINE_CLEANUP(type, name)                                                                 \
	static inline __attribute__((unused)) void name##_at(__typeof__(type) *variable)           \
	{                                                                                          \
		if (*variable)                                                                     \
			name(*variable);                                                           \
	}

static inline void free_at(void *variable)
{
	free(*(void **)variable);
}

static inline void close_at(const int *fd)
{
	if (*fd >= 0)
		close(*fd);
}

DEFINE_CLEANUP(DIR *, closedir)
DEFINE_CLEANUP(FILE *, fclose)

#define autofree cleanup(free_at)
#define autoclose cleanup(close_at)
#define autoclosedir cleanup(closedir_at)
#define autofclose cleanup(fclose_at)

/* Hands a pointer over to its next owner. */
#define take(pointer)                                                                              \
	({                                                                                         \
		__typeof__(pointer) taken_ = (pointer);                                            \
		(pointer) = NULL;                                                                  \
		taken_;                                                                            \
	})

static inline int take_fd(int *fd)
{
	int taken = *fd;

	*fd = -1;
	return taken;
}

#endif
