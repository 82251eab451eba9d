/* perf's modifier letters, the "upp" of cycles:upp. */
#ifndef EVENTDB_ENCODE_MODIFIERS_H
#define EVENTDB_ENCODE_MODIFIERS_H

#include <eventdb/eventdb.h>

#include "eventdb/base/slice.h"

#define MODIFIERS_SIZE 20
#define LEADER_ONLY (EVENTDB_ATTR_PINNED | EVENTDB_ATTR_EXCLUSIVE)

/* Starts zeroed. */
struct modifiers {
	uint32_t asked;	 /* attr flags; an EXCLUDE flag stands for the letter that includes it */
	uint32_t denied; /* libpfm4's u=0 */
	uint32_t precise_ip;
	bool keep_group;
};

/* Adds `letters`. On failure `*bad` is the letter at fault and nothing is added. */
int modifiers_parse(struct modifiers *modifiers, struct slice letters, struct slice *bad,
		    struct eventdb_error *error);

/* Adds a group's modifiers to a member's. Only the leader is pinned or exclusive. */
void modifiers_inherit(struct modifiers *member, const struct modifiers *group, bool is_leader);

void modifiers_apply(const struct modifiers *modifiers, struct eventdb_attr *attr);

/* The letters that give an attr's flags. */
void modifiers_format(const struct eventdb_attr *attr, char letters[MODIFIERS_SIZE]);

#endif
