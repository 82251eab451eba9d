/* Labels, and names for raw codes. */
#include "eventdb/report/lines.h"

#include "eventdb/base/text.h"
#include "eventdb/monitor/monitor.h"
#include "eventdb/monitor/place.h"
#include "eventdb/report/ratios.h"

#define MAX_NAMES 64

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
	struct eventdb_attr counted = { .flags = is_named ? 0 : exclusions_of(count->attr) };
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
	struct generic_event generic;
	bool is_as_named =
		attr->event &&
		strcmp(attr->name, eventdb_event_name(attr_machine(attr)->db, attr->event)) == 0;

	/* The table is searched by config and config1 alone. */
	if (!attr_instance(attr) || generic_of(attr, &generic) || is_as_named || attr->config[2] ||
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
	line->misses_cores = line->pmu && is_on_one_core_type(first->count->attr, NULL) > 0 &&
			     !strstr(first->count->attr->text, line->pmu);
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
	ratios_find(&built);
	*lines = built;
	return 0;
}
