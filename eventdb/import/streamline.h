/* Between the parts of the Arm Streamline dialect. */
#ifndef EVENTDB_IMPORT_STREAMLINE_H
#define EVENTDB_IMPORT_STREAMLINE_H

#include "eventdb/import/xml-file.h"

/* A PMU that counts a set of events. */
struct set_user {
	struct catalog_cpu *cpu;
	const char *pmu, *identifier, *obstacle;
	const char *soc; /* the title of its table, which becomes `cpu` with the first event */
	bool ignores_options;
	bool is_served; /* some file has the set */
	uint32_t next;	/* 1 + the index of another user of the set, or 0 */
};

/* Starts zeroed. */
struct set_users {
	ARRAY(struct set_user) rows;
	struct dict by_set; /* a set's name without "_cnt", to 1 + an index */
};

void set_users_release(struct set_users *users);

/* Reads pmus.xml, and claims its ids. */
int streamline_read_pmus(struct import *import, struct found_file *file, struct set_users *users,
			 struct eventdb_error *error);

#endif
