/* The counters of one PMU, and its rows of data/counters.tsv. */
#include "eventdb/query/bank.h"

#include <limits.h>

#include "eventdb/base/array.h"
#include "eventdb/base/embed.h"
#include "eventdb/base/text.h"
#include "eventdb/base/tsv.h"
#include "eventdb/machine/cpu-list.h"
#include "eventdb/machine/sysfs.h"

EMBED_FILE(counters_tsv, "data/counters.tsv");

static uint64_t hex_of(struct slice text)
{
	uint64_t value = 0;

	slice_to_u64(text, 16, &value);
	return value;
}

bool bank_next_rule(const struct bank *bank, struct rule_cursor *cursor)
{
	struct slice rule;

	while (!cursor->rest.length && cursor->row < bank->row_count)
		cursor->rest = bank->rules[cursor->row++];
	if (!cursor->rest.length)
		return false;
	slice_split(&cursor->rest, ' ', &rule);
	slice_split(&rule, '=', &cursor->key);
	cursor->value = hex_of(rule);
	return true;
}

uint64_t bank_rule(const struct bank *bank, const char *key)
{
	for (struct rule_cursor cursor = { 0 }; bank_next_rule(bank, &cursor);)
		if (slice_equals(cursor.key, key))
			return cursor.value;
	return 0;
}

bool rule_covers(struct slice key, char letter, uint64_t number)
{
	struct slice range = slice_from(key, 1), first;

	if (key.start[0] != letter)
		return false;
	slice_split(&range, '-', &first);
	return number >= hex_of(first) && number <= hex_of(range.length ? range : first);
}

uint64_t counters_parse(const char *text)
{
	struct slice rest = slice_of(text), item;
	uint64_t counters = 0, number;

	while (slice_split(&rest, ',', &item))
		if (slice_to_u64(slice_trim(item), 10, &number) == 0 && number < FIRST_FIXED)
			counters |= BIT(number);
	return counters;
}

static unsigned count_listed(const struct eventdb *db, const struct eventdb_pmu *kind)
{
	const struct eventdb_event *event = db->events + kind->first_event;
	uint64_t used = 0;

	if (kind->general_counters)
		return kind->general_counters;
	for (size_t left = kind->event_count; left; left--, event++)
		used |= counters_parse(table_text(db, db->traits[event->traits].counters));
	return used ? 64 - __builtin_clzll(used) : 0;
}

static uint64_t lowest_counters(uint64_t count)
{
	return count < FIRST_FIXED ? BIT(count) - 1 : GENERAL_COUNTERS;
}

void bank_init(struct bank *bank, const struct eventdb *db, const struct eventdb_pmu *kind,
	       const struct conditions *conditions)
{
	struct slice rest = slice_of(counters_tsv), cells[3];

	*bank = (struct bank){ db, kind, *conditions, .is_unlimited = !kind, .is_assumed = !kind };
	if (!kind)
		return;

	const struct tsv_cpu cpu = table_tsv_cpu(db, kind);

	if (!kind->is_core)
		bank->conditions =
			(struct conditions){ .general_limit = UINT_MAX, .fixed_limit = UINT_MAX };
	while (tsv_next(&rest, cells, ARRAY_SIZE(cells)) && bank->row_count < BANK_MAX_ROWS)
		if ((slice_equals(cells[1], table_text(db, kind->name)) ||
		     slice_equals(cells[1], "*") ||
		     (kind->is_core && slice_equals(cells[1], "core"))) &&
		    tsv_lists_cpu(cells[0], &cpu))
			bank->rules[bank->row_count++] = cells[2];

	uint64_t known = bank_rule(bank, "general") ?: count_listed(db, kind);
	uint64_t count = known ?: bank_rule(bank, "assume");
	unsigned limit = bank->conditions.general_limit;

	bank->is_power = bank_rule(bank, "power");
	bank->is_unlimited =
		bank_rule(bank, "own") || strstr(table_text(db, kind->name), "free_running");
	bank->is_assumed = !known && !bank->is_unlimited && limit == UINT_MAX;
	if (!known && limit != UINT_MAX)
		count = limit;
	bank->listed = lowest_counters(count);
	if (bank->conditions.smt_off)
		count = bank_rule(bank, "smt_off") ?: count;
	bank->general = lowest_counters(count < limit ? count : limit);
}

static void append_counters(char *text, size_t size, const char *noun, uint64_t counters, int first)
{
	int numbers[FIRST_FIXED];
	char ranges[4 * FIRST_FIXED];
	size_t count = 0;

	for (; counters; counters &= counters - 1)
		numbers[count++] = first + __builtin_ctzll(counters);
	if (!count)
		return;
	cpu_list_format(numbers, count, ranges, sizeof(ranges));
	text_append(text, size, "%s%s%s %s", *text ? " and " : "", noun, count > 1 ? "s" : "",
		    ranges);
}

void counters_describe(const struct bank *bank, uint64_t counters, char *text, size_t size)
{
	text[0] = '\0';
	append_counters(text, size, bank->is_power ? "PMC" : "counter", counters & GENERAL_COUNTERS,
			bank->is_power);
	append_counters(text, size, "fixed counter", counters >> FIRST_FIXED & 0xffff, 0);
	append_counters(text, size, "top-down metric", counters >> FIRST_METRIC, 0);
}
