/* The registers are those of arch/x86/include/asm/msr-index.h and perf_event.h. */
#include "eventdb/decode/live.h"
#include "eventdb/base/bit.h"
#include "eventdb/machine/cpu-list.h"

#define INTEL_SELECT 0x186     /* of counters 0 to 7 */
#define INTEL_SELECT_V6 0x1901 /* from PMU version 6, every fourth register */
#define INTEL_PEBS_V6 0x1903
#define INTEL_FIXED_PEBS_V6 0x1983
#define INTEL_FIXED_CONTROL 0x38d
#define INTEL_GLOBAL_CONTROL 0x38f
#define INTEL_PEBS_ENABLE 0x3f1
#define INTEL_OFFCORE 0x1a6
#define INTEL_OFFMODULE 0x3e0
#define INTEL_LOAD_LATENCY 0x3f6
#define INTEL_FRONT_END 0x3f7
#define INTEL_MAX_GENERAL 16
#define INTEL_MAX_FIXED 8

#define AMD_SELECT 0xc0010200 /* every second register */
#define AMD_OLD_SELECT 0xc0010000
#define AMD_GLOBAL_CONTROL 0xc0000301
#define AMD_MAX_GENERAL 16
#define AMD_MERGE_EVENT 0xf000000ff /* only widens the counter before it */

#define SELECT_ENABLE BIT(22)
#define SELECT_ANY_THREAD BIT(21)
#define SELECT_CONTROL 0x530000
/* Bits 34 and 35 ask for adaptive PEBS and branch counts. */
#define INTEL_SELECT_CONTROL (SELECT_CONTROL | BIT(34) | BIT(35))
#define AMD_SELECT_CONTROL (SELECT_CONTROL | BIT(40) | BIT(41))

struct reader {
	const struct eventdb *db;
	const struct eventdb_pmu *core;
	const struct msr *msr;
	struct live_snapshot *snapshot;
	uint64_t running, precise; /* general counters from bit 0, fixed ones from bit 32 */
	bool has_registers;
};

static uint64_t read_or(const struct reader *reader, uint32_t number, uint64_t otherwise)
{
	uint64_t value;

	return msr_read(reader->msr, number, &value) ? value : otherwise;
}

static uint32_t mode_if(uint64_t bits, unsigned bit, enum live_mode mode)
{
	return bits >> bit & 1 ? mode : 0;
}

static struct live_counter *add_counter(struct reader *reader, unsigned number, bool is_fixed,
					uint64_t select)
{
	struct live_counter *counter = &reader->snapshot->counters[reader->snapshot->count++];
	unsigned bit = is_fixed ? 32 + number : number;

	counter->select = select;
	counter->number = (uint16_t)number;
	counter->is_fixed = is_fixed;
	counter->modes = mode_if(~reader->running, bit, LIVE_STOPPED) |
			 mode_if(reader->precise, bit, LIVE_PRECISE);
	return counter;
}

static struct live_counter *add_general(struct reader *reader, unsigned number, uint64_t select,
					uint64_t control)
{
	struct live_counter *counter = add_counter(reader, number, false, select);

	counter->config = select & ~control;
	counter->modes |= mode_if(select, 16, LIVE_USER) | mode_if(select, 17, LIVE_KERNEL) |
			  mode_if(select, 20, LIVE_INTERRUPT);
	return counter;
}

/* The name of the term that the vendor's events with this event and umask keep in config1. */
static struct slice extra_term(const struct reader *reader, uint64_t code)
{
	struct layout layout = table_layout(reader->db, reader->core);
	const struct eventdb_event *event;
	struct term term;

	for (size_t i = 0; (event = eventdb_event_at(reader->db, reader->core, i)); i++) {
		struct slice terms =
			slice_of(eventdb_event_text(reader->db, event, EVENTDB_TEXT_TERMS));

		if ((eventdb_event_config(reader->db, event) & 0xffff) != code)
			continue;
		while (terms_next(&terms, &term)) {
			const struct field *field = layout_field(&layout, term.name);

			if (field && field->word == 1)
				return term.name;
		}
	}
	return slice_of("");
}

/* The kernel moves an offcore event to the second register, under another code, when it must. */
static uint64_t read_extra(const struct reader *reader, uint64_t config)
{
	uint64_t code = config & 0xffff, umask = code >> 8;
	uint64_t first = code == 0x12b ? 0x12a : code == 0x1bb || code == 0x2b7 ? 0x1b7 : code;
	struct slice term = extra_term(reader, first);

	if (slice_equals(term, "offcore_rsp"))
		return read_or(reader, INTEL_OFFCORE + (code != first), 0);
	if (slice_equals(term, "ldlat"))
		return read_or(reader, INTEL_LOAD_LATENCY, 0) & 0xffff;
	if (slice_equals(term, "frontend"))
		return read_or(reader, INTEL_FRONT_END, 0);
	/* One bit of the umask picks one of four registers. */
	if (umask && umask <= 8 && !(umask & (umask - 1)) &&
	    slice_equals(extra_term(reader, 0x100 | (code & 0xff)), "offmodule_rsp"))
		return read_or(reader, INTEL_OFFMODULE + (uint32_t)__builtin_ctzll(umask), 0);
	return 0;
}

