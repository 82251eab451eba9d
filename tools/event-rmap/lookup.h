/* event-rmap's main job: naming the codes in its operands. */
#ifndef TOOLS_EVENT_RMAP_LOOKUP_H
#define TOOLS_EVENT_RMAP_LOOKUP_H

#include "eventdb/decode/answer.h"
#include "tools/cli/session.h"

/*
 * The scope that --cpu, --sysfs, --db, --pmu and --exact choose: every CPU under --cpu all, and on
 * a CPU with no data. On failure it has said why, and returns the exit status.
 */
int lookup_scope(struct session *session, struct scope *scope);

int lookup_run(struct session *session);

#endif
