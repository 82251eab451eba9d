/* The dialects that we read. docs/dialects.md describes each. */
#include "eventdb/import/import.h"

extern const struct dialect perfmon_dialect, linux_dialect, arm_telemetry_dialect, arm_data_dialect,
	streamline_dialect, codexl_dialect, user_dialect;

const struct dialect *const dialects[] = {
	&perfmon_dialect,
	&linux_dialect,
	&arm_telemetry_dialect,
	&arm_data_dialect,
	&streamline_dialect,
	&codexl_dialect,
	&user_dialect, /* last: it takes the event lists that belong to no vendor's tree */
	NULL,
};
