/*
 * The evidence, from the strongest:
 *
 *   1. The name is the same.
 *   2. The vendor's description of the name, on any CPU, refers to another.
 *   3. On some CPU the name has the same code as another.
 *   4. Linux uses both for one of its generic events.
 *   5. The description is the same, and no other event has it; a guess if the code differs.
 *   6. A guess: name and description are alike, and nothing else comes as close.
 *
 * From 3 on, an event is passed over if the old CPU has its name too, for another code: that is a
 * different event, however alike it sounds.
 */
#include "eventdb/query/counterpart.h"

#include "eventdb/base/text.h"
#include "eventdb/query/given.h"
#include "eventdb/query/likeness.h"

#define MAX_SYNONYMS 40
#define SHORTEST_TELLING_DESCRIPTION 24
#define LEAST_CANDIDATE_SCORE 30

struct hunt {
	const struct eventdb *db;
	const struct pmu_set *targets;
	const struct eventdb_cpu *target_cpu;
	const struct eventdb_event *event;
	struct counterpart *found;
};

static const char *name_of(const struct hunt *hunt, const struct eventdb_event *event)
{
	return table_text(hunt->db, event->name);
}

static const char *title_of(const struct hunt *hunt, const struct eventdb_event *event)
{
	return table_text(hunt->db, event_cpu(hunt->db, event)->title);
}

static const struct eventdb_event *find_target(const struct hunt *hunt, struct slice name)
{
	const struct eventdb_event *events[8];
	size_t count =
		table_find_exact_name(hunt->db, hunt->target_cpu, name, events, ARRAY_SIZE(events));

	for (size_t i = 0; i < count && i < ARRAY_SIZE(events); i++)
		if (pmu_set_has(hunt->targets, &hunt->db->pmus[events[i]->pmu]))
			return events[i];
	return NULL;
}

static bool is_another_event(const struct hunt *hunt, const struct eventdb_event *candidate)
{
	const struct eventdb *db = hunt->db;
	const struct eventdb_event *events[8];
	size_t count = eventdb_lookup_name(db, event_cpu(db, hunt->event), name_of(hunt, candidate),
					   events, ARRAY_SIZE(events));

	for (size_t i = 0; i < count && i < ARRAY_SIZE(events); i++)
		if (events[i]->pmu == hunt->event->pmu &&
		    !events_have_same_code(db, events[i], hunt->event))
			return true;
	return false;
}

/* None for an event whose code lacks a filter, as that is all that tells it from others. */
static size_t synonyms_of(const struct eventdb *db, const struct eventdb_event *event,
			  const struct eventdb_event *synonyms[MAX_SYNONYMS])
{
	if (event->flags & EVENTDB_EVENT_NO_CONFIG || db->traits[event->traits].filter)
		return 0;

	size_t count =
		eventdb_lookup_code(db, &db->pmus[event->pmu], eventdb_event_config(db, event),
				    eventdb_event_config1(db, event), synonyms, MAX_SYNONYMS);

	return count < MAX_SYNONYMS ? count : MAX_SYNONYMS;
}

/* The name after Intel's "Refer to new event" or "is alias to"; empty if there is none. */
static struct slice referred_name(const char *description)
{
	static const char *const phrases[] = { "refer to new event ", "is alias to " };

	for (size_t i = 0; i < ARRAY_SIZE(phrases); i++) {
		const char *at = find_nocase(slice_of(description), slice_of(phrases[i]));

		if (!at)
			continue;
		at += strlen(phrases[i]);

		struct slice name = { at, strcspn(at, " ,;]\n") };

		while (name.length && at[name.length - 1] == '.')
			name.length--;
		return name;
	}
	return slice_of("");
}

static bool by_reference(const struct hunt *hunt, const struct eventdb_event *witness)
{
	const struct eventdb_event *to =
		find_target(hunt, referred_name(table_text(hunt->db, witness->brief)));

	if (!to || is_another_event(hunt, to))
		return false;
	hunt->found->to = to;
	text_append(hunt->found->evidence, EVIDENCE_SIZE,
		    "the list for %s refers from one name to the other", title_of(hunt, witness));
	return true;
}

