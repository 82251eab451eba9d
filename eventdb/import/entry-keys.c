/* The keys of an entry, and reading them from JSON. */
#include "eventdb/import/entry.h"

#include <linkhash.h>

#include "eventdb/import/json-members.h"

/* The first row of each key has its proper spelling. The commonest come first. */
static const struct key_row {
	const char *name;
	enum entry_key key;
} key_rows[] = {
	{ "BriefDescription", KEY_BRIEF },
	{ "EventName", KEY_EVENT_NAME },
	{ "EventCode", KEY_EVENT_CODE },
	{ "Counter", KEY_COUNTER },
	{ "UMask", KEY_UMASK },
	{ "Unit", KEY_UNIT },
	{ "PublicDescription", KEY_DESCRIPTION },
	{ "PerPkg", KEY_PER_PKG },
	{ "Experimental", KEY_EXPERIMENTAL },
	{ "SampleAfterValue", KEY_SAMPLE_AFTER_VALUE },
	{ "MSRIndex", KEY_MSR_INDEX },
	{ "MSRValue", KEY_MSR_VALUE },
	{ "MetricName", KEY_METRIC_NAME },
	{ "MetricExpr", KEY_METRIC_EXPR },
	{ "MetricGroup", KEY_METRIC_GROUP },
	{ "MetricThreshold", KEY_METRIC_THRESHOLD },
	{ "ScaleUnit", KEY_SCALE_UNIT },
	{ "ArchStdEvent", KEY_ARCH_STD_EVENT },
	{ "Deprecated", KEY_DEPRECATED },
	{ "PortMask", KEY_PORT_MASK },
	{ "FCMask", KEY_FC_MASK },
	{ "PEBS", KEY_PEBS },
	{ "CounterMask", KEY_COUNTER_MASK },
	{ "Data_LA", KEY_DATA_LA },
	{ "Errata", KEY_ERRATA },
	{ "Invert", KEY_INVERT },
	{ "AnyThread", KEY_ANY_THREAD },
	{ "EdgeDetect", KEY_EDGE_DETECT },
	{ "Compat", KEY_COMPAT },
	{ "ConfigCode", KEY_CONFIG_CODE },
	{ "Filter", KEY_FILTER },
	{ "EventidCode", KEY_EVENTID_CODE },
	{ "NodeType", KEY_NODE_TYPE },
	{ "RdWrMask", KEY_RD_WR_MASK },
	{ "EnAllCores", KEY_EN_ALL_CORES },
	{ "EnAllSlices", KEY_EN_ALL_SLICES },
	{ "SliceId", KEY_SLICE_ID },
	{ "ThreadMask", KEY_THREAD_MASK },
	{ "CountersNumGeneric", KEY_COUNTERS_GENERIC },
	{ "CountersNumFixed", KEY_COUNTERS_FIXED },

	/* Intel's own. */
	{ "ExtSel", KEY_EXT_SEL },
	{ "UMaskExt", KEY_UMASK_EXT },
	{ "UMask2", KEY_UMASK_EXT },
	{ "Equal", KEY_EQUAL },
	{ "FILTER_VALUE", KEY_FILTER_VALUE },
	{ "CounterType", KEY_COUNTER_TYPE },
	{ "CounterHTOff", KEY_COUNTER_HT_OFF },
	{ "Precise", KEY_PRECISE },
	{ "TakenAlone", KEY_TAKEN_ALONE },

	/* Misspelt in Linux's AMD Zen 2 and AmpereOneX lists. */
	{ "BriefDescript6ion", KEY_BRIEF },
	{ "PublicDescrition", KEY_DESCRIPTION },

	/* Numbers that are known to be no part of an encoding. */
	{ "RetirementLatencyMin", KEY_IGNORED },
	{ "RetirementLatencyMean", KEY_IGNORED },
	{ "RetirementLatencyMax", KEY_IGNORED },
	{ "CollectPEBSRecord", KEY_IGNORED },
	{ "PEBScounters", KEY_IGNORED },
	{ "PDISTCounter", KEY_IGNORED },
	{ "Speculative", KEY_IGNORED },
	{ "Offcore", KEY_IGNORED },
	{ "L1_Hit_Indication", KEY_IGNORED },
	{ "PRECISE_STORE", KEY_IGNORED },
	{ "ELLC", KEY_IGNORED },
	{ "Offmodule", KEY_IGNORED },
	{ "ProgrammingRestriction", KEY_IGNORED },
	{ "PDIR_COUNTER", KEY_IGNORED },
};

const char *entry_key_name(enum entry_key key)
{
	const struct key_row *row = key_rows;

	while (row < key_rows + ARRAY_SIZE(key_rows) - 1 && row->key != key)
		row++;
	return row->name;
}

static const struct key_row *find_key(const char *name)
{
	for (const struct key_row *row = key_rows; row < key_rows + ARRAY_SIZE(key_rows); row++)
		if (row->name[0] == name[0] && strcmp(row->name, name) == 0)
			return row;
	/* As a person may type it. */
	for (const struct key_row *row = key_rows; row < key_rows + ARRAY_SIZE(key_rows); row++)
		if (slice_equals_nocase(slice_trim(slice_of(name)), row->name))
			return row;
	return NULL;
}

static int read_member(const struct key_row *row, struct json_object *value, struct entry *entry,
		       struct eventdb_error *error)
{
	const char *text;

	if (row->key == KEY_IGNORED)
		return 0;

	int result = json_scalar(value, row->name, &text, error);

	if (result < 0 || !text || !text[strspn(text, " \t\r\n")])
		return result;
	if (entry->value[row->key] && strcmp(entry->value[row->key], text) != 0)
		return error_set(error, -EINVAL, "%s is given twice", entry_key_name(row->key));
	entry->value[row->key] = text;
	return 0;
}

int entry_read(struct import *import, struct json_object *object, struct entry *entry,
	       struct eventdb_error *error)
{
	const char *suspect = NULL, *unknown = NULL;
	size_t unknown_count = 0;
	int result = 0;

	*entry = (struct entry){ 0 };
	if (!json_object_is_type(object, json_type_object))
		return error_set(error, -EINVAL, "it is not a JSON object");
	/* Goes on past a fault, so that the message can name the event. */
	json_object_object_foreach(object, name, value)
	{
		const struct key_row *row = find_key(name);

		if (row) {
			int outcome = read_member(row, value, entry, result < 0 ? NULL : error);

			result = result < 0 ? result : outcome;
		} else {
			unknown = unknown ?: name;
			unknown_count++;
			suspect = !suspect && json_could_be_encoding(value) ? name : suspect;
		}
	}
	if (result < 0 || (!entry->value[KEY_EVENT_NAME] && !entry->value[KEY_ARCH_STD_EVENT]))
		return result;
	if (suspect) {
		error_describe(error, "the unknown key '%.60s' may be part of its encoding",
			       suspect);
		error_hint(error, "remove the key, or give its perf term in Filter: "
				  "\"Filter\": \"term=0x1\"");
		return -EINVAL;
	}
	while (unknown_count--)
		import_ignore_key(import, unknown);
	return 0;
}

void entry_blame(const struct entry *entry, size_t index, const struct found_file *file,
		 struct eventdb_error *error)
{
	const char *event = entry->value[KEY_EVENT_NAME] ?: entry->value[KEY_ARCH_STD_EVENT];

	json_blame(file, event ?: entry->value[KEY_METRIC_NAME], index, error);
}
