/* From an entry to claims. */
#include "eventdb/import/entry.h"

#include <inttypes.h>

static const struct {
	enum entry_key key;
	enum eventdb_event_flag flag;
} flag_keys[] = {
	{ KEY_DEPRECATED, EVENTDB_EVENT_DEPRECATED },
	{ KEY_EXPERIMENTAL, EVENTDB_EVENT_EXPERIMENTAL },
	{ KEY_PEBS, EVENTDB_EVENT_PRECISE },
	{ KEY_PRECISE, EVENTDB_EVENT_PRECISE },
	{ KEY_DATA_LA, EVENTDB_EVENT_DATA_ADDRESS },
	{ KEY_TAKEN_ALONE, EVENTDB_EVENT_TAKEN_ALONE },
	{ KEY_PER_PKG, EVENTDB_EVENT_PER_PACKAGE },
};

#define PEBS_REQUIRED 2

static int read_flags(const struct entry *entry, uint32_t *flags, struct eventdb_error *error)
{
	for (size_t i = 0; i < ARRAY_SIZE(flag_keys); i++) {
		uint64_t value;
		int result = entry_number(entry, flag_keys[i].key, &value, error);

		if (result < 0)
			return result;
		*flags |= value ? flag_keys[i].flag : 0;
		if (flag_keys[i].key == KEY_PEBS && value == PEBS_REQUIRED)
			*flags |= EVENTDB_EVENT_PRECISE_ONLY;
	}
	return 0;
}

static int read_bounded(const struct entry *entry, enum entry_key key, uint32_t max,
			uint32_t *value, struct eventdb_error *error)
{
	uint64_t number;
	int result = entry_number(entry, key, &number, error);

	if (result < 0)
		return result;
	if (number > max)
		return error_set(error, -ERANGE, "%s %" PRIu64 " is above the limit of %" PRIu32,
				 entry_key_name(key), number, max);
	*value = (uint32_t)number;
	return 0;
}

/* "6.103515625E-5MiB/sec" is a number and a unit, with nothing between them. */
static void split_scale(struct catalog *catalog, const char *text, struct event_claim *event)
{
	const char *end = text + strspn(text, " 0123456789.");

	if (end > text && ascii_lower(*end) == 'e') {
		const char *digits = end + 1 + (end[1] == '-' || end[1] == '+');

		if (ascii_is_digit(*digits))
			end = digits + strspn(digits, "0123456789");
	}
	event->scale = catalog_slice(catalog, slice_between(text, end));
	event->unit = end;
}

static int add_event(struct import *import, const struct entry *entry, struct claim claim,
		     const struct unit *unit, struct eventdb_error *error)
{
	const char *const *value = entry->value;
	struct event_claim event = {
		.claim = claim,
		.pmu = unit->pmu,
		.instance = unit->instance,
		.identifier = value[KEY_COMPAT],
		.name = catalog_text(import->catalog, value[KEY_EVENT_NAME]),
		.brief = value[KEY_BRIEF],
		.description = value[KEY_DESCRIPTION],
		.counters = value[KEY_COUNTER],
		.counters_smt_off = value[KEY_COUNTER_HT_OFF],
		.errata = value[KEY_ERRATA],
		.filter = value[KEY_USER_FILTER],
		.obstacle = value[KEY_OBSTACLE],
	};
	int result;

	if (value[KEY_SCALE_UNIT])
		split_scale(import->catalog, value[KEY_SCALE_UNIT], &event);
	if ((result = entry_encode(import, entry, &event, error)) < 0 ||
	    (result = read_flags(entry, &event.flags, error)) < 0 ||
	    (result = read_bounded(entry, KEY_SAMPLE_AFTER_VALUE, UINT32_MAX, &event.period,
				   error)) < 0)
		return result;
	return catalog_add_event(import->catalog, &event, error);
}

static int add_metric(struct import *import, const struct entry *entry, struct claim claim,
		      const struct unit *unit, struct eventdb_error *error)
{
	const char *const *value = entry->value;
	struct metric_claim metric = {
		.claim = claim,
		.pmu = value[KEY_UNIT] ? unit->pmu : NULL,
		.name = value[KEY_METRIC_NAME],
		.brief = value[KEY_BRIEF],
		.description = value[KEY_DESCRIPTION],
		.formula = value[KEY_METRIC_EXPR],
		.threshold = value[KEY_METRIC_THRESHOLD],
		.groups = value[KEY_METRIC_GROUP],
		.scale_unit = value[KEY_SCALE_UNIT],
	};

	if (!metric.formula)
		return error_set(error, -EINVAL, "the metric has no MetricExpr");
	return catalog_add_metric(import->catalog, &metric, error);
}

static int add_counters(struct import *import, const struct entry *entry, struct claim claim,
			const struct unit *unit, struct eventdb_error *error)
{
	uint32_t general, fixed;
	int result;

	if ((result = read_bounded(entry, KEY_COUNTERS_GENERIC, UINT8_MAX, &general, error)) < 0 ||
	    (result = read_bounded(entry, KEY_COUNTERS_FIXED, UINT8_MAX, &fixed, error)) < 0)
		return result;
	return catalog_add_counters(import->catalog,
				    &(struct counters_claim){ claim, unit->pmu, general, fixed },
				    error);
}

int entry_add(struct import *import, const struct entry *entry, struct claim claim,
	      struct eventdb_error *error)
{
	const char *const *value = entry->value;
	struct entry placed;
	struct unit unit;
	int result;

	if (value[KEY_EVENT_NAME] && strcasestr(value[KEY_COUNTER_TYPE] ?: "", "FREERUN")) {
		placed = *entry;
		entry_place_free_running(import->catalog, &placed, claim.cpu);
		entry = &placed;
	}
	if ((result = entry_unit(import, entry, claim.cpu, &unit, error)) < 0)
		return result;
	if (value[KEY_EVENT_NAME] && (result = add_event(import, entry, claim, &unit, error)) < 0)
		return result;
	if (value[KEY_METRIC_NAME])
		return add_metric(import, entry, claim, &unit, error);
	if (value[KEY_EVENT_NAME])
		return 0;
	if (value[KEY_COUNTERS_GENERIC] || value[KEY_COUNTERS_FIXED])
		return add_counters(import, entry, claim, &unit, error);
	return error_set(error, -EINVAL, "it has no EventName and no MetricName");
}
