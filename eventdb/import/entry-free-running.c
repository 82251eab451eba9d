/* Free-running counters, as Intel's lists and those of older Linux versions describe them. */
#include "eventdb/import/entry.h"

/*
 * A free-running counter has no code. The driver takes event 0xff, and a umask that is made of the
 * counter's type and number (arch/x86/events/intel/uncore.h).
 */
static const struct free_running {
	const char *name_part, *unit;
	unsigned umask;
	bool is_numbered;    /* a digit follows name_part */
	const char *lacking; /* CPUs whose driver leaves it out */
} free_running[] = {
	{ "UNC_IIO_CLOCKTICKS", "iio", 0x10 },
	{ "UNC_IIO_BANDWIDTH_IN.PART", "iio", 0x20, true },
	{ "UNC_IIO_BANDWIDTH_OUT.PART", "iio", 0x30, true, "icelakex snowridgex" },
	{ "UNC_M_CLOCKTICKS", "imc", 0x10 },
	{ "_TOTAL_REQCOUNT", "imc", 0x10 },
	{ "_RDCAS_COUNT", "imc", 0x20 },
	{ "_WRCAS_COUNT", "imc", 0x30 },
};

static void use_code(struct catalog *catalog, struct entry *entry, const struct free_running *row,
		     unsigned number)
{
	const char *controller = strcasestr(entry->value[KEY_EVENT_NAME], "_MC");
	char text[32];

	if (controller && ascii_is_digit(controller[3]))
		snprintf(text, sizeof(text), "%s_free_running_%c", row->unit, controller[3]);
	else
		snprintf(text, sizeof(text), "%s_free_running", row->unit);
	entry->value[KEY_UNIT] = catalog_text(catalog, text);
	snprintf(text, sizeof(text), "%u", row->umask + number);
	entry->value[KEY_UMASK] = catalog_text(catalog, text);
	entry->value[KEY_EVENT_CODE] = "0xff";
}

void entry_place_free_running(struct catalog *catalog, struct entry *entry,
			      const struct catalog_cpu *cpu)
{
	const char **value = entry->value;

	for (size_t i = 0; i < ARRAY_SIZE(free_running); i++) {
		const struct free_running *row = &free_running[i];
		const char *part = strcasestr(value[KEY_EVENT_NAME], row->name_part);
		const char *next = part ? part + strlen(row->name_part) : NULL;

		if (!part || !strcasestr(value[KEY_UNIT] ?: "", row->unit) ||
		    (row->is_numbered && (*next < '0' || *next > '7' || ascii_is_digit(next[1]))))
			continue;
		use_code(catalog, entry, row, row->is_numbered ? (unsigned)(*next - '0') : 0);
		if (row->lacking && word_list_has(slice_of(row->lacking), cpu->name))
			value[KEY_OBSTACLE] = "the Linux driver has no such free-running counter";
		return;
	}
	value[KEY_OBSTACLE] = "it is a free-running counter whose code in Linux we do not know";
}
