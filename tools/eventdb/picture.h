/* A picture of the bit fields of an event's config words. */
#ifndef TOOLS_EVENTDB_PICTURE_H
#define TOOLS_EVENTDB_PICTURE_H

#include "eventdb/table/table.h"
#include "tools/cli/out.h"

/* Draws config, and each other word that is not 0, with a blank line after each. */
void draw_config(struct out *out, const struct eventdb *db, const struct eventdb_event *event);

#endif
