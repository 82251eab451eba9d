/*
 * From counters to counts. Each system-wide counter is scaled by its own times. The counters of one
 * attr and task, which are several if it is bound to CPUs, are scaled as one.
 */
#include "eventdb/monitor/monitor.h"

#include "eventdb/base/order.h"

/* Times from separate reads differ a little. Less than one part in this many is not a gap. */
#define SKEW 1000

static int compare_counts(const struct addend *one, const struct addend *other)
{
	if (one->event != other->event)
		return COMPARE(one->event, other->event);
	return one->pmu != other->pmu ? COMPARE(one->pmu, other->pmu)
				      : COMPARE(one->cpu, other->cpu);
}

/* Counters were opened task by task, so their own order keeps those of a task together. */
static int compare_addends(const void *a, const void *b)
{
	const struct addend *one = a, *other = b;
	int order = compare_counts(one, other);

	if (!order)
		order = COMPARE(one->counter->attr_index, other->counter->attr_index);
	return order ? order : COMPARE(one->counter, other->counter);
}

static void list_addends(struct eventdb_monitor *monitor, const size_t *first_of_origin)
{
	for (size_t i = 0; i < monitor->counters.count; i++) {
		const struct counter *counter = &monitor->counters.items[i];
		bool by_cpu = monitor->flags & EVENTDB_MONITOR_PER_CPU && counter->shown.pid < 0;

		if (counter->is_repeat)
			continue;
		monitor->addends.items[monitor->addends.count++] = (struct addend){
			.counter = counter,
			.event = first_of_origin[counter->shown.attr->origin],
			.pmu = monitor->flags & EVENTDB_MONITOR_PER_PMU ? counter->attr_index : 0,
			.cpu = by_cpu ? counter->shown.cpu : -1,
		};
	}
	qsort(monitor->addends.items, monitor->addends.count, sizeof(struct addend),
	      compare_addends);
}

int sums_plan(struct eventdb_monitor *monitor, const struct eventdb_attrs *attrs,
	      struct eventdb_error *error)
{
	autofree size_t *first_of_origin = calloc(attrs->origin_count + 1, sizeof(size_t));

	if (!first_of_origin || array_reserve(&monitor->addends, monitor->counters.count) < 0 ||
	    array_reserve(&monitor->counts, monitor->counters.count) < 0)
		return error_no_memory(error);
	for (size_t i = eventdb_attrs_count(attrs); i-- > 0;)
		first_of_origin[eventdb_attrs_at(attrs, i)->origin] = i;
	list_addends(monitor, first_of_origin);
	for (size_t i = 0; i < monitor->addends.count; i++) {
		struct addend *addend = &monitor->addends.items[i];

		if (!i || compare_counts(addend - 1, addend))
			monitor->counts.items[monitor->counts.count++] =
				(struct eventdb_count){ addend->counter->shown.attr, addend->cpu };
		addend->count = &monitor->counts.items[monitor->counts.count - 1];
	}
	sums_update(monitor);
	return 0;
}

static uint64_t add(uint64_t a, uint64_t b)
{
	return a + b < a ? UINT64_MAX : a + b;
}

/* A task's counters on several CPUs are all enabled at once, and run in turn. */
static void join(struct eventdb_reading *sum, const struct eventdb_reading *reading)
{
	sum->value = add(sum->value, reading->value);
	sum->running = add(sum->running, reading->running);
	if (reading->enabled > sum->enabled)
		sum->enabled = reading->enabled;
}

/*
 * How long the task was on the clocks' CPUs. Only running times are used: a child that exits while
 * its event is not running takes the last stretch of enabled time with it.
 */
static uint64_t time_on_core_type(const struct eventdb_monitor *monitor, struct clocks clocks)
{
	uint64_t time = 0;

	for (size_t i = 0; i < clocks.count; i++)
		time = add(time, monitor->clocks.items[clocks.first + i].span.running);
	return time;
}

static bool is_scaled_with(const struct counter *one, const struct counter *other)
{
	return one->shown.pid >= 0 && one->shown.pid == other->shown.pid &&
	       one->attr_index == other->attr_index;
}

static void add_to_count(struct eventdb_count *count, const struct eventdb_attr *attr,
			 const struct eventdb_reading *reading)
{
	uint64_t estimate = 0;

	if (eventdb_reading_scale(reading, &estimate) < 0)
		count->flags |= reading->enabled ? EVENTDB_COUNT_PARTIAL : 0;
	else if (attr->flags & EVENTDB_ATTR_SNAPSHOT)
		estimate = reading->value;
	count->raw = add(count->raw, reading->value);
	count->enabled = add(count->enabled, reading->enabled);
	count->running = add(count->running, reading->running);
	count->estimate = add(count->estimate, estimate);
	count->value += (double)estimate * attr->scale;
}

/* Adds the counters that are scaled together with `first`, and returns the addend after them. */
static const struct addend *add_next(struct eventdb_monitor *monitor, const struct addend *first)
{
	const struct addend *end = monitor->addends.items + monitor->addends.count, *next = first;
	const struct counter *counter = first->counter;
	struct eventdb_reading sum = { 0 };

	do {
		join(&sum, &next->counter->span);
		first->count->flags |= next->counter->flags;
	} while (++next < end && is_scaled_with(counter, next->counter));
	if (counter->clocks.count)
		sum.enabled = time_on_core_type(monitor, counter->clocks);
	if ((counter->clocks.count || next - first > 1) &&
	    sum.running >= sum.enabled - sum.enabled / SKEW)
		sum.enabled = sum.running;
	add_to_count(first->count, counter->shown.attr, &sum);
	return next;
}

void sums_update(struct eventdb_monitor *monitor)
{
	struct eventdb_count *counts = monitor->counts.items;
	const struct addend *addend = monitor->addends.items;

	for (size_t i = 0; i < monitor->counts.count; i++)
		counts[i] = (struct eventdb_count){ counts[i].attr, counts[i].cpu };
	while (addend < monitor->addends.items + monitor->addends.count)
		addend = add_next(monitor, addend);
	for (size_t i = 0; i < monitor->counts.count; i++)
		if (!counts[i].running)
			counts[i].flags = (counts[i].flags & ~(uint32_t)EVENTDB_COUNT_PARTIAL) |
					  EVENTDB_COUNT_NOT_COUNTED;
}
