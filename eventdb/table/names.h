/* The rules by which different spellings name the same event or the same kind of PMU. */
#ifndef EVENTDB_TABLE_NAMES_H
#define EVENTDB_TABLE_NAMES_H

#include "eventdb/base/slice.h"

#define EVENT_NAME_MAX 255

/*
 * Intel writes OFFCORE_RESPONSE_0.X and OFFCORE_RESPONSE:request=A:response=B where Linux has
 * OFFCORE_RESPONSE.X and OFFCORE_RESPONSE.A.B. If `name` is such a name, writes Linux's.
 */
bool event_name_from_perfmon(struct slice name, char linux_name[EVENT_NAME_MAX + 1]);

/*
 * Whether `name` is `kind` or one of its instances. "uncore_" is optional in both, and an instance
 * has numbers after the kind's words: uncore_iio_3, hisi_sccl1_l3c2, ali_drw_21080.
 */
bool pmu_name_is_of_kind(struct slice name, struct slice kind);

static inline bool pmu_name_is_ptt(struct slice name)
{
	return pmu_name_is_of_kind(name, slice_of("hisi_ptt"));
}

/* Writes a name that perf matches with every instance of `kind`: "hisi_sccl*_l3c*" for HiSilicon.
 */
void pmu_kind_for_perf(const char *kind, char *text, size_t size);

#endif
