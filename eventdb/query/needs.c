/* What an event needs of its PMU. */
#include "eventdb/query/needs.h"

#define UNCORE_FIXED_EVENT 0xff
#define INTEL_ANY_THREAD BIT(21)
#define INTEL_IN_TX_CP BIT(33)

static uint64_t term_of(const struct bank *bank, const struct given *given, const char *term)
{
	const struct layout layout = table_layout(bank->db, bank->kind);
	const struct field *field = layout_field(&layout, slice_of(term));

	return field ? field_get(field, (uint64_t[CONFIG_WORDS]){ given->config, given->config1 })
		     : 0;
}

static void add_setting(struct need *need, const char *name, uint64_t value, uint64_t capacity)
{
	if (need->setting_count < NEED_MAX_SETTINGS)
		need->settings[need->setting_count++] =
			(struct setting){ name, value, (unsigned)capacity };
}

/* A list that knows nothing of SMT limits to four counters whatever can use them all. */
static uint64_t vendor_counters(const struct bank *bank, const struct eventdb_event *event)
{
	const struct table_traits *traits = &bank->db->traits[event->traits];
	uint64_t counters = counters_parse(table_text(bank->db, traits->counters));

	if (bank->conditions.smt_off && traits->counters_smt_off)
		return counters_parse(table_text(bank->db, traits->counters_smt_off));
	return counters == bank->listed ? GENERAL_COUNTERS : counters;
}

/* The kernel decides; the vendor's limits narrow that where the two can be reconciled. */
static void find_general(struct need *need, const struct bank *bank, const struct given *given)
{
	uint64_t vendor = given->event ? vendor_counters(bank, given->event) : 0, kernel = 0;
	uint64_t number = term_of(bank, given, "event");

	for (struct rule_cursor cursor = { 0 }; !kernel && bank_next_rule(bank, &cursor);)
		if (rule_covers(cursor.key, 'e', number) ||
		    rule_covers(cursor.key, 'u', given->config & 0xffff))
			kernel = cursor.value;
	if (bank->is_power && !kernel) {
		uint64_t pmc = term_of(bank, given, "pmc");

		kernel = pmc ? BIT(pmc - 1) : 0xf;
	}
	need->is_stated = vendor || kernel || bank_rule(bank, "general");
	need->counters = (vendor & kernel) ?: kernel ?: vendor ?: GENERAL_COUNTERS;
}

static void find_fixed(struct need *need, const struct bank *bank, uint64_t config)
{
	for (struct rule_cursor cursor = { 0 }; bank_next_rule(bank, &cursor);) {
		if (rule_covers(cursor.key, 'f', config)) {
			need->counters = GENERAL_COUNTERS | BIT(FIRST_FIXED + cursor.value);
			need->is_stated = true;
			return;
		}
	}
}

/* Event 0 is no event: its umask names a fixed counter, or from 0x80 on a top-down metric. */
static void find_intel_pseudo(struct need *need, const struct bank *bank, const struct given *given)
{
	const uint64_t config = given->config & ~INTEL_ANY_THREAD, umask = config >> 8;

	need->counters = 0;
	need->is_stated = true;
	need->joins_slots = given_is_topdown_metric(given);
	if (need->joins_slots && bank->conditions.fixed_limit > 3)
		need->counters = BIT(FIRST_METRIC + umask - 0x80);
	else if (umask && umask <= FIRST_METRIC - FIRST_FIXED &&
		 (umask <= 3 || event_of_code(bank->db, bank->kind, config, 0)))
		need->counters = BIT(FIRST_FIXED + umask - 1);
}

static void find_intel_registers(struct need *need, const struct bank *bank,
				 const struct given *given)
{
	const uint64_t value = given->config1;

	switch (value ? given->config & 0xff : 0) {
	case 0:
		return;
	case 0x0b:
	case 0xcd:
	case 0xd0:
		add_setting(need, "load latency threshold", value, 1);
		need->is_alone |= bank_rule(bank, "alone");
		return;
	case 0xad:
	case 0xc2:
	case 0xc6:
		add_setting(need, "front-end condition", value, 1);
		need->is_alone |= bank_rule(bank, "alone");
		return;
	case 0x27:
		add_setting(need,
			    given->config & 0x100 ? "first snoop response"
						  : "second snoop response",
			    value, 1);
		return;
	case 0x2a:
	case 0x2b:
	case 0xb7:
	case 0xbb:
		add_setting(need, "offcore response", value, bank_rule(bank, "offcore"));
		if (value & bank_rule(bank, "rsp0"))
			add_setting(need, "response that only the first offcore register takes",
				    value, 1);
		if (value & bank_rule(bank, "rsp1"))
			add_setting(need, "response that only the second offcore register takes",
				    value, 1);
		return;
	default:
		/* Nova Lake lists four registers for these, 0x3e0 to 0x3e3. */
		add_setting(need, "off-module response", value, 4);
	}
}