static bool by_shared_code(const struct hunt *hunt, const struct eventdb_event *witness)
{
	const struct eventdb_event *synonyms[MAX_SYNONYMS];
	size_t count = synonyms_of(hunt->db, witness, synonyms);

	for (size_t i = 0; i < count; i++) {
		const struct eventdb_event *to =
			find_target(hunt, slice_of(name_of(hunt, synonyms[i])));

		if (!to || is_another_event(hunt, to) ||
		    hunt->db->traits[synonyms[i]->traits].filter)
			continue;
		hunt->found->to = to;
		/* Uncore lists lose filters and mask bits, so their shared codes prove less. */
		hunt->found->is_guess = !hunt->db->pmus[witness->pmu].is_core;
		text_append(hunt->found->evidence, EVIDENCE_SIZE,
			    "on %s both names have the same code", title_of(hunt, witness));
		return true;
	}
	return false;
}

/* Tries the event itself, then its namesakes on the other CPUs of its architecture. */
static bool on_any_cpu(const struct hunt *hunt,
		       bool (*test)(const struct hunt *, const struct eventdb_event *))
{
	const struct eventdb *db = hunt->db;
	const struct eventdb_event *events[8];

	if (test(hunt, hunt->event))
		return true;
	for (const struct eventdb_cpu *cpu = db->cpus; cpu < db->cpus + db->cpu_count; cpu++) {
		size_t count = cpu->arch != event_cpu(db, hunt->event)->arch
				       ? 0
				       : table_find_exact_name(db, cpu,
							       slice_of(name_of(hunt, hunt->event)),
							       events, ARRAY_SIZE(events));

		for (size_t i = 0; i < count && i < ARRAY_SIZE(events); i++)
			if (test(hunt, events[i]))
				return true;
	}
	return false;
}

static const struct eventdb_event *event_in_role(const struct eventdb *db,
						 const struct eventdb_pmu *pmu, const char *role)
{
	struct kernel_event event = kernel_event_on(db, pmu, role);

	return kernel_event_has_code(event) ? event_of_code(db, pmu, event.config, event.config1)
					    : NULL;
}

/* The other generic events, such as cache-misses, mean different things on different CPUs. */
static bool by_generic_role(const struct hunt *hunt)
{
	static const char *const roles[] = { "cpu-cycles", "instructions", "branch-instructions",
					     "branch-misses", "ref-cycles" };
	const struct eventdb_pmu *pmu = hunt->targets->pmus.items[0];
	const struct eventdb *db = hunt->db;

	for (size_t i = 0; pmu->is_core && i < ARRAY_SIZE(roles); i++) {
		const struct eventdb_event *own =
			event_in_role(db, &db->pmus[hunt->event->pmu], roles[i]);

		if (!own || !events_have_same_code(db, own, hunt->event) ||
		    !(hunt->found->to = event_in_role(db, pmu, roles[i])))
			continue;
		text_append(hunt->found->evidence, EVIDENCE_SIZE,
			    "Linux counts '%s' with each on its CPU", roles[i]);
		return true;
	}
	return false;
}

struct rated {
	const struct eventdb_event *event;
	unsigned score, name, text;
	bool has_same_code, has_same_text;
};

static struct rated rate(const struct hunt *hunt, const struct words *name,
			 const struct words *text, const struct eventdb_event *event)
{
	const struct eventdb *db = hunt->db;
	const char *brief = table_text(db, hunt->event->brief);
	struct rated rated = { event };
	struct words words;

	words_of(&words, name_of(hunt, event));
	rated.name = words_likeness(name, &words);
	words_of(&words, table_text(db, event->brief));
	rated.text = words_likeness(text, &words);
	rated.has_same_code = events_have_same_code(db, hunt->event, event);
	rated.has_same_text = rated.text == 100 && strlen(brief) >= SHORTEST_TELLING_DESCRIPTION &&
			      !find_nocase(slice_of(brief), slice_of("deprecated")) &&
			      texts_read_the_same(brief, table_text(db, event->brief));
	rated.score = (6 * rated.name + 4 * rated.text) / 10 +
		      (rated.has_same_code && rated.name ? 15 : 0) + (rated.name == 100 ? 15 : 0) +
		      (rated.has_same_text ? 30 : 0);
	if (event->flags & EVENTDB_EVENT_DEPRECATED)
		rated.score -= rated.score / 10;
	return rated;
}

