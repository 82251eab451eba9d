/* How alike two events are, by the words of their names and descriptions. */
#ifndef EVENTDB_QUERY_LIKENESS_H
#define EVENTDB_QUERY_LIKENESS_H

#include "eventdb/table/table.h"

#define WORDS_MAX 64

/* The hashes of a text's words, sorted and without repeats. */
struct words {
	uint32_t hashes[WORDS_MAX];
	size_t count;
};

/* Words that vendors use for the same thing, such as LLC and L3, are made one. */
void words_of(struct words *words, const char *text);

/* From 0 for no word in common to 100 for all of them: Dice's coefficient. */
unsigned words_likeness(const struct words *a, const struct words *b);

/* Whether the texts have the same letters and digits in the same order, without case. */
bool texts_read_the_same(const char *a, const char *b);

#endif
