/*
 * The table that every query runs on. The generator prints one as C; --db builds one in memory.
 *
 *   cpus ─► pmus ─► events ─► encodings, traits, files ─► sources
 *     │       └─► layouts ─► fields
 *     ├─► metrics
 *     └─► name_slots ─► events          code_slots ─► codes ─► postings ─► events
 *
 * Rows hold indexes and offsets into one string pool, never pointers, so a compiled table needs no
 * relocation and a page that no query touches costs nothing. Offset 0 is the empty string.
 * Events are ordered by CPU, then PMU, then name without case.
 */
#ifndef EVENTDB_TABLE_TABLE_H
#define EVENTDB_TABLE_TABLE_H

#include <eventdb/eventdb.h>

#include "eventdb/base/tsv.h"
#include "eventdb/table/layout.h"

/* What the narrow columns below can hold. */
#define TABLE_MAX_CPU_EVENTS 65534
#define TABLE_MAX_ROWS_16 65535 /* CPUs, PMUs, layouts, files, traits */

typedef uint32_t text_t; /* an offset into the string pool */

struct eventdb_cpu {
	text_t name, title, arch;
	text_t aliases;	 /* comma-separated, the usual short name first */
	text_t id_texts; /* space-separated, as the sources write them; for people */
	uint32_t first_pmu, pmu_count;
	uint32_t first_event, event_count;
	uint32_t first_metric, metric_count;
	uint32_t first_name_slot, name_slot_count;
	uint32_t is_soc; /* its PMUs go by their identifier, whatever the CPU */
};

enum id_scheme {
	ID_X86,	    /* `text` is the vendor; the range is of id_key_x86() */
	ID_ARM,	    /* the range is of id_key_arm() */
	ID_PATTERN, /* `text` is a POSIX ERE over the whole id, in the form of the CPU's arch */
};

/* Of the ranges that hold an id the narrowest wins; of patterns, the first. */
struct table_id {
	uint32_t first, last;
	text_t text;
	uint16_t scheme, cpu;
};

static inline uint32_t id_key_x86(unsigned family, unsigned model, unsigned stepping)
{
	return family << 12 | model << 4 | stepping;
}

/* The MIDR's implementer and part, then its variant and revision. */
static inline uint32_t id_key_arm(uint32_t midr)
{
	return (midr >> 24) << 20 | (midr >> 4 & 0xfff) << 8 | (midr >> 20 & 0xf) << 4 |
	       (midr & 0xf);
}

struct eventdb_pmu {
	text_t name;
	text_t driver;	   /* the kind's name in sysfs; most often `name` */
	text_t identifier; /* an ERE that an instance's identifier file must match, or "" */
	text_t missing;	   /* why Linux has no such PMU on this CPU, or "" */
	uint32_t first_event, event_count;
	uint16_t cpu;
	uint16_t layout; /* 0, which has no fields, if unknown */
	uint8_t is_core;
	uint8_t general_counters, fixed_counters; /* both 0 if the data does not say */
};

struct table_layout {
	uint64_t control;
	uint32_t first_field, field_count;
};

struct eventdb_event {
	text_t name;
	text_t brief, description; /* equal if the source has only one */
	uint32_t encoding;
	uint16_t pmu, file, traits;
	uint16_t flags; /* enum eventdb_event_flag */
};

struct table_encoding {
	uint64_t config, config1;
	text_t terms;		/* lower-case hex, zero terms left out: "event=0xc3,umask=0x1" */
	uint32_t uses_config23; /* the terms also set config2 or config3 */
};

/* What many events have in common. */
struct table_traits {
	text_t counters, counters_smt_off;
	text_t errata, correction, obstacle;
	text_t scale, unit; /* the two halves of "64Bytes" */
	text_t instance;    /* the one sysfs instance that has the event, or "" for all */
	text_t filter;	    /* a register the vendor expects the user to fill in */
	text_t same_codes; /* other codes the kernel treats as this one: terms, ';' between codes */
	uint32_t period;   /* the vendor's default sample period */
};

struct table_metric {
	text_t name, brief, description;
	text_t formula, threshold, groups, scale_unit;
	uint16_t file;
	uint16_t pmu_name; /* 1 + the index in the CPU of the PMU it is meant for, or 0 */
};

struct table_file {
	text_t path;	/* "sapphirerapids/pipeline.json" */
	text_t version; /* the vendor's own version of the list, "v1.23", or "" */
	uint32_t source;
};

struct table_source {
	text_t name;	/* "linux" */
	text_t title;	/* "Linux" */
	text_t version; /* "" if unknown */
};

/*
 * Every event that has a config, or one of its same_codes, equal to `config`, on any CPU. Postings
 * are event indexes ordered by PMU, then config1, current before deprecated, then name.
 */
struct table_code {
	uint64_t config;
	uint32_t first_posting, posting_count;
};

struct eventdb {
	const char *strings;
	const struct eventdb_cpu *cpus;
	const struct table_id *ids;
	const struct eventdb_pmu *pmus;
	const struct table_layout *layouts;
	const struct field *fields;
	const struct eventdb_event *events;
	const struct table_encoding *encodings;
	const struct table_traits *traits;
	const struct table_metric *metrics; /* by CPU, then name without case */
	const struct table_file *files;
	const struct table_source *sources;
	const struct table_code *codes;
	const uint32_t *postings;
	/*
	 * Both are open-addressed with linear probing from hash_slot(), and always have a free
	 * slot. 0 is free; otherwise a slot holds 1 + an index, into the CPU's events or into
	 * codes.
	 */
	const uint16_t *name_slots;
	const uint32_t *code_slots;
	uint32_t cpu_count;	  /* those that have data, which come first */
	uint32_t known_cpu_count; /* with those known only by name and id */
	uint32_t id_count, pmu_count, event_count, source_count, code_slot_count;
};

static inline const char *table_text(const struct eventdb *db, text_t text)
{
	return db->strings + text;
}

static inline bool table_cpu_is(const struct eventdb *db, const struct eventdb_cpu *cpu,
				const char *arch)
{
	return strcmp(table_text(db, cpu->arch), arch) == 0;
}

/* `vendor` is as x86 ids have it: "GenuineIntel". */
static inline bool table_cpu_is_by(const struct eventdb *db, const struct eventdb_cpu *cpu,
				   const char *vendor)
{
	return strstr(table_text(db, cpu->id_texts), vendor) != NULL;
}

static inline struct layout table_layout(const struct eventdb *db, const struct eventdb_pmu *pmu)
{
	const struct table_layout *row = &db->layouts[pmu->layout];

	return (struct layout){ db->fields + row->first_field, row->field_count, row->control };
}

/* The code index's entry for `config`, or NULL. */
const struct table_code *table_find_code(const struct eventdb *db, uint64_t config);

/* eventdb_lookup_name() for a name that is part of a longer string. */
size_t table_find_name(const struct eventdb *db, const struct eventdb_cpu *cpu, struct slice name,
		       const struct eventdb_event **events, size_t capacity);

/* The same, for the vendor's spelling alone. */
size_t table_find_exact_name(const struct eventdb *db, const struct eventdb_cpu *cpu,
			     struct slice name, const struct eventdb_event **events,
			     size_t capacity);

/* The PMU and its CPU, as the data files can name them. */
struct tsv_cpu table_tsv_cpu(const struct eventdb *db, const struct eventdb_pmu *pmu);
/* The kind of the CPU's PMU that `name` is, or is an instance of; or NULL. */
const struct eventdb_pmu *table_find_pmu(const struct eventdb *db, const struct eventdb_cpu *cpu,
					 struct slice name);

#endif
