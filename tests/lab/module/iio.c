/*
 * A stand-in for Skylake-X's uncore_iio PMUs, for the lab's guests only. It has the driver's files,
 * its rules and its counter constraints, and counts the steady flows that a test describes:
 *
 *	echo DIE STACK PART EVENT UMASK BYTES_PER_SECOND >/sys/module/iio/parameters/flow
 */
#include <linux/module.h>
#include <linux/perf_event.h>

#include "text-file.h"

#define DIES 2
#define CPUS_PER_DIE 2
#define STACKS 3
#define BYTES_PER_COUNT 4
#define ALL_FLOW_CLASSES 7

/* Event 0x83 may use only counters 0 and 1, and 0xc0 only 2 and 3. */
#define PAIRS 2
#define COUNTERS_PER_PAIR 2

struct stack {
	struct pmu pmu;
	int in_use[DIES][PAIRS];
};

static struct stack stacks[STACKS];

static struct flow {
	unsigned die, stack, part, event, umask;
	u64 rate;
} flows[64];
static size_t flow_count;

static int add_flow(const char *text, const struct kernel_param *parameter)
{
	struct flow *flow = &flows[flow_count];

	if (flow_count == ARRAY_SIZE(flows) ||
	    sscanf(text, "%u %u %u %x %x %llu", &flow->die, &flow->stack, &flow->part, &flow->event,
		   &flow->umask, &flow->rate) != 6)
		return -EINVAL;
	flow_count++;
	return 0;
}
module_param_call(flow, add_flow, NULL, NULL, 0200);

static struct stack *stack_of(const struct perf_event *event)
{
	return container_of(event->pmu, struct stack, pmu);
}

static int pair_of(const struct perf_event *event)
{
	return (event->attr.config & 0xff) == 0xc0;
}

static int *counters_in_use(const struct perf_event *event)
{
	return &stack_of(event)->in_use[event->cpu / CPUS_PER_DIE][pair_of(event)];
}

static u64 bytes_per_second(const struct perf_event *event)
{
	u64 config = event->attr.config, rate = 0;
	const struct flow *flow;

	if ((config >> 44 & 7) != ALL_FLOW_CLASSES)
		return 0;
	for (flow = flows; flow < flows + flow_count; flow++)
		if (flow->die == event->cpu / CPUS_PER_DIE &&
		    &stacks[flow->stack] == stack_of(event) && config >> (36 + flow->part) & 1 &&
		    (config & 0xff) == flow->event && config >> 8 & flow->umask)
			rate += flow->rate;
	return rate;
}

static bool group_fits(struct perf_event *event)
{
	struct perf_event *leader = event->group_leader, *member;
	int needed[PAIRS] = { 0 };

	if (leader == event)
		return true;
	needed[pair_of(event)]++;
	needed[pair_of(leader)]++;
	for_each_sibling_event(member, leader) needed[pair_of(member)]++;
	return needed[0] <= COUNTERS_PER_PAIR && needed[1] <= COUNTERS_PER_PAIR;
}

static int init_event(struct perf_event *event)
{
	if (event->attr.type != event->pmu->type)
		return -ENOENT;
	if (event->attr.sample_period || event->cpu < 0 || !group_fits(event))
		return -EINVAL;
	event->cpu -= event->cpu % CPUS_PER_DIE;
	event->event_caps |= PERF_EV_CAP_READ_ACTIVE_PKG;
	return 0;
}

/*
 * The clock is the one that perf's core read for this switch. Any other would also count the time
 * that an emulated CPU on a busy host takes over the switch itself.
 */
static void update(struct perf_event *event)
{
	u64 now = event->ctx->time, then = local64_xchg(&event->hw.prev_count, now);

	local64_add(mul_u64_u64_div_u64(now - then, bytes_per_second(event),
					BYTES_PER_COUNT * NSEC_PER_SEC),
		    &event->count);
}

static void start(struct perf_event *event, int flags)
{
	local64_set(&event->hw.prev_count, event->ctx->time);
}

static void stop(struct perf_event *event, int flags)
{
	update(event);
}

static int add(struct perf_event *event, int flags)
{
	if (*counters_in_use(event) == COUNTERS_PER_PAIR)
		return -EINVAL;
	++*counters_in_use(event);
	start(event, flags);
	return 0;
}

static void del(struct perf_event *event, int flags)
{
	stop(event, flags);
	--*counters_in_use(event);
}

#define FORMAT(name, bits) TEXT_FILE(name, 0444, "config:" bits)
#define DIE(number, bus) TEXT_FILE("die" #number, 0444, "0000:" bus)
#define STACK_FILES(...)                                                                           \
	{                                                                                          \
		FILES(NULL, TEXT_FILE("cpumask", 0444, "0,2"), __VA_ARGS__),                       \
			FILES("format", FORMAT("event", "0-7"), FORMAT("umask", "8-15"),           \
			      FORMAT("edge", "18"), FORMAT("inv", "23"),                           \
			      FORMAT("thresh", "24-35"), FORMAT("ch_mask", "36-43"),               \
			      FORMAT("fc_mask", "44-46"))                                          \
	}

/* As on real machines, an unused first stack reads as bus 00, and another has no file at all. */
static const struct attribute_group *files[STACKS][3] = {
	STACK_FILES(DIE(0, "00"), DIE(1, "00")),
	STACK_FILES(DIE(0, "17"), DIE(1, "85")),
	STACK_FILES(DIE(1, "ae")),
};

static int __init register_stacks(void)
{
	static const char *const names[STACKS] = { "uncore_iio_0", "uncore_iio_1", "uncore_iio_2" };
	int i, result = 0;

	for (i = 0; result == 0 && i < STACKS; i++) {
		stacks[i].pmu = (struct pmu){ .module = THIS_MODULE,
					      .task_ctx_nr = perf_invalid_context,
					      .capabilities = PERF_PMU_CAP_NO_EXCLUDE,
					      .attr_groups = files[i],
					      .event_init = init_event,
					      .add = add,
					      .del = del,
					      .start = start,
					      .stop = stop,
					      .read = update };
		result = perf_pmu_register(&stacks[i].pmu, names[i], -1);
	}
	return result;
}
module_init(register_stacks);

MODULE_DESCRIPTION("Stand-in for Intel's IIO PMUs");
MODULE_LICENSE("Dual MIT/GPL");
