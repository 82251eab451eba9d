/* Ported events, gathered into one list for perf's -e. */
#ifndef EVENTDB_QUERY_PORT_LIST_H
#define EVENTDB_QUERY_PORT_LIST_H

#include "eventdb/query/port.h"

struct port_member {
	const char *perf;
	const char *core; /* its PMU, if that is one of a hybrid CPU's kinds of core; or NULL */
	unsigned origin, group;
	bool is_generic; /* `perf` names no PMU, so it counts on every kind of core */
};

/* Starts zeroed. */
struct port_list {
	ARRAY(struct port_member) members;
	ARRAY(char) text;
	struct arena strings;
};

/* Takes the answers in the order of their events. 0 or -ENOMEM. */
int port_list_add(struct port_list *list, const struct eventdb *db, const struct given *given,
		  const struct port *port);

/* Fills `text`. A group cannot span kinds of core, so each kind gets its own. 0 or -ENOMEM. */
int port_list_write(struct port_list *list);
void port_list_release(struct port_list *list);

#endif
