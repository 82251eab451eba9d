/* From an entry's fields to perf terms, as the kernel wants them. */
#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/import/entry.h"

#define MAX_CHOICES 4

/* "0xB7, 0xBB": an event that can use any of several registers has a code for each. */
struct choices {
	size_t count;
	uint64_t values[MAX_CHOICES];
};

struct fields {
	struct choices events, umasks, msrs;
	uint64_t number[KEY_COUNT];
};

/* In the order that terms are written, after the event and the umask. */
static const struct {
	enum entry_key key;
	const char *term;
} plain_terms[] = {
	{ KEY_NODE_TYPE, "type" },
	{ KEY_PORT_MASK, "ch_mask" },
	{ KEY_FC_MASK, "fc_mask" },
	{ KEY_COUNTER_MASK, "cmask" },
	{ KEY_INVERT, "inv" },
	{ KEY_EDGE_DETECT, "edge" },
	{ KEY_ANY_THREAD, "any" },
	{ KEY_EQUAL, "eq" },
	{ KEY_RD_WR_MASK, "rdwrmask" },
	{ KEY_EN_ALL_CORES, "enallcores" },
	{ KEY_EN_ALL_SLICES, "enallslices" },
	{ KEY_SLICE_ID, "sliceid" },
	{ KEY_THREAD_MASK, "threadmask" },
};

static const struct {
	uint64_t first, last;
	const char *term;
} msr_terms[] = {
	{ 0x1a6, 0x1a7, "offcore_rsp" },
	{ 0x3e0, 0x3e3, "offmodule_rsp" },
	{ 0x3f6, 0x3f6, "ldlat" },
	{ 0x3f7, 0x3f7, "frontend" },
};

/* Intel gives its fixed counters pseudo codes. The kernel wants these, and perf uses them. */
static const struct {
	const char *name, *terms;
} architectural[] = {
	{ "INST_RETIRED.ANY", "event=0xc0" },
	{ "INST_RETIRED.ANY_P", "event=0xc0" },
	{ "CPU_CLK_UNHALTED.THREAD", "event=0x3c" },
	{ "CPU_CLK_UNHALTED.CORE", "event=0x3c" },
	{ "CPU_CLK_UNHALTED.THREAD_ANY", "event=0x3c,any=0x1" },
	{ "CPU_CLK_UNHALTED.REF", "umask=0x3" },
};

static int read_number(enum entry_key key, struct slice text, uint64_t *value,
		       struct eventdb_error *error)
{
	text = slice_trim(text);
	/* Some JSON writers give every number a fraction. */
	if (text.length > 2 && memcmp(slice_end(text) - 2, ".0", 2) == 0)
		text.length -= 2;
	if (slice_to_u64(text, 0, value) == 0)
		return 0;
	/* Fails too, and says why. */
	return term_number(&(struct term){ slice_of(entry_key_name(key)), text }, value, error);
}

int entry_number(const struct entry *entry, enum entry_key key, uint64_t *value,
		 struct eventdb_error *error)
{
	*value = 0;
	return entry->value[key] ? read_number(key, slice_of(entry->value[key]), value, error) : 0;
}

static int read_choices(const struct entry *entry, enum entry_key key, struct choices *choices,
			struct eventdb_error *error)
{
	struct slice rest = slice_trim(slice_of(entry->value[key] ?: "0")), piece;
	int result = 0;

	*choices = (struct choices){ 0 };
	while (result == 0 && slice_split(&rest, ',', &piece)) {
		if (choices->count == MAX_CHOICES)
			return error_set(error, -E2BIG, "%s lists more than %d values",
					 entry_key_name(key), MAX_CHOICES);
		result = read_number(key, piece, &choices->values[choices->count++], error);
	}
	return result;
}

static uint64_t choice(const struct choices *choices, size_t index)
{
	return choices->values[index < choices->count ? index : 0];
}

/* Puts an extension's bits above the low byte of each choice. */
static int extend(struct choices *choices, const struct fields *fields, enum entry_key key,
		  struct eventdb_error *error)
{
	if (fields->number[key] >> 56)
		return error_set(error, -ERANGE, "%s 0x%" PRIx64 " does not fit in 56 bits",
				 entry_key_name(key), fields->number[key]);
	for (size_t i = 0; i < choices->count; i++)
		choices->values[i] |= fields->number[key] << 8;
	return 0;
}

static int read_fields(const struct entry *entry, struct fields *fields,
		       struct eventdb_error *error)
{
	int result;

	for (enum entry_key key = KEY_EVENT_CODE; key <= KEY_FILTER_VALUE; key++) {
		bool is_number = key != KEY_EVENT_CODE && key != KEY_UMASK &&
				 key != KEY_MSR_INDEX && key != KEY_FILTER;

		if (is_number &&
		    (result = entry_number(entry, key, &fields->number[key], error)) < 0)
			return result;
	}
	if ((result = read_choices(entry, KEY_EVENT_CODE, &fields->events, error)) < 0 ||
	    (result = read_choices(entry, KEY_UMASK, &fields->umasks, error)) < 0 ||
	    (result = read_choices(entry, KEY_MSR_INDEX, &fields->msrs, error)) < 0 ||
	    (result = extend(&fields->events, fields, KEY_EXT_SEL, error)) < 0 ||
	    (result = extend(&fields->umasks, fields, KEY_UMASK_EXT, error)) < 0)
		return result;
	if (fields->number[KEY_FILTER_VALUE])
		return error_set(error, -EINVAL,
				 "FILTER_VALUE is read only in Intel's own form of file");
	/* Linux keeps only the first of the umasks that choose among an Atom's registers. */
	if (fields->events.count == 1 && fields->umasks.count == 1 && fields->umasks.values[0] == 1)
		for (size_t i = 1; i < fields->msrs.count; i++)
			fields->umasks.values[fields->umasks.count++] = 1U << i;
	return 0;
}

