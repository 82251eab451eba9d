/* What other tools write around a name: skx::NAME:u=1:c=2, NAME:c1:e1:SUP. */
#ifndef EVENTDB_ENCODE_SUFFIX_H
#define EVENTDB_ENCODE_SUFFIX_H

#include "eventdb/encode/modifiers.h"

#define MAX_SUFFIX_TERMS 12
#define PREFIX_PMU_SIZE 64

struct suffix_term {
	struct slice name, text; /* perf's name for it; what was written */
	uint64_t value;
};

struct suffix {
	struct modifiers modifiers;
	size_t count;
	struct suffix_term terms[MAX_SUFFIX_TERMS];
};

/* Adds modifiers in any tool's spelling, with ':' between them. Errors are placed from `spec`. */
int suffix_parse(struct suffix *suffix, const char *spec, struct slice text,
		 struct eventdb_error *error);

/* The CPU of libpfm4's "skx" or "skx_unc_imc0", or NULL. `pmu` is set if the prefix names one. */
const struct eventdb_cpu *prefix_cpu(const struct eventdb *db, struct slice prefix,
				     char pmu[PREFIX_PMU_SIZE]);

#endif
