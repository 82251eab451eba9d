/* The one place that builds a table's ranges and indexes. */
#include "eventdb/catalog/draft.h"

#include "eventdb/base/hash.h"
#include "eventdb/base/order.h"

struct draft *draft_new(void)
{
	cleanup(draft_free_at) struct draft *draft = calloc(1, sizeof(*draft));

	if (!draft)
		return NULL;
	draft_add(draft, strings, '\0');
	return draft->out_of_memory ? NULL : take(draft);
}

void draft_free(struct draft *draft)
{
	if (!draft)
		return;

	void *arrays[] = { draft->strings.items,
			   draft->cpus.items,
			   draft->ids.items,
			   draft->pmus.items,
			   draft->layouts.items,
			   draft->fields.items,
			   draft->events.items,
			   draft->encodings.items,
			   draft->traits.items,
			   draft->metrics.items,
			   draft->files.items,
			   draft->sources.items,
			   draft->codes.items,
			   draft->postings.items,
			   draft->name_slots.items,
			   draft->code_slots.items,
			   draft };

	dict_release(&draft->known_texts);
	dict_release(&draft->known_encodings);
	dict_release(&draft->known_traits);
	for (size_t i = 0; i < ARRAY_SIZE(arrays); i++)
		free(arrays[i]);
}

text_t draft_append_text(struct draft *draft, struct slice text)
{
	size_t offset = draft->strings.count;

	if (!text.length)
		return 0;
	if (text.length >= UINT32_MAX - offset ||
	    array_reserve(&draft->strings, text.length + 1) < 0) {
		draft->out_of_memory = true;
		return 0;
	}
	*(char *)mempcpy(draft->strings.items + offset, text.start, text.length) = '\0';
	draft->strings.count += text.length + 1;
	return (text_t)offset;
}

static struct dict_entry *recall(struct draft *draft, struct dict *known, const void *key,
				 size_t size)
{
	struct dict_entry *entry = dict_add(known, key, size);

	draft->out_of_memory |= !entry;
	return entry;
}

text_t draft_text(struct draft *draft, struct slice text)
{
	struct dict_entry *entry =
		text.length ? recall(draft, &draft->known_texts, text.start, text.length) : NULL;

	if (entry && !entry->value)
		entry->value = draft_append_text(draft, text);
	return entry ? entry->value : 0;
}

uint32_t draft_share_encoding(struct draft *draft, const struct table_encoding *encoding)
{
	struct dict_entry *entry =
		recall(draft, &draft->known_encodings, encoding, sizeof(*encoding));

	if (entry && !entry->value) {
		draft_add(draft, encodings, *encoding);
		entry->value = (uint32_t)draft->encodings.count;
	}
	return entry ? entry->value - 1 : 0;
}

uint32_t draft_share_traits(struct draft *draft, const struct table_traits *traits)
{
	struct dict_entry *entry = recall(draft, &draft->known_traits, traits, sizeof(*traits));

	if (entry && !entry->value) {
		draft_add(draft, traits, *traits);
		entry->value = (uint32_t)draft->traits.count;
	}
	return entry ? entry->value - 1 : 0;
}

static int check_limits(const struct draft *draft, struct eventdb_error *error)
{
	const struct {
		const char *what;
		size_t count;
	} limited[] = {
		{ "CPUs", draft->cpus.count },
		{ "PMUs", draft->pmus.count },
		{ "layouts", draft->layouts.count },
		{ "files", draft->files.count },
		{ "combinations of counters, errata and period", draft->traits.count },
	};

	for (size_t i = 0; i < ARRAY_SIZE(limited); i++)
		if (limited[i].count > TABLE_MAX_ROWS_16)
			return error_set(error, -E2BIG,
					 "there are %zu %s; a table holds at most %d",
					 limited[i].count, limited[i].what, TABLE_MAX_ROWS_16);
	return 0;
}

static int set_ranges(struct draft *draft, struct eventdb_error *error)
{
	uint32_t pmus = 0, events = 0, metrics = 0, slots = 0;

	for (size_t i = 0; i < draft->events.count; i++)
		draft->pmus.items[draft->events.items[i].pmu].event_count++;
	for (size_t i = 0; i < draft->cpus.count; i++) {
		struct eventdb_cpu *cpu = &draft->cpus.items[i];

		cpu->first_pmu = pmus;
		cpu->first_event = events;
		for (; pmus < draft->pmus.count && draft->pmus.items[pmus].cpu == i; pmus++) {
			draft->pmus.items[pmus].first_event = events;
			events += draft->pmus.items[pmus].event_count;
		}
		cpu->pmu_count = pmus - cpu->first_pmu;
		cpu->event_count = events - cpu->first_event;
		if (cpu->event_count > TABLE_MAX_CPU_EVENTS)
			return error_set(error, -E2BIG,
					 "%s has %u events; a CPU may have at most %d",
					 draft->strings.items + cpu->name, cpu->event_count,
					 TABLE_MAX_CPU_EVENTS);
		cpu->first_metric = metrics;
		metrics += cpu->metric_count;
		cpu->first_name_slot = slots;
		cpu->name_slot_count = cpu->event_count + cpu->event_count / 2 + 1;
		slots += cpu->name_slot_count;
	}
	draft->name_slots.count = slots;
	return 0;
}

