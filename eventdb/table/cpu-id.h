/* CPU ids as perf, manuals and logs write them. */
#ifndef EVENTDB_TABLE_CPU_ID_H
#define EVENTDB_TABLE_CPU_ID_H

#include "eventdb/table/table.h"

#define CPU_ID_SIZE 128

struct cpu_id {
	enum id_scheme scheme;
	uint32_t first, last;	/* the keys it may stand for: all steppings, if it names none */
	char text[CPU_ID_SIZE]; /* x86: the vendor, or "" for any; a pattern's subject otherwise */
};

/* False if `spelling` is not an id of any kind. */
bool cpu_id_parse(struct slice spelling, struct cpu_id *id);

/* Whether a POSIX ERE covers all of `text`: 1, 0 or -ENOMEM. */
int pattern_matches(const char *pattern, const char *text);

#endif
