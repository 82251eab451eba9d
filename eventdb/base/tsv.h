/* The tables in data/: tab-separated cells, "-" for an empty one, "#" before a comment line. */
#ifndef EVENTDB_BASE_TSV_H
#define EVENTDB_BASE_TSV_H

#include "eventdb/base/slice.h"

/* Takes the next row off `rest`. Cells that the row lacks are empty. False at the end. */
bool tsv_next(struct slice *rest, struct slice *cells, size_t cell_count);

/* A CPU as the data files can name it. */
struct tsv_cpu {
	const char *name, *arch;
	struct slice vendor; /* "GenuineIntel", on x86 */
	const char *pmu;     /* NULL if it does not matter */
};

/* Whether a cell of words such as `NAME`, `NAME/PMU`, `vendor:ID`, `arch:NAME` or `*` has it. */
bool tsv_lists_cpu(struct slice cell, const struct tsv_cpu *cpu);

#endif
