/* The four flows of a route. */
#include "eventdb/traffic/traffic.h"

#include <inttypes.h>

#include "eventdb/base/text.h"

#define BYTES_PER_COUNT 4
#define IDLE_SHARE 0.01

/* Only PART0 is named on every generation. A route's ch_mask then takes the place of its own. */
static const struct {
	const char *name, *event;
} flows[FLOW_COUNT] = {
	[INBOUND_READ] = { "inbound_read", "UNC_IIO_DATA_REQ_OF_CPU.MEM_READ.PART0" },
	[INBOUND_WRITE] = { "inbound_write", "UNC_IIO_DATA_REQ_OF_CPU.MEM_WRITE.PART0" },
	[OUTBOUND_READ] = { "outbound_read", "UNC_IIO_DATA_REQ_BY_CPU.MEM_READ.PART0" },
	[OUTBOUND_WRITE] = { "outbound_write", "UNC_IIO_DATA_REQ_BY_CPU.MEM_WRITE.PART0" },
};

const char *flow_name(enum flow flow)
{
	return flows[flow].name;
}

int traffic_resolve(struct eventdb_machine *machine, const struct routes *routes,
		    struct eventdb_attrs *attrs, struct eventdb_error *error)
{
	const struct eventdb_cpu *model;
	int result = eventdb_machine_cpu(machine, &model, error);

	for (size_t i = 0; result == 0 && i < routes->list.count; i++) {
		const struct route *route = &routes->list.items[i];
		char spec[1024] = "";

		for (size_t flow = 0; flow < FLOW_COUNT; flow++)
			text_append(spec, sizeof(spec), "%c%s/%s,ch_mask=0x%" PRIx64 ",cpu=%d/",
				    flow ? ',' : '{', route->stack.instance->name,
				    flows[flow].event, route->parts, route->stack.cpu);
		text_append(spec, sizeof(spec), "}");
		result = eventdb_resolve(machine, spec, NULL, attrs, error);
	}
	return result;
}

struct traffic *traffic_new(const struct sysfs *sysfs, const struct routes *routes)
{
	struct traffic *traffic = calloc(routes->list.count, sizeof(*traffic));

	for (size_t i = 0; traffic && i < routes->list.count; i++)
		if (routes->list.items[i].has_port)
			traffic[i].link = link_read(sysfs, routes->list.items[i].port);
	return traffic;
}

/* A count here is one counter's, so its enabled time is the interval as the kernel measured it. */
static void set_rates(struct traffic *traffic, const struct eventdb_monitor *monitor, size_t first)
{
	double *rates = traffic->rates;

	for (size_t flow = 0; flow < FLOW_COUNT; flow++) {
		const struct eventdb_count *count = eventdb_monitor_count_at(monitor, first + flow);

		traffic->is_counted = count->running && count->enabled;
		traffic->enabled = count->enabled;
		traffic->running = count->running;
		rates[flow] = traffic->is_counted ? (double)count->estimate * BYTES_PER_COUNT *
							    1e9 / (double)count->enabled
						  : 0;
	}

	double to_device = rates[INBOUND_READ] + rates[OUTBOUND_WRITE];
	double from_device = rates[INBOUND_WRITE] + rates[OUTBOUND_READ];

	traffic->load = to_device > from_device ? to_device : from_device;
}

void traffic_update(struct traffic *traffic, const struct sysfs *sysfs, const struct routes *routes,
		    const struct eventdb_monitor *monitor)
{
	for (size_t i = 0; i < routes->list.count; i++) {
		struct link *link = &traffic[i].link;

		set_rates(&traffic[i], monitor, i * FLOW_COUNT);
		/* An idle GPU slows its link down, and would look saturated once it is busy. */
		if (link->may_be_faster && traffic[i].load > link->capacity * IDLE_SHARE)
			*link = link_read(sysfs, routes->list.items[i].port);
	}
}