/* An IIO umask has 8 bits. What stands above them repeats the port and function masks. */
static void unfold_iio_umask(struct import *import, const struct entry *entry,
			     struct fields *fields)
{
	uint64_t above = fields->umasks.values[0] >> 8;

	if (!above || above >> 19 || (above & 0xf && !entry->value[KEY_UMASK_EXT]))
		return;
	if (!fields->number[KEY_PORT_MASK] && !fields->number[KEY_FC_MASK]) {
		if (above & 0xf)
			return;
		fields->number[KEY_PORT_MASK] = above >> 4 & 0xfff;
		fields->number[KEY_FC_MASK] = above >> 16;
	}
	fields->umasks.values[0] &= 0xff;
	import_tally(import,
		     "IIO umask[s] cut to [its|their] low byte: the rest repeats the port masks",
		     !entry->value[KEY_UMASK_EXT]);
}

/* The terms of the config word, for one of the choices. They cannot overflow the list. */
static void list_config(const struct entry *entry, const struct fields *fields, size_t index,
			struct term_list *list)
{
	list->count = 0;
	if (entry->value[KEY_CONFIG_CODE])
		term_list_add(list, slice_of("config"), fields->number[KEY_CONFIG_CODE], NULL);
	else if (entry->value[KEY_EVENTID_CODE])
		term_list_add(list, slice_of("eventid"), fields->number[KEY_EVENTID_CODE], NULL);
	else
		term_list_add(list, slice_of("event"), choice(&fields->events, index), NULL);
	term_list_add(list, slice_of("umask"), choice(&fields->umasks, index), NULL);
	for (size_t i = 0; i < ARRAY_SIZE(plain_terms); i++)
		if (fields->number[plain_terms[i].key])
			term_list_add(list, slice_of(plain_terms[i].term),
				      fields->number[plain_terms[i].key], NULL);
}

static int list_register(const struct fields *fields, struct term_list *list,
			 struct eventdb_error *error)
{
	uint64_t msr = fields->msrs.values[0], value = fields->number[KEY_MSR_VALUE];

	if (!value)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(msr_terms); i++)
		if (msr >= msr_terms[i].first && msr <= msr_terms[i].last)
			return term_list_add(list, slice_of(msr_terms[i].term), value, error);
	return error_set(
		error, -EINVAL,
		"it has an MSRValue, but MSRIndex 0x%" PRIx64 " is no register that we know", msr);
}

static const char *other_choices(struct import *import, const struct entry *entry,
				 const struct fields *fields)
{
	char all[MAX_CHOICES * TERM_LIST_TEXT_SIZE], one[TERM_LIST_TEXT_SIZE];
	struct term_list list;

	all[0] = '\0';
	for (size_t i = 1; i < fields->events.count || i < fields->umasks.count; i++) {
		list_config(entry, fields, i, &list);
		term_list_format(&list, one);
		text_append(all, sizeof(all), "%s%s", i > 1 ? ";" : "", one);
	}
	return catalog_text(import->catalog, all);
}

static void use_architectural_code(const struct fields *fields, bool is_fixed,
				   struct event_claim *event)
{
	bool is_pseudo = !fields->events.values[0] && fields->umasks.values[0];

	/* A user who gives one of these names a real code means it. */
	if (event->claim.file->source->rank == RANK_USER && !is_fixed && !is_pseudo)
		return;
	for (size_t i = 0; i < ARRAY_SIZE(architectural); i++) {
		if (ascii_compare_nocase(event->name, architectural[i].name) != 0 ||
		    strcmp(event->terms, architectural[i].terms) == 0)
			continue;
		/* Nehalem, Westmere and Bonnell give all their fixed counters one false code. */
		if (is_pseudo || (!is_fixed && fields->events.values[0]))
			event->same_codes = event->terms;
		event->terms = architectural[i].terms;
	}
}

int entry_encode(struct import *import, const struct entry *entry, struct event_claim *event,
		 struct eventdb_error *error)
{
	struct slice counter = slice_trim(slice_of(entry->value[KEY_COUNTER] ?: ""));
	bool is_fixed = slice_skip_nocase(&counter, "fixed");
	bool is_core = kind_core_order(event->pmu) != KIND_NOT_CORE;
	char terms[TERM_LIST_TEXT_SIZE];
	struct term_list list;
	struct fields fields;
	int result = read_fields(entry, &fields, error);

	if (result < 0)
		return result;
	if (strcmp(event->pmu, "uncore_iio") == 0)
		unfold_iio_umask(import, entry, &fields);
	if (is_fixed && !is_core) {
		fields.events = (struct choices){ 1, { 0xff } };
		fields.umasks = (struct choices){ 1, { 0 } };
	}
	list_config(entry, &fields, 0, &list);
	if ((result = list_register(&fields, &list, error)) < 0)
		return result;
	if (entry->value[KEY_FILTER] &&
	    (result = term_list_parse(&list, slice_trim(slice_of(entry->value[KEY_FILTER])),
				      error)) < 0) {
		error_prefix(error, "Filter");
		return result;
	}
	term_list_format(&list, terms);
	event->terms = catalog_text(import->catalog, terms);
	event->same_codes = other_choices(import, entry, &fields);
	if (is_core && strcmp(event->claim.cpu->vendor, "GenuineIntel") == 0)
		use_architectural_code(&fields, is_fixed, event);
	return 0;
}
