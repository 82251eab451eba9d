/* Printing TLPs and their summary, for people or as JSON Lines. */
#ifndef TOOLS_MODULES_RECORDING_PTT_PRINT_H
#define TOOLS_MODULES_RECORDING_PTT_PRINT_H

#include "eventdb/tlp/summary.h"
#include "tools/cli/json.h"

void tlp_print_heading(struct out *out);
void tlp_print(struct out *out, const struct tlp *tlp);
void tlp_print_json(struct out *out, const struct tlp *tlp);

void summary_print(struct out *out, const struct summary *summary, size_t page_count);
void summary_print_json(struct out *out, const struct summary *summary, size_t page_count);

static inline void json_pci_id(struct out *out, const char *key, unsigned id)
{
	char text[TLP_ID_SIZE];

	json_slice(out, key, slice_between(text, tlp_id_format(text, id)));
}

#endif
