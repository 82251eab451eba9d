/* The readings of a name: a vendor's in any tool's spelling, a generic event, or a sysfs alias. */
#include "eventdb/base/text.h"
#include "eventdb/decode/kernel-events.h"
#include "eventdb/decode/question.h"
#include "eventdb/encode/generic.h"

#define MAX_NAMESAKES 32
#define MAX_COLONS_IN_A_NAME 5

static size_t readings_so_far(const struct question *question)
{
	return question->answer->readings.count;
}

/* The event of the same PMU and family whose last word is `word`, or NULL. */
static const struct eventdb_event *
find_sibling(const struct eventdb *db, const struct eventdb_event *event, struct slice word)
{
	const char *own = table_text(db, event->name);
	const struct eventdb_event *found[MAX_NAMESAKES];
	char name[EVENT_NAME_MAX + 1] = "";

	text_append(name, sizeof(name), "%.*s.%.*s", (int)strcspn(own, "."), own, SLICE_ARGS(word));

	size_t count = table_find_exact_name(db, &db->cpus[db->pmus[event->pmu].cpu],
					     slice_of(name), found, MAX_NAMESAKES);

	for (size_t i = 0; i < count && i < MAX_NAMESAKES; i++)
		if (found[i]->pmu == event->pmu)
			return found[i];
	return NULL;
}

/* What Intel's metrics and likwid add to say how an event is read, or on which counter. */
static bool says_how_to_read(struct slice part)
{
	static const char words[][16] = { "perf_metrics", "retire_latency", "percore", "one_unit",
					  "R" };
	uint64_t counter;

	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (slice_equals(part, words[i]))
			return true;
	return (slice_skip(&part, "PMC") || slice_skip(&part, "FIXC")) &&
	       slice_to_u64(part, 10, &counter) == 0;
}

/* `text` is what follows the name's colon. */
static int add_with_suffix(const struct question *question, struct reading reading,
			   struct slice text)
{
	struct question with_suffix = *question;
	struct suffix suffix = { 0 };

	for (struct slice part; slice_split(&text, ':', &part);) {
		if (!says_how_to_read(part) &&
		    suffix_parse(&suffix, part.start, part, obstacle_of(question)) < 0) {
			question->answer->obstacle.length = 0;
			return 0;
		}
	}
	with_suffix.suffix = &suffix;
	return reading_add(&with_suffix, reading);
}

static int read_vendor_event(const struct question *question, const struct eventdb_event *event,
			     struct slice suffix)
{
	const struct eventdb *db = question->scope->db;
	struct reading reading = { READING_NAME, &db->pmus[event->pmu],
				   eventdb_event_config(db, event),
				   eventdb_event_config1(db, event), .named = event };
	const struct eventdb_event *sibling;
	struct slice rest = suffix, word;

	if (event->flags & EVENTDB_EVENT_NO_CONFIG) {
		error_describe(obstacle_of(question), "the layout of its PMU, %s, is not known",
			       table_text(db, reading.pmu->name));
		return 0;
	}
	/* libpfm4 ORs the umasks of NAME:A:B. */
	while (slice_split(&rest, ':', &word) && (sibling = find_sibling(db, event, word))) {
		reading.config |= eventdb_event_config(db, sibling);
		reading.config1 |= eventdb_event_config1(db, sibling);
		suffix = rest;
	}
	return add_with_suffix(question, reading, suffix);
}

/* Reads the first `length` bytes as a vendor's name. 1 if they are one, 0 if not, or an error. */
static int read_vendor_name(const struct question *question, const struct eventdb_cpu *cpu,
			    const struct eventdb_pmu *pmu, size_t length)
{
	const struct eventdb *db = question->scope->db;
	const struct slice whole = question->name;
	const struct eventdb_event *events[MAX_NAMESAKES];
	size_t count = table_find_name(db, cpu, (struct slice){ whole.start, length }, events,
				       MAX_NAMESAKES);
	int found = 0;

	for (size_t i = 0; i < count && i < MAX_NAMESAKES; i++) {
		if (pmu && &db->pmus[events[i]->pmu] != pmu)
			continue;
		if (read_vendor_event(question, events[i],
				      slice_from(whole, length + (length < whole.length))) < 0)
			return -ENOMEM;
		found = 1;
	}
	return found;
}