/* Fills `best`, best first. */
static void rank(const struct hunt *hunt, struct rated best[MAX_CANDIDATES])
{
	const struct eventdb *db = hunt->db;
	const struct eventdb_event *event;
	struct words name, text;

	words_of(&name, name_of(hunt, hunt->event));
	words_of(&text, table_text(db, hunt->event->brief));
	for (size_t i = 0; i < hunt->targets->pmus.count; i++) {
		for (size_t j = 0; (event = eventdb_event_at(db, hunt->targets->pmus.items[i], j));
		     j++) {
			struct rated rated = rate(hunt, &name, &text, event);
			size_t at = MAX_CANDIDATES;

			for (; at && best[at - 1].score < rated.score; at--)
				if (at < MAX_CANDIDATES)
					best[at] = best[at - 1];
			if (at < MAX_CANDIDATES)
				best[at] = rated;
		}
	}
}

static bool description_is_unique(const struct eventdb *db, const struct eventdb_event *event)
{
	const struct eventdb_event *other;

	for (size_t i = 0; (other = eventdb_event_at(db, &db->pmus[event->pmu], i)); i++)
		if (other->brief == event->brief && !events_have_same_code(db, other, event))
			return false;
	return true;
}

static const char *after_family(const char *name)
{
	return strchr(name, '.') ?: name;
}

/* A family's names differ only after the dot, and its codes are often dealt out anew. */
static bool is_close(const struct hunt *hunt, const struct rated *rated)
{
	struct words own, other;

	words_of(&own, after_family(name_of(hunt, hunt->event)));
	words_of(&other, after_family(name_of(hunt, rated->event)));
	if (words_likeness(&own, &other) >= 65)
		return rated->name >= 65 && rated->text >= 40;
	return rated->name >= 50 && rated->text >= 85;
}

static bool by_likeness(const struct hunt *hunt, const struct rated best[MAX_CANDIDATES])
{
	struct counterpart *found = hunt->found;
	bool is_clear = !best[1].event || best[0].score > best[1].score ||
			events_have_same_code(hunt->db, best[0].event, best[1].event);

	if (!best->event || !is_clear || is_another_event(hunt, best->event))
		return false;
	if (best->has_same_text && description_is_unique(hunt->db, hunt->event) &&
	    description_is_unique(hunt->db, best->event)) {
		/* Vendors paste descriptions from one event to the next. */
		found->is_guess = !best->has_same_code;
		text_append(found->evidence, EVIDENCE_SIZE, "it has the same description%s",
			    best->has_same_code ? " and code" : "");
	} else if (best->name == 100) {
		found->is_guess = true;
		text_append(found->evidence, EVIDENCE_SIZE,
			    "the name is another spelling of the same words%s",
			    best->has_same_code ? ", and the code is the same" : "");
	} else if (best->has_same_code && is_close(hunt, best)) {
		found->is_guess = true;
		text_append(found->evidence, EVIDENCE_SIZE,
			    "it has the same code, and a similar name and description");
	} else {
		return false;
	}
	found->to = best->event;
	return true;
}

void counterpart_find(struct counterpart *found, const struct eventdb_event *event, bool is_named,
		      const struct pmu_set *targets)
{
	const struct eventdb_event *synonyms[MAX_SYNONYMS];
	struct rated best[MAX_CANDIDATES] = { 0 };

	*found = (struct counterpart){ .from = event };
	if (!targets->pmus.count)
		return;

	const struct hunt hunt = { targets->db, targets, pmu_set_new_cpu_at(targets, 0), event,
				   found };
	size_t count = is_named ? 0 : synonyms_of(hunt.db, event, synonyms);

	if ((found->to = find_target(&hunt, slice_of(name_of(&hunt, event)))))
		return;
	for (size_t i = 0; i < count; i++) {
		if ((found->to = find_target(&hunt, slice_of(name_of(&hunt, synonyms[i]))))) {
			found->from = synonyms[i];
			return;
		}
	}
	if (on_any_cpu(&hunt, by_reference) || on_any_cpu(&hunt, by_shared_code) ||
	    by_generic_role(&hunt))
		return;
	rank(&hunt, best);
	if (by_likeness(&hunt, best))
		return;
	for (size_t i = 0; i < MAX_CANDIDATES && best[i].score >= LEAST_CANDIDATE_SCORE; i++)
		found->candidates[found->candidate_count++] = best[i].event;
}
