/* Putting matches into words. */
#ifndef EVENTDB_DECODE_EXPLAIN_H
#define EVENTDB_DECODE_EXPLAIN_H

#include "eventdb/decode/answer.h"

#define EXPLAIN_SIZE 512
#define MAX_DIFFERENCES (LAYOUT_MAX_FIELDS + 2)

struct difference {
	const char *term; /* "config" or "config1" for bits that are in no field */
	uint64_t given, needed;
};

/* The fields in which a match's event differs from the reading. Returns how many. */
size_t match_differences(const struct answer *answer, const struct reading *reading,
			 const struct match *match, struct difference *differences);

/* Appends "cmask=2" or "umask=0x2", as people write that term. */
void explain_term(char text[EXPLAIN_SIZE], const char *term, uint64_t value);

/* What the code adds to a MATCH_MODIFIED event, as terms: "cmask=2,inv=1". */
void explain_modifiers(const struct answer *answer, const struct reading *reading,
		       const struct match *match, char text[EXPLAIN_SIZE]);

/* Sentences on how a near match differs: "It needs cmask=1 and edge=1, which your code lacks." */
void explain_differences(const struct answer *answer, const struct reading *reading,
			 const struct match *match, char text[EXPLAIN_SIZE]);

/* The names of the control bits that were set aside: "enable, interrupt and user". */
void explain_control(const struct reading *reading, char text[EXPLAIN_SIZE]);

/* The PMU's CPU, with its kind of core if it has several: "Alder Lake E-cores". */
void explain_cpu(const struct eventdb *db, const struct eventdb_pmu *pmu, char text[EXPLAIN_SIZE]);

enum verdict {
	VERDICT_NONE,	   /* "" */
	VERDICT_NEAR,	   /* "MACHINE_CLEARS.COUNT": the nearest event, which the code is not */
	VERDICT_AMBIGUOUS, /* "one of 18 FRONTEND_RETIRED events": config1 would tell which */
	VERDICT_COVERS,	   /* "A and B": the code ORs their umasks */
	VERDICT_MODIFIED,  /* "IDQ.DSB_UOPS with cmask=2" */
	VERDICT_EXACT,	   /* "A", or "A or B" if several current names have the code */
};

/* A reading in a few words, as above. */
enum verdict explain_reading(const struct answer *answer, const struct reading *reading,
			     char text[EXPLAIN_SIZE]);

#endif
