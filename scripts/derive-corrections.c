/*
 * derive-corrections PERFMON LINUX...: prints data/corrections.tsv. Each Linux tree is built twice
 * without corrections, alone and merged with Intel's tree. Where the two differ, Linux is wrong.
 */
#include "eventdb/base/order.h"
#include "eventdb/catalog/build.h"
#include "eventdb/import/import.h"

static const char head[] =
	"# Encodings that the Linux copy of Intel's lists has wrong. A row applies only where Linux has\n"
	"# the wrong terms, compared as encodings. Columns are tab-separated.\n"
	"# `make corrections` writes this file: see docs/dialects.md.\n"
	"#\n"
	"# cpus   Space-separated names from cpus.tsv.\n"
	"# pmu    The kind of PMU.\n"
	"# event  The event's name, compared without case.\n"
	"# wrong  The terms that Linux has.\n"
	"# right  The terms that Intel has, or that the driver needs.\n";

/* Strings are the dictionary's, so equal ones have one address. */
struct finding {
	const char *cpu;
	const char *fact; /* the other four columns */
};

struct findings {
	struct dict strings;
	ARRAY(struct finding) rows;
};

static void findings_release(struct findings *findings)
{
	dict_release(&findings->strings);
	free(findings->rows.items);
}

static int build(const char *const *paths, size_t count, struct draft **draft,
		 struct eventdb_error *error)
{
	cleanup(catalog_free_at) struct catalog *catalog = NULL;
	cleanup(import_release) struct import import = { 0 };
	int result = catalog_new(&catalog, error);

	import.catalog = catalog;
	if (result < 0 || (result = import_paths(&import, paths, count, error)) < 0)
		return result;
	return catalog_build(catalog, "", draft, error);
}

static bool has_source(const struct eventdb *db, const char *name)
{
	for (size_t i = 0; i < db->source_count; i++)
		if (strcmp(table_text(db, db->sources[i].name), name) == 0)
			return true;
	return false;
}

/* The event of `merged` that has the CPU, PMU and name of one of `alone`, or NULL. */
static const struct eventdb_event *find_twin(const struct eventdb *alone,
					     const struct eventdb_event *event,
					     const struct eventdb *merged)
{
	const struct eventdb_pmu *pmu = &alone->pmus[event->pmu];
	const struct eventdb_cpu *cpu = merged->cpus;
	const struct eventdb_event *found[8];

	while (strcmp(table_text(merged, cpu->name),
		      table_text(alone, alone->cpus[pmu->cpu].name)) != 0)
		cpu++;

	size_t count = table_find_exact_name(merged, cpu, slice_of(table_text(alone, event->name)),
					     found, ARRAY_SIZE(found));

	for (size_t i = 0; i < count && i < ARRAY_SIZE(found); i++)
		if (strcmp(table_text(merged, merged->pmus[found[i]->pmu].name),
			   table_text(alone, pmu->name)) == 0)
			return found[i];
	return NULL;
}

/*
 * Some names that only Linux has set a filter that the driver then masks away; see uncore_snbep.c.
 * Changes `config` so that the filter counts, and says whether it had to.
 */
static bool make_filter_count(const struct layout *layout, uint64_t config[CONFIG_WORDS])
{
	const struct field *tid = layout_field(layout, slice_of("filter_tid"));
	const struct field *tid_en = layout_field(layout, slice_of("tid_en"));
	bool is_tor = (config[0] & 0xff) == 0x35 || (config[0] & 0xff) == 0x36;

	/* skx_cha_hw_config() takes these events' opcode filter from the upper half of config1. */
	if (is_tor && tid && layout_field(layout, slice_of("filter_opc0")) && config[1] &&
	    !(config[1] >> 32) && config[1] & ~tid->mask) {
		config[1] <<= 32;
		return true;
	}
	/* hswep_cbox_hw_config() keeps filter_tid only if tid_en is set. */
	if (tid && tid_en && field_get(tid, config) && !field_get(tid_en, config))
		return field_set(tid_en, 1, config, NULL) == 0;
	return false;
}

