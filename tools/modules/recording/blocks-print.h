/* Printing a profile of basic blocks, for people or as JSON Lines. */
#ifndef TOOLS_MODULES_RECORDING_BLOCKS_PRINT_H
#define TOOLS_MODULES_RECORDING_BLOCKS_PRINT_H

#include "eventdb/blocks/profile.h"
#include "eventdb/blocks/symbols.h"
#include "tools/cli/out.h"

struct report {
	struct profile profile;
	struct symbols symbols;
	uint64_t top;
	double percent_limit;

	/* Set by blocks_choose_rows(). */
	size_t shown;
	double sum_of_averages;
};

void blocks_choose_rows(struct report *report);

/* Both give 0 or -ENOMEM. */
int blocks_print(struct report *report, struct out *out);
int blocks_print_json(struct report *report, struct out *out);

#endif
