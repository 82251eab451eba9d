/*
 * What the files behind given.h share:
 *
 *   given-codes.c  reads a list, with the decoder where perf would not take it
 *   given.c        turns the resolver's attrs into givens
 *   given-spell.c  writes one for perf
 */
#ifndef EVENTDB_QUERY_GIVEN_PARTS_H
#define EVENTDB_QUERY_GIVEN_PARTS_H

#include "eventdb/encode/spell.h"
#include "eventdb/query/given.h"

/* As givens_read() for the resolver's spellings, but a failure may leave some appended. */
int givens_resolve(struct givens *givens, struct eventdb_machine *machine, const char *text,
		   struct eventdb_error *error);

struct spellings {
	char spec[SPELL_SIZE], perf[SPELL_SIZE]; /* see struct given */
};

/* An attr that stands for every instance gets the kind's name. */
int given_spell(const struct eventdb *db, const struct eventdb_attr *attr,
		const struct given *given, struct spellings *spellings,
		struct eventdb_error *error);

#endif