static int add_finding(struct findings *findings, const char *cpu, const char *fact,
		       struct eventdb_error *error)
{
	const struct dict_entry *kept_cpu = dict_add(&findings->strings, cpu, strlen(cpu));
	const struct dict_entry *kept_fact = dict_add(&findings->strings, fact, strlen(fact));
	struct finding *row = kept_cpu && kept_fact ? array_push(&findings->rows) : NULL;

	if (!row)
		return error_no_memory(error);
	*row = (struct finding){ kept_cpu->key, kept_fact->key };
	return 0;
}

static int compare_event(const struct eventdb *alone, const struct eventdb_event *event,
			 const struct eventdb *merged, struct findings *findings,
			 struct eventdb_error *error)
{
	const struct eventdb_pmu *pmu = &alone->pmus[event->pmu];
	const struct eventdb_event *twin = find_twin(alone, event, merged);
	autofree char *fact = NULL;

	if (!twin)
		return 0;

	const struct table_encoding *wrong = &alone->encodings[event->encoding];
	const struct table_encoding *right = &merged->encodings[twin->encoding];
	struct layout layout = table_layout(alone, pmu);
	uint64_t config[CONFIG_WORDS] = { right->config, right->config1 };
	char terms[LAYOUT_TERMS_SIZE];

	if (make_filter_count(&layout, config))
		layout_format(&layout, slice_of(table_text(merged, right->terms)), config, terms);
	else
		snprintf(terms, sizeof(terms), "%s", table_text(merged, right->terms));
	if (wrong->config == config[0] && wrong->config1 == config[1])
		return 0;
	if (asprintf(&fact, "%s\t%s\t%s\t%s", table_text(alone, pmu->name),
		     table_text(alone, event->name), table_text(alone, wrong->terms), terms) < 0) {
		fact = NULL;
		return error_no_memory(error);
	}
	return add_finding(findings, table_text(alone, alone->cpus[pmu->cpu].name), fact, error);
}

static int compare_tree(const char *linux_tree, const char *perfmon, struct findings *findings,
			struct eventdb_error *error)
{
	cleanup(draft_free_at) struct draft *alone = NULL;
	cleanup(draft_free_at) struct draft *merged = NULL;
	const char *const paths[] = { linux_tree, perfmon };
	int result;

	if ((result = build(paths, 1, &alone, error)) < 0 ||
	    (result = build(paths, 2, &merged, error)) < 0)
		return result;
	if (!has_source(&alone->table, "linux") || has_source(&alone->table, "intel-perfmon") ||
	    !has_source(&merged->table, "intel-perfmon"))
		return error_set(error, -EINVAL, "%s must be Intel's tree, and %s Linux's alone",
				 perfmon, linux_tree);
	for (size_t i = 0; result == 0 && i < alone->table.event_count; i++)
		result = compare_event(&alone->table, &alone->table.events[i], &merged->table,
				       findings, error);
	return result;
}

static int compare_findings(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	return strcmp(a->fact, b->fact) ?: strcmp(a->cpu, b->cpu);
}

/* CPUs that share a fact share a row. */
static void print(struct findings *findings)
{
	const struct finding *rows = findings->rows.items;

	array_sort(&findings->rows, compare_findings);
	fputs(head, stdout);
	for (size_t i = 0; i < findings->rows.count; i++) {
		if (i + 1 == findings->rows.count || rows[i + 1].fact != rows[i].fact)
			printf("%s\t%s\n", rows[i].cpu, rows[i].fact);
		else if (rows[i + 1].cpu != rows[i].cpu)
			printf("%s ", rows[i].cpu);
	}
}

int main(int argc, char **argv)
{
	cleanup(findings_release) struct findings findings = { 0 };
	struct eventdb_error error;

	if (argc < 3) {
		fputs("usage: make corrections PERFMON=DIR LINUX=\"DIR...\"\n", stderr);
		return 2;
	}
	for (int i = 2; i < argc; i++) {
		if (compare_tree(argv[i], argv[1], &findings, &error) < 0) {
			fprintf(stderr, "derive-corrections: %s\n", error.message);
			return 1;
		}
	}
	print(&findings);
	if (fflush(stdout) != 0 || ferror(stdout)) {
		perror("derive-corrections");
		return 1;
	}
	return 0;
}
