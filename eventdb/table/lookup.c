/* Finding events through the name and code indexes. */
#include "eventdb/base/hash.h"
#include "eventdb/base/order.h"
#include "eventdb/table/names.h"
#include "eventdb/table/table.h"

static size_t keep(const struct eventdb_event *event, const struct eventdb_event **events,
		   size_t count, size_t capacity)
{
	if (count < capacity)
		events[count] = event;
	return count + 1;
}

/* Lower-cases eight ASCII bytes at once. */
static uint64_t lower_word(const char *bytes)
{
	const uint64_t ones = 0x0101010101010101;
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));

	uint64_t low = word & ones * 0x7f;
	uint64_t upper = (low + ones * (0x80 - 'A')) & ~(low + ones * (0x7f - 'Z')) & ~word;

	return word | (upper & ones * 0x80) >> 2;
}

static bool same_name(struct slice name, const char *text)
{
	if (name.length < 8)
		return slice_equals_nocase(name, text);
	/* The pool ends in enough NULs for this. A NUL before the end differs from the name's byte.
	 */
	if (name.length > EVENT_NAME_MAX || text[name.length])
		return false;
	for (size_t i = 0; i + 8 < name.length; i += 8)
		if (lower_word(name.start + i) != lower_word(text + i))
			return false;
	return lower_word(slice_end(name) - 8) == lower_word(text + name.length - 8);
}

size_t table_find_exact_name(const struct eventdb *db, const struct eventdb_cpu *cpu,
			     struct slice name, const struct eventdb_event **events,
			     size_t capacity)
{
	const uint16_t *slots = db->name_slots + cpu->first_name_slot;
	size_t count = 0;

	if (!cpu->event_count)
		return 0;
	/* Events enter the index in their own order, so a probe meets them in it. */
	for (uint32_t slot = hash_slot(hash_name(name), cpu->name_slot_count); slots[slot];
	     slot = hash_next_slot(slot, cpu->name_slot_count)) {
		const struct eventdb_event *event = &db->events[cpu->first_event + slots[slot] - 1];

		if (same_name(name, table_text(db, event->name)))
			count = keep(event, events, count, capacity);
	}
	return count;
}

/* Whether `name` is `vendor_name` with ':' or '_' for some of its dots. */
static bool is_respelled(struct slice name, const char *vendor_name)
{
	for (size_t i = 0; i < name.length; i++) {
		char c = name.start[i], wanted = vendor_name[i];

		if (!wanted || (ascii_lower(c) != ascii_lower(wanted) &&
				!(wanted == '.' && (c == '_' || c == ':'))))
			return false;
	}
	return vendor_name[name.length] == '\0';
}

/* The first of a PMU's events whose name does not sort before `prefix`. */
static uint32_t first_with_prefix(const struct eventdb *db, const struct eventdb_pmu *pmu,
				  const char *prefix)
{
	return (uint32_t)first_not_before(
		i, pmu->first_event, pmu->first_event + pmu->event_count,
		ascii_compare_nocase(table_text(db, db->events[i].name), prefix) < 0);
}

/* The name's first word is the same in every spelling, and bounds the search. */
static size_t find_respelled(const struct eventdb *db, const struct eventdb_cpu *cpu,
			     struct slice name, const struct eventdb_event **events,
			     size_t capacity)
{
	char word[EVENT_NAME_MAX + 1];
	const struct eventdb_pmu *pmu;
	size_t count = 0;

	*(char *)mempcpy(word, name.start, name.length) = '\0';
	word[strcspn(word, "_:")] = '\0';
	for (size_t i = 0; (pmu = eventdb_pmu_at(db, cpu, i)); i++) {
		uint32_t end = pmu->first_event + pmu->event_count;

		for (uint32_t at = first_with_prefix(db, pmu, word); at < end; at++) {
			const char *vendor_name = table_text(db, db->events[at].name);
			struct slice rest = { vendor_name, EVENT_NAME_MAX };

			if (!slice_skip_nocase(&rest, word))
				break;
			if (is_respelled(name, vendor_name))
				count = keep(&db->events[at], events, count, capacity);
		}
	}
	return count;
}

size_t table_find_name(const struct eventdb *db, const struct eventdb_cpu *cpu, struct slice name,
		       const struct eventdb_event **events, size_t capacity)
{
	size_t count = table_find_exact_name(db, cpu, name, events, capacity);
	char other[EVENT_NAME_MAX + 1];

	if (count || name.length > EVENT_NAME_MAX)
		return count;
	if (event_name_from_perfmon(name, other))
		return table_find_exact_name(db, cpu, slice_of(other), events, capacity);
	for (size_t i = 0; i < name.length; i++)
		other[i] = (char)(name.start[i] == ':' ? '.' : name.start[i]);
	count = table_find_exact_name(db, cpu, (struct slice){ other, name.length }, events,
				      capacity);
	return count ? count : find_respelled(db, cpu, name, events, capacity);
}

size_t eventdb_lookup_name(const struct eventdb *db, const struct eventdb_cpu *cpu,
			   const char *name, const struct eventdb_event **events, size_t capacity)
{
	return table_find_name(db, cpu, slice_of(name), events, capacity);
}

const struct table_code *table_find_code(const struct eventdb *db, uint64_t config)
{
	for (uint32_t slot = hash_slot(hash_code(config), db->code_slot_count);
	     db->code_slots[slot]; slot = hash_next_slot(slot, db->code_slot_count))
		if (db->codes[db->code_slots[slot] - 1].config == config)
			return &db->codes[db->code_slots[slot] - 1];
	return NULL;
}

size_t eventdb_lookup_code(const struct eventdb *db, const struct eventdb_pmu *pmu, uint64_t config,
			   uint64_t config1, const struct eventdb_event **events, size_t capacity)
{
	const struct table_code *code =
		table_find_code(db, config & ~db->layouts[pmu->layout].control);
	size_t count = 0;

	if (!code)
		return 0;

	const uint32_t *low = db->postings + code->first_posting, *end = low + code->posting_count;
	uint32_t past_pmu = pmu->first_event + pmu->event_count;

	/* Only this PMU's rows are read: other CPUs' would each cost a page fault. */
	low += first_not_before(i, 0, (size_t)(end - low),
				low[i] < pmu->first_event ||
					(low[i] < past_pmu &&
					 eventdb_event_config1(db, &db->events[low[i]]) < config1));
	for (; low < end && *low < past_pmu &&
	       eventdb_event_config1(db, &db->events[*low]) == config1;
	     low++)
		count = keep(&db->events[*low], events, count, capacity);
	return count;
}
