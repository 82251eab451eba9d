/* The counters of one PMU, and the kernel's rules for them from data/counters.tsv. */
#ifndef EVENTDB_QUERY_BANK_H
#define EVENTDB_QUERY_BANK_H

#include "eventdb/base/bit.h"
#include "eventdb/table/table.h"

/* A set of counters has the general ones from bit 0, then the fixed ones, then top-down metrics. */
#define FIRST_FIXED 32
#define FIRST_METRIC 48
#define GENERAL_COUNTERS UINT32_MAX
#define BANK_MAX_ROWS 8

/* How the machine is set up. Each of these concerns the core PMUs only. */
struct conditions {
	bool smt_off;
	bool nmi_watchdog;
	unsigned general_limit, fixed_limit; /* UINT_MAX for as many as the CPU has */
};

/* The counters of one PMU. */
struct bank {
	const struct eventdb *db;
	const struct eventdb_pmu *kind;
	struct conditions conditions;
	struct slice rules[BANK_MAX_ROWS];
	size_t row_count;
	uint64_t general; /* those that can be used */
	uint64_t listed;  /* those that the vendor's list takes the PMU to have */
	bool is_unlimited, is_assumed, is_power;
};

/* `kind` is NULL for a PMU that no list describes. */
void bank_init(struct bank *bank, const struct eventdb *db, const struct eventdb_pmu *kind,
	       const struct conditions *conditions);

/* Steps through the rules of the bank's rows. Starts zeroed. */
struct rule_cursor {
	size_t row;
	struct slice rest, key;
	uint64_t value;
};

bool bank_next_rule(const struct bank *bank, struct rule_cursor *cursor);

/* The value of the first rule with this key, or 0. */
uint64_t bank_rule(const struct bank *bank, const char *key);

/* Whether a key such as "ed0-df" has this letter, and `number` in its range. */
bool rule_covers(struct slice key, char letter, uint64_t number);

/* "0,1,2,3" as a set; 0 for "Fixed counter 1" and other words. */
uint64_t counters_parse(const char *text);

/* "counter 2", "counters 0-3 and fixed counter 1", "PMC 1". */
void counters_describe(const struct bank *bank, uint64_t counters, char *text, size_t size);

#endif
