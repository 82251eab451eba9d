/* Letting newly imported claims take the place of older ones. */
#ifndef EVENTDB_CATALOG_REPLACE_H
#define EVENTDB_CATALOG_REPLACE_H

#include "eventdb/catalog/catalog.h"

/*
 * Claims from the serial `first_new` on are new; the others were added in settled order. A vendor's
 * new claims replace all that it had for the same CPUs. A user's replace those from the same file,
 * and those about the same event or metric. Leaves the catalog settled.
 */
int catalog_replace(struct catalog *catalog, size_t first_new, bool *has_changed,
		    struct eventdb_error *error);

#endif
