/*
 * Finding the places in free text that may be event codes:
 *
 *   r1c3:u                            a raw code, where it cannot be a register or a word
 *   cpu/event=0xc3,umask=1/u          terms, with or without their PMU
 *   type=PERF_TYPE_RAW, config=0x1c3  a dumped perf_event_attr, on one line or several
 *   raw 0x1c3  PMCx0C3  Event[0x43F960]  EventSel=D1H UMask=01H
 *
 * A bare number is never one. Whether a spot is an event is for the code reader to say.
 */
#ifndef EVENTDB_DECODE_SPOTS_H
#define EVENTDB_DECODE_SPOTS_H

#include "eventdb/base/slice.h"

#define SPOT_BEHIND 1024 /* how far the text is looked at, before a spot and after it */
#define SPOT_AHEAD 4096
#define SPOT_PADDING 32

/* One NUL stands before `start`, and SPOT_PADDING of them at `end`. */
struct spot_text {
	const char *start, *end;
};

struct spot {
	struct slice code;
	const char *note_at; /* where its name goes */
	bool is_doubtful;    /* only an exact match shows that it is an event */
	bool is_config;	     /* a number that is a config, whatever else it could be read as */
	char separator;	     /* between the columns of its line, if that is perf stat -x's; or 0 */
};

/* The next place in [from, limit) that is worth a closer look, or `limit`. */
const char *spot_next_anchor(const char *from, const char *limit);

bool spot_read(struct spot_text text, const char *anchor, struct spot *spot);

#endif
