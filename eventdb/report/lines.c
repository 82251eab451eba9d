/* Labels, names for raw codes, and ratios. */
#include "eventdb/report/lines.h"

#include <linux/perf_event.h>

#include "eventdb/base/text.h"
#include "eventdb/monitor/monitor.h"

#define MAX_NAMES 64

struct generic {
	uint32_t type, config;
};

#define SOFTWARE(name)                                                                             \
	{                                                                                          \
		PERF_TYPE_SOFTWARE, PERF_COUNT_SW_##name                                           \
	}
#define HARDWARE(name)                                                                             \
	{                                                                                          \
		PERF_TYPE_HARDWARE, PERF_COUNT_HW_##name                                           \
	}
#define ELAPSED                                                                                    \
	{                                                                                          \
		PERF_TYPE_MAX, 0                                                                   \
	}

static const struct {
	struct generic event, per;
	double factor;
	const char *unit;
} ratios[] = {
	{ SOFTWARE(TASK_CLOCK), ELAPSED, 1, "CPUs utilized" },
	{ SOFTWARE(CPU_CLOCK), ELAPSED, 1, "CPUs utilized" },
	{ HARDWARE(CPU_CYCLES), SOFTWARE(TASK_CLOCK), 1, "GHz" },
	{ HARDWARE(INSTRUCTIONS), HARDWARE(CPU_CYCLES), 1, "per cycle" },
	{ HARDWARE(BRANCH_MISSES), HARDWARE(BRANCH_INSTRUCTIONS), 100, "% of branches" },
	{ HARDWARE(CACHE_MISSES), HARDWARE(CACHE_REFERENCES), 100, "% of references" },
};

static const struct generic kernel_only[] = { SOFTWARE(CONTEXT_SWITCHES),
					      SOFTWARE(CPU_MIGRATIONS) };

/* The upper half of a hardware event's config is its core PMU. */
static bool is_generic(const struct eventdb_attr *attr, struct generic generic)
{
	return attr->type == generic.type && (uint32_t)attr->config[0] == generic.config;
}

static uint32_t exclusions(const struct eventdb_count *count)
{
	const uint32_t all = 2 * EVENTDB_ATTR_EXCLUDE_GUEST - 1;

	return count->attr->flags & all;
}

/* Whether both cover the same code on the same CPUs. */
static bool are_comparable(const struct line *one, const struct line *other)
{
	const struct eventdb_attr *a = one->count->attr, *b = other->count->attr;

	if (one->count->cpu != other->count->cpu ||
	    exclusions(one->count) != exclusions(other->count))
		return false;
	/* A clock runs in the kernel too, and on every type of core. */
	if (b->type == PERF_TYPE_SOFTWARE)
		return !exclusions(one->count) && !(one->count->flags & EVENTDB_COUNT_USER_ONLY) &&
		       !b->cpus && (!one->pmu || !(a->config[0] >> 32));
	return a->cpus == b->cpus && !one->pmu == !other->pmu;
}

static void find_ratio(const struct lines *lines, struct line *line)
{
	for (size_t i = 0; i < ARRAY_SIZE(ratios); i++) {
		if (!is_generic(line->count->attr, ratios[i].event))
			continue;
		if (ratios[i].per.type == PERF_TYPE_MAX)
			line->ratio = (struct ratio){ ratios[i].unit, ratios[i].factor };
		for (size_t j = 0; !line->ratio.unit && j < lines->count; j++)
			if (is_generic(lines->items[j].count->attr, ratios[i].per) &&
			    are_comparable(line, &lines->items[j]))
				line->ratio = (struct ratio){ ratios[i].unit, ratios[i].factor,
							      lines->items[j].count };
	}
}

bool line_ratio(const struct line *line, uint64_t elapsed, double *ratio)
{
	const struct eventdb_count *per = line->ratio.per;
	uint64_t divisor = per ? per->estimate : elapsed;

	if (!line->ratio.unit || !divisor || line->count->flags & EVENTDB_COUNT_NOT_COUNTED)
		return false;
	*ratio = line->ratio.factor * (double)line->count->estimate / (double)divisor;
	return true;
}

bool line_is_blind(const struct line *line)
{
	for (size_t i = 0; i < ARRAY_SIZE(kernel_only); i++)
		if (is_generic(line->count->attr, kernel_only[i]))
			return line->count->flags & EVENTDB_COUNT_USER_ONLY;
	return false;
}

/* The modifier letters that `text` ends with. Its start is NULL if they would need a colon. */
static struct slice written_letters(const char *text)
{
	struct slice letters = { text + strlen(text), 0 }, bad;
	struct modifiers parsed = { 0 };

	while (letters.start > text && ascii_is_letter(letters.start[-1]))
		letters = (struct slice){ letters.start - 1, letters.length + 1 };
	if (letters.start == text || !strchr(":/", letters.start[-1]) ||
	    modifiers_parse(&parsed, letters, &bad, NULL) < 0)
		return (struct slice){ 0 };
	return letters;
}

