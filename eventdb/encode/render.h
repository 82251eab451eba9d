/* Resolved attrs written out again, in forms that need no event table. */
#ifndef EVENTDB_ENCODE_RENDER_H
#define EVENTDB_ENCODE_RENDER_H

#include "eventdb/encode/attrs.h"
#include "eventdb/encode/spell.h"

/* One attr with its modifiers, as any version of perf takes it: "cpu/event=0xc0/u". */
int render_for_perf(const struct eventdb_attr *attr, char text[SPELL_SIZE],
		    struct eventdb_error *error);

/* "rc0:u". Refused where that would lose the PMU, config1 or anything else. */
int render_as_raw(const struct eventdb_attr *attr, char text[SPELL_SIZE],
		  struct eventdb_error *error);

/* An initialiser for a struct perf_event_attr. Refused if only sysfs could tell its type. */
int render_as_c(const struct eventdb_attr *attr, char text[SPELL_SIZE],
		struct eventdb_error *error);

#endif
