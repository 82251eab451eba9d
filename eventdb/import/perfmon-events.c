/* From Intel's description of the hardware to an entry that says what the Linux drivers want. */
#include <inttypes.h>

#include "eventdb/import/entry.h"
#include "eventdb/import/perfmon.h"
#include "eventdb/table/names.h"

#define SECOND_OFFCORE_MSR 0x1a7

/* An entry, and room for the values that are rewritten. */
struct intel_event {
	struct entry entry;
	char name[EVENT_NAME_MAX + 1], filter[48];
};

/* What Intel writes where it has nothing to say. The filters are those that other keys fill in. */
static const struct {
	enum entry_key key;
	const char *text;
} placeholders[] = {
	{ KEY_BRIEF, "tbd" },
	{ KEY_DESCRIPTION, "tbd" },
	{ KEY_DESCRIPTION, "0" },
	{ KEY_ERRATA, "null" },
	{ KEY_ERRATA, "0" },
	{ KEY_FILTER, "na" },
	{ KEY_FILTER, "null" },
	{ KEY_FILTER, "0" },
	{ KEY_FILTER, "fc, chnl" },
	{ KEY_FILTER, "chnl" },
	{ KEY_FILTER, "CtrCtrl[55:32]" },
};

static bool says(const struct entry *entry, enum entry_key key, const char *text)
{
	return entry->value[key] &&
	       slice_equals_nocase(slice_trim(slice_of(entry->value[key])), text);
}

/* Filter names a register. Only with FILTER_VALUE does Intel also say what goes into it. */
static int place_filter(struct intel_event *event, struct eventdb_error *error)
{
	const char **value = event->entry.value;
	uint64_t number;
	int result = entry_number(&event->entry, KEY_FILTER_VALUE, &number, error);

	if (result < 0)
		return result;
	if (number && !says(&event->entry, KEY_FILTER, "Filter1"))
		return error_set(error, -EINVAL,
				 "it has a FILTER_VALUE, but Filter is not Filter1");
	if (number > UINT32_MAX)
		return error_set(error, -ERANGE,
				 "FILTER_VALUE 0x%" PRIx64 " does not fit in 32 bits", number);
	/* The driver writes the upper half of config1 to that register. */
	snprintf(event->filter, sizeof(event->filter), "config1=0x%" PRIx64, number << 32);
	value[KEY_USER_FILTER] = number ? NULL : value[KEY_FILTER];
	value[KEY_FILTER] = number ? event->filter : NULL;
	value[KEY_FILTER_VALUE] = NULL;
	return 0;
}

/* Before Skylake-X the power unit has no umask; the driver calls its top two bits occ_sel. */
static void place_occupancy(const struct kinds *kinds, struct intel_event *event,
			    const struct catalog_cpu *cpu)
{
	struct layout layout = kinds_layout(kinds, kinds_find(kinds, cpu, "uncore_pcu"));
	const char **value = event->entry.value;
	uint64_t umask;

	if (!layout_field(&layout, slice_of("occ_sel")) || value[KEY_FILTER] ||
	    entry_number(&event->entry, KEY_UMASK, &umask, NULL) < 0 || umask & 0x3f)
		return;
	snprintf(event->filter, sizeof(event->filter), "occ_sel=%" PRIu64, umask >> 6);
	value[KEY_FILTER] = event->filter;
	value[KEY_UMASK] = NULL;
}

/* Two codes or umasks choose between the two offcore registers, even if only one will do. */
static void choose_offcore_register(struct catalog *catalog, struct entry *entry)
{
	static const enum entry_key listed[] = { KEY_EVENT_CODE, KEY_UMASK };
	uint64_t msr;

	if (!entry->value[KEY_MSR_INDEX] || strchr(entry->value[KEY_MSR_INDEX], ',') ||
	    entry_number(entry, KEY_MSR_INDEX, &msr, NULL) < 0 ||
	    (msr != SECOND_OFFCORE_MSR && msr != SECOND_OFFCORE_MSR - 1))
		return;
	for (size_t i = 0; i < ARRAY_SIZE(listed); i++) {
		const char *list = entry->value[listed[i]];
		const char *comma = list ? strchr(list, ',') : NULL;

		if (comma)
			entry->value[listed[i]] =
				msr == SECOND_OFFCORE_MSR
					? comma + 1
					: catalog_slice(catalog, slice_between(list, comma));
	}
}

static int translate(struct catalog *catalog, struct intel_event *event,
		     const struct perfmon_use *use, struct eventdb_error *error)
{
	static const enum entry_key required[] = { KEY_EVENT_NAME, KEY_EVENT_CODE, KEY_UNIT };
	const char **value = event->entry.value;
	int result;

	if (!use->is_uncore && !value[KEY_UNIT])
		value[KEY_UNIT] = use->core_pmu ?: "cpu";
	else
		value[KEY_PER_PKG] = "1";
	for (size_t i = 0; i < ARRAY_SIZE(required); i++)
		if (!value[required[i]])
			return error_set(error, -EINVAL, "it has no %s",
					 entry_key_name(required[i]));
	for (size_t i = 0; i < ARRAY_SIZE(placeholders); i++)
		if (says(&event->entry, placeholders[i].key, placeholders[i].text))
			value[placeholders[i].key] = NULL;
	if (use->is_experimental)
		value[KEY_EXPERIMENTAL] = "1";
	if (event_name_from_perfmon(slice_trim(slice_of(value[KEY_EVENT_NAME])), event->name))
		value[KEY_EVENT_NAME] = event->name;
	if ((result = place_filter(event, error)) < 0)
		return result;
	if (says(&event->entry, KEY_UNIT, "PCU"))
		place_occupancy(&catalog->kinds, event, use->claim.cpu);
	choose_offcore_register(catalog, &event->entry);
	return 0;
}

int perfmon_add_events(struct import *import, struct json_object *events,
		       const struct found_file *file, const struct perfmon_use *use,
		       struct eventdb_error *error)
{
	struct intel_event event;
	int result;

	for (size_t i = 0; i < json_length(events); i++) {
		if ((result = entry_read(import, json_object_array_get_idx(events, i), &event.entry,
					 error)) < 0 ||
		    (result = translate(import->catalog, &event, use, error)) < 0 ||
		    (result = entry_add(import, &event.entry, use->claim, error)) < 0) {
			entry_blame(&event.entry, i, file, error);
			return result;
		}
	}
	return 0;
}
