/* What eventdb-gen and `eventdb import` both take and show. */
#ifndef TOOLS_CLI_IMPORTING_H
#define TOOLS_CLI_IMPORTING_H

#include "eventdb/import/import.h"
#include "tools/cli/session.h"

/* The operands, with the lines of stdin for "-". Starts zeroed. */
struct paths {
	ARRAY(const char *) list;
	struct arena arena;
};

/* Returns an exit status. */
int paths_read(struct paths *paths, struct session *session);
void paths_release(struct paths *paths);

/* If stderr is a terminal, one line there follows the import until progress_end(). */
void progress_start(struct session *session, struct import *import);
void progress_end(struct session *session);

/* "1 event" or "2 events". */
void print_count(struct out *out, size_t count, const char *noun);

#define TALLY_TEXT_SIZE 160

/* The words that follow the tally's count. Returns `text`. */
const char *tally_text(const struct tally *tally, char text[TALLY_TEXT_SIZE]);

/* A line for each of the import's tallies. */
void print_tallies(struct out *out, const struct import *import);

#endif
