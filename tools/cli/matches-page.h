/* What matches-sentence.c and matches-text.c share. */
#ifndef TOOLS_CLI_MATCHES_PAGE_H
#define TOOLS_CLI_MATCHES_PAGE_H

#include "eventdb/decode/describe.h"
#include "tools/cli/matches.h"

struct page {
	struct out *out;
	const struct answer *answer;
	const struct reading *reading;
	bool is_host;
	bool is_first; /* no other reading has been printed */
};

/* The reading's answer in a sentence, and what became of the input on the way. */
enum verdict page_print_opening(const struct page *page);

#endif
