/* An event, with its modifiers, carried from one CPU to another. */
#ifndef EVENTDB_QUERY_PORT_H
#define EVENTDB_QUERY_PORT_H

#include "eventdb/encode/spell.h"
#include "eventdb/query/counterpart.h"
#include "eventdb/query/given.h"

#define PORT_MAX_ANSWERS 4

enum port_status {
	PORT_SAME,
	PORT_REENCODED,
	PORT_RENAMED,
	PORT_MISSING
};

struct port {
	enum port_status status;
	const struct eventdb_pmu *pmu; /* on the new CPU; NULL if it has none that could count it */
	struct counterpart counterpart;
	bool has_code;
	uint64_t config, config1;	  /* the counterpart's, with `terms` */
	char terms[LAYOUT_TERMS_SIZE];	  /* what the given event adds to its name: "cmask=0x2" */
	char perf[SPELL_SIZE];		  /* needs no event table; "" if there is no counterpart */
	char problem[EVIDENCE_SIZE];	  /* why it is missing or cannot be used, or "" */
	const struct eventdb_event *trap; /* the other event that the old code is on the new CPU */
};

/*
 * Gives an answer for each kind of core that `to` has, or else one. Returns how many, or -ENOMEM.
 * The table must have the events of both CPUs, and the more others the better the evidence.
 */
int port_event(struct port answers[PORT_MAX_ANSWERS], const struct eventdb *db,
	       const struct given *given, const struct eventdb_cpu *to);

#endif
