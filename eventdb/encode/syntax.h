/*
 * perf's event language, cut into its parts. What the words mean is for the resolver to say.
 *
 *   list   = item { "," item }
 *   item   = event | [ word ] "{" event { "," event } "}" [ ":" modifiers ]
 *   event  = head [ "/" terms "/" [ ":" ] suffix ]  |  "mem:" ...
 *   head   = word { ":" word }
 *
 * White space around the parts is ignored.
 */
#ifndef EVENTDB_ENCODE_SYNTAX_H
#define EVENTDB_ENCODE_SYNTAX_H

#include "eventdb/base/error.h"

struct event_syntax {
	struct slice text; /* all of it */
	struct slice head;
	struct slice terms; /* terms.start is NULL if there are no slashes */
	struct slice suffix;
	bool opens_group, closes_group;
	struct slice group_modifiers; /* if it closes a group */
};

/* Starts as { spec, slice_of(spec) }. */
struct scanner {
	const char *spec; /* errors are placed from here */
	struct slice rest;
	const char *open_brace; /* NULL outside a group */
	bool done;
};

/* 1 for an event, 0 at the end, or -EINVAL. */
int syntax_next(struct scanner *scanner, struct event_syntax *event, struct eventdb_error *error);

#endif
