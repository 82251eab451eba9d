/* Choosing the PMU instance, CPU and filter terms for a device. */
#include "eventdb/device/binding.h"

#include "eventdb/base/text.h"
#include "eventdb/device/iio.h"

/* "3", "iio_3" or "uncore_iio_3". */
static bool parse_stack_number(struct slice text, int *number)
{
	uint64_t value;

	slice_skip(&text, "uncore_");
	slice_skip(&text, "iio");
	slice_skip(&text, "_");
	if (slice_to_u64(text, 10, &value) < 0 || value > UINT16_MAX)
		return false;
	*number = (int)value;
	return true;
}

static int add_ports(struct binding *binding, const struct pci_locations *found,
		     struct eventdb_error *error)
{
	char text[PCI_TEXT_SIZE];
	bool whole_stack = false;

	pci_bus_format(found->items[0].root, binding->bus);
	for (size_t i = 0; i < found->count; i++) {
		const struct pci_location *location = &found->items[i];
		int part = iio_part_of(binding->machine, location);

		if (!pci_same_bus(location->root, found->items[0].root)) {
			error_describe(error, "%s is on two IIO stacks, %s and %s", binding->device,
				       binding->bus, pci_bus_format(location->root, text));
			error_hint(error, "name one controller, PCI address or root bus at a time");
			return -EINVAL;
		}
		whole_stack |= part < 0;
		if (part < 0 || binding->parts >> part & 1)
			continue;
		binding->parts |= 1U << part;
		text_append(binding->ports, sizeof(binding->ports), "%s%s",
			    binding->ports[0] ? "," : "", pci_address_format(location->port, text));
	}
	if (whole_stack)
		binding->parts = 0;
	return 0;
}

static int find_stack(struct binding *binding, struct eventdb_error *error)
{
	cleanup(arena_release) struct arena arena = { 0 };
	struct slice rest = slice_of(binding->device), name;
	const struct sysfs *sysfs = &binding->machine->sysfs;
	struct pci_locations found = { 0 };
	struct iio_map map;
	int result = 0;

	binding->cpu = -1;
	if (parse_stack_number(rest, &binding->stack_number))
		return sysfs_exists(sysfs, SYSFS_PMUS "/uncore_iio_%d", binding->stack_number)
			       ? 0
			       : error_set(error, -ENOENT, "this machine has no uncore_iio_%d",
					   binding->stack_number);
	while (result == 0 && slice_split(&rest, ',', &name))
		result = pci_locate(sysfs, slice_trim(name), &found, error);
	if (result == 0 && !found.count)
		return error_set(error, -EINVAL, "no device is named");
	if (result < 0 || (result = add_ports(binding, &found, error)) < 0)
		return result;
	if ((result = iio_map_read(binding->machine, &arena, &map, error)) < 0) {
		if (result == -EACCES || result == -ENODATA)
			error_hint(
				error,
				"name the stack by its number instead, as in --device uncore_iio_3");
		return result;
	}

	const struct iio_stack *stack = iio_stack_of(&map, found.items[0].root);

	if (!stack) {
		error_describe(error, "no IIO stack serves the root bus %s", binding->bus);
		error_hint(error, "'eventdb pmus' shows each stack's buses");
		return -ENOENT;
	}
	binding->stack_number = iio_instance_number(stack->instance->name);
	binding->cpu = stack->cpu;
	binding->is_inferred = map.is_inferred;
	return 0;
}

int binding_admits(struct binding *binding, const struct instance *instance,
		   struct eventdb_error *error)
{
	int number = iio_instance_number(instance->name), result;

	if (instance->is_offline && (instance->is_ptt || strncmp(instance->name, "uncore_iio",
								 strlen("uncore_iio")) == 0)) {
		error_describe(error, "a device can be found only on a machine that has %s",
			       instance->name);
		error_hint(error, "run it there, or give that machine's sysfs with --sysfs");
		return -ENODEV;
	}
	if (instance->is_ptt) {
		if (!binding->ptt.instance &&
		    (result = ptt_target_find(binding->machine, binding->device, &binding->ptt,
					      error)) < 0)
			return result == -ENOENT ? -ENODEV : result;
		return binding->ptt.instance == instance;
	}
	if (number < 0)
		return 1;
	if (!binding->has_stack && (result = find_stack(binding, error)) < 0)
		return result == -ENOENT ? -ENODEV : result;
	binding->has_stack = true;
	return number == binding->stack_number;
}

