/* A page about one thing: paragraphs, and facts with their labels in a margin. */
#ifndef TOOLS_EVENTDB_FACTS_H
#define TOOLS_EVENTDB_FACTS_H

#include "tools/cli/out.h"

#define FACT_COLUMN 14

/* Each line of `text` is a paragraph. A blank line follows unless `text` is empty. */
void put_paragraphs(struct out *out, const char *text);

/* Starts a line and goes to FACT_COLUMN; the caller ends the line. */
void put_label(struct out *out, const char *label);

/* A whole fact. put_fact() leaves out one whose text is empty. */
void put_fact(struct out *out, const char *label, const char *text);
void put_factf(struct out *out, const char *label, const char *format, ...) PRINTF_LIKE(3);

#endif
