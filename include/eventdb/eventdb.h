/* SPDX-License-Identifier: MIT */
/*
 * libeventdb: hardware performance events by name and by code, for any CPU from any machine.
 *
 * Errors     A function that can fail returns a negative errno and, if its last argument is not
 *            NULL, describes the failure there. Outputs are written only on success.
 * Ownership  Every const result is borrowed from the handle it came from and lives as long as that
 *            does. Every _free and _close accepts NULL.
 * Threads    A database is immutable. A machine may be shared by any number of threads. An
 *            eventdb_attrs belongs to one thread at a time.
 * Options    An options struct starts with its own size. Zero means the default, and so does NULL.
 *
 * The library never prints, exits, reads the environment or installs a signal handler.
 */
#ifndef EVENTDB_EVENTDB_H
#define EVENTDB_EVENTDB_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define EVENTDB_VERSION "1.0.0"

struct perf_event_attr;

struct eventdb_error {
	size_t offset, length; /* the span of input at fault; length is 0 if there is none */
	char message[256];     /* "umask 0x1ff does not fit in 8 bits" */
	char hint[256];	       /* "did you mean INST_RETIRED.ANY?", or "" */
};

/* ---- The database ---- */

struct eventdb;

/* The table compiled into the library. It needs no set-up and no release. */
const struct eventdb *eventdb_builtin(void);

/* ---- CPUs ---- */

/* A CPU model, or a table of a SoC's own PMUs. */
struct eventdb_cpu;

/* The CPUs that have data, newest first within a vendor. NULL past the last. */
const struct eventdb_cpu *eventdb_cpu_at(const struct eventdb *db, size_t index);

/*
 * Finds a CPU by name ("spr", "Sapphire Rapids") or by id ("GenuineIntel-6-8F", "0x41d40").
 * -ENOENT: no such name. -EINVAL: the id fits several CPUs. -ENODATA: a real CPU with no data here.
 */
int eventdb_cpu_find(const struct eventdb *db, const char *spelling, const struct eventdb_cpu **cpu,
		     struct eventdb_error *error);

/* The stable name, "sapphirerapids", and the one people write, "Sapphire Rapids". */
const char *eventdb_cpu_name(const struct eventdb *db, const struct eventdb_cpu *cpu);
const char *eventdb_cpu_title(const struct eventdb *db, const struct eventdb_cpu *cpu);

/* ---- Kinds of PMU ---- */

/* One kind of PMU on one CPU: "cpu", "cpu_atom", "uncore_iio". */
struct eventdb_pmu;

/* Core PMUs come first. NULL past the last. */
const struct eventdb_pmu *eventdb_pmu_at(const struct eventdb *db, const struct eventdb_cpu *cpu,
					 size_t index);

/* "uncore_iio", "iio" and "uncore_iio_3" name the same kind. NULL if the CPU has none. */
const struct eventdb_pmu *eventdb_pmu_find(const struct eventdb *db, const struct eventdb_cpu *cpu,
					   const char *name);

const char *eventdb_pmu_name(const struct eventdb *db, const struct eventdb_pmu *pmu);
const struct eventdb_cpu *eventdb_pmu_cpu(const struct eventdb *db, const struct eventdb_pmu *pmu);

/* ---- Events ---- */

struct eventdb_event;

enum eventdb_event_flag {
	EVENTDB_EVENT_DEPRECATED = 1 << 0,
	EVENTDB_EVENT_EXPERIMENTAL = 1 << 1,
	EVENTDB_EVENT_PRECISE = 1 << 2,	     /* can be sampled precisely */
	EVENTDB_EVENT_PRECISE_ONLY = 1 << 3, /* must be */
	EVENTDB_EVENT_DATA_ADDRESS = 1 << 4, /* precise samples carry the data address */
	EVENTDB_EVENT_TAKEN_ALONE = 1 << 5,  /* no other general counter may be in use */
	EVENTDB_EVENT_PER_PACKAGE = 1 << 6,
	EVENTDB_EVENT_NO_CONFIG = 1 << 7, /* its PMU has no known layout: only terms are known */
	EVENTDB_EVENT_UNPROGRAMMABLE = 1 << 8, /* EVENTDB_TEXT_OBSTACLE says why */
};