static int read_kernel_name(const struct question *question, const struct eventdb_pmu *pmu)
{
	struct slice suffix = question->name, name;
	char listed[GENERIC_NAME_SIZE];
	struct generic_event generic;
	struct reading reading = { READING_CONFIG, pmu };

	slice_split(&suffix, ':', &name);

	bool is_generic =
		generic_event_parse(name, &generic) && generic_event_name(generic, listed);

	if (is_generic)
		name = slice_of(listed);

	struct kernel_event event =
		kernel_event_find(question->scope, &question->answer->kernel_map, pmu, name);

	if (event.support != KERNEL_UNKNOWN) {
		reading =
			(struct reading){ READING_KERNEL,
					  pmu,
					  event.config,
					  event.config1,
					  .kernel_name = arena_copy(&question->answer->names, name),
					  .kernel_code = { event.config, event.config1 },
					  .support = event.support,
					  .linux_version = event.version };
		return reading.kernel_name ? add_with_suffix(question, reading, suffix) : -ENOMEM;
	}
	if (is_generic)
		error_describe(obstacle_of(question),
			       "there is no data on what the kernel programs for it");
	if (raw_code_parse(name, &reading.config) == 0)
		return add_with_suffix(question, reading, suffix);
	return 0;
}

int read_name_on(const struct question *question, const struct eventdb_cpu *cpu,
		 const struct eventdb_pmu *pmu)
{
	const struct slice name = question->name;
	const struct eventdb_pmu *cores = &question->scope->db->pmus[cpu->first_pmu];
	size_t ends[MAX_COLONS_IN_A_NAME + 1], count = 0;
	int result = 0;

	/* libpfm4 writes dots as colons, so the longest name wins: A:B:u is A.B in user mode. */
	for (size_t i = 1; i <= name.length && count < ARRAY_SIZE(ends); i++)
		if (i == name.length || name.start[i] == ':')
			ends[count++] = i;
	while (count && result == 0)
		result = read_vendor_name(question, cpu, pmu, ends[--count]);
	if (result)
		return result < 0 ? result : 0;
	if (pmu)
		return read_kernel_name(question, pmu);
	for (uint32_t i = 0; i < cpu->pmu_count && cores[i].is_core && result == 0; i++)
		result = read_kernel_name(question, &cores[i]);
	return result;
}

/* For a PMU that no vendor lists, such as msr or power, its aliases are all the names there are. */
static int read_on_foreign(const struct question *outer, struct instance *instance)
{
	struct eventdb_machine *machine = outer->scope->machine;
	struct reading reading = { READING_TERMS, NULL, outer->code->config, outer->code->config1,
				   .pmu_name = instance->name };
	struct question question = *outer;
	uint64_t config[CONFIG_WORDS];
	struct slice rest, name;

	if (!question.name.length &&
	    (question.name_term = find_name_term(question.code, &instance->layout)))
		question.name = question.name_term->name;
	rest = question.name;
	if (slice_split(&rest, ':', &name)) {
		if (!alias_code(machine, instance, &instance->layout, name, config))
			return 0;
		reading =
			(struct reading){ READING_KERNEL,
					  NULL,
					  config[0],
					  config[1],
					  .pmu_name = instance->name,
					  .kernel_name = arena_copy(&question.answer->names, name),
					  .kernel_code = { config[0], config[1] },
					  .support = KERNEL_SUPPORTED };
		if (!reading.kernel_name)
			return -ENOMEM;
	}
	if (!reading_place_terms(&question, &instance->layout, &reading))
		return 0;

	const char *alias = alias_of_code(machine, instance, &instance->layout, reading.config,
					  reading.config1);

	return alias ? reading_add_foreign(&question, reading, slice_of(alias)) : 0;
}

int read_from_sysfs(struct question *question)
{
	struct eventdb_machine *machine = question->scope->machine;
	const struct instance_list *all;
	int result = 0;

	if (!machine || machine_instances(machine, &all, NULL) < 0)
		return 0;
	for (size_t i = 0; i < all->count && result == 0 && !readings_so_far(question); i++) {
		struct instance *instance = all->items[i];

		if (instance->is_core ||
		    (question->pmu.length &&
		     !pmu_name_is_of_kind(slice_of(instance->name), question->pmu)) ||
		    machine_load_instance(machine, instance, NULL) < 0)
			continue;
		question->found_pmu = true;
		if (!instance->kind)
			result = read_on_foreign(question, instance);
		else if (question->name.length)
			result = read_kernel_name(question, instance->kind);
	}
	return result;
}
