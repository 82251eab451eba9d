/* The events that a PMU publishes in its events/ directory. */
#ifndef EVENTDB_MACHINE_ALIASES_H
#define EVENTDB_MACHINE_ALIASES_H

#include "eventdb/machine/machine.h"

struct alias {
	const char *name;
	uint32_t hash;

	/* The rest is valid once alias_find() has returned it. */
	atomic_bool is_loaded;
	const char *terms; /* a value of "?" is for the user to give */
	const char *unit;
	double scale;
	uint32_t flags; /* EVENTDB_ATTR_PER_PACKAGE and _SNAPSHOT */
};

struct alias_list {
	size_t count;
	struct alias items[];
};

/* The names alone, in natural order. A stand-in has those that the built-in map vouches for. */
int aliases_of(struct eventdb_machine *machine, struct instance *instance,
	       const struct alias_list **list, struct eventdb_error *error);

/* Compares without case. `*alias` is NULL if there is none, which is no error. */
int alias_find(struct eventdb_machine *machine, struct instance *instance, struct slice name,
	       const struct alias **alias, struct eventdb_error *error);

/* Reads a scale such as "6.1e-5" whatever the caller's locale. False if it is no number. */
bool scale_parse(const char *text, double *scale);

#endif