enum eventdb_event_text {
	EVENTDB_TEXT_TERMS,	  /* "event=0xc3,umask=0x1" */
	EVENTDB_TEXT_BRIEF,	  /* the short description, or the only one */
	EVENTDB_TEXT_DESCRIPTION, /* the long description, or the only one */
	EVENTDB_TEXT_COUNTERS,	  /* "0,1,2,3", "Fixed counter 1" */
	EVENTDB_TEXT_ERRATA,	  /* the silicon's errata, as the vendor lists them */
	EVENTDB_TEXT_CORRECTION,  /* the wrong terms in the source, if they were corrected */
	EVENTDB_TEXT_OBSTACLE,	  /* why the kernel cannot program it */
	EVENTDB_TEXT_SOURCE,	  /* "linux" */
	EVENTDB_TEXT_VERSION,	  /* the source's version */
	EVENTDB_TEXT_FILE,	  /* "sapphirerapids/pipeline.json" */
};

/* A PMU's events in name order. NULL past the last. */
const struct eventdb_event *eventdb_event_at(const struct eventdb *db,
					     const struct eventdb_pmu *pmu, size_t index);

/*
 * Both lookups store up to `capacity` events and return how many there are in all. Neither
 * allocates.
 *
 * A name is compared without case, and gives one event for each PMU that has it. If no event is
 * spelled so, libpfm4's "A:B", likwid's "A_B" and Intel's own offcore names are tried.
 */
size_t eventdb_lookup_name(const struct eventdb *db, const struct eventdb_cpu *cpu,
			   const char *name, const struct eventdb_event **events, size_t capacity);

/*
 * A code gives every event that the kernel would count for it, current names before deprecated
 * ones. Enable, interrupt and privilege bits in `config` are set aside.
 */
size_t eventdb_lookup_code(const struct eventdb *db, const struct eventdb_pmu *pmu, uint64_t config,
			   uint64_t config1, const struct eventdb_event **events, size_t capacity);

const char *eventdb_event_name(const struct eventdb *db, const struct eventdb_event *event);
const struct eventdb_pmu *eventdb_event_pmu(const struct eventdb *db,
					    const struct eventdb_event *event);
uint64_t eventdb_event_config(const struct eventdb *db, const struct eventdb_event *event);
uint64_t eventdb_event_config1(const struct eventdb *db, const struct eventdb_event *event);
unsigned eventdb_event_flags(const struct eventdb *db, const struct eventdb_event *event);

/* Never NULL: "" where the source says nothing. */
const char *eventdb_event_text(const struct eventdb *db, const struct eventdb_event *event,
			       enum eventdb_event_text which);

/* ---- Machines ---- */

/* A CPU model together with the PMUs its kernel publishes. Sysfs is read as questions need it. */
struct eventdb_machine;

struct eventdb_machine_options {
	size_t size;
	/* Any spelling that eventdb_cpu_find() takes. Default: the machine's own. */
	const char *cpu;
	/*
	 * Another sysfs root, which is then the whole truth about the PMUs. By default /sys is
	 * used where it applies, and built-in layouts for another model or a PMU it lacks.
	 */
	const char *sysfs;
};

/* A CPU with no data is not an error: generic, raw and sysfs events still resolve on it. */
int eventdb_machine_open(const struct eventdb *db, const struct eventdb_machine_options *options,
			 struct eventdb_machine **machine, struct eventdb_error *error);
void eventdb_machine_close(struct eventdb_machine *machine);

/* The machine's CPU (its first, on big.LITTLE). -ENODATA if the database has none for it. */
int eventdb_machine_cpu(const struct eventdb_machine *machine, const struct eventdb_cpu **cpu,
			struct eventdb_error *error);

/* The id that was detected, "GenuineIntel-6-8F-8", or the spelling that was given. */
const char *eventdb_machine_cpu_id(const struct eventdb_machine *machine);

/* ---- Resolving event strings ---- */

#define EVENTDB_SPEC_MAX 65536	   /* bytes in an event string */
#define EVENTDB_TYPE_UNKNOWN (~0U) /* only sysfs could tell */

