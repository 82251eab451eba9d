/* Metrics: choosing them from a scope, and what their formulas are made of. */
#include "eventdb/query/metrics.h"
#include "eventdb/base/order.h"

static int add_metric(struct metric_list *list, struct metric metric)
{
	struct metric *slot = array_push(list);

	if (!slot)
		return -ENOMEM;
	*slot = metric;
	return 0;
}

void metric_list_release(struct metric_list *list)
{
	free(list->items);
	*list = (struct metric_list){ 0 };
}

/* A metric that names no PMU goes with its CPU's first. */
static const struct eventdb_pmu *metric_pmu(const struct eventdb *db, struct metric metric)
{
	return db->pmus + metric.cpu->first_pmu + (metric.row->pmu_name ?: 1) - 1;
}

const char *metric_pmu_name(const struct eventdb *db, struct metric metric)
{
	return metric.row->pmu_name ? table_text(db, metric_pmu(db, metric)->name) : NULL;
}

static bool is_in_group(const char *groups, struct pattern *patterns, size_t count)
{
	struct slice rest = slice_of(groups), group;
	bool any = false;

	while (slice_split(&rest, ';', &group))
		for (size_t i = 0; i < count; i++)
			if (slice_equals_nocase(group, patterns[i].text))
				any = patterns[i].has_matched = true;
	return any;
}

static int compare_metrics(const void *left, const void *right, void *db)
{
	const struct table_metric *a = ((const struct metric *)left)->row;
	const struct table_metric *b = ((const struct metric *)right)->row;
	int order = ascii_compare_nocase(table_text(db, a->name), table_text(db, b->name));

	return order ?: COMPARE(a, b);
}

int metric_list_match(struct metric_list *list, const struct pmu_set *scope,
		      struct pattern *patterns, size_t pattern_count)
{
	const struct eventdb *db = scope->db;

	for (size_t i = 0; i < scope->pmus.count; i++) {
		const struct eventdb_cpu *cpu = pmu_set_new_cpu_at(scope, i);

		for (size_t j = 0; cpu && j < cpu->metric_count; j++) {
			struct metric metric = { &db->metrics[cpu->first_metric + j], cpu };

			if (!pmu_set_has(scope, metric_pmu(db, metric)))
				continue;

			bool by_name = patterns_match(patterns, pattern_count,
						      table_text(db, metric.row->name));
			bool by_group = is_in_group(table_text(db, metric.row->groups), patterns,
						    pattern_count);

			if ((by_name || by_group) && add_metric(list, metric) < 0)
				return -ENOMEM;
		}
	}
	if (list->count)
		qsort_r(list->items, list->count, sizeof(*list->items), compare_metrics,
			(void *)db);
	return 0;
}

/* The index of the CPU's first metric whose name is not below `name`. */
static size_t first_metric_from(const struct eventdb *db, const struct eventdb_cpu *cpu,
				const char *name)
{
	return first_not_before(i, cpu->first_metric, cpu->first_metric + cpu->metric_count,
				ascii_compare_nocase(table_text(db, db->metrics[i].name), name) <
					0);
}

static bool metric_is_called(const struct eventdb *db, const struct eventdb_cpu *cpu, size_t index,
			     const char *name)
{
	return index < (size_t)cpu->first_metric + cpu->metric_count &&
	       ascii_compare_nocase(table_text(db, db->metrics[index].name), name) == 0;
}

int metric_list_find(struct metric_list *list, const struct pmu_set *scope, const char *name)
{
	const struct eventdb *db = scope->db;

	for (size_t i = 0; i < scope->pmus.count; i++) {
		const struct eventdb_cpu *cpu = pmu_set_new_cpu_at(scope, i);

		if (!cpu)
			continue;
		for (size_t at = first_metric_from(db, cpu, name);
		     metric_is_called(db, cpu, at, name); at++) {
			struct metric metric = { &db->metrics[at], cpu };

			if (pmu_set_has(scope, metric_pmu(db, metric)) &&
			    add_metric(list, metric) < 0)
				return -ENOMEM;
		}
	}
	return 0;
}

/*
 * In a formula, a word is a number, a #literal, a keyword, a function before "(", or the name of a
 * metric or an event. A name writes "@" for perf's "/", and has "\" before "-", "," and "=".
 */
static bool is_word_character(char c)
{
	return ascii_is_alnum(c) || (c && strchr("_.:@?#\\", c));
}

static struct slice next_word(const char **formula)
{
	const char *start = *formula, *at;

	while (*start && !is_word_character(*start))
		start++;
	/* Intel's own formulas have modifiers such as ":opc=0x19e". */
	for (at = start; is_word_character(*at) || (*at == '=' && memchr(start, ':', at - start));
	     at++)
		if (*at == '\\' && at[1])
			at++;
	*formula = at;
	return slice_between(start, at);
}

static bool is_name(struct slice word)
{
	const char *after = slice_end(word);

	return (ascii_is_letter(word.start[0]) || word.start[0] == '_') &&
	       !slice_equals(word, "if") && !slice_equals(word, "else") &&
	       !slice_equals(word, "NaN") && after[strspn(after, " ")] != '(';
}

static void respell_for_perf(char *name)
{
	slice_unescape(slice_of(name), name);
	for (char *at = name; (at = strchr(at, '@'));)
		*at = '/';
}

/* A hybrid CPU has a metric of one name for each kind of core. */
static const struct table_metric *find_sibling(const struct eventdb *db, struct metric user,
					       const char *name)
{
	const struct table_metric *found = NULL;

	for (size_t at = first_metric_from(db, user.cpu, name);
	     metric_is_called(db, user.cpu, at, name); at++)
		if (!found || db->metrics[at].pmu_name == user.row->pmu_name)
			found = &db->metrics[at];
	/* Some metrics bear the name of the event that they scale. */
	return found == user.row ? NULL : found;
}

static int add_input(struct metric_inputs *inputs, const struct eventdb *db, struct metric user,
		     const char *name)
{
	const struct table_metric *row = find_sibling(db, user, name);

	for (size_t i = 0; row && i < inputs->metrics.count; i++)
		if (inputs->metrics.items[i].row == row)
			return 0;
	if (row)
		return add_metric(&inputs->metrics, (struct metric){ row, user.cpu });
	for (size_t i = 0; i < inputs->events.count; i++)
		if (ascii_compare_nocase(inputs->events.items[i], name) == 0)
			return 0;

	const char **slot = array_push(&inputs->events);

	if (!slot)
		return -ENOMEM;
	*slot = name;
	return 0;
}

int metric_inputs_find(struct metric_inputs *inputs, const struct eventdb *db, struct metric metric)
{
	if (add_metric(&inputs->metrics, metric) < 0)
		return -ENOMEM;
	for (size_t i = 0; i < inputs->metrics.count; i++) {
		struct metric user = inputs->metrics.items[i];
		const char *formula = table_text(db, user.row->formula);

		for (struct slice word; (word = next_word(&formula)).length;) {
			if (!is_name(word))
				continue;

			char *name = arena_copy(&inputs->arena, word);

			if (!name)
				return -ENOMEM;
			respell_for_perf(name);
			if (add_input(inputs, db, user, name) < 0)
				return -ENOMEM;
		}
	}
	return 0;
}

void metric_inputs_release(struct metric_inputs *inputs)
{
	metric_list_release(&inputs->metrics);
	free(inputs->events.items);
	arena_release(&inputs->arena);
}
