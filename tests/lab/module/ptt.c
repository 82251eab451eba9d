/*
 * A stand-in for a HiSilicon PTT PMU, for the lab's guests only. It follows the driver's rules for
 * opening and for the AUX ring. In /sys/module/ptt/parameters:
 *
 *	send	writing N makes 86:00.0 send N memory writes, whether they are traced or not
 *	next	the number of the next one; number n writes 16 DWs at 0x400000000 + 64 n
 */
#include <linux/module.h>
#include <linux/perf_event.h>
#include <linux/vmalloc.h>

#include "text-file.h"

#define BLOCK_BYTES SZ_4M
#define MIN_RING_BYTES SZ_16M
#define TRACING_CPU 1
#define PACKETS_PER_BURST 4096
#define REQUESTER 0x8600
#define PORT_FILTER 0x80010 /* 85:02.0 */
#define POSTED 1

struct ring {
	char *base;
	size_t size;
};

/* Used only on TRACING_CPU with interrupts off. */
static struct {
	struct perf_output_handle handle;
	struct ring *ring;
	bool is_on;
	u64 config;
	size_t filled;
	char *block;
} trace;

static unsigned long next;
module_param(next, ulong, 0600);

static void hand_over(void)
{
	size_t at = trace.handle.head % trace.ring->size;
	size_t length = min(trace.filled, trace.ring->size - at);

	memcpy(trace.ring->base + at, trace.block, length);
	perf_aux_output_end(&trace.handle, length);
	trace.filled = 0;
}

/* With no room for another block the trace ends, and nothing tells the reader. */
static void finish_block(void)
{
	struct perf_event *event = trace.handle.event;

	hand_over();
	trace.is_on = perf_aux_output_begin(&trace.handle, event);
	if (trace.is_on && trace.ring->size - trace.handle.head % trace.ring->size < BLOCK_BYTES) {
		perf_aux_output_end(&trace.handle, 0);
		trace.is_on = false;
	}
}

static bool is_8dw(u64 config)
{
	return config >> 32 & 1;
}

static bool traces_inbound_writes(u64 config)
{
	unsigned direction = config >> 20 & 0xf;

	return config >> 24 & POSTED && (direction == 2 || (direction == 0 && !is_8dw(config)));
}

static void trace_packet(unsigned long number)
{
	u64 address = 0x400000000 + 64 * (u64)number;
	u32 ids = REQUESTER << 16 | (number & 0xff) << 8 | 0xff, time = 5;
	u32 narrow[] = { 3U << 30 | 16 << 11 | time, ids, address >> 32, address };
	u32 wide[] = { ~0U, 0, 0x60000010, ids, address >> 32, address, 0, time };
	size_t size = is_8dw(trace.config) ? sizeof(wide) : sizeof(narrow);

	memcpy(trace.block + trace.filled, is_8dw(trace.config) ? wide : narrow, size);
	trace.filled += size;
	if (trace.filled == BLOCK_BYTES)
		finish_block();
}

static void send_burst(void *count)
{
	unsigned long end = next + *(unsigned long *)count;

	for (; next < end; next++)
		if (trace.is_on && traces_inbound_writes(trace.config))
			trace_packet(next);
}

static int send(const char *text, const struct kernel_param *parameter)
{
	unsigned long left, count;
	int result = kstrtoul(text, 0, &left);

	for (; result == 0 && left; left -= count) {
		count = min_t(unsigned long, left, PACKETS_PER_BURST);
		result = smp_call_function_single(TRACING_CPU, send_burst, &count, true);
		cond_resched();
	}
	return result;
}
module_param_call(send, send, NULL, NULL, 0200);

static int init_event(struct perf_event *event)
{
	u64 config = event->attr.config;
	unsigned filter = config & 0xfffff, type = config >> 24 & 0xff;

	if (event->attr.type != event->pmu->type)
		return -ENOENT;
	if (event->cpu < 0 || event->attach_state & PERF_ATTACH_TASK)
		return -EOPNOTSUPP;
	if ((filter != REQUESTER && filter != PORT_FILTER) || (config >> 20 & 0xf) > 3 || !type ||
	    type > 7 || (config >> 32 & 0xf) > 1)
		return -EINVAL;
	return 0;
}

