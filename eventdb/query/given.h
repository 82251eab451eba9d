/*
 * Events as people give them to port and fit: names, perf event strings, or codes in any spelling
 * that event-rmap takes. Each becomes a code on a kind of PMU.
 */
#ifndef EVENTDB_QUERY_GIVEN_H
#define EVENTDB_QUERY_GIVEN_H

#include "eventdb/base/array.h"
#include "eventdb/decode/kernel-events.h"
#include "eventdb/encode/generic.h"
#include "eventdb/encode/modifiers.h"
#include "eventdb/machine/machine.h"
#include "eventdb/table/kernel-map.h"

#define GIVEN_MAX 4096

struct given {
	const char *text; /* as it was written */
	const char *spec; /* as an event string, on this PMU alone; a vendor's name stays a name */
	const char *perf; /* the same, but in terms where perf would get the name wrong */
	const char *pmu;  /* the kind's name, or that of the one instance that was asked for */
	const struct eventdb_pmu *kind; /* NULL if no vendor's list describes the PMU */
	/* The event that was named, or that has the code, or that the code adds modifiers to. */
	const struct eventdb_event *event;
	uint64_t config, config1;	 /* without control bits */
	char generic[GENERIC_NAME_SIZE]; /* the kernel's name, such as "cpu-cycles", or "" */
	char modifiers[MODIFIERS_SIZE];
	unsigned precise_ip;
	unsigned origin;     /* equal among those that one written event gave */
	unsigned group;	     /* equal among those in one pair of braces; 0 outside */
	bool is_named;	     /* `event` was named, so its synonyms are no better */
	bool has_code;	     /* false for a generic event whose code is unknown */
	bool is_unsupported; /* a generic event that the kernel refuses on this PMU */
	bool has_topdown;    /* its PMU has a slots event, which leads the top-down metrics */
	bool is_software;
	bool is_one_instance;
	const char *reading; /* how an ambiguous code was taken, or "" */
};

static inline bool given_is_slots(const struct given *given)
{
	return given->has_topdown && given->config == SLOTS_CONFIG;
}

static inline bool given_is_topdown_metric(const struct given *given)
{
	return given->has_topdown && (given->config & ~0x700ULL) == 0x8000;
}

/* Starts zeroed. */
struct givens {
	struct given *items;
	size_t count, capacity;
	struct arena strings;
	unsigned origin_count;
};

/* Appends the events of `text`. On failure nothing is appended, and `error` points into `text`. */
int givens_read(struct givens *givens, struct eventdb_machine *machine, const char *text,
		struct eventdb_error *error);

/* Appends an event that the kernel may be unable to program. 0 or -ENOMEM. */
int givens_add_event(struct givens *givens, const struct eventdb *db, const char *text,
		     const struct eventdb_event *event);
void givens_release(struct givens *givens);

/* What Linux programs for a name of its own, such as "cpu-cycles", on any machine with this PMU. */
struct kernel_event kernel_event_on(const struct eventdb *db, const struct eventdb_pmu *pmu,
				    const char *name);

static inline bool kernel_event_has_code(struct kernel_event event)
{
	return event.support == KERNEL_SUPPORTED || event.support == KERNEL_IF_IMPLEMENTED;
}

/* The current name of an exact code, or NULL. */
const struct eventdb_event *event_of_code(const struct eventdb *db, const struct eventdb_pmu *pmu,
					  uint64_t config, uint64_t config1);

#endif
