/*
 * The catalog: what every source claims about every CPU, side by side. Importers and the database
 * add claims in any order; catalog_build() merges them into a table.
 *
 * The functions that add take borrowed strings, with NULL for none, and keep a trimmed copy. A
 * string inside the catalog is never NULL, and equal strings there have the same address.
 */
#ifndef EVENTDB_CATALOG_CATALOG_H
#define EVENTDB_CATALOG_CATALOG_H

#include "eventdb/base/array.h"
#include "eventdb/base/cleanup.h"
#include "eventdb/base/dict.h"
#include "eventdb/base/error.h"
#include "eventdb/catalog/kinds.h"
#include "eventdb/table/names.h"

/* Of two claims, the lower rank wins; at equal rank, the source whose name sorts first. */
enum source_rank {
	RANK_USER = 10,
	RANK_VENDOR = 20, /* the vendor's own JSON */
	RANK_LINUX = 30,
	RANK_XML = 40,
	RANK_OURS = 50, /* data/events.tsv */
};

/* In the next three, `index` is the row's place in the table; catalog_settle() sets it. */

struct catalog_source {
	const char *name, *title, *version;
	uint32_t rank;
	uint32_t index;
};

struct catalog_file {
	struct catalog_source *source;
	const char *path;    /* within its source: "sapphirerapids/pipeline.json" */
	const char *version; /* the vendor's own version of the list */
	const char *origin;  /* where `eventdb import` found a user's file */
	const char *shown;   /* what messages call it; not stored */
	uint32_t index;
};

struct catalog_cpu {
	const char *name, *title, *arch, *aliases;
	const char *own_ids; /* those of data/cpus.tsv */
	const char *vendor;  /* "GenuineIntel", on x86 */
	uint32_t place;	     /* its row in data/cpus.tsv; CPU_IS_NEW if it has none */
	bool is_soc, has_data;
	uint32_t index;
};

#define CPU_IS_NEW UINT32_MAX

/* What every kind of claim starts with. None has padding, so that memcmp() can compare them. */
struct claim {
	struct catalog_cpu *cpu;
	struct catalog_file *file;
	size_t serial; /* the catalog's: it keeps a file's claims in the file's order */
};

/* Beside enum eventdb_event_flag: the source has no mnemonic, so another's for the code wins. */
#define EVENT_NAME_IS_MADE_UP (1U << 16)

struct event_claim {
	struct claim claim;
	const char *pmu;	/* the kind: "cpu", "uncore_iio" */
	const char *identifier; /* an ERE over the PMU's identifier in sysfs, on a SoC */
	const char *name;
	const char *terms; /* as term_list_format() writes them */
	const char *brief, *description;
	/* As in struct table_traits. */
	const char *counters, *counters_smt_off, *errata, *obstacle, *scale, *unit, *instance;
	const char *filter;
	const char *same_codes; /* each gives the whole of config; config1 is the event's own */
	uint32_t period;
	uint32_t flags;
};

struct metric_claim {
	struct claim claim;
	const char *pmu, *name, *brief, *description, *formula, *threshold, *groups, *scale_unit;
};

/* How many counters a kind of PMU has. */
struct counters_claim {
	struct claim claim;
	const char *pmu;
	uint32_t general, fixed;
};

/* An id as the source writes it; ids.h has the forms. */
struct id_claim {
	struct claim claim;
	const char *text;
};

enum claim_type {
	CLAIM_EVENT,
	CLAIM_METRIC,
	CLAIM_COUNTERS,
	CLAIM_ID,
	CLAIM_TYPES
};

union any_claim {
	struct claim claim;
	struct event_claim event;
	struct metric_claim metric;
	struct counters_claim counters;
	struct id_claim id;
};

size_t claim_size(enum claim_type type);

struct catalog {
	struct arena arena;
	struct dict strings;
	struct kinds kinds;
	ARRAY(struct catalog_source *) sources;
	ARRAY(struct catalog_file *) files;
	ARRAY(struct catalog_cpu *) cpus;
	ARRAY(struct claim *) claims[CLAIM_TYPES];
	struct dict
		cpu_names; /* folded names, titles and aliases, to 1 + a place in cpus_as_added */
	ARRAY(struct catalog_cpu *) cpus_as_added;
	size_t serial;
	const char *none;   /* "" */
	bool out_of_memory; /* once set, everything that can fail does */
};

/* A catalog that knows the CPUs and layouts of data/, and has no claims. */
int catalog_new(struct catalog **catalog, struct eventdb_error *error);
void catalog_free(struct catalog *catalog);
DEFINE_CLEANUP(struct catalog *, catalog_free)

/* The catalog's own trimmed copy. If memory runs out it is "", and the next addition fails. */
const char *catalog_text(struct catalog *catalog, const char *text);
const char *catalog_slice(struct catalog *catalog, struct slice text);

/* Each gives NULL if memory ran out. A source that is there with that version is found again. */
struct catalog_source *catalog_add_source(struct catalog *catalog, struct catalog_source source);
struct catalog_file *catalog_add_file(struct catalog *catalog, struct catalog_file file);

/* The CPU of that name, title or alias, compared as data/cpus.tsv says; NULL if there is none. */
struct catalog_cpu *catalog_find_cpu(const struct catalog *catalog, struct slice name);

/* The CPU that data/cpus.tsv gives this x86 or Arm id to (the first, of a pattern), or NULL. */
struct catalog_cpu *catalog_find_cpu_by_id(const struct catalog *catalog, const char *arch,
					   const char *id);

/*
 * Finds the CPU or SoC table of that name, or adds it as new to us. Where the name is taken by
 * something else, it gets "-soc" or the architecture as a suffix.
 */
int catalog_add_cpu(struct catalog *catalog, const char *name, const char *arch, bool is_soc,
		    struct catalog_cpu **cpu, struct eventdb_error *error);

/* Whether a data file's cell of CPUs has it. */
bool catalog_cpu_is_listed(const struct catalog_cpu *cpu, struct slice cell);
/* If `name` is an alias of `cpu`, frees it and its short name for a CPU of its own. */
void catalog_drop_alias(struct catalog *catalog, struct catalog_cpu *cpu, struct slice name);

/* The caller puts the file and the event before the message of these. */
int catalog_add_event(struct catalog *catalog, const struct event_claim *event,
		      struct eventdb_error *error);
int catalog_add_metric(struct catalog *catalog, const struct metric_claim *metric,
		       struct eventdb_error *error);
int catalog_add_counters(struct catalog *catalog, const struct counters_claim *counters,
			 struct eventdb_error *error);
int catalog_add_id(struct catalog *catalog, const struct id_claim *id, struct eventdb_error *error);
int catalog_add_claim(struct catalog *catalog, enum claim_type type, const union any_claim *claim,
		      struct eventdb_error *error);

/* Writes the form in which names are compared, without a NUL, and gives its length. */
size_t event_name_fold(struct slice name, char folded[EVENT_NAME_MAX]);

/* Sorts everything into the table's order, and drops files and sources that claim nothing. */
void catalog_settle(struct catalog *catalog);

/* Orders of settled claims. 0 means that both are about the same PMU, event or metric. */
int event_claims_compare_pmus(const struct event_claim *a, const struct event_claim *b);
int event_claims_compare(const struct event_claim *a, const struct event_claim *b);
int metric_claims_compare(const struct metric_claim *a, const struct metric_claim *b);

/* For catalog_new(). */
int catalog_add_known_cpus(struct catalog *catalog, struct eventdb_error *error);

#endif
