/* The code reader: what a piece of text says about an event, before any CPU is chosen. */
#ifndef EVENTDB_DECODE_CODE_H
#define EVENTDB_DECODE_CODE_H

#include "eventdb/base/error.h"

#define CODE_MAX_TERMS 32

enum code_form {
	CODE_HEX,   /* 0x1c3: `config`, or on AMD perhaps an event number */
	CODE_RAW,   /* r1c3: `config` and nothing else */
	CODE_TERMS, /* cpu/event=0xc3,umask=1/ */
	CODE_ATTR,  /* a perf_event_attr's `type`, `config` and `config1` */
};

struct code_term {
	struct slice name;
	uint64_t value;
	bool is_bare; /* written without a value: a flag, or the name of an event */
};

/* One event as it was written. Its slices are borrowed from the text. */
struct code {
	enum code_form form;
	struct slice text;
	struct slice pmu; /* empty if the text names none */
	uint64_t config, config1;
	uint32_t type;
	size_t term_count;
	struct code_term terms[CODE_MAX_TERMS];
};

/*
 * Takes the next event off `rest`, a part of the string that starts at `input`. Returns 1, or 0 at
 * the end. On failure `error` points into `input`, and `code->text` is the event at fault.
 */
int code_next(const char *input, struct slice *rest, struct code *code,
	      struct eventdb_error *error);

/* The code of a perf_event_attr. `text` is what answers will call it. */
void code_from_attr(struct code *code, struct slice text, uint32_t type, uint64_t config,
		    uint64_t config1);

#endif
