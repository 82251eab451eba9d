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

static bool names_cpu(struct slice word, const struct tsv_cpu *cpu)
{
	if (slice_skip(&word, "vendor:"))
		return slices_equal(word, cpu->vendor);
	if (slice_skip(&word, "arch:"))
		return slice_equals(word, cpu->arch);
	if (!slice_skip(&word, cpu->name))
		return slice_equals(word, "*");
	return !word.length ||
	       (slice_skip(&word, "/") && (!cpu->pmu || slice_equals(word, cpu->pmu)));
}

bool tsv_lists_cpu(struct slice cell, const struct tsv_cpu *cpu)
{
	for (struct slice word; slice_split(&cell, ' ', &word);)
		if (names_cpu(word, cpu))
			return true;
	return false;
}
