/* Cutting a table into rows and cells. */
#include "eventdb/base/tsv.h"

bool tsv_next(struct slice *rest, struct slice *cells, size_t cell_count)
{
	struct slice line;

	do {
		if (!slice_split(rest, '\n', &line))
			return false;
		line = slice_trim(line);
	} while (!line.length || line.start[0] == '#');
	for (size_t i = 0; i < cell_count; i++)
		if (!slice_split(&line, '\t', &cells[i]) || slice_equals(cells[i], "-"))
			cells[i] = slice_of("");
	return true;
}
