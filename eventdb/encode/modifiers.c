/* From modifier letters to attr flags, and back. */
#include "eventdb/encode/modifiers.h"

#include "eventdb/base/array.h"
#include "eventdb/base/error.h"

#define MAX_PRECISE_IP 3

/* Asking for one member of either set excludes the others. */
#define PRIVILEGES                                                                                 \
	(EVENTDB_ATTR_EXCLUDE_USER | EVENTDB_ATTR_EXCLUDE_KERNEL | EVENTDB_ATTR_EXCLUDE_HV)
#define WORLDS (EVENTDB_ATTR_EXCLUDE_HOST | EVENTDB_ATTR_EXCLUDE_GUEST)

static const struct {
	char letter;
	uint32_t flag;
} rows[] = {
	{ 'u', EVENTDB_ATTR_EXCLUDE_USER }, { 'k', EVENTDB_ATTR_EXCLUDE_KERNEL },
	{ 'h', EVENTDB_ATTR_EXCLUDE_HV },   { 'G', EVENTDB_ATTR_EXCLUDE_GUEST },
	{ 'H', EVENTDB_ATTR_EXCLUDE_HOST }, { 'I', EVENTDB_ATTR_EXCLUDE_IDLE },
	{ 'D', EVENTDB_ATTR_PINNED },	    { 'e', EVENTDB_ATTR_EXCLUSIVE },
	{ 'P', EVENTDB_ATTR_PRECISE_MAX },  { 'W', EVENTDB_ATTR_WEAK_GROUP },
	{ 'S', EVENTDB_ATTR_SAMPLE_READ },
};

static int add_letter(struct modifiers *modifiers, char letter, struct eventdb_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		if (rows[i].letter != letter)
			continue;
		if (modifiers->asked & rows[i].flag)
			return error_set(error, -EINVAL, "the modifier '%c' is given twice",
					 letter);
		modifiers->asked |= rows[i].flag;
		return 0;
	}
	switch (letter) {
	case 'p':
		if (++modifiers->precise_ip > MAX_PRECISE_IP)
			return error_set(error, -EINVAL, "the most precise level is 'ppp'");
		return 0;
	case 'X':
		modifiers->keep_group = true;
		return 0;
	case 'b': /* perf adds up the same counts through BPF */
		return 0;
	case 'R':
		return error_set(error, -EINVAL,
				 "'R' asks perf for a retirement latency, which is no event");
	default:
		error_describe(error, "unknown modifier '%c'",
			       letter > ' ' && letter < 0x7f ? letter : '?');
		error_hint(error, "the modifiers are u, k, h, G, H, I, D, e, p, P, S, W, X and b");
		return -EINVAL;
	}
}

int modifiers_parse(struct modifiers *modifiers, struct slice letters, struct slice *bad,
		    struct eventdb_error *error)
{
	struct modifiers sum = *modifiers;

	for (size_t i = 0; i < letters.length; i++) {
		if (add_letter(&sum, letters.start[i], error) < 0) {
			*bad = (struct slice){ letters.start + i, 1 };
			return -EINVAL;
		}
	}
	*modifiers = sum;
	return 0;
}

void modifiers_inherit(struct modifiers *member, const struct modifiers *group, bool is_leader)
{
	member->asked |= group->asked & (is_leader ? ~0U : ~(uint32_t)LEADER_ONLY);
	if (group->precise_ip)
		member->precise_ip = group->precise_ip;
}

void modifiers_apply(const struct modifiers *modifiers, struct eventdb_attr *attr)
{
	uint32_t flags = modifiers->asked;

	if (flags & PRIVILEGES)
		flags ^= PRIVILEGES;
	if (flags & WORLDS)
		flags ^= WORLDS;
	attr->flags |= flags | modifiers->denied;
	attr->precise_ip = modifiers->precise_ip;
}

void modifiers_format(const struct eventdb_attr *attr, char letters[MODIFIERS_SIZE])
{
	struct eventdb_attr inverse = { 0 };

	/* Turning inclusions into exclusions is its own inverse. */
	modifiers_apply(&(struct modifiers){ .asked = attr->flags }, &inverse);
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
		if (inverse.flags & rows[i].flag)
			*letters++ = rows[i].letter;
	for (uint32_t level = 0; level < attr->precise_ip && level < MAX_PRECISE_IP; level++)
		*letters++ = 'p';
	*letters = '\0';
}