static void read_intel_general(struct reader *reader, bool may_be_v6)
{
	for (unsigned i = 0; i < INTEL_MAX_GENERAL; i++) {
		uint64_t select = 0;

		if (may_be_v6)
			reader->has_registers |=
				msr_read(reader->msr, INTEL_SELECT_V6 + 4 * i, &select);
		if (!select && i < 8)
			reader->has_registers |= msr_read(reader->msr, INTEL_SELECT + i, &select);
		if (!(select & SELECT_ENABLE))
			continue;

		struct live_counter *counter = add_general(reader, i, select, INTEL_SELECT_CONTROL);

		counter->config1 = read_extra(reader, counter->config);
		if (may_be_v6)
			counter->modes |= mode_if(read_or(reader, INTEL_PEBS_V6 + 4 * i, 0), 63,
						  LIVE_PRECISE);
	}
}

/* Intel writes fixed counter n as umask n + 1, but the oldest lists have only the general codes. */
static uint64_t fixed_config(const struct reader *reader, unsigned number)
{
	uint64_t config = (uint64_t)(number + 1) << 8;

	if (number >= 2 || eventdb_lookup_code(reader->db, reader->core, config, 0, NULL, 0))
		return config;
	return number == 0 ? 0xc0 : 0x3c;
}

static void read_intel_fixed(struct reader *reader, bool may_be_v6)
{
	uint64_t control = read_or(reader, INTEL_FIXED_CONTROL, 0);

	for (unsigned i = 0; i < INTEL_MAX_FIXED; i++) {
		uint64_t bits = control >> 4 * i & 0xf;

		if (!(bits & 3))
			continue;

		struct live_counter *counter = add_counter(reader, i, true, bits);

		counter->config = fixed_config(reader, i) | (bits & 4 ? SELECT_ANY_THREAD : 0);
		counter->modes |= mode_if(bits, 0, LIVE_KERNEL) | mode_if(bits, 1, LIVE_USER) |
				  mode_if(bits, 3, LIVE_INTERRUPT);
		if (i == 3 && reader->running != UINT64_MAX)
			counter->modes |= mode_if(reader->running, 48, LIVE_TOPDOWN);
		if (may_be_v6)
			counter->modes |= mode_if(read_or(reader, INTEL_FIXED_PEBS_V6 + 4 * i, 0),
						  63, LIVE_PRECISE);
	}
}

static void read_intel(struct reader *reader)
{
	struct layout layout = table_layout(reader->db, reader->core);
	/* The eq field came with version 6. On older CPUs those numbers may be other registers. */
	bool may_be_v6 = layout_field(&layout, slice_of("eq")) != NULL;

	reader->running = read_or(reader, INTEL_GLOBAL_CONTROL, UINT64_MAX);
	reader->precise = read_or(reader, INTEL_PEBS_ENABLE, 0);
	/* Until Ice Lake dropped "any", the upper half enabled load latency. */
	if (layout_field(&layout, slice_of("any")))
		reader->precise &= UINT32_MAX;
	read_intel_general(reader, may_be_v6);
	read_intel_fixed(reader, may_be_v6);
}

static void read_amd(struct reader *reader)
{
	uint64_t select;
	bool is_old = !msr_read(reader->msr, AMD_SELECT, &select);

	reader->running = read_or(reader, AMD_GLOBAL_CONTROL, UINT64_MAX);
	for (unsigned i = 0; i < (is_old ? 4 : AMD_MAX_GENERAL); i++) {
		if (!msr_read(reader->msr, is_old ? AMD_OLD_SELECT + i : AMD_SELECT + 2 * i,
			      &select))
			break;
		reader->has_registers = true;
		if (select & SELECT_ENABLE && (select & AMD_MERGE_EVENT) != AMD_MERGE_EVENT)
			add_general(reader, i, select, AMD_SELECT_CONTROL)->modes |=
				mode_if(select, 40, LIVE_GUEST_ONLY) |
				mode_if(select, 41, LIVE_HOST_ONLY);
	}
}

int live_check_cpu(const struct eventdb *db, const struct eventdb_cpu *cpu,
		   struct eventdb_error *error)
{
	if (table_cpu_is_by(db, cpu, "GenuineIntel") || table_cpu_is_by(db, cpu, "AuthenticAMD"))
		return 0;
	return error_set(error, -ENODEV,
			 "only Intel's and AMD's counters can be read, not those of %s",
			 eventdb_cpu_title(db, cpu));
}

int live_read(const struct eventdb *db, const struct eventdb_pmu *core, const struct msr *msr,
	      struct live_snapshot *snapshot, struct eventdb_error *error)
{
	struct reader reader = { db, core, msr, snapshot };

	memset(snapshot, 0, sizeof(*snapshot));
	if (table_cpu_is_by(db, eventdb_pmu_cpu(db, core), "GenuineIntel"))
		read_intel(&reader);
	else
		read_amd(&reader);
	if (reader.has_registers)
		return 0;
	error_describe(error, "the CPU has no event-select registers");
	error_hint(error, "a virtual machine has them only if its host passes the PMU through");
	return -ENODEV;
}

int live_core_of(struct eventdb_machine *machine, int cpu, const struct eventdb_pmu **core,
		 struct eventdb_error *error)
{
	const struct eventdb_pmu *second = eventdb_pmu_at(machine->db, machine->models[0], 1),
				 *kind;
	const struct instance_list *list;

	for (size_t i = 0;
	     (kind = eventdb_pmu_at(machine->db, machine->models[0], i)) && kind->is_core; i++) {
		bool is_hybrid = second && second->is_core;
		int result = is_hybrid ? machine_instances_of(machine, kind, &list, error) : 0;

		if (result < 0)
			return result;
		if (!is_hybrid || (list->count && cpu_list_has(list->items[0]->cpus,
							       list->items[0]->cpu_count, cpu))) {
			*core = kind;
			return 0;
		}
	}
	return error_set(error, -ENODEV, "sysfs does not say which kind of core CPU %d is", cpu);
}
