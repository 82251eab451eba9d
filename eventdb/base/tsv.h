/* The tables in data/: tab-separated cells, "-" for an empty one, "#" before a comment line. */
#ifndef EVENTDB_BASE_TSV_H
#define EVENTDB_BASE_TSV_H

#include "eventdb/base/slice.h"

/* Takes the next row off `rest`. Cells that the row lacks are empty. False at the end. */
bool tsv_next(struct slice *rest, struct slice *cells, size_t cell_count);

#endif
