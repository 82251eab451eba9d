/* What event-rmap does in place of a lookup, when an option asks. Each returns the exit status. */
#ifndef TOOLS_EVENT_RMAP_MODES_H
#define TOOLS_EVENT_RMAP_MODES_H

#include "tools/cli/session.h"

int generic_run(struct session *session);
int annotate_run(struct session *session);
int live_run(struct session *session);

#endif
