/* What the module exports, for module_run(). */
#ifndef TOOLS_MODULES_RECORDING_COMMANDS_H
#define TOOLS_MODULES_RECORDING_COMMANDS_H

#include "tools/cli/module.h"

MODULE_EXPORT int decode_trace(struct session *session);
MODULE_EXPORT int summarize_trace(struct session *session);
MODULE_EXPORT int rank_blocks(struct session *session);
MODULE_EXPORT int name_recording(struct session *session);

#endif
