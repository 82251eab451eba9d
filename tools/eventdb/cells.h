/* The pieces that the commands' tables share. */
#ifndef TOOLS_EVENTDB_CELLS_H
#define TOOLS_EVENTDB_CELLS_H

#include "eventdb/table/table.h"
#include "tools/cli/out.h"

#define GAP 2

/* The whole code in a word: "0x1c3", "0x12a,config1=0x10001", or the terms if it has no config. */
void put_code(struct out *out, const struct eventdb *db, const struct eventdb_event *event);
size_t code_width(const struct eventdb *db, const struct eventdb_event *event);
size_t hex_width(uint64_t value);

/* Pads to `column`, and writes at least GAP spaces. */
void next_column(struct out *out, size_t column);

/* Adds a CPU's short name to a list, which wraps to `indent` on a terminal. Returns its length. */
size_t put_cpu(struct out *out, size_t indent, const struct eventdb *db,
	       const struct eventdb_cpu *cpu, bool is_first);

#endif
