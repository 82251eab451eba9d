/* Printing what a code means across CPUs. */
#ifndef TOOLS_EVENT_RMAP_ELSEWHERE_H
#define TOOLS_EVENT_RMAP_ELSEWHERE_H

#include "eventdb/decode/meanings.h"
#include "tools/cli/out.h"

/* A line for each of the most widespread meanings. */
void elsewhere_print_hint(struct out *out, const struct answer *answer,
			  const struct meanings *meanings);

/* Every meaning, with its description and its CPUs. */
void elsewhere_print_all(struct out *out, const struct answer *answer,
			 const struct meanings *meanings);

/* A line for each PMU on which the code is exact. */
void elsewhere_print_pmus(struct out *out, const struct answer *answer);

#endif
