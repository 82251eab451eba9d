/* Properties of matching that hold for every event of the compiled table. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "eventdb/base/text.h"
#include "eventdb/decode/explain.h"
#include "eventdb/decode/match.h"

/* A prime stride reaches every PMU of any size worth testing, in little time. */
#define STRIDE 7

static bool is_testable(const struct eventdb *db, const struct eventdb_event *event)
{
	return !(event->flags & EVENTDB_EVENT_NO_CONFIG) &&
	       !db->encodings[event->encoding].uses_config23;
}

static const struct match *find_match(const struct answer *answer,
				      const struct eventdb_event *event)
{
	for (size_t i = 0; i < answer->matches.count; i++)
		if (answer->matches.items[i].event == event)
			return &answer->matches.items[i];
	return NULL;
}

static void an_events_own_terms_name_it_exactly(void **state)
{
	const struct eventdb *db = eventdb_builtin();
	cleanup(answer_release) struct answer answer = { 0 };

	(void)state;
	for (uint32_t i = 0; i < db->event_count; i += STRIDE) {
		const struct eventdb_event *event = &db->events[i];
		const struct eventdb_pmu *pmu = eventdb_event_pmu(db, event);
		const struct eventdb_cpu *cpu = eventdb_pmu_cpu(db, pmu);
		const struct scope scope = { db, &cpu, 1, .exact_only = true };
		char text[LAYOUT_TERMS_SIZE] = "";
		struct code code;

		if (!is_testable(db, event))
			continue;
		text_append(text, sizeof(text), "%s/config=0,%s/", eventdb_pmu_name(db, pmu),
			    eventdb_event_text(db, event, EVENTDB_TEXT_TERMS));

		struct slice rest = slice_of(text);

		assert_int_equal(code_next(text, &rest, &code, NULL), 1);
		assert_int_equal(answer_code(&answer, &scope, &code), 0);
		if (!find_match(&answer, event))
			fail_msg("%s on %s is not %s", text, eventdb_cpu_name(db, cpu),
				 eventdb_event_name(db, event));
	}
}

static void check_near_match(const struct answer *answer, const struct match *match)
{
	const struct reading *reading = answer->readings.items;
	const struct layout layout = table_layout(answer->db, reading->pmu);
	struct difference differences[MAX_DIFFERENCES];
	size_t count = match_differences(answer, reading, match, differences);

	assert_int_equal((match->compared ^ reading->config) & selector_of(&layout).event, 0);
	assert_true(count > 0);
	for (size_t i = 0; i < count; i++)
		assert_int_not_equal(differences[i].given, differences[i].needed);
}

static void an_event_with_another_cmask_is_near_and_so_is_no_stranger(void **state)
{
	const struct eventdb *db = eventdb_builtin();
	cleanup(answer_release) struct answer answer = { 0 };
	size_t tested = 0;

	(void)state;
	for (uint32_t i = 0; i < db->event_count; i += STRIDE) {
		const struct eventdb_event *event = &db->events[i];
		const struct eventdb_pmu *pmu = eventdb_event_pmu(db, event);
		const struct layout layout = table_layout(db, pmu);
		uint64_t config = eventdb_event_config(db, event) | 0x7bULL << 24;

		if (!is_testable(db, event) || !pmu->is_core || eventdb_event_config1(db, event) ||
		    !layout_field(&layout, slice_of("cmask")))
			continue;
		assert_int_equal(answer_config(&answer, db, slice_of(""), pmu, config, 0), 0);
		assert_int_equal(answer.exact_count, 0);
		assert_non_null(find_match(&answer, event));
		for (size_t j = 0; j < answer.matches.count; j++)
			check_near_match(&answer, &answer.matches.items[j]);
		tested++;
	}
	assert_true(tested > 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_events_own_terms_name_it_exactly),
		cmocka_unit_test(an_event_with_another_cmask_is_near_and_so_is_no_stranger),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
