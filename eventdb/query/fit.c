/* Sorting events by PMU, scheduling each PMU's, and saying what that took for granted. */
#include "eventdb/query/fit.h"

#include <limits.h>
#include <stdarg.h>

#include "eventdb/encode/spell.h"

/* The events that compete for one PMU's counters. */
struct contest {
	struct bank bank;
	const char *pmu;
	struct need watchdog;
	const struct need *pinned;
	size_t count;
	const struct given **givens;
	struct need *needs;
	const struct need **list; /* room for `pinned` and each need */
	int *numbers, *groups;
};

static int PRINTF_LIKE(3) remark(struct fit *fit, bool is_reason, const char *format, ...)
{
	char text[REASON_SIZE + 128];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	const char *copy = arena_copy(&fit->strings, slice_of(text));
	const char **slot = !copy	? NULL
			    : is_reason ? array_push(&fit->reasons)
					: array_push(&fit->assumptions);

	if (!slot)
		return -ENOMEM;
	*slot = copy;
	return 0;
}

static bool has_slots(const struct givens *givens, const struct eventdb_pmu *kind)
{
	for (size_t i = 0; i < givens->count; i++)
		if (givens->items[i].kind == kind && given_is_slots(&givens->items[i]))
			return true;
	return false;
}

static int add_slots(struct eventdb_machine *machine, struct givens *givens,
		     struct eventdb_error *error)
{
	for (size_t i = 0; i < givens->count; i++) {
		const struct given *metric = &givens->items[i];
		char spec[SPELL_SIZE];

		if (!given_is_topdown_metric(metric) || has_slots(givens, metric->kind))
			continue;
		snprintf(spec, sizeof(spec), "%s/config=%#x/%s", metric->pmu, SLOTS_CONFIG,
			 metric->modifiers);

		int result = givens_read(givens, machine, spec, error);

		if (result < 0)
			return result;
		givens->items[givens->count - 1].text = "slots";
	}
	return 0;
}

static bool wants_every_instance(const struct givens *givens, const struct eventdb_pmu *kind)
{
	for (size_t i = 0; kind && i < givens->count; i++)
		if (givens->items[i].kind == kind && !givens->items[i].is_one_instance)
			return true;
	return false;
}

/* A code with two readings on one PMU is one event, and a top-down metric is read only once. */
static bool is_repeat(const struct contest *contest, const struct given *given,
		      const struct need *need)
{
	for (size_t i = 0; i < contest->count; i++)
		if ((contest->givens[i]->origin == given->origin &&
		     strcmp(contest->givens[i]->pmu, given->pmu) == 0) ||
		    (need->joins_slots && contest->givens[i]->config == given->config))
			return true;
	return false;
}

/* Enters event `first` and the later ones on its PMU, and marks them `taken`. */
static void gather(struct contest *contest, const struct givens *givens, size_t first, bool *taken)
{
	const struct given *leader = &givens->items[first];
	bool by_kind = wants_every_instance(givens, leader->kind), has_metric = false;

	contest->count = 0;
	for (size_t i = first; i < givens->count; i++) {
		const struct given *given = &givens->items[i];
		struct need *need = &contest->needs[contest->count];

		if (given->kind != leader->kind ||
		    (!by_kind && strcmp(given->pmu, leader->pmu) != 0))
			continue;
		taken[i] = true;
		need_find(need, &contest->bank, given);
		if (is_repeat(contest, given, need))
			continue;
		has_metric |= need->joins_slots;
		contest->givens[contest->count++] = given;
	}
	for (size_t i = 0; has_metric && i < contest->count; i++) {
		if (given_is_slots(contest->givens[i])) {
			contest->needs[i].joins_slots = true;
			break;
		}
	}
}

static bool try_group(struct contest *contest, int group, char *reason)
{
	size_t count = 0;

	for (size_t i = 0; i < contest->count; i++)
		if (contest->groups[i] == group)
			contest->list[count++] = &contest->needs[i];
	if (contest->pinned)
		contest->list[count++] = contest->pinned;
	return schedule_at_once(&contest->bank, contest->list, count, contest->numbers, reason);
}