static int set_device(struct eventdb_attr *attr, const char *text, struct arena *strings,
		      struct eventdb_error *error)
{
	attr->device = arena_copy(strings, slice_of(text));
	return attr->device ? 0 : error_no_memory(error);
}

static int apply_ptt(const struct binding *binding, const struct eventdb_machine *machine,
		     const struct instance *instance, uint64_t given, struct arena *strings,
		     struct eventdb_attr *attr, struct eventdb_error *error)
{
	uint32_t filter = ptt_config_split(attr->config[0]).filter;
	bool has_filter = filter || ptt_config_split(given).filter;
	int result;

	if (binding && filter && filter != binding->ptt.filter)
		return error_set(error, -EINVAL, "filter 0x%05x is not that of %s, 0x%05x", filter,
				 binding->ptt.devices, binding->ptt.filter);
	if (binding)
		attr->config[0] |= binding->ptt.filter;
	if ((result = ptt_config_check(ptt_config_split(attr->config[0]), error)) < 0)
		return result;
	/* The cpumask has every CPU near the device, but only one may open the PMU. */
	if (attr->cpu_count)
		attr->cpu_count = 1;
	if (binding)
		return set_device(attr, binding->ptt.devices, strings, error);
	if (has_filter)
		return instance->is_offline
			       ? 0
			       : ptt_filter_check(&machine->sysfs, instance->name, filter, error);
	error_describe(error, "a PTT trace needs a root port or a requester");
	error_hint(error, "name one with --device, or give filter=");
	return -EINVAL;
}

/* A vendor's event picks a channel if it has just one; and if it has none, it has no use for any.
 */
static bool leaves_part_open(const struct eventdb *db, const struct eventdb_attr *attr,
			     uint64_t channels)
{
	const char *part =
		attr->event ? strcasestr(eventdb_event_name(db, attr->event), "part") : NULL;

	if (part && ascii_is_digit(part[strlen("part")]))
		return false;
	return !attr->event || channels & (channels - 1);
}

static int apply_iio(const struct binding *binding, const struct instance *instance, uint64_t given,
		     struct arena *strings, struct eventdb_attr *attr, struct eventdb_error *error)
{
	const struct field *channels = layout_field(&instance->layout, slice_of("ch_mask"));

	if (binding->cpu < 0)
		return 0;

	int *cpu = arena_alloc(strings, sizeof(*cpu)), result;

	if (!cpu)
		return error_no_memory(error);
	*cpu = binding->cpu;
	attr->cpus = cpu;
	attr->cpu_count = 1;
	if (binding->is_inferred)
		attr->flags |= EVENTDB_ATTR_INFERRED;
	if (!channels || !binding->parts)
		return set_device(attr, binding->bus, strings, error);
	if (!(given & channels->mask) &&
	    leaves_part_open(binding->machine->db, attr, field_get(channels, attr->config)) &&
	    (result = field_set(channels, binding->parts, attr->config, error)) < 0)
		return result;
	return set_device(attr,
			  field_get(channels, attr->config) == binding->parts ? binding->ports
									      : binding->bus,
			  strings, error);
}

int binding_apply(struct binding *binding, const struct eventdb_machine *machine,
		  const struct instance *instance, uint64_t given, struct arena *strings,
		  struct eventdb_attr *attr, struct eventdb_error *error)
{
	if (!instance->is_ptt && (!binding || iio_instance_number(instance->name) < 0))
		return 0;
	if (binding)
		binding->is_used = true;
	if (instance->is_ptt)
		return apply_ptt(binding, machine, instance, given, strings, attr, error);
	return apply_iio(binding, instance, given, strings, attr, error);
}

int binding_check_used(const struct binding *binding, struct eventdb_error *error)
{
	if (binding->is_used)
		return 0;
	return error_set(error, -EINVAL,
			 "only IIO and PTT events can be tied to a device such as %s",
			 binding->device);
}
