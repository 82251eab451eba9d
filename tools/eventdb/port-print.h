/* Printing what became of an event on the CPU `to`. */
#ifndef TOOLS_EVENTDB_PORT_PRINT_H
#define TOOLS_EVENTDB_PORT_PRINT_H

#include "eventdb/query/port.h"
#include "tools/cli/session.h"

void port_print(struct out *out, const struct eventdb *db, const struct eventdb_cpu *to,
		const struct given *given, const struct port *port);
void port_print_json(struct out *out, const struct eventdb *db, const struct eventdb_cpu *to,
		     const struct given *given, const struct port *port);
void port_print_failure(struct out *out, const char *operand, const struct eventdb_error *error);

/* Whatever the user of the -e list should know, on stderr. */
void port_note(struct session *session, const struct eventdb *db, const struct eventdb_cpu *to,
	       const struct given *given, const struct port *port);

#endif
