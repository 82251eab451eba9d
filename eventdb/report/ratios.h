/* Figures that put a count in proportion, such as instructions per cycle. */
#ifndef EVENTDB_REPORT_RATIOS_H
#define EVENTDB_REPORT_RATIOS_H

#include "eventdb/encode/generic.h"
#include "eventdb/report/lines.h"

/* Which of the kernel's generic events the attr is, if any. */
bool generic_of(const struct eventdb_attr *attr, struct generic_event *event);

/* Gives each line its ratio, if another line has what it is divided by. */
void ratios_find(struct lines *lines);

/* False if the line has no ratio, or nothing sound to work it out from. */
bool line_ratio(const struct line *line, uint64_t elapsed, double *ratio);

/* Whether it fell back to user code, where its event never happens. */
bool line_is_blind(const struct line *line);

#endif
