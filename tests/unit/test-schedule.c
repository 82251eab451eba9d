/* The counter scheduler against exhaustive search, and the kernel's rules against the table. */
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>

#include "eventdb/query/schedule.h"

#include <cmocka.h>

#define MOST_NEEDS 8
#define SUBSETS (1U << MOST_NEEDS)

static const struct bank four_counters = { .general = 0xf };

struct puzzle {
	struct need needs[MOST_NEEDS];
	const struct need *list[MOST_NEEDS];
	size_t count;
};

static void make_puzzle(struct puzzle *puzzle, size_t count, unsigned *seed)
{
	puzzle->count = count;
	for (size_t i = 0; i < count; i++) {
		unsigned some = (unsigned)rand_r(seed), others = (unsigned)rand_r(seed);

		puzzle->needs[i] =
			(struct need){ .name = "event", .counters = (some & others & 0xf) ?: 3 };
		puzzle->list[i] = &puzzle->needs[i];
	}
}

/* Hall's theorem: they fit unless some of them have fewer counters between them than they need. */
static bool can_fit(const struct puzzle *puzzle, unsigned chosen)
{
	for (unsigned subset = chosen; subset; subset = (subset - 1) & chosen) {
		uint64_t counters = 0;

		for (size_t i = 0; i < puzzle->count; i++)
			counters |= subset >> i & 1 ? puzzle->needs[i].counters : 0;
		if (__builtin_popcountll(counters) < __builtin_popcount(subset))
			return false;
	}
	return true;
}

static int fewest_groups(const struct puzzle *puzzle)
{
	int fewest[SUBSETS] = { 0 };
	bool fits[SUBSETS];
	unsigned all = (1U << puzzle->count) - 1;

	for (unsigned set = 1; set <= all; set++) {
		fits[set] = can_fit(puzzle, set);
		fewest[set] = MOST_NEEDS;
		for (unsigned group = set; group; group = (group - 1) & set)
			if (fits[group] && fewest[set ^ group] + 1 < fewest[set])
				fewest[set] = fewest[set ^ group] + 1;
	}
	return fewest[all];
}

static void events_get_counters_whenever_they_can(void **state)
{
	unsigned seed = 1;

	(void)state;
	for (size_t round = 0; round < 5000; round++) {
		struct puzzle puzzle;
		int counters[MOST_NEEDS];
		char reason[REASON_SIZE];
		uint64_t used = 0;

		make_puzzle(&puzzle, 1 + round % 5, &seed);

		bool fits = schedule_at_once(&four_counters, puzzle.list, puzzle.count, counters,
					     reason);

		assert_int_equal(fits, can_fit(&puzzle, (1U << puzzle.count) - 1));
		assert_int_equal(fits, reason[0] == '\0');
		for (size_t i = 0; fits && i < puzzle.count; i++) {
			assert_true(puzzle.needs[i].counters & ~used & BIT(counters[i]));
			used |= BIT(counters[i]);
		}
	}
}

static void a_small_split_has_the_fewest_groups(void **state)
{
	unsigned seed = 2;

	(void)state;
	for (size_t round = 0; round < 500; round++) {
		struct puzzle puzzle;
		int groups[MOST_NEEDS];
		unsigned members[MOST_NEEDS] = { 0 };

		make_puzzle(&puzzle, MOST_NEEDS, &seed);

		int count =
			schedule_in_groups(&four_counters, NULL, puzzle.list, puzzle.count, groups);

		assert_int_equal(count, fewest_groups(&puzzle));
		for (size_t i = 0; i < puzzle.count; i++) {
			assert_in_range(groups[i], 0, count - 1);
			members[groups[i]] |= 1U << i;
			assert_true(can_fit(&puzzle, members[groups[i]]));
		}
	}
}

static void every_event_that_linux_can_program_has_a_counter(void **state)
{
	const struct conditions usual = { .general_limit = UINT_MAX, .fixed_limit = UINT_MAX };
	const struct eventdb *db = eventdb_builtin();
	const struct eventdb_event *event;

	(void)state;
	for (const struct eventdb_pmu *pmu = db->pmus; pmu < db->pmus + db->pmu_count; pmu++) {
		struct bank bank;

		bank_init(&bank, db, pmu, &usual);
		for (size_t i = 0; (event = eventdb_event_at(db, pmu, i)); i++) {
			struct given given = { .kind = pmu,
					       .event = event,
					       .has_code = true,
					       .config = eventdb_event_config(db, event),
					       .config1 = eventdb_event_config1(db, event) };
			struct need need;

			need_find(&need, &bank, &given);
			if (!need.counters && !(event->flags & EVENTDB_EVENT_UNPROGRAMMABLE))
				fail_msg("%s on %s", eventdb_event_name(db, event),
					 eventdb_cpu_name(db, &db->cpus[pmu->cpu]));
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(events_get_counters_whenever_they_can),
		cmocka_unit_test(a_small_split_has_the_fewest_groups),
		cmocka_unit_test(every_event_that_linux_can_program_has_a_counter),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
