/* Cutting a map file into rows and cells. */
#include "eventdb/import/csv.h"

static struct slice take_cell(struct slice *line)
{
	struct slice cell = { line->start, 0 };

	for (bool quoted = false; cell.length < line->length; cell.length++) {
		quoted ^= cell.start[cell.length] == '"';
		if (cell.start[cell.length] == ',' && !quoted)
			break;
	}
	*line = slice_from(*line, cell.length + (cell.length < line->length));
	cell = slice_trim(cell);
	if (cell.length >= 2 && cell.start[0] == '"' && slice_end(cell)[-1] == '"')
		cell = slice_trim((struct slice){ cell.start + 1, cell.length - 2 });
	return cell;
}

static struct slice take_line(struct slice *rest)
{
	struct slice line = { rest->start, 0 };

	while (line.length < rest->length && !strchr("\r\n", line.start[line.length]))
		line.length++;
	*rest = slice_from(*rest, line.length + (line.length < rest->length));
	return line;
}

size_t csv_next(struct slice *rest, struct slice *cells, size_t cell_count)
{
	size_t filled = 0;

	while (!filled && rest->length) {
		struct slice line = take_line(rest);

		for (size_t i = 0; i < cell_count || line.length; i++) {
			struct slice cell = take_cell(&line);

			if (i == 0 && cell.length && cell.start[0] == '#')
				break;
			if (i < cell_count)
				cells[i] = cell;
			if (cell.length)
				filled = i + 1;
		}
	}
	return filled;
}
