/*
 * Counters are given out by maximum bipartite matching, so an event that could use any counter
 * never keeps a choosier one out. When the search for a counter fails, the events that it went
 * through have fewer counters between them than they need, and are the reason.
 */
#include "eventdb/query/schedule.h"

#include "eventdb/base/text.h"

#define COUNTERS 64
#define NAMES_SHOWN 8
/* Splitting is bin packing: after this many trials the best split so far is the answer. */
#define TRIAL_BUDGET 30000

struct matching {
	const struct need *const *needs;
	int owners[COUNTERS]; /* an index into `needs`, or -1 */
	uint64_t used, reserved, visited;
};

static void list_names(char *reason, const struct need *const *needs, size_t count)
{
	for (size_t i = 0; i < count && i < NAMES_SHOWN; i++)
		text_append(reason, REASON_SIZE, "%s%.90s", text_separator(i, count, " and "),
			    needs[i]->name);
	if (count > NAMES_SHOWN)
		text_append(reason, REASON_SIZE, " and %zu more", count - NAMES_SHOWN);
}

static const struct setting *setting_like(const struct need *need, const struct setting *other)
{
	for (size_t i = 0; i < need->setting_count; i++)
		if (strcmp(need->settings[i].name, other->name) == 0)
			return &need->settings[i];
	return NULL;
}

static bool setting_fits(const struct setting *setting, const struct need *const *needs,
			 size_t count, char *reason)
{
	const struct need *holders[COUNTERS];
	uint64_t values[COUNTERS];
	size_t distinct = 0;

	for (size_t i = 0; i < count && distinct < COUNTERS; i++) {
		const struct setting *own = setting_like(needs[i], setting);
		size_t seen = 0;

		while (own && seen < distinct && values[seen] != own->value)
			seen++;
		if (own && seen == distinct) {
			holders[distinct] = needs[i];
			values[distinct++] = own->value;
		}
	}
	if (distinct > setting->capacity && reason) {
		list_names(reason, holders, distinct);
		text_append(reason, REASON_SIZE,
			    " each need a different %s, and the PMU holds only %u at a time",
			    setting->name, setting->capacity);
	}
	return distinct <= setting->capacity;
}

static bool settings_fit(const struct need *const *needs, size_t count, char *reason)
{
	for (size_t i = 0; i < count; i++)
		for (size_t j = 0; j < needs[i]->setting_count; j++)
			if (!setting_fits(&needs[i]->settings[j], needs + i, count - i, reason))
				return false;
	return true;
}

/* A fixed counter is taken first, which leaves as few general ones in use as can be. */
static bool find_counter(struct matching *matching, int index) /* NOLINT(misc-no-recursion) */
{
	uint64_t allowed = matching->needs[index]->counters & ~matching->reserved;
	uint64_t idle = allowed & ~matching->used;

	if (idle) {
		int counter = __builtin_ctzll(idle & ~(uint64_t)GENERAL_COUNTERS ?: idle);

		matching->used |= BIT(counter);
		matching->owners[counter] = index;
		return true;
	}
	for (uint64_t left; (left = allowed & ~matching->visited);) {
		int counter = __builtin_ctzll(left);

		matching->visited |= BIT(counter);
		if (find_counter(matching, matching->owners[counter])) {
			matching->owners[counter] = index;
			return true;
		}
	}
	return false;
}

/* Where there are pairs, all other events can use any counter, so the lowest pair is as good as
 * any. */
static bool find_pair(struct matching *matching, int index)
{
	uint64_t idle = matching->needs[index]->counters & ~matching->used;
	uint64_t starts = idle & idle >> 1 & 0x55555555;

	if (!starts)
		return false;
	matching->owners[__builtin_ctzll(starts)] = index;
	matching->reserved = matching->used |= (starts & -starts) * 3;
	return true;
}

static void explain_shortage(const struct bank *bank, const struct matching *matching, size_t count,
			     const struct need *loser, char *reason)
{
	const uint64_t scarce = matching->visited | matching->reserved | loser->counters;
	autofree const struct need **rivals = calloc(count + 1, sizeof(const struct need *));
	size_t rival_count = 0, pair_count = 0;
	char counters[256];

	for (size_t i = 0; rivals && i < count; i++) {
		const struct need *need = matching->needs[i];

		if (need->counters && !(need->counters & ~scarce)) {
			rivals[rival_count++] = need;
			pair_count += need->is_pair;
		}
	}
	if (!loser->counters || !rivals) {
		text_append(reason, REASON_SIZE, "there is no counter that %.90s can use",
			    loser->name);
		return;
	}
	counters_describe(bank, scarce, counters, sizeof(counters));
	text_append(reason, REASON_SIZE, "%zu event%s can only use %s%s: ", rival_count,
		    plural(rival_count), counters,
		    pair_count ? ", of which each FLOPs event (0x003) takes two" : "");
	list_names(reason, rivals, rival_count);
}

