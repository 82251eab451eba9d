/*
 * CPU ids as the sources write them, and the ranges that the table holds in their place.
 *
 *   x86     vendor-family-model[-stepping]; each number may be a POSIX ERE
 *   arm64   a MIDR, or implementer << 12 | part, in hex
 *   others  a POSIX ERE over the whole id
 */
#ifndef EVENTDB_CATALOG_IDS_H
#define EVENTDB_CATALOG_IDS_H

#include "eventdb/base/array.h"
#include "eventdb/table/table.h"

#define ID_TEXT_MAX 255

struct id_parts {
	enum id_scheme scheme;
	struct slice text;		      /* as in struct table_id */
	struct slice family, model, stepping; /* ID_X86 */
	uint32_t first;			      /* ID_ARM: the key of the oldest revision */
};

struct id_range {
	uint32_t first, last;
};

/* Its owner frees `items`. */
struct id_ranges {
	struct id_range *items;
	size_t count, capacity;
};

/* `parts` borrows from `id`. */
int id_parse(const char *arch, struct slice id, struct id_parts *parts,
	     struct eventdb_error *error);

/* Appends at least one range; a pattern's is empty. */
int id_expand(const struct id_parts *parts, struct id_ranges *ranges, struct eventdb_error *error);

/* Whether an x86 or Arm id takes in `key`. */
bool id_holds(const struct id_parts *parts, uint32_t key);

/* Refuses what is no ERE, or one so intricate that compiling it could take long. */
int id_check_pattern(const char *pattern, struct eventdb_error *error);

#endif
