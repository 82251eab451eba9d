/*
 * Firmware gives each root bus a slot on its socket, and each chip wires slots to stacks in its own
 * way. The registers and the wiring are those that Intel's pcm uses; no manual confirms them.
 */
#include "eventdb/device/iio-infer.h"

#include "eventdb/table/cpu-id.h"

/* A device id and Intel's vendor id, as the first dword of configuration space holds them. */
#define BUS_TABLE_DEVICE 0x09a68086
#define STACK_DEVICE 0x09a28086
#define POWER_UNIT_DEVICE 0x325b8086

#define VALID_SLOTS 0x1a0    /* in the bus table: a bit for each slot */
#define LOW_SLOT_BUSES 0x190 /* a byte for each of slots 0-15 */
#define HIGH_SLOT_BUSES 0x1c0
#define STACK_CONTROL 0x3f4 /* in a stack's device 00.0: socket in bits 3:0, slot in 6:4 */
#define CAPABILITIES 0x94   /* in the power unit: bits 7:6 are 3 on XCC, 1 on MCC */

struct wiring {
	char cpu[16];
	uint8_t variant; /* Ice Lake's model, or Sapphire Rapids' die; 0 for any */
	bool has_bus_table;
	/* "slot>stack". Where a slot is listed twice, the first stack that exists has it. */
	char stacks[96];
};

static const struct wiring wirings[] = {
	{ "icelakex", 0x6a, false, "0>5 1>0 2>1 3>2 4>3 5>4" },
	{ "icelakex", 0x6c, false, "0>2 1>5 2>1 3>0 4>3 5>4" },
	{ "snowridgex", 0, false, "0>1 1>4 2>3 3>2 4>0" },
	{ "grandridge", 0, false, "0>2 1>1 2>0" },
	{ "sapphirerapids", 3, true, "0>1 1>2 2>4 3>6 4>7 5>9 8>0 9>3 10>5 11>8" },
	{ "sapphirerapids", 1, true, "0>0 1>1 2>2 3>10 4>4 5>5 8>3" },
	{ "emeraldrapids", 0, true, "0>7 1>1 2>2 3>3 4>8 5>6 8>0 9>4 10>5 11>9" },
	{ "graniterapids", 0, true,
	  "0>0 1>2 2>3 3>4 4>5 5>7 8>1 12>6 16>14 20>9 26>12 26>10 28>8 29>11 29>13" },
	{ "sierraforest", 0, true,
	  "0>0 1>2 2>3 3>4 4>5 5>7 8>1 12>6 16>14 20>9 26>12 26>10 28>8 29>11 29>13" },
};

struct inference {
	const struct sysfs *sysfs;
	const struct wiring *wiring;
	struct name_list functions;
	iio_routes_t *routes;
	struct eventdb_error *error;
};

/* Steps `*index` to the next function with this id. */
static bool next_device(const struct inference *inference, uint32_t id, size_t *index,
			struct pci_address *address)
{
	for (uint32_t found; *index < inference->functions.count;)
		if (pci_address_parse(slice_of(inference->functions.names[(*index)++]), address) &&
		    pci_config_read(inference->sysfs, *address, 0, &found, NULL) == 0 &&
		    found == id)
			return true;
	return false;
}

static int add_slot(struct inference *inference, unsigned slot, unsigned socket,
		    struct pci_address bus)
{
	struct slice rest = slice_of(inference->wiring->stacks), pair, from;
	uint64_t listed, number;

	while (slice_split(&rest, ' ', &pair))
		if (slice_split(&pair, '>', &from) && slice_to_u64(from, 10, &listed) == 0 &&
		    listed == slot && slice_to_u64(pair, 10, &number) == 0 &&
		    sysfs_exists(inference->sysfs, SYSFS_PMUS "/uncore_iio_%u", (unsigned)number))
			return iio_route_add(inference->routes,
					     (struct iio_route){ (unsigned)number,
								 socket,
								 { bus.domain, bus.bus } },
					     inference->error);
	return 0;
}

