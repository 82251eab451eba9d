/* A filter that copies text through and adds " [NAME]" after each event code that it knows. */
#ifndef EVENTDB_DECODE_ANNOTATE_H
#define EVENTDB_DECODE_ANNOTATE_H

#include "eventdb/decode/answer.h"
#include "eventdb/decode/spots.h"

#define ANNOTATE_CHUNK (128 << 10)

struct annotate_sink {
	void (*copy)(void *context, struct slice input);
	void (*note)(void *context, const char *names);
	void *context;
};

/* Starts zeroed, with `scope` and `sink` set. It holds a window of the input, and never more. */
struct annotator {
	const struct scope *scope;
	struct annotate_sink sink;
	struct answer answer;
	size_t scanned, copied, length; /* offsets into the window */
	char window[1 + SPOT_BEHIND + SPOT_AHEAD + ANNOTATE_CHUNK + SPOT_PADDING];
};

enum annotate_state {
	ANNOTATE_MORE,	 /* more input is at hand, so the last bytes can wait for it */
	ANNOTATE_PAUSED, /* all of it goes out now, though a word may yet go on */
	ANNOTATE_END,
};

/* Where to put up to ANNOTATE_CHUNK bytes of input. */
char *annotator_space(struct annotator *annotator);

/* Takes in `length` bytes that were put there. 0 or -ENOMEM. */
int annotator_feed(struct annotator *annotator, size_t length, enum annotate_state state);

#endif
