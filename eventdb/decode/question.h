/*
 * One code on its way to an answer:
 *
 *   answer.c    decides which CPUs and PMUs are meant
 *   by-name.c   the readings of a vendor's or the kernel's name
 *   readings.c  the readings of a number; puts the terms on top of any, and has it matched
 */
#ifndef EVENTDB_DECODE_QUESTION_H
#define EVENTDB_DECODE_QUESTION_H

#include "eventdb/decode/answer.h"
#include "eventdb/encode/suffix.h"
#include "eventdb/table/names.h"

struct question {
	struct answer *answer;
	const struct scope *scope;
	const struct code *code;
	struct slice pmu;		   /* the PMU that is meant; empty if none was named */
	struct slice name;		   /* the event that is meant, with its suffix; or empty */
	const struct code_term *name_term; /* the term that is `name` and no field, or NULL */
	const struct suffix *suffix;	   /* what follows the name, or NULL */
	bool found_pmu;
};

/* Where the first reason for having no reading goes; NULL once there is one. */
static inline struct eventdb_error *obstacle_of(const struct question *question)
{
	struct eventdb_error *obstacle = &question->answer->obstacle;

	return question->scope->cpus && !obstacle->message[0] ? obstacle : NULL;
}

/* These return 0 or -ENOMEM. Having nothing to add is no failure. */

/* Adds the reading, with the code's terms on top, and its matches. */
int reading_add(const struct question *question, struct reading reading);

/* Adds a reading on a PMU that is in no table, with `name` as its match. */
int reading_add_foreign(const struct question *question, struct reading reading, struct slice name);

/* Places the code's terms on the reading. If they do not fit, says why and returns false. */
bool reading_place_terms(const struct question *question, const struct layout *layout,
			 struct reading *reading);

int read_number_on(const struct question *question, const struct eventdb_pmu *pmu);

/* The question's name on one PMU of the CPU or, given NULL, on any. */
int read_name_on(const struct question *question, const struct eventdb_cpu *cpu,
		 const struct eventdb_pmu *pmu);

/* The name, or the terms, on the PMUs that only sysfs knows. It sets `found_pmu`. */
int read_from_sysfs(struct question *question);

/* The first term that is no field of `layout` and has no value, or NULL. */
const struct code_term *find_name_term(const struct code *code, const struct layout *layout);

#endif
