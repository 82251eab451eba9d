/* The built database and the compiled table agree row for row. */
#include "eventdb/catalog/build.h"
#include "eventdb/store/store.h"
#include "tests/support/machines.h"

/* Each compares a member of the rows `x`, of the table `a`, and `y`, of `b`. */
#define SAME(member) assert_int_equal(x->member, y->member)
#define SAME_TEXT(member) assert_string_equal(table_text(a, x->member), table_text(b, y->member))

static void same_file(const struct eventdb *a, const struct table_file *x, const struct eventdb *b,
		      const struct table_file *y)
{
	SAME_TEXT(path);
	SAME_TEXT(version);
	SAME(source);
}

static void same_traits(const struct eventdb *a, const struct table_traits *x,
			const struct eventdb *b, const struct table_traits *y)
{
	SAME_TEXT(counters_smt_off);
	SAME_TEXT(scale);
	SAME_TEXT(unit);
	SAME_TEXT(instance);
	SAME_TEXT(filter);
	SAME_TEXT(same_codes);
	SAME(period);
}

/* Both indexes of `b` lead to its event. */
static void is_indexed(const struct eventdb *b, const struct eventdb_event *y)
{
	const struct eventdb_pmu *pmu = eventdb_event_pmu(b, y);
	const struct eventdb_event *found[64];
	size_t count = eventdb_lookup_name(b, eventdb_pmu_cpu(b, pmu), eventdb_event_name(b, y),
					   found, ARRAY_SIZE(found));

	assert_in_range(count, 1, ARRAY_SIZE(found));
	while (found[--count] != y)
		assert_true(count);
	if (y->flags & EVENTDB_EVENT_NO_CONFIG)
		return;

	const struct table_code *code = table_find_code(b, eventdb_event_config(b, y));

	assert_non_null(code);
	for (count = code->posting_count;
	     &b->events[b->postings[code->first_posting + --count]] != y;)
		assert_true(count);
}

static void same_event(const struct eventdb *a, const struct eventdb_event *x,
		       const struct eventdb *b, const struct eventdb_event *y)
{
	SAME_TEXT(name);
	SAME(pmu);
	SAME(flags);
	for (enum eventdb_event_text text = EVENTDB_TEXT_TERMS; text <= EVENTDB_TEXT_FILE; text++)
		assert_string_equal(eventdb_event_text(a, x, text), eventdb_event_text(b, y, text));
	assert_int_equal(eventdb_event_config(a, x), eventdb_event_config(b, y));
	assert_int_equal(eventdb_event_config1(a, x), eventdb_event_config1(b, y));
	assert_int_equal(a->encodings[x->encoding].uses_config23,
			 b->encodings[y->encoding].uses_config23);
	same_traits(a, &a->traits[x->traits], b, &b->traits[y->traits]);
	same_file(a, &a->files[x->file], b, &b->files[y->file]);
	is_indexed(b, y);
}

static void same_metric(const struct eventdb *a, const struct table_metric *x,
			const struct eventdb *b, const struct table_metric *y)
{
	SAME_TEXT(name);
	SAME_TEXT(brief);
	SAME_TEXT(description);
	SAME_TEXT(formula);
	SAME_TEXT(threshold);
	SAME_TEXT(groups);
	SAME_TEXT(scale_unit);
	SAME(pmu_name);
	same_file(a, &a->files[x->file], b, &b->files[y->file]);
}

static void same_pmu(const struct eventdb *a, const struct eventdb_pmu *x, const struct eventdb *b,
		     const struct eventdb_pmu *y)
{
	struct layout one = table_layout(a, x), other = table_layout(b, y);

	SAME_TEXT(name);
	SAME_TEXT(driver);
	SAME_TEXT(identifier);
	SAME_TEXT(missing);
	SAME(cpu);
	SAME(event_count);
	SAME(is_core);
	SAME(general_counters);
	SAME(fixed_counters);
	assert_int_equal(one.control, other.control);
	assert_int_equal(one.count, other.count);
	assert_memory_equal(one.fields, other.fields, one.count * sizeof(*one.fields));
}