/* What is counted must show, also if it comes from a group's modifiers or from the fallback. */
static const char *label_of(const struct eventdb_count *count, struct arena *arena)
{
	bool is_named = attr_is_named(count->attr);
	const char *text = is_named ? count->attr->name : count->attr->text;
	struct eventdb_attr counted = { .flags = is_named ? 0 : exclusions(count) };
	char letters[MODIFIERS_SIZE],
		*label = arena_alloc(arena, strlen(text) + 1 + sizeof(letters));
	struct slice written = written_letters(text);

	if (!label)
		return NULL;
	if (count->flags & EVENTDB_COUNT_USER_ONLY)
		counted.flags |= EVENTDB_ATTR_EXCLUDE_KERNEL | EVENTDB_ATTR_EXCLUDE_HV;
	modifiers_format(&counted, letters);

	char *end = stpcpy(label, text);

	if (*letters && !written.start)
		*end++ = ':';
	for (const char *letter = letters; *letter; letter++)
		if (!written.start || !strchr(written.start, *letter))
			*end++ = *letter;
	*end = '\0';
	return label;
}

/* The table's PMU to look the attr's code up on. NULL if the event was given by name. */
static const struct eventdb_pmu *kind_of_code(const struct eventdb_attr *attr)
{
	bool is_generic_type = attr->type == PERF_TYPE_HARDWARE || attr->type == PERF_TYPE_HW_CACHE;
	bool is_as_named =
		attr->event &&
		strcmp(attr->name, eventdb_event_name(attr_machine(attr)->db, attr->event)) == 0;

	/* The table is searched by config and config1 alone. */
	if (!attr_instance(attr) || is_generic_type || is_as_named || attr->config[2] ||
	    attr->config[3])
		return NULL;
	return attr_instance(attr)->kind;
}

/* The names of one count, gathered from each kind of PMU that it adds up. */
struct naming {
	const char *names[MAX_NAMES];
	size_t count;
	char text[1024];
};

static void add_names(struct naming *naming, const struct eventdb_attr *attr, bool says_pmu)
{
	const struct eventdb *db = attr_machine(attr)->db;
	const struct eventdb_pmu *kind = kind_of_code(attr);
	const struct eventdb_event *events[MAX_NAMES];
	size_t room = MAX_NAMES - naming->count;

	if (!kind)
		return;

	size_t found =
		eventdb_lookup_code(db, kind, attr->config[0], attr->config[1], events, room);
	const char *pmu = eventdb_pmu_name(db, kind);

	if (says_pmu)
		text_append(naming->text, sizeof(naming->text), "%s%s: %s",
			    naming->text[0] ? "; " : "", pmu, found ? "" : "undocumented");
	for (size_t i = 0; i < found && i < room; i++) {
		const char *name = eventdb_event_name(db, events[i]);

		naming->names[naming->count++] = name;
		text_append(naming->text, sizeof(naming->text), "%s%s",
			    text_separator(i, found, " or "), name);
	}
}

static const struct eventdb_pmu *kind_of(const struct addend *addend)
{
	return kind_of_code(addend->counter->shown.attr);
}

/* `first` to `end` are the count's counters, which are in the order of their attrs. */
static bool describe(struct line *line, const struct addend *first, const struct addend *end,
		     struct arena *arena)
{
	struct naming naming = { .count = 0 };
	bool has_several_kinds = false;

	*line = (struct line){ first->count, label_of(first->count, arena) };
	if (first->counter->attr_index == end[-1].counter->attr_index)
		line->pmu = first->count->attr->pmu;
	for (const struct addend *addend = first; addend < end; addend++)
		has_several_kinds |= kind_of(addend) != kind_of(first);
	for (const struct addend *addend = first; addend < end; addend++)
		if (addend == first || kind_of(addend) != kind_of(addend - 1))
			add_names(&naming, addend->counter->shown.attr, has_several_kinds);

	size_t size = naming.count * sizeof(*naming.names);
	const char **names = arena_alloc(arena, size);

	line->names = names ? memcpy(names, naming.names, size) : NULL;
	line->name_count = naming.count;
	line->meaning = arena_copy(arena, slice_of(naming.count ? naming.text : ""));
	return line->event && line->names && line->meaning;
}

int lines_build(const struct eventdb_monitor *monitor, struct arena *arena, struct lines *lines,
		struct eventdb_error *error)
{
	const struct addend *first = monitor->addends.items, *end = first + monitor->addends.count;
	struct lines built = { arena_alloc(arena, monitor->counts.count * sizeof(struct line)) };

	if (!built.items)
		return error_no_memory(error);
	for (const struct addend *next = first; first < end; first = next) {
		while (next < end && next->count == first->count)
			next++;
		if (!describe(&built.items[built.count++], first, next, arena))
			return error_no_memory(error);
	}
	for (size_t i = 0; i < built.count; i++)
		find_ratio(&built, &built.items[i]);
	*lines = built;
	return 0;
}
