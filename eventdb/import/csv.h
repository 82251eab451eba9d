/* Map files: comma-separated cells, which may be in double quotes, and "#" before a comment. */
#ifndef EVENTDB_IMPORT_CSV_H
#define EVENTDB_IMPORT_CSV_H

#include "eventdb/base/slice.h"

/*
 * Takes the next row that is not blank off `rest`, and gives the number of its cells up to the last
 * that is not empty; 0 at the end. Cells are trimmed, and those that the row lacks are empty.
 */
size_t csv_next(struct slice *rest, struct slice *cells, size_t cell_count);

#endif
