/* From a catalog to a table. */
#ifndef EVENTDB_CATALOG_BUILD_H
#define EVENTDB_CATALOG_BUILD_H

#include "eventdb/catalog/corrections.h"
#include "eventdb/catalog/draft.h"

/*
 * Settles the catalog and merges its claims. `corrections` is corrections_tsv, or text in its form.
 * The table's CPUs, files and sources have the catalog's indexes, and equal strings in it have
 * equal offsets. It borrows nothing.
 */
int catalog_build(struct catalog *catalog, const char *corrections, struct draft **draft,
		  struct eventdb_error *error);

/* For catalog_build(): fills in the ids, and each CPU's id_texts. */
int catalog_build_ids(const struct catalog *catalog, struct draft *draft,
		      struct eventdb_error *error);

#endif