static void *map_ring(struct perf_event *event, void **addresses, int count, bool overwrite)
{
	struct page **pages = kvcalloc(count, sizeof(*pages), GFP_KERNEL);
	struct ring *ring = kzalloc(sizeof(*ring), GFP_KERNEL);
	int i;

	if (pages && ring && !overwrite && count >= MIN_RING_BYTES / PAGE_SIZE) {
		for (i = 0; i < count; i++)
			pages[i] = virt_to_page(addresses[i]);
		*ring = (struct ring){ vmap(pages, count, VM_MAP, PAGE_KERNEL), count * PAGE_SIZE };
	}
	kvfree(pages);
	if (ring && ring->base)
		return ring;
	kfree(ring);
	return NULL;
}

static void unmap_ring(void *ring)
{
	vunmap(((struct ring *)ring)->base);
	kfree(ring);
}

static void start(struct perf_event *event, int flags)
{
	trace.ring = perf_aux_output_begin(&trace.handle, event);
	trace.is_on = trace.ring;
	trace.config = event->attr.config;
}

static void stop(struct perf_event *event, int flags)
{
	if (event->cpu != TRACING_CPU || !trace.is_on)
		return;
	hand_over();
	trace.is_on = false;
}

/* On a CPU outside the cpumask the event runs, and records nothing. */
static int add(struct perf_event *event, int flags)
{
	if (event->cpu != TRACING_CPU)
		return 0;
	start(event, flags);
	return trace.is_on ? 0 : -EINVAL;
}

static void read_nothing(struct perf_event *event)
{
}

static u16 *level_of(struct device_attribute *file)
{
	return container_of(file, struct dev_ext_attribute, attr)->var;
}

static ssize_t show_level(struct device *device, struct device_attribute *file, char *page)
{
	return sysfs_emit(page, "%u\n", min_t(u16, *level_of(file), 2));
}

static ssize_t set_level(struct device *device, struct device_attribute *file, const char *text,
			 size_t length)
{
	return kstrtou16(text, 10, level_of(file)) < 0 ? -EINVAL : length;
}

#define LEVEL(file)                                                                                \
	(&((struct dev_ext_attribute){ __ATTR(file, 0600, show_level, set_level), &(u16){ 1 } })   \
		  .attr.attr)

static const struct attribute_group *files[] = {
	FILES(NULL, TEXT_FILE("cpumask", 0444, __stringify(TRACING_CPU))),
	FILES("format", TEXT_FILE("filter", 0444, "config:0-19"),
	      TEXT_FILE("direction", 0444, "config:20-23"), TEXT_FILE("type", 0444, "config:24-31"),
	      TEXT_FILE("format", 0444, "config:32-35")),
	FILES("root_port_filters", TEXT_FILE("multiselect", 0400, "1"),
	      TEXT_FILE("0000:85:02.0", 0400, "0x80010")),
	FILES("requester_filters", TEXT_FILE("multiselect", 0400, "0"),
	      TEXT_FILE("0000:86:00.0", 0400, "0x08600")),
	FILES("tune", LEVEL(qos_tx_cpl), LEVEL(qos_tx_np), LEVEL(qos_tx_p),
	      LEVEL(rx_alloc_buf_level), LEVEL(tx_alloc_buf_level)),
	NULL,
};

static struct pmu pmu = {
	.module = THIS_MODULE,
	.task_ctx_nr = perf_sw_context,
	.capabilities = PERF_PMU_CAP_EXCLUSIVE | PERF_PMU_CAP_NO_EXCLUDE,
	.attr_groups = files,
	.event_init = init_event,
	.setup_aux = map_ring,
	.free_aux = unmap_ring,
	.add = add,
	.del = stop,
	.start = start,
	.stop = stop,
	.read = read_nothing,
};

static int __init register_pmu(void)
{
	trace.block = vmalloc(BLOCK_BYTES);
	return trace.block ? perf_pmu_register(&pmu, "hisi_ptt0_2", -1) : -ENOMEM;
}
module_init(register_pmu);

MODULE_DESCRIPTION("Stand-in for HiSilicon's PTT PMU");
MODULE_LICENSE("Dual MIT/GPL");