static int read_stack_device(struct inference *inference, struct pci_address device)
{
	uint32_t control;
	int result = pci_config_read(inference->sysfs, device, STACK_CONTROL, &control,
				     inference->error);

	return result < 0 ? result : add_slot(inference, control >> 4 & 7, control & 0xf, device);
}

static int read_bus_table(struct inference *inference, struct pci_address table)
{
	uint32_t valid, buses, control = 0;
	int result =
		pci_config_read(inference->sysfs, table, VALID_SLOTS, &valid, inference->error);

	for (unsigned slot = 0; result == 0 && slot < 32; slot++) {
		unsigned offset = slot < 16 ? LOW_SLOT_BUSES + slot : HIGH_SLOT_BUSES + slot - 16;

		if (!(valid >> slot & 1))
			continue;
		if ((result = pci_config_read(inference->sysfs, table, offset & ~3U, &buses,
					      inference->error)) < 0)
			break;

		struct pci_address bus = { table.domain, (uint8_t)(buses >> offset % 4 * 8) };

		if (slot == (unsigned)__builtin_ctz(valid))
			result = pci_config_read(inference->sysfs, bus, STACK_CONTROL, &control,
						 inference->error);
		if (result == 0)
			result = add_slot(inference, slot, control & 0xf, bus);
	}
	return result;
}

static int read_variant(const struct eventdb_machine *machine, const struct inference *inference,
			const char *cpu, unsigned *variant)
{
	struct pci_address unit;
	uint32_t capabilities = 0;
	size_t index = 0;
	struct cpu_id id;
	int result = 0;

	/* Ice Lake-D is the one that the kernel publishes no mapping for. */
	if (strcmp(cpu, "icelakex") == 0) {
		*variant =
			cpu_id_parse(slice_of(machine->cpu_id), &id) ? id.first >> 4 & 0xff : 0x6c;
		return 0;
	}
	if (strcmp(cpu, "sapphirerapids") == 0 &&
	    next_device(inference, POWER_UNIT_DEVICE, &index, &unit))
		result = pci_config_read(inference->sysfs, unit, CAPABILITIES, &capabilities,
					 inference->error);
	*variant = capabilities >> 6 & 3;
	return result;
}

int iio_infer(const struct eventdb_machine *machine, iio_routes_t *routes,
	      struct eventdb_error *error)
{
	cleanup(arena_release) struct arena arena = { 0 };
	struct inference inference = { .sysfs = &machine->sysfs, .routes = routes, .error = error };
	const char *cpu =
		machine->model_count ? eventdb_cpu_name(machine->db, machine->models[0]) : "";
	struct pci_address device;
	unsigned variant;
	size_t index = 0;
	int result =
		sysfs_list(&machine->sysfs, &arena, &inference.functions, error, "bus/pci/devices");

	if (result < 0 || (result = read_variant(machine, &inference, cpu, &variant)) < 0)
		return result;
	if (!inference.functions.count)
		return error_set(error, -ENODATA, "sysfs lists no PCI devices to work it out from");
	for (const struct wiring *row = wirings; row < wirings + ARRAY_SIZE(wirings); row++)
		if (strcmp(row->cpu, cpu) == 0 && (!row->variant || row->variant == variant))
			inference.wiring = row;
	if (!inference.wiring)
		return error_set(error, -ENODATA,
				 "this chip's wiring of buses to stacks is not known");

	bool has_table = inference.wiring->has_bus_table;

	while (result == 0 && next_device(&inference, has_table ? BUS_TABLE_DEVICE : STACK_DEVICE,
					  &index, &device))
		result = has_table ? read_bus_table(&inference, device)
				   : read_stack_device(&inference, device);
	if (result == 0 && !routes->count)
		return error_set(error, -ENODATA, "no PCI device 8086:%s describes the stacks",
				 has_table ? "09a6" : "09a2");
	return result;
}
