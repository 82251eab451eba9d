/* Writing an event as a string that needs no event table, so that any version of perf takes it. */
#ifndef EVENTDB_ENCODE_SPELL_H
#define EVENTDB_ENCODE_SPELL_H

#include "eventdb/table/table.h"

#define SPELL_SIZE (LAYOUT_TERMS_SIZE + 256)

/* Elsewhere, as on Arm, only sysfs can tell its name. */
bool core_pmu_is_called_cpu(const struct eventdb *db, const struct eventdb_cpu *cpu);

/* "uncore_iio/event=0x83,umask=0x4/", or "r11" where the core PMU's name varies, as on Arm. */
void spell_event_for_perf(const struct eventdb *db, const struct eventdb_event *event,
			  char text[SPELL_SIZE]);

/* "r1c3". False if that would lose config1 or the PMU. */
bool spell_event_as_raw(const struct eventdb *db, const struct eventdb_event *event,
			char text[SPELL_SIZE]);

/* perf knows Linux's names, and programs them wrongly wherever we had to correct Linux. */
bool perf_knows_name(const struct eventdb *db, const struct eventdb_event *event);

#endif
