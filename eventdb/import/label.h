/* Names that can be typed, made from the prose of sources that have no mnemonics. */
#ifndef EVENTDB_IMPORT_LABEL_H
#define EVENTDB_IMPORT_LABEL_H

#include "eventdb/base/slice.h"

#define LABEL_PART_MAX 64
#define LABEL_SIZE (3 * (LABEL_PART_MAX + 1) + 32) /* three parts and a code */

/* Starts zeroed. */
struct label {
	char text[LABEL_SIZE];
};

/*
 * Adds the words of the first sentence of `prose` as a part: in capitals, joined by '_', and after
 * a '.' unless it is the first. "L1 Data Cache" and "Refill (read)" give L1_DATA_CACHE.REFILL_READ.
 * Words past LABEL_PART_MAX bytes are left out. False if `prose` has no ASCII letter or digit.
 */
bool label_add(struct label *label, const char *prose);

/* Adds "_0x1f", or makes "EVENT_0x1f" of an empty label. */
void label_add_code(struct label *label, uint64_t code);

#endif