/* Returns how many groups. An event that fails even by itself is in none. */
static int split(struct fit *fit, struct contest *contest)
{
	char reason[REASON_SIZE];
	size_t count = 0;

	for (size_t i = 0; i < contest->count; i++) {
		const struct need *alone[] = { &contest->needs[i], contest->pinned };
		bool fits = schedule_at_once(&contest->bank, alone, contest->pinned ? 2 : 1, NULL,
					     reason);

		contest->groups[i] = fits ? 0 : -1;
		if (contest->givens[i]->is_unsupported)
			snprintf(reason, sizeof(reason), "Linux does not support %s",
				 contest->givens[i]->generic);
		if (!fits && remark(fit, true, "on %s, %s", contest->pmu, reason) < 0)
			return -ENOMEM;
	}
	if (try_group(contest, 0, reason))
		return 1;
	if (remark(fit, true, "on %s, %s", contest->pmu, reason) < 0)
		return -ENOMEM;
	for (size_t i = 0; i < contest->count; i++)
		if (contest->groups[i] == 0)
			contest->list[count++] = &contest->needs[i];

	int result = schedule_in_groups(&contest->bank, contest->pinned, contest->list, count,
					contest->numbers);

	for (size_t i = 0; i < count && result >= 0; i++)
		contest->groups[contest->list[i] - contest->needs] = contest->numbers[i];
	return result;
}

static void place_group(struct fit *fit, struct contest *contest, int group)
{
	struct placement *first = fit->placements.items + fit->placements.count;
	bool has_counters =
		group >= 0 && !contest->bank.is_unlimited && try_group(contest, group, NULL);
	size_t count = 0;

	for (size_t i = 0; i < contest->count; i++) {
		struct placement placement = { contest->givens[i],
					       group < 0 ? -1 : fit->group_count };
		size_t at = given_is_slots(placement.given) && contest->needs[i].joins_slots
				    ? 0
				    : count;

		if (contest->groups[i] != group)
			continue;
		if (has_counters)
			counters_describe(&contest->bank,
					  BIT(contest->numbers[count]) *
						  (contest->needs[i].is_pair ? 3 : 1),
					  placement.counter, sizeof(placement.counter));
		memmove(first + at + 1, first + at, (count++ - at) * sizeof(*first));
		first[at] = placement;
	}
	fit->placements.count += count;
	fit->group_count += group >= 0 && count;
}

static int state_assumptions(struct fit *fit, const struct contest *contest)
{
	const struct bank *bank = &contest->bank;
	const struct given *unstated = NULL, *narrow = NULL, *wide = NULL;
	size_t unstated_count = 0;
	int result = 0;

	for (size_t i = contest->count; i-- > 0;) {
		*(contest->givens[i]->is_one_instance ? &narrow : &wide) = contest->givens[i];
		if (!contest->needs[i].is_stated && !bank->is_unlimited) {
			unstated = contest->givens[i];
			unstated_count++;
		}
	}
	if (!bank->kind && !contest->givens[0]->is_software)
		return remark(fit, false, "%s has a counter for every event; no list describes it",
			      contest->pmu);
	if (bank->is_assumed && bank->kind)
		result = remark(fit, false, "%s has %d general counters; the data does not say%s",
				contest->pmu, __builtin_popcountll(bank->general),
				bank->kind->is_core ? ", and --counters sets it" : "");
	else if (bank->kind && bank_rule(bank, "general") && !bank->is_power)
		result = remark(
			fit, false,
			"%s has the %d general counters and the limits that Linux's driver gives it; "
			"the vendor's list states none",
			contest->pmu, __builtin_popcountll(bank->general));
	if (result == 0 && unstated_count > 1)
		result = remark(
			fit, false,
			"%s and %zu more can use any general counter of %s; the data gives no limits",
			unstated->text, unstated_count - 1, contest->pmu);
	else if (result == 0 && unstated)
		result = remark(fit, false,
				"%s can use any general counter; the data gives no limits",
				unstated->text);
	if (result == 0 && bank->is_power)
		result = remark(fit, false,
				"thresholds and POWER9's L2/L3 groups agree; they are not checked");
	if (result == 0 && narrow && wide)
		result = remark(fit, false,
				"the events for single instances of %s all share one instance",
				wide->pmu);
	return result;
}