enum eventdb_attr_flag {
	EVENTDB_ATTR_EXCLUDE_USER = 1 << 0,
	EVENTDB_ATTR_EXCLUDE_KERNEL = 1 << 1,
	EVENTDB_ATTR_EXCLUDE_HV = 1 << 2,
	EVENTDB_ATTR_EXCLUDE_IDLE = 1 << 3,
	EVENTDB_ATTR_EXCLUDE_HOST = 1 << 4,
	EVENTDB_ATTR_EXCLUDE_GUEST = 1 << 5,
	EVENTDB_ATTR_PINNED = 1 << 6,
	EVENTDB_ATTR_EXCLUSIVE = 1 << 7,
	EVENTDB_ATTR_FREQ = 1 << 8,	    /* `period` is a frequency */
	EVENTDB_ATTR_PRECISE_MAX = 1 << 9,  /* :P; lower precise_ip until the kernel accepts it */
	EVENTDB_ATTR_WEAK_GROUP = 1 << 10,  /* :W; open it alone if its group does not fit */
	EVENTDB_ATTR_SAMPLE_READ = 1 << 11, /* :S */
	EVENTDB_ATTR_OFFLINE = 1 << 12,	    /* from built-in layouts: it cannot be opened here */
	EVENTDB_ATTR_SYSTEM_WIDE = 1 << 13, /* open it with pid -1, once on each of `cpus` */
	EVENTDB_ATTR_CORE = 1 << 14,	    /* on a core PMU */
	EVENTDB_ATTR_PER_PACKAGE = 1 << 15, /* every CPU of a package reports the same count */
	EVENTDB_ATTR_SNAPSHOT = 1 << 16,    /* a level, not a running total */
	EVENTDB_ATTR_ADDED = 1 << 17,	    /* not in the string: the leader top-down events need */
	EVENTDB_ATTR_INFERRED = 1 << 18,    /* the kernel does not publish `device`'s PMU */
	EVENTDB_ATTR_NO_CONFIG = 1 << 19,   /* config's upper half is a PMU type that is unknown */
};

/* One event on one PMU instance. Later versions may add members at the end. */
struct eventdb_attr {
	const char *text; /* the event as written, with its modifiers */
	const char *name; /* the name= term; the event's name if no term changed it; or `text` */
	const char *pmu;  /* the sysfs instance; the kind if EVENTDB_ATTR_OFFLINE */
	const struct eventdb_event *event; /* the vendor's event that was named, or NULL */
	uint64_t config[4];		   /* config, config1, config2, config3 */
	uint64_t period;		   /* 0 unless the string gives one */
	uint32_t type;
	uint32_t flags;
	uint32_t precise_ip;
	uint32_t bp_type; /* for a breakpoint, config[1] is the address and config[2] the length */
	int leader;	  /* the index of its group's leader in the list; -1 outside a group */
	unsigned origin;  /* equal among the attrs that one event of a string expanded to */
	const int *cpus;  /* the CPUs to open it on; NULL for any */
	size_t cpu_count;
	double scale; /* a count times `scale` is in `unit`; 1 and "" for a plain count */
	const char *unit;
	const char *device;   /* the PCI bus or devices it observes, or NULL */
	const char *settings; /* terms for a recorder to apply, such as "call-graph=fp", or "" */
};

/* A list of attrs. Reuse one and resolving allocates nothing. */
struct eventdb_attrs;

struct eventdb_attrs *eventdb_attrs_new(void);
void eventdb_attrs_free(struct eventdb_attrs *attrs);
void eventdb_attrs_clear(struct eventdb_attrs *attrs);
size_t eventdb_attrs_count(const struct eventdb_attrs *attrs);

/* NULL past the last. Valid until the list changes or the machine is closed. */
const struct eventdb_attr *eventdb_attrs_at(const struct eventdb_attrs *attrs, size_t index);

struct eventdb_resolve_options {
	size_t size;
	/*
	 * Ties IIO and PTT events to a root bus ("0000:17"), a PCI address, or a block or network
	 * device ("nvme0n1", "eth0"). PTT takes several root ports, separated by commas.
	 */
	const char *device;
};

/*
 * Appends the attrs of a perf event string ("cycles:u,{a,b}", "cpu/event=0x3c/") to `attrs`, one
 * for each PMU instance. Group members follow their leader.
 * -EINVAL: bad syntax or terms. -ERANGE: a value does not fit its field. -ENOENT: no such event,
 * PMU or term. -ENODEV: no PMU serves the device. -EOPNOTSUPP: the kernel cannot program it.
 * -E2BIG: past EVENTDB_SPEC_MAX.
 */
int eventdb_resolve(struct eventdb_machine *machine, const char *spec,
		    const struct eventdb_resolve_options *options, struct eventdb_attrs *attrs,
		    struct eventdb_error *error);

/*
 * Fills the caller's struct, of any published size, and zeroes the rest of it.
 * -E2BIG: the attr needs a field that a struct of `size` lacks. -ENODEV: its type is unknown.
 */
int eventdb_attr_export(const struct eventdb_attr *attr, struct perf_event_attr *out, size_t size,
			struct eventdb_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
