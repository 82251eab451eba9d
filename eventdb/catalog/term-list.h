/* Collecting an event's terms, and writing them the one way that the table has them. */
#ifndef EVENTDB_CATALOG_TERM_LIST_H
#define EVENTDB_CATALOG_TERM_LIST_H

#include "eventdb/table/layout.h"

#define TERM_LIST_MAX 32
#define TERM_NAME_MAX 30
#define TERM_LIST_TEXT_SIZE (TERM_LIST_MAX * (TERM_NAME_MAX + sizeof("=0xffffffffffffffff")))

/* Starts with `count` at 0. Names are borrowed. */
struct term_list {
	size_t count;
	struct listed_term {
		struct slice name;
		uint64_t value;
	} terms[TERM_LIST_MAX];
};

/* A value for a term that is already there must have all the bits of the earlier one. */
int term_list_add(struct term_list *list, struct slice name, uint64_t value,
		  struct eventdb_error *error);

/* Adds each of "filter_opc=0x182,tid_en". */
int term_list_parse(struct term_list *list, struct slice terms, struct eventdb_error *error);

/* Lower-case hex, without the terms that are 0; if all are, the first stays. */
void term_list_format(const struct term_list *list, char text[TERM_LIST_TEXT_SIZE]);

#endif