static int run_contest(struct fit *fit, struct contest *contest)
{
	int group_count = 1;

	contest->pinned = NULL;
	if (contest->bank.conditions.nmi_watchdog && !contest->bank.is_unlimited) {
		need_of_watchdog(&contest->watchdog, &contest->bank);
		contest->pinned = contest->watchdog.counters ? &contest->watchdog : NULL;
	}
	memset(contest->groups, 0, contest->count * sizeof(*contest->groups));
	if (!contest->bank.is_unlimited && (group_count = split(fit, contest)) < 0)
		return group_count;
	for (int group = -1; group < group_count; group++)
		place_group(fit, contest, group);
	return state_assumptions(fit, contest);
}

static void contest_release(struct contest *contest)
{
	free(contest->givens);
	free(contest->needs);
	free(contest->list);
	free(contest->numbers);
	free(contest->groups);
}

static void move_ungrouped_last(struct fit *fit)
{
	struct placement *items = fit->placements.items;

	for (size_t end = fit->placements.count, i = end; i-- > 0;) {
		struct placement placement = items[i];

		if (placement.group >= 0)
			continue;
		memmove(items + i, items + i + 1, (--end - i) * sizeof(*items));
		items[end] = placement;
	}
}

int fit_events(struct fit *fit, struct eventdb_machine *machine, struct givens *givens,
	       const struct conditions *conditions, struct eventdb_error *error)
{
	int result = add_slots(machine, givens, error);

	if (result < 0)
		return result;

	const size_t room = givens->count + 1;
	autofree bool *taken = calloc(room, sizeof(*taken));
	cleanup(contest_release) struct contest contest = {
		.givens = calloc(room, sizeof(const struct given *)),
		.needs = calloc(room, sizeof(struct need)),
		.list = calloc(room, sizeof(const struct need *)),
		.numbers = calloc(room, sizeof(int)),
		.groups = calloc(room, sizeof(int)),
	};

	if (!taken || !contest.givens || !contest.needs || !contest.list || !contest.numbers ||
	    !contest.groups || array_reserve(&fit->placements, room) < 0)
		return error_no_memory(error);
	for (size_t i = 0; i < givens->count; i++) {
		if (taken[i])
			continue;
		bank_init(&contest.bank, machine->db, givens->items[i].kind, conditions);
		contest.pmu = givens->items[i].pmu;
		gather(&contest, givens, i, taken);
		if (run_contest(fit, &contest) < 0)
			return error_no_memory(error);
	}
	move_ungrouped_last(fit);
	return 0;
}

void fit_release(struct fit *fit)
{
	free(fit->placements.items);
	free(fit->reasons.items);
	free(fit->assumptions.items);
	arena_release(&fit->strings);
}

struct conditions conditions_of(struct eventdb_machine *machine)
{
	struct conditions conditions = { .general_limit = UINT_MAX, .fixed_limit = UINT_MAX };
	const struct sysfs kernel = { "/proc/sys/kernel" };
	uint64_t value;

	if (machine->is_other_model)
		return conditions;
	conditions.smt_off = sysfs_read_number(&machine->sysfs, &value, NULL,
					       "devices/system/cpu/smt/active") == 0 &&
			     !value;
	conditions.nmi_watchdog = !machine->sysfs_was_given &&
				  sysfs_read_number(&kernel, &value, NULL, "nmi_watchdog") == 0 &&
				  value;
	return conditions;
}