static void find_intel_core(struct need *need, const struct bank *bank, const struct given *given)
{
	const uint64_t config = given->config & ~INTEL_ANY_THREAD, number = config & 0xff;
	const uint64_t first_fixed = BIT(FIRST_FIXED), ppp = bank_rule(bank, "ppp");

	if (!number)
		find_intel_pseudo(need, bank, given);
	if (config & INTEL_IN_TX_CP)
		need->counters &= BIT(2);
	if (given->precise_ip)
		need->counters &= bank_rule(bank, "pebs") ?: UINT64_MAX;
	if (given->precise_ip == 3 && ppp)
		need->counters &= need->counters & first_fixed ? first_fixed : ppp;
	need->halves_count = number >= 0xd0 && number <= 0xd3 && !bank->conditions.smt_off &&
			     bank_rule(bank, "halved");
	find_intel_registers(need, bank, given);
}

/* The fields of a code that select for the whole PMU; see isa207_get_constraint(). */
static void find_power_core(struct need *need, const struct bank *bank, const struct given *given)
{
	const struct layout layout = table_layout(bank->db, bank->kind);
	bool is_power10 = layout_field(&layout, slice_of("l2l3_sel"));
	bool is_power9 = !is_power10 && layout_field(&layout, slice_of("sdar_mode"));
	uint64_t unit = term_of(bank, given, "unit"), cache = term_of(bank, given, "cache_sel");

	if (need->counters & (BIT(4) | BIT(5)))
		return;
	if (is_power10 && unit == 6)
		add_setting(need, "L2/L3 group", term_of(bank, given, "l2l3_sel"), 1);
	if ((unit < 6 || unit > 9) && (is_power9 || is_power10 || cache & 4))
		add_setting(need, "L1 cache qualifier", cache & 3, 1);
	if (is_power10)
		add_setting(need, "radix scope", term_of(bank, given, "radix_scope"), 1);
	if (term_of(bank, given, "mark"))
		add_setting(need, "sampling mode", term_of(bank, given, "sample_mode"), 1);
}

/* On Intel, the counters of a box share its filter register. */
static void find_uncore(struct need *need, const struct bank *bank, const struct given *given)
{
	const struct layout layout = table_layout(bank->db, bank->kind);
	const uint64_t number = given->config & 0xff;
	uint64_t config[CONFIG_WORDS] = { 0, given->config1 }, rest[CONFIG_WORDS];
	struct field_value values[LAYOUT_MAX_FIELDS];

	if (strncmp(table_text(bank->db, bank->kind->name), "uncore_", strlen("uncore_")) != 0)
		return;
	if (given->config == UNCORE_FIXED_EVENT) {
		need->counters = BIT(FIRST_FIXED);
		need->is_stated = true;
	}
	if ((number == 0x35 || number == 0x36) && bank_rule(bank, "tor_filter")) {
		add_setting(need, "opcode filter", config[1] >> 32, 1);
		config[1] &= UINT32_MAX;
	}

	size_t count = layout_split(&layout, slice_of(""), config, values, rest);

	for (size_t i = 0; i < count; i++)
		add_setting(need, values[i].field->name, values[i].value, 1);
}

static uint64_t available_counters(const struct bank *bank)
{
	unsigned fixed = bank->conditions.fixed_limit;
	uint64_t beyond = fixed < FIRST_METRIC - FIRST_FIXED
				  ? BIT(FIRST_METRIC) - BIT(FIRST_FIXED + fixed)
				  : 0;

	return (bank->general | ~(uint64_t)GENERAL_COUNTERS) & ~beyond;
}

void need_find(struct need *need, const struct bank *bank, const struct given *given)
{
	*need = (struct need){ .name = given->text, .counters = GENERAL_COUNTERS };
	if (bank->is_unlimited)
		return;
	if (given->has_code) {
		need->is_alone = given->event && given->event->flags & EVENTDB_EVENT_TAKEN_ALONE;
		find_general(need, bank, given);
		find_fixed(need, bank,
			   given->config & ~(bank_rule(bank, "intel") ? INTEL_ANY_THREAD : 0));
		if (bank_rule(bank, "intel"))
			find_intel_core(need, bank, given);
		else if (bank->is_power)
			find_power_core(need, bank, given);
		else
			find_uncore(need, bank, given);
		need->is_pair = bank_rule(bank, "pairs") && term_of(bank, given, "event") == 3;
	}
	need->counters &= given->is_unsupported ? 0 : available_counters(bank);
}

void need_of_watchdog(struct need *need, const struct bank *bank)
{
	struct kernel_event event = kernel_event_on(bank->db, bank->kind, "cpu-cycles");
	struct given cycles = { .text = "the NMI watchdog",
				.kind = bank->kind,
				.config = event.config,
				.has_code = kernel_event_has_code(event) };

	need_find(need, bank, &cycles);
}
