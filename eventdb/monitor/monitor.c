/* A monitor's life: open, enable, read, close. */
#include "eventdb/monitor/monitor.h"

#include <linux/perf_event.h>
#include <sys/ioctl.h>

#include "eventdb/base/sized.h"
#include "eventdb/monitor/read-format.h"

#define KNOWN_FLAGS (2 * (uint64_t)EVENTDB_MONITOR_PER_PMU - 1)
#define MAX_READ_TRIES 1000

static int make_room_for_reads(struct eventdb_monitor *monitor, struct eventdb_error *error)
{
	size_t largest = 1;

	for (size_t i = 0; i < monitor->counters.count; i++)
		if (monitor->counters.items[i].group_size > largest)
			largest = monitor->counters.items[i].group_size;
	monitor->words = malloc(read_format_size(EVENTDB_MONITOR_READ_FORMAT, largest));
	monitor->readings = calloc(largest, sizeof(*monitor->readings));
	return monitor->words && monitor->readings ? 0 : error_no_memory(error);
}

int eventdb_monitor_open(const struct eventdb_attrs *attrs,
			 const struct eventdb_monitor_options *options,
			 struct eventdb_monitor **monitor, struct eventdb_error *error)
{
	struct eventdb_monitor_options chosen;
	int result = sized_copy(&chosen, sizeof(chosen), options, error);

	if (result < 0)
		return result;
	if (chosen.flags & ~KNOWN_FLAGS)
		return error_set(error, -E2BIG, "a flag is set that this libeventdb does not know");
	if (!eventdb_attrs_count(attrs))
		return error_set(error, -EINVAL, "there is no event to count");

	cleanup(eventdb_monitor_close_at) struct eventdb_monitor *opened =
		calloc(1, sizeof(*opened));

	if (!opened)
		return error_no_memory(error);
	opened->flags = chosen.flags;
	if ((result = monitor_open_counters(opened, attrs, &chosen, error)) < 0 ||
	    (result = make_room_for_reads(opened, error)) < 0 ||
	    (result = sums_plan(opened, attrs, error)) < 0)
		return result;
	*monitor = take(opened);
	return 0;
}

void counters_truncate(counters_t *counters, size_t first)
{
	while (counters->count > first)
		close(counters->items[--counters->count].shown.fd);
}

void eventdb_monitor_close(struct eventdb_monitor *monitor)
{
	if (!monitor)
		return;
	counters_truncate(&monitor->counters, 0);
	counters_truncate(&monitor->clocks, 0);
	free(monitor->counters.items);
	free(monitor->clocks.items);
	free(monitor->addends.items);
	free(monitor->counts.items);
	free(monitor->words);
	free(monitor->readings);
	free(monitor);
}

/* Members are always enabled, and run when their leader does. */
static int switch_leaders(const counters_t *counters, unsigned long request, bool with_tasks,
			  struct eventdb_error *error)
{
	for (size_t i = 0; i < counters->count; i += counters->items[i].group_size) {
		const struct eventdb_counter *leader = &counters->items[i].shown;

		if ((with_tasks || leader->pid < 0) && ioctl(leader->fd, request, 0) < 0)
			return error_set_errno(error, -errno, "cannot start or stop a counter");
	}
	return 0;
}

static int switch_all(struct eventdb_monitor *monitor, unsigned long request, bool with_tasks,
		      struct eventdb_error *error)
{
	int result = switch_leaders(&monitor->clocks, request, with_tasks, error);

	return result < 0 ? result : switch_leaders(&monitor->counters, request, with_tasks, error);
}

int eventdb_monitor_enable(struct eventdb_monitor *monitor, struct eventdb_error *error)
{
	bool with_tasks = monitor->was_enabled || !(monitor->flags & EVENTDB_MONITOR_ON_EXEC);

	monitor->was_enabled = true;
	return switch_all(monitor, PERF_EVENT_IOC_ENABLE, with_tasks, error);
}

int eventdb_monitor_disable(struct eventdb_monitor *monitor, struct eventdb_error *error)
{
	return switch_all(monitor, PERF_EVENT_IOC_DISABLE, true, error);
}

/* A total never falls, unless the caller has reset the descriptor. */
static uint64_t growth(uint64_t before, uint64_t now)
{
	return now >= before ? now - before : now;
}

static void advance(struct counter *counter, struct eventdb_reading now, enum eventdb_span span)
{
	const struct eventdb_attr *attr = counter->shown.attr;
	struct eventdb_reading before = counter->shown.total;

	counter->span = counter->shown.total = now;
	if (span == EVENTDB_SPAN_TOTAL)
		return;
	if (!attr || !(attr->flags & EVENTDB_ATTR_SNAPSHOT))
		counter->span.value = growth(before.value, now.value);
	counter->span.enabled = growth(before.enabled, now.enabled);
	counter->span.running = growth(before.running, now.running);
}

static int read_group(struct eventdb_monitor *monitor, struct counter *group,
		      enum eventdb_span span, struct eventdb_error *error)
{
	size_t size = read_format_size(EVENTDB_MONITOR_READ_FORMAT, group->group_size);
	ssize_t length;
	int tries = 0, count = 0;

	/* ECHILD: a child is just being given, or is just losing, its copy of the group. */
	while ((length = read(group->shown.fd, monitor->words, size)) < 0)
		if (errno != ECHILD || ++tries == MAX_READ_TRIES)
			return error_set_errno(error, -errno, "cannot read a counter");
	if (length && (count = eventdb_reading_decode(EVENTDB_MONITOR_READ_FORMAT, monitor->words,
						      (size_t)length, monitor->readings,
						      group->group_size, error)) < 0)
		return count;
	for (size_t i = 0; i < group->group_size; i++) {
		/* A pinned group that found no counter reads as the end of a file. */
		group[i].flags &= ~(uint32_t)EVENTDB_COUNT_EVICTED;
		group[i].flags |= length ? 0 : EVENTDB_COUNT_EVICTED;
		/* A CPU that goes offline leaves its leaders without their members. */
		advance(&group[i], i < (size_t)count ? monitor->readings[i] : group[i].shown.total,
			span);
	}
	return 0;
}

int eventdb_monitor_read(struct eventdb_monitor *monitor, enum eventdb_span span,
			 struct eventdb_error *error)
{
	counters_t *counters = &monitor->counters;
	int result = 0;

	for (size_t i = 0; result == 0 && i < monitor->clocks.count; i++)
		result = read_group(monitor, &monitor->clocks.items[i], span, error);
	for (size_t i = 0; result == 0 && i < counters->count; i += counters->items[i].group_size)
		result = read_group(monitor, &counters->items[i], span, error);
	if (result == 0)
		sums_update(monitor);
	return result;
}

const struct eventdb_count *eventdb_monitor_count_at(const struct eventdb_monitor *monitor,
						     size_t index)
{
	return index < monitor->counts.count ? &monitor->counts.items[index] : NULL;
}

const struct eventdb_counter *eventdb_monitor_counter_at(const struct eventdb_monitor *monitor,
							 size_t index)
{
	return index < monitor->counters.count ? &monitor->counters.items[index].shown : NULL;
}
