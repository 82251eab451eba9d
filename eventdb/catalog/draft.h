/*
 * A table in memory. The catalog and the database both fill one with rows, in the order that
 * table.h gives, and draft_finish() derives the rest.
 */
#ifndef EVENTDB_CATALOG_DRAFT_H
#define EVENTDB_CATALOG_DRAFT_H

#include "eventdb/base/array.h"
#include "eventdb/base/cleanup.h"
#include "eventdb/base/dict.h"
#include "eventdb/base/error.h"
#include "eventdb/table/names.h"
#include "eventdb/table/table.h"

/* Zero bytes after the last string, so that a lookup may read a name's length ahead anywhere. */
#define STRINGS_PADDING (EVENT_NAME_MAX + 1)

struct draft {
	struct eventdb table; /* valid after draft_finish(); first, so that it leads back here */
	ARRAY(char) strings;
	ARRAY(struct eventdb_cpu) cpus; /* of their ranges, the filler sets only metric_count */
	ARRAY(struct table_id) ids;
	ARRAY(struct eventdb_pmu) pmus;
	ARRAY(struct table_layout) layouts;
	ARRAY(struct field) fields;
	ARRAY(struct eventdb_event) events;
	ARRAY(struct table_encoding) encodings;
	ARRAY(struct table_traits) traits;
	ARRAY(struct table_metric) metrics;
	ARRAY(struct table_file) files;
	ARRAY(struct table_source) sources;
	uint32_t cpus_with_data;
	struct dict known_texts, known_encodings, known_traits;
	bool out_of_memory; /* makes draft_finish() fail */

	/* The indexes. */
	ARRAY(struct table_code) codes;
	ARRAY(uint32_t) postings;
	ARRAY(uint16_t) name_slots;
	ARRAY(uint32_t) code_slots;
};

/* NULL if memory ran out. */
struct draft *draft_new(void);
void draft_free(struct draft *draft);
DEFINE_CLEANUP(struct draft *, draft_free)

/* Each finds an equal one that came in the same way, or adds it. */
text_t draft_text(struct draft *draft, struct slice text);
uint32_t draft_share_encoding(struct draft *draft, const struct table_encoding *encoding);
uint32_t draft_share_traits(struct draft *draft, const struct table_traits *traits);

/* For a caller that knows the text to be new. */
text_t draft_append_text(struct draft *draft, struct slice text);

/* Appends a row, which must not be in the array already, to one of the arrays. */
#define draft_add(draft, array, ...)                                                               \
	({                                                                                         \
		__typeof__(*(draft)->array.items) row_ = __VA_ARGS__;                              \
		if (array_reserve(&(draft)->array, 1) < 0)                                         \
			(draft)->out_of_memory = true;                                             \
		else                                                                               \
			(draft)->array.items[(draft)->array.count++] = row_;                       \
	})

int draft_finish(struct draft *draft, struct eventdb_error *error);

#endif