/* Events go in in order, so that probing finds a name's PMUs in order too. */
static int index_names(struct draft *draft)
{
	draft->name_slots.items = calloc(draft->name_slots.count + 1, sizeof(uint16_t));
	if (!draft->name_slots.items)
		return -ENOMEM;
	for (size_t c = 0; c < draft->cpus.count; c++) {
		const struct eventdb_cpu *cpu = &draft->cpus.items[c];
		uint16_t *slots = draft->name_slots.items + cpu->first_name_slot;

		for (uint32_t i = 0; i < cpu->event_count; i++) {
			text_t name = draft->events.items[cpu->first_event + i].name;
			uint32_t slot = hash_slot(hash_name(slice_of(draft->strings.items + name)),
						  cpu->name_slot_count);

			while (slots[slot])
				slot = hash_next_slot(slot, cpu->name_slot_count);
			slots[slot] = (uint16_t)(i + 1);
		}
	}
	return 0;
}

struct posting {
	uint64_t config, config1;
	uint32_t event;
	uint16_t pmu, deprecated;
};

struct postings {
	struct posting *items;
	size_t count, capacity;
};

static int compare_postings(const void *left, const void *right)
{
	const struct posting *a = left, *b = right;

	return COMPARE(a->config, b->config)
		       ?: COMPARE(a->pmu, b->pmu)
		       ?: COMPARE(a->config1, b->config1)
		       ?: COMPARE(a->deprecated, b->deprecated) ?: COMPARE(a->event, b->event);
}

static int post_event(const struct eventdb *db, uint32_t index, struct postings *postings)
{
	const struct eventdb_event *event = &db->events[index];
	const struct table_encoding *encoding = &db->encodings[event->encoding];
	struct slice codes = slice_of(table_text(db, db->traits[event->traits].same_codes)), code;
	struct layout layout = table_layout(db, &db->pmus[event->pmu]);
	uint64_t config[CONFIG_WORDS] = { encoding->config };

	for (;;) {
		struct posting *posting = array_push(postings);

		if (!posting)
			return -ENOMEM;
		*posting = (struct posting){ config[0], encoding->config1, index, event->pmu,
					     event->flags & EVENTDB_EVENT_DEPRECATED };
		config[0] = 0;
		if (!slice_split(&codes, ';', &code) ||
		    layout_place(&layout, code, config, NULL) < 0)
			return 0;
	}
}

static void group_postings(struct draft *draft, const struct postings *postings)
{
	for (size_t i = 0; i < postings->count && !draft->out_of_memory; i++) {
		const struct posting *posting = &postings->items[i];

		if (i && compare_postings(posting - 1, posting) == 0)
			continue;
		if (!i || posting[-1].config != posting->config)
			draft_add(draft, codes,
				  { posting->config, (uint32_t)draft->postings.count });
		draft_add(draft, postings, posting->event);
		if (!draft->out_of_memory)
			draft->codes.items[draft->codes.count - 1].posting_count++;
	}
}

static int index_codes(struct draft *draft)
{
	struct postings postings = { 0 };
	int result = array_reserve(&postings, draft->events.count + draft->events.count / 2);

	for (uint32_t i = 0; result == 0 && i < draft->events.count; i++)
		if (!(draft->events.items[i].flags & EVENTDB_EVENT_NO_CONFIG))
			result = post_event(&draft->table, i, &postings);
	array_sort(&postings, compare_postings);
	group_postings(draft, &postings);
	free(postings.items);

	uint32_t count = (uint32_t)(draft->codes.count + draft->codes.count / 2 + 1);
	uint32_t *slots = draft->code_slots.items = calloc(count, sizeof(*slots));

	if (result < 0 || draft->out_of_memory || !slots)
		return -ENOMEM;
	draft->code_slots.count = count;
	for (uint32_t i = 0; i < draft->codes.count; i++) {
		uint32_t slot = hash_slot(hash_code(draft->codes.items[i].config), count);

		while (slots[slot])
			slot = hash_next_slot(slot, count);
		slots[slot] = i + 1;
	}
	return 0;
}

static void point_table_at_rows(struct draft *draft)
{
	draft->table = (struct eventdb){
		.strings = draft->strings.items,
		.cpus = draft->cpus.items,
		.ids = draft->ids.items,
		.pmus = draft->pmus.items,
		.layouts = draft->layouts.items,
		.fields = draft->fields.items,
		.events = draft->events.items,
		.encodings = draft->encodings.items,
		.traits = draft->traits.items,
		.metrics = draft->metrics.items,
		.files = draft->files.items,
		.sources = draft->sources.items,
		.codes = draft->codes.items,
		.postings = draft->postings.items,
		.name_slots = draft->name_slots.items,
		.code_slots = draft->code_slots.items,
		.cpu_count = draft->cpus_with_data,
		.known_cpu_count = (uint32_t)draft->cpus.count,
		.id_count = (uint32_t)draft->ids.count,
		.pmu_count = (uint32_t)draft->pmus.count,
		.event_count = (uint32_t)draft->events.count,
		.source_count = (uint32_t)draft->sources.count,
		.code_slot_count = (uint32_t)draft->code_slots.count,
	};
}

int draft_finish(struct draft *draft, struct eventdb_error *error)
{
	int result;

	/* Queries add offsets to these even where a range is empty. */
	if (draft->out_of_memory || array_reserve(&draft->events, 1) < 0 ||
	    array_reserve(&draft->metrics, 1) < 0 || array_reserve(&draft->pmus, 1) < 0 ||
	    array_reserve(&draft->fields, 1) < 0 ||
	    array_reserve(&draft->strings, STRINGS_PADDING) < 0)
		return error_no_memory(error);
	memset(draft->strings.items + draft->strings.count, 0, STRINGS_PADDING);
	if ((result = check_limits(draft, error)) < 0 || (result = set_ranges(draft, error)) < 0)
		return result;
	point_table_at_rows(draft);
	if (index_names(draft) < 0 || index_codes(draft) < 0)
		return error_no_memory(error);
	point_table_at_rows(draft);
	return 0;
}
