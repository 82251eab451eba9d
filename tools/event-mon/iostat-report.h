/* What event-mon iostat prints: a table, JSON Lines or CSV. */
#ifndef TOOLS_EVENT_MON_IOSTAT_REPORT_H
#define TOOLS_EVENT_MON_IOSTAT_REPORT_H

#include "eventdb/traffic/traffic.h"
#include "tools/event-mon/measure.h"

/* A measurement's context. */
struct iostat_report {
	const struct sysfs *sysfs;
	struct routes routes;
	struct traffic *traffic; /* of each route */
	bool by_port;
	bool is_list;		   /* the routes alone, with no counts */
	const char **device_lists; /* each route's devices, with spaces between */
	double peak;		   /* the highest load so far */
	size_t drawn_lines;	   /* of the table that the next one replaces */
};

/* iostat-records.c */
void iostat_print_json(const struct measurement *measurement);
void iostat_print_csv_heading(const struct measurement *measurement);
void iostat_print_csv(const struct measurement *measurement);

/* iostat-table.c */
void iostat_print_list(const struct measurement *measurement);
void iostat_print_table(const struct measurement *measurement);

#endif
