/* A list of attrs, with what the resolver needs to know of each while it arranges them. */
#ifndef EVENTDB_ENCODE_ATTRS_H
#define EVENTDB_ENCODE_ATTRS_H

#include "eventdb/base/array.h"
#include "eventdb/encode/modifiers.h"
#include "eventdb/machine/machine.h"

struct entry {
	struct eventdb_attr attr;
	struct eventdb_machine *machine;
	struct instance *instance; /* NULL for the kernel's fixed types */
	const char *shared_terms;  /* names the field that was meant, where several share config1 */
	struct modifiers modifiers;
	unsigned rank, order; /* its leader's place in the string, and its own in the group */
	bool is_named;	      /* by a name= term */
	bool in_group;
	bool leads_loose_metrics; /* slots, made the leader of top-down events outside braces */
};

struct eventdb_attrs {
	ARRAY(struct entry) entries;
	struct arena strings;
	unsigned origin_count;
};

DEFINE_CLEANUP(struct eventdb_attrs *, eventdb_attrs_free)

/* The PMU instance behind an attr of a list; NULL for software, tracepoints and breakpoints. */
static inline struct instance *attr_instance(const struct eventdb_attr *attr)
{
	return ((const struct entry *)attr)->instance;
}

static inline struct eventdb_machine *attr_machine(const struct eventdb_attr *attr)
{
	return ((const struct entry *)attr)->machine;
}

static inline const char *attr_shared_terms(const struct eventdb_attr *attr)
{
	return ((const struct entry *)attr)->shared_terms;
}

static inline bool attr_is_named(const struct eventdb_attr *attr)
{
	return ((const struct entry *)attr)->is_named;
}

/* The level to try first. */
static inline unsigned attr_precise_ip(const struct eventdb_attr *attr)
{
	return attr->flags & EVENTDB_ATTR_PRECISE_MAX ? 3 : attr->precise_ip & 3;
}

/* perf_event_attr's name for each flag that is one of its bits. */
struct attr_flag_name {
	uint32_t flag;
	char name[16];
};

/* Ends with a flag of 0. */
extern const struct attr_flag_name attr_flag_names[];

#endif