static void same_cpu(const struct eventdb *a, const struct eventdb_cpu *x, const struct eventdb *b,
		     const struct eventdb_cpu *y)
{
	SAME_TEXT(name);
	SAME_TEXT(title);
	SAME_TEXT(arch);
	SAME_TEXT(aliases);
	SAME_TEXT(id_texts);
	SAME(is_soc);
	SAME(pmu_count);
	SAME(event_count);
	SAME(metric_count);
	for (uint32_t i = 0; i < x->pmu_count; i++)
		same_pmu(a, &a->pmus[x->first_pmu + i], b, &b->pmus[y->first_pmu + i]);
	for (uint32_t i = 0; i < x->event_count; i++)
		same_event(a, &a->events[x->first_event + i], b, &b->events[y->first_event + i]);
	for (uint32_t i = 0; i < x->metric_count; i++)
		same_metric(a, &a->metrics[x->first_metric + i], b,
			    &b->metrics[y->first_metric + i]);
}

static void same_as_builtin(const struct eventdb *b)
{
	const struct eventdb *a = eventdb_builtin();

	assert_true(a->event_count);
	assert_int_equal(a->cpu_count, b->cpu_count);
	assert_int_equal(a->known_cpu_count, b->known_cpu_count);
	assert_int_equal(a->id_count, b->id_count);
	assert_int_equal(a->source_count, b->source_count);
	for (uint32_t i = 0; i < a->known_cpu_count; i++)
		same_cpu(a, &a->cpus[i], b, &b->cpus[i]);
	for (const struct table_id *x = a->ids, *y = b->ids; x < a->ids + a->id_count; x++, y++) {
		SAME(first);
		SAME(last);
		SAME(scheme);
		SAME(cpu);
		SAME_TEXT(text);
	}
}

static int open_store(void **state)
{
	static char path[PATH_MAX];
	static struct store store;

	snprintf(path, sizeof(path), "%s/events.db", getenv("BUILD") ?: "build");
	*state = &store;
	return store_open(&store, path, NULL);
}

static int close_store(void **state)
{
	store_close(*state);
	return 0;
}

static void the_whole_database_is_the_table(void **state)
{
	struct draft *draft;

	assert_int_equal(store_load(*state, NULL, &draft, NULL), 0);
	same_as_builtin(&draft->table);
	draft_free(draft);
}

static void the_stored_claims_merge_to_the_table(void **state)
{
	struct catalog *catalog;
	struct draft *draft;

	assert_int_equal(catalog_new(&catalog, NULL), 0);
	assert_int_equal(store_read_claims(*state, catalog, NULL), 0);
	assert_int_equal(catalog_build(catalog, corrections_tsv, &draft, NULL), 0);
	catalog_free(catalog);
	same_as_builtin(&draft->table);
	draft_free(draft);
}

static void one_cpu_loads_alone(void **state)
{
	const struct eventdb *all = eventdb_builtin();
	uint32_t chosen = all->cpu_count / 8;
	const char *names[] = { eventdb_cpu_name(all, &all->cpus[chosen]), NULL };
	struct draft *draft;

	assert_int_equal(store_load(*state, names, &draft, NULL), 0);
	for (uint32_t i = 0; i < all->cpu_count; i++) {
		if (i == chosen || all->cpus[i].is_soc)
			same_cpu(all, &all->cpus[i], &draft->table, &draft->table.cpus[i]);
		else
			assert_int_equal(draft->table.cpus[i].event_count, 0);
	}
	draft_free(draft);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_whole_database_is_the_table),
		cmocka_unit_test(the_stored_claims_merge_to_the_table),
		cmocka_unit_test(one_cpu_loads_alone),
	};

	return cmocka_run_group_tests(tests, open_store, close_store);
}
