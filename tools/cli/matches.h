/* Printing what a code was found to be, for event-rmap and its modules. */
#ifndef TOOLS_CLI_MATCHES_H
#define TOOLS_CLI_MATCHES_H

#include "eventdb/decode/answer.h"
#include "tools/cli/out.h"

/*
 * For people: a sentence for each reading, then its matches, with a long tail summarised.
 * `is_host` makes it say "this CPU".
 */
void matches_print(struct out *out, const struct answer *answer, bool is_host);

/* The pieces of such a page: an event's name and code, and a paragraph under it. */
#define MATCHES_INDENT 9
void matches_print_name(struct out *out, const struct match *match, const char *remark);
void matches_print_line(struct out *out, const char *text);

/* Keys of the caller's own, which `write` adds to every object. */
struct extra_keys {
	void (*write)(struct out *out, const void *context);
	const void *context;
};

/* An object for each match, exact ones first, or a single one for none. `extra` may be NULL. */
void matches_print_json(struct out *out, const struct answer *answer,
			const struct extra_keys *extra);

#endif
