/*
 * From a code to names. A code has one reading for each way to take it on each PMU, and a reading
 * has matches:
 *
 *   code ─► readings (PMU, config, config1) ─► matches (exact ones, then the nearest)
 */
#ifndef EVENTDB_DECODE_ANSWER_H
#define EVENTDB_DECODE_ANSWER_H

#include "eventdb/base/array.h"
#include "eventdb/decode/code.h"
#include "eventdb/machine/machine.h"
#include "eventdb/table/kernel-map.h"

/* Where to look. */
struct scope {
	const struct eventdb *db;
	const struct eventdb_cpu *const *cpus; /* NULL for every CPU */
	size_t cpu_count;
	struct eventdb_machine *machine; /* whose sysfs knows PMU numbers and aliases, or NULL */
	const char *pmu;		 /* for a code that names none; NULL for the core PMUs */
	bool exact_only;
	bool is_uncore; /* without `pmu`, all the other PMUs are meant */
};

/* How an event relates to a code, from the closest. Every near one has the same event number. */
enum relation {
	MATCH_EXACT,
	MATCH_MODIFIED, /* the code is the event plus modifiers */
	MATCH_VARIANT,	/* the same umask, but the event needs other modifiers or config1 */
	MATCH_COVERED,	/* the event's umask is a part of the code's */
	MATCH_SIBLING,	/* another umask */
};

struct match {
	const struct eventdb_event *event; /* NULL for an exact match that only the kernel names */
	const char *name;
	uint64_t config, config1; /* the event's own */
	uint64_t compared;	  /* `config`, or the event's second code if that one was given */
	enum relation relation;
	unsigned distance;
};

enum reading_kind {
	READING_CONFIG,
	READING_TERMS,
	READING_AS_HEX, /* digits, which could also be decimal */
	READING_AS_DECIMAL,
	READING_AS_PMC, /* a bare number taken as AMD's event number */
	READING_NAME,	/* the code of a vendor's name */
	READING_KERNEL, /* what the kernel programs for a name of its own */
};

enum kernel_support {
	KERNEL_UNKNOWN, /* no such name, or nothing is known of this PMU's driver */
	KERNEL_UNSUPPORTED,
	KERNEL_IF_IMPLEMENTED, /* Arm: the data does not say whether the core has the event */
	KERNEL_SUPPORTED,
};

struct reading {
	enum reading_kind kind;
	/* NULL for one that no vendor lists, such as "software"; its one match has no event. */
	const struct eventdb_pmu *pmu;
	uint64_t config, config1;
	uint64_t control;	  /* the bits that were set aside */
	uint64_t overwritten[2];  /* the bits of both words that a later term cleared */
	const char *config1_term; /* the term that gave config1, or NULL */
	size_t first_match, match_count, exact_count;
	const char *pmu_name;
	const struct eventdb_event *named; /* for READING_NAME */

	/* For READING_KERNEL. An unsupported event has no config. */
	const char *kernel_name;
	uint64_t kernel_code[2]; /* config and config1 before any terms */
	enum kernel_support support;
	struct slice linux_version; /* the one described; empty if sysfs told */
};

/* A suggestion costs a thousand lookups, and nobody reads them for a whole file of wrong names. */
#define MAX_SUGGESTIONS 20

/* Starts zeroed, and is reused from one code to the next. */
struct answer {
	const struct eventdb *db;
	struct slice input;
	const struct eventdb_cpu *cpu; /* the first that was asked about; NULL for every CPU */
	ARRAY(struct reading) readings;
	ARRAY(struct match) matches;
	size_t exact_count;
	bool is_exact_only;
	struct eventdb_error obstacle; /* why there is no reading, if there is none */
	struct arena names;	       /* those that are in no table */
	struct kernel_map kernel_map;  /* of the PMU that was last asked about */
	/* A hash of each event's number on the PMU that was last scanned, for memchr(). */
	const struct eventdb_pmu *tagged_pmu;
	ARRAY(unsigned char) tags;
	size_t suggestions_made; /* for all codes so far; see MAX_SUGGESTIONS */
};

void answer_release(struct answer *answer);

/* Both replace the answer. They fail only with -ENOMEM: having no match is an answer too. */
int answer_code(struct answer *answer, const struct scope *scope, const struct code *code);
int answer_config(struct answer *answer, const struct eventdb *db, struct slice input,
		  const struct eventdb_pmu *pmu, uint64_t config, uint64_t config1);

/* Whether the code was answered: by a match, the kernel's code for it, or a PTT config's fields. */
bool answer_is_found(const struct answer *answer);

static inline bool match_is_deprecated(const struct match *match)
{
	return match->event && (match->event->flags & EVENTDB_EVENT_DEPRECATED);
}

/* Given two values for a field, perf ORs them, where a reading takes the later one. */
static inline bool reading_differs_in_perf(const struct reading *reading)
{
	return reading->overwritten[0] || reading->overwritten[1];
}

static inline const struct match *reading_matches(const struct answer *answer,
						  const struct reading *reading)
{
	return &answer->matches.items[reading->first_match];
}

#endif
