/* What the generic events mean to each other. */
#include "eventdb/report/ratios.h"

#include <linux/perf_event.h>

#include "eventdb/monitor/place.h"

#define UNSOUND (EVENTDB_COUNT_NOT_COUNTED | EVENTDB_COUNT_PARTIAL | EVENTDB_COUNT_EVICTED)

/* clang-format off */
#define SOFTWARE(name) { PERF_TYPE_SOFTWARE, PERF_COUNT_SW_##name }
#define HARDWARE(name) { PERF_TYPE_HARDWARE, PERF_COUNT_HW_##name }
#define ELAPSED { PERF_TYPE_MAX, 0 }
/* clang-format on */

static const struct {
	struct generic_event event, per;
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

static const struct generic_event kernel_only[] = { SOFTWARE(CONTEXT_SWITCHES),
						    SOFTWARE(CPU_MIGRATIONS) };

bool generic_of(const struct eventdb_attr *attr, struct generic_event *event)
{
	/* On x86 "instructions" is an alias in sysfs with a raw code, so only its name tells. */
	if (attr->flags & EVENTDB_ATTR_CORE && attr->type != PERF_TYPE_HARDWARE &&
	    attr->type != PERF_TYPE_HW_CACHE)
		return !attr_is_named(attr) && generic_event_parse(slice_of(attr->name), event);
	/* The upper half of a hardware event's config is its core PMU. */
	*event = (struct generic_event){ attr->type, (uint32_t)attr->config[0] };
	return attr->type == PERF_TYPE_HARDWARE || attr->type == PERF_TYPE_HW_CACHE ||
	       attr->type == PERF_TYPE_SOFTWARE;
}

static bool counts(const struct line *line, struct generic_event wanted)
{
	struct generic_event event;

	return generic_of(line->count->attr, &event) && event.type == wanted.type &&
	       event.config == wanted.config;
}

/* Whether both cover the same code on the same CPUs. */
static bool are_comparable(const struct line *line, const struct line *per)
{
	const struct eventdb_count *count = line->count;
	const struct eventdb_attr *a = count->attr, *b = per->count->attr;

	if (count->cpu != per->count->cpu || exclusions_of(a) != exclusions_of(b))
		return false;
	if (b->flags & EVENTDB_ATTR_CORE)
		return a->cpus == b->cpus && !line->pmu == !per->pmu;
	/* A clock runs in the kernel too, and on every type of core. */
	return !exclusions_of(a) && !(count->flags & EVENTDB_COUNT_USER_ONLY) && !b->cpus &&
	       (!line->pmu || count->cpu >= 0 || is_on_one_core_type(a, NULL) == 0);
}

static void find_ratio(const struct lines *lines, struct line *line)
{
	for (size_t i = 0; i < ARRAY_SIZE(ratios); i++) {
		if (!counts(line, ratios[i].event))
			continue;
		if (ratios[i].per.type == PERF_TYPE_MAX)
			line->ratio = (struct ratio){ ratios[i].unit, ratios[i].factor };
		for (size_t j = 0; !line->ratio.unit && j < lines->count; j++)
			if (are_comparable(line, &lines->items[j]) &&
			    counts(&lines->items[j], ratios[i].per))
				line->ratio = (struct ratio){ ratios[i].unit, ratios[i].factor,
							      lines->items[j].count };
	}
}

void ratios_find(struct lines *lines)
{
	for (size_t i = 0; i < lines->count; i++)
		find_ratio(lines, &lines->items[i]);
}

bool line_ratio(const struct line *line, uint64_t elapsed, double *ratio)
{
	const struct eventdb_count *per = line->ratio.per;
	uint64_t divisor = per ? per->estimate : elapsed;

	if (!line->ratio.unit || !divisor || line->count->flags & UNSOUND ||
	    (per && per->flags & UNSOUND))
		return false;
	*ratio = line->ratio.factor * (double)line->count->estimate / (double)divisor;
	return true;
}

bool line_is_blind(const struct line *line)
{
	for (size_t i = 0; i < ARRAY_SIZE(kernel_only); i++)
		if (counts(line, kernel_only[i]))
			return line->count->flags & EVENTDB_COUNT_USER_ONLY;
	return false;
}
