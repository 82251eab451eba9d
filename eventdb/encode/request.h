/*
 * One event of a string on its way to attrs. The resolver's files, in the order it calls them:
 *
 *   resolve.c        walks the string
 *   resolve-head.c   decides what the words before any slash are
 *   suffix.c         other tools' modifiers, the :c1:e1 of a name
 *   resolve-name.c   a name, on every PMU that has it
 *   resolve-pmu.c    PMU/terms/, on every instance that PMU names
 *   resolve-kernel.c tracepoints and breakpoints
 *   build*.c         one attr from a meaning and terms
 *   groups.c         splits groups by PMU, and gives top-down events their leader
 */
#ifndef EVENTDB_ENCODE_REQUEST_H
#define EVENTDB_ENCODE_REQUEST_H

#include "eventdb/encode/attrs.h"
#include "eventdb/encode/generic.h"
#include "eventdb/encode/suffix.h"
#include "eventdb/encode/syntax.h"
#include "eventdb/machine/aliases.h"

#define MAX_CANDIDATES 32

struct request {
	struct eventdb_machine *machine;
	struct eventdb_attrs *attrs;
	struct eventdb_error *error;
	const char *spec;
	struct binding *binding; /* the device to tie events to, or NULL */

	struct event_syntax syntax;
	const char *text; /* syntax.text, kept with the attrs */
	size_t first;	  /* the index of the event's first entry */
	struct suffix suffix;
	char only_pmu[PREFIX_PMU_SIZE]; /* from libpfm4's prefix; "" for any */
};

/* What a name stands for on one PMU. */
struct meaning {
	enum {
		MEANS_NOTHING,
		MEANS_VENDOR,
		MEANS_ALIAS,
		MEANS_GENERIC,
		MEANS_RAW
	} kind;
	struct slice written;
	const struct eventdb_event *event;
	const struct alias *alias;
	struct generic_event generic; /* for MEANS_RAW, its config */
};

/* The vendors' events of one name, from the machine's CPUs and the SoC tables. */
struct candidates {
	size_t count;
	bool are_all; /* sysfs need not be asked for more */
	const struct eventdb_event *events[MAX_CANDIDATES];
};

/* Blames `span`, and returns `code`. */
static inline int request_blame(const struct request *request, struct slice span, int code)
{
	error_point_at(request->error, request->spec, span);
	return code;
}

#define request_fail(request, span, code, ...)                                                     \
	request_blame(request, span, error_set((request)->error, code, __VA_ARGS__))

static inline size_t request_added(const struct request *request)
{
	return request->attrs->entries.count - request->first;
}

int resolve_event(struct request *request);

void candidates_find(const struct eventdb_machine *machine, struct slice name, bool any_spelling,
		     struct candidates *candidates);

/* Each returns 0 with nothing added if there is no such name or PMU. */
int resolve_vendor_name(struct request *request, struct slice name,
			const struct candidates *candidates);
int resolve_alias(struct request *request, struct slice name);
int resolve_generic(struct request *request, struct slice name, struct generic_event generic);
int resolve_raw(struct request *request, struct slice name, uint64_t config);
int resolve_pmu(struct request *request, struct slice name);
int resolve_tracepoint(struct request *request, struct slice system, struct slice name);
int resolve_breakpoint(struct request *request, struct slice text);

int meaning_on(struct request *request, struct instance *instance, struct slice name,
	       struct meaning *meaning);

/* Appends the attr of `meaning`, which may be NULL, with the event's terms on top. */
int build_entry(struct request *request, struct instance *instance, const struct meaning *meaning);

/* Each says what is wrong and suggests a cure. */
int unknown_event(struct request *request, struct slice name, struct instance *instance);
int unknown_term(struct request *request, struct instance *instance, struct slice name,
		 struct slice span);
int unknown_pmu(struct request *request, struct slice name);

/* Marks the entries from `first` on as one group, or one for each PMU that they are on. */
void groups_close(struct eventdb_attrs *attrs, size_t first, const struct modifiers *modifiers);

/* Puts the entries from `first` on in their final order, and sets their leaders. */
int groups_arrange(struct request *request, size_t first);

#endif
