/* Lists of attrs, and an attr as the kernel's struct. */
#include "eventdb/encode/attrs.h"

#include <linux/perf_event.h>

/* config3 follows the 128 bytes that the oldest supported kernel headers know. */
#define CONFIG3_OFFSET 128

const struct attr_flag_name attr_flag_names[] = {
	{ EVENTDB_ATTR_EXCLUDE_USER, "exclude_user" },
	{ EVENTDB_ATTR_EXCLUDE_KERNEL, "exclude_kernel" },
	{ EVENTDB_ATTR_EXCLUDE_HV, "exclude_hv" },
	{ EVENTDB_ATTR_EXCLUDE_IDLE, "exclude_idle" },
	{ EVENTDB_ATTR_EXCLUDE_HOST, "exclude_host" },
	{ EVENTDB_ATTR_EXCLUDE_GUEST, "exclude_guest" },
	{ EVENTDB_ATTR_PINNED, "pinned" },
	{ EVENTDB_ATTR_EXCLUSIVE, "exclusive" },
	{ 0 },
};

struct eventdb_attrs *eventdb_attrs_new(void)
{
	return calloc(1, sizeof(struct eventdb_attrs));
}

void eventdb_attrs_free(struct eventdb_attrs *attrs)
{
	if (!attrs)
		return;
	arena_release(&attrs->strings);
	free(attrs->entries.items);
	free(attrs);
}

void eventdb_attrs_clear(struct eventdb_attrs *attrs)
{
	arena_reset(&attrs->strings);
	attrs->entries.count = 0;
	attrs->origin_count = 0;
}

size_t eventdb_attrs_count(const struct eventdb_attrs *attrs)
{
	return attrs->entries.count;
}

const struct eventdb_attr *eventdb_attrs_at(const struct eventdb_attrs *attrs, size_t index)
{
	return index < attrs->entries.count ? &attrs->entries.items[index].attr : NULL;
}

static size_t size_needed(const struct eventdb_attr *attr)
{
	if (attr->config[3])
		return CONFIG3_OFFSET + sizeof(uint64_t);
	return attr->config[2] ? PERF_ATTR_SIZE_VER1 : PERF_ATTR_SIZE_VER0;
}

static void fill(const struct eventdb_attr *attr, struct perf_event_attr *out)
{
	*out = (struct perf_event_attr){
		.type = attr->type,

		.config = attr->config[0],
		.config1 = attr->config[1],
		.config2 = attr->config[2],
		.sample_period = attr->period,
		.sample_type = attr->flags & EVENTDB_ATTR_SAMPLE_READ ? PERF_SAMPLE_READ : 0,
		.bp_type = attr->bp_type,
		.precise_ip = attr_precise_ip(attr),
		.freq = !!(attr->flags & EVENTDB_ATTR_FREQ),
		.exclude_user = !!(attr->flags & EVENTDB_ATTR_EXCLUDE_USER),
		.exclude_kernel = !!(attr->flags & EVENTDB_ATTR_EXCLUDE_KERNEL),
		.exclude_hv = !!(attr->flags & EVENTDB_ATTR_EXCLUDE_HV),
		.exclude_idle = !!(attr->flags & EVENTDB_ATTR_EXCLUDE_IDLE),
		.exclude_host = !!(attr->flags & EVENTDB_ATTR_EXCLUDE_HOST),
		.exclude_guest = !!(attr->flags & EVENTDB_ATTR_EXCLUDE_GUEST),
		.pinned = !!(attr->flags & EVENTDB_ATTR_PINNED),
		.exclusive = !!(attr->flags & EVENTDB_ATTR_EXCLUSIVE),
	};
}

int eventdb_attr_export(const struct eventdb_attr *attr, struct perf_event_attr *out, size_t size,
			struct eventdb_error *error)
{
	if (attr->type == EVENTDB_TYPE_UNKNOWN || attr->flags & EVENTDB_ATTR_NO_CONFIG)
		return error_set(error, -ENODEV,
				 "%s is on %s, whose type only its machine can tell", attr->name,
				 attr->pmu);
	if (size < size_needed(attr))
		return error_set(error, -E2BIG, "%s needs a perf_event_attr of %zu bytes, not %zu",
				 attr->name, size_needed(attr), size);

	struct perf_event_attr whole;

	if (size < sizeof(whole)) {
		fill(attr, &whole);
		memcpy(out, &whole, size);
	} else {
		fill(attr, out);
	}
	if (size > sizeof(whole))
		memset((char *)out + sizeof(whole), 0, size - sizeof(whole));
	out->size = (uint32_t)size;
	if (attr->config[3])
		memcpy((char *)out + CONFIG3_OFFSET, &attr->config[3], sizeof(uint64_t));
	return 0;
}
