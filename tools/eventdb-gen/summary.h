/* The counts that a run ends with. */
#ifndef TOOLS_EVENTDB_GEN_SUMMARY_H
#define TOOLS_EVENTDB_GEN_SUMMARY_H

#include "eventdb/catalog/draft.h"
#include "tools/cli/importing.h"

void print_summary(struct session *session, struct import *import, const struct draft *draft);

#endif
