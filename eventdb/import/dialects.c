/* The dialects that we read. */
#include "eventdb/import/import.h"

extern const struct dialect linux_dialect, perfmon_dialect, perfmon_list_dialect, user_dialect;

const struct dialect *const dialects[] = {
	&perfmon_dialect,
	&linux_dialect,
	&perfmon_list_dialect,
	&user_dialect, /* last: it takes the event lists that belong to no vendor's tree */
	NULL,
};