static bool match_all(const struct bank *bank, struct matching *matching, size_t count,
		      char *reason)
{
	for (int pairs = 1; pairs >= 0; pairs--) {
		for (size_t i = 0; i < count; i++) {
			matching->visited = 0;
			if (matching->needs[i]->is_pair != pairs ||
			    (pairs ? find_pair(matching, (int)i) : find_counter(matching, (int)i)))
				continue;
			if (reason)
				explain_shortage(bank, matching, count, matching->needs[i], reason);
			return false;
		}
	}
	return true;
}

static bool leaves_room(const struct bank *bank, const struct need *need, int in_use, char *reason)
{
	int half = __builtin_popcountll(bank->general) / 2;

	if (need->is_alone && in_use > 1) {
		if (reason)
			text_append(
				reason, REASON_SIZE,
				"Intel marks %.90s TakenAlone: no other general counter may be in use with it",
				need->name);
		return false;
	}
	if (need->halves_count && in_use > (half ?: 1)) {
		if (reason)
			text_append(
				reason, REASON_SIZE,
				"with SMT on, Linux allows only %d general counters while %.90s is counted, "
				"because an erratum lets it corrupt the other thread's counts",
				half, need->name);
		return false;
	}
	return true;
}

bool schedule_at_once(const struct bank *bank, const struct need *const *needs, size_t count,
		      int *counters, char reason[REASON_SIZE])
{
	struct matching matching = { needs };

	memset(matching.owners, -1, sizeof(matching.owners));
	if (reason)
		reason[0] = '\0';
	if (!settings_fit(needs, count, reason) || !match_all(bank, &matching, count, reason))
		return false;
	for (size_t i = 0; i < count; i++)
		if (!leaves_room(bank, needs[i],
				 __builtin_popcountll(matching.used & GENERAL_COUNTERS), reason))
			return false;
	for (int counter = 0; counters && counter < COUNTERS; counter++)
		if (matching.owners[counter] >= 0)
			counters[matching.owners[counter]] = counter;
	return true;
}

struct bin {
	const struct need *needs[COUNTERS + 1];
	size_t count;
};

struct item {
	const struct need *need;
	size_t index;
	int bin;
	int bins_before; /* how many the items before it use */
};

/* Top-down events come first, so that they all land in the first group; then the choosiest. */
static int difficulty(const struct need *need)
{
	return need->joins_slots * 10000 + need->is_alone * 1000 +
	       (need->is_pair || need->halves_count || need->setting_count) * 100 -
	       __builtin_popcountll(need->counters);
}

static int compare_items(const void *left, const void *right)
{
	const struct item *a = left, *b = right;

	return difficulty(b->need) - difficulty(a->need) ?: (a->index < b->index ? -1 : 1);
}

static bool bin_takes(const struct bank *bank, struct bin *bin, const struct need *need)
{
	bin->needs[bin->count] = need;
	if (!schedule_at_once(bank, bin->needs, bin->count + 1, NULL, NULL))
		return false;
	bin->count++;
	return true;
}

/*
 * A depth-first search. Its first answer is first fit, and from then on it looks only for answers
 * with fewer groups.
 */
static int pack(const struct bank *bank, struct item *items, size_t count, struct bin *bins,
		int *groups)
{
	int best = (int)count + 1;
	size_t at = 0;

	items[0].bin = -1;
	for (long budget = TRIAL_BUDGET; budget > 0; budget -= best <= (int)count) {
		struct item *item = &items[at];
		int limit = item->need->joins_slots ? 0 : item->bins_before;

		if (++item->bin > limit || item->bin >= best - 1 || item->bins_before >= best) {
			if (!at)
				break;
			bins[items[--at].bin].count--;
		} else if (bin_takes(bank, &bins[item->bin], item->need)) {
			int used = item->bins_before + (item->bin == item->bins_before);

			if (at + 1 < count) {
				items[++at].bin = -1;
				items[at].bins_before = used;
				continue;
			}
			best = used;
			for (size_t i = 0; i < count; i++)
				groups[items[i].index] = items[i].bin;
			bins[item->bin].count--;
		}
	}
	return best;
}

int schedule_in_groups(const struct bank *bank, const struct need *pinned,
		       const struct need *const *needs, size_t count, int *groups)
{
	autofree struct item *items = calloc(count + 1, sizeof(*items));
	autofree struct bin *bins = calloc(count + 1, sizeof(*bins));

	if (!items || !bins)
		return -ENOMEM;
	for (size_t i = 0; i < count; i++) {
		items[i] = (struct item){ needs[i], i };
		bins[i].needs[0] = pinned;
		bins[i].count = pinned != NULL;
	}
	qsort(items, count, sizeof(*items), compare_items);
	return count ? pack(bank, items, count, bins, groups) : 0;
}
