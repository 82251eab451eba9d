/* The code reader: what a piece of text says about an event, before any CPU is chosen. */
#ifndef EVENTDB_DECODE_CODE_H
#define EVENTDB_DECODE_CODE_H

#include "eventdb/base/error.h"

#define CODE_MAX_TERMS 32

enum code_form {
	CODE_HEX,    /* 0x1c3: `config`, or on AMD perhaps an event number */
	CODE_DIGITS, /* 451: as CODE_HEX, or else `decimal` */
	CODE_RAW,    /* r1c3: `config` and nothing else */
	CODE_PMC,    /* PMCx1C3: `config` is AMD's event number */
	CODE_TERMS,  /* cpu/event=0xc3,umask=1/, or a manual's EventSel=C3H UMask=01H */
	CODE_NAME,   /* a vendor's or the kernel's name, with whatever follows its colons */
	CODE_ATTR,   /* a perf_event_attr's `type`, `config` and `config1` */
};

struct code_term {
	struct slice name;
	uint64_t value;
	struct slice word; /* PTT's values may be words; `value` is then 0 */
	bool is_bare;	   /* written without a value: a flag, or the name of an event */
};

/* One event as it was written. Its slices are borrowed from the text. */
struct code {
	enum code_form form;
	struct slice text;
	struct slice prefix; /* libpfm4's "skx" of skx::NAME, which names a CPU; or empty */
	struct slice pmu;    /* empty if the text names none */
	struct slice name;
	uint64_t config, config1, decimal;
	uint32_t type;
	size_t term_count; /* in every form, terms go on top of the rest */
	struct code_term terms[CODE_MAX_TERMS];
};

/*
 * Takes the next event off `rest`, a part of the string that starts at `input`. Returns 1, or 0 at
 * the end. On failure `error` points into `input`, `code->text` is the event at fault, and `rest`
 * has moved past it.
 */
int code_next(const char *input, struct slice *rest, struct code *code,
	      struct eventdb_error *error);

/* The code of a perf_event_attr. `text` is what answers will call it. */
void code_from_attr(struct code *code, struct slice text, uint32_t type, uint64_t config,
		    uint64_t config1);

/* Whether a term says how to sample or report, as period= does. A code leaves those out. */
bool term_is_passive(struct slice name);

#endif
