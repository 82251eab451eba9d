/*
 * perf's terms, as users, sysfs aliases and the table write them:
 *
 *   terms = term { "," term }
 *   term  = name [ "=" value ]        a value may be in 'single quotes'
 */
#ifndef EVENTDB_TABLE_TERMS_H
#define EVENTDB_TABLE_TERMS_H

#include <eventdb/eventdb.h>

#include "eventdb/base/slice.h"

struct term {
	struct slice name;
	struct slice value; /* without its quotes; value.start is NULL for a bare name */
};

/* Takes the next term off `rest`, without the spaces around its parts. False at the end. */
bool terms_next(struct slice *rest, struct term *term);
/* The same where a metric may have written `event\=0xe\,umask\=1`. */
bool terms_next_escaped(struct slice *rest, struct term *term);

/* The term's value as a number; 1 for a bare name. */
int term_number(const struct term *term, uint64_t *value, struct eventdb_error *error);

/* Finds the last term called `name`. */
bool terms_find(struct slice terms, const char *name, struct term *term);

/* Whether perf's term gives a sampling period or frequency. */
bool term_is_rate(struct slice name);
/* Whether it tells a recorder what to do, as call-graph does, and not which event to count. */
bool term_is_setting(struct slice name);

#endif
