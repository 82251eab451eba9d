/* A machine: its CPU models, and the PMU instances that sysfs lists, each read on first use. */
#ifndef EVENTDB_MACHINE_MACHINE_H
#define EVENTDB_MACHINE_MACHINE_H

#include <pthread.h>
#include <stdatomic.h>

#include "eventdb/base/arena.h"
#include "eventdb/base/cleanup.h"
#include "eventdb/machine/sysfs.h"
#include "eventdb/table/table.h"

#define MACHINE_MAX_MODELS 8

/* A PMU in sysfs, or the built-in stand-in for a kind that sysfs cannot tell about. */
struct instance {
	const char *name;
	bool is_offline; /* a stand-in */
	bool is_core;
	bool is_ptt;
	const struct eventdb_cpu *model; /* the CPU whose events a core PMU counts, or NULL */

	/* The rest is valid after machine_load_instance(). */
	atomic_bool is_loaded;
	uint32_t type;
	struct layout layout;
	const int *cpus; /* from its cpumask or cpus file; NULL if it has neither */
	size_t cpu_count;
	bool is_system_wide;		/* it has a cpumask, and counts for no task */
	const struct eventdb_pmu *kind; /* the table's PMU that it is an instance of, or NULL */
	uint64_t as_built_in[2];	/* config and config1 bits that it places as `kind` does */
	const struct alias_list *_Atomic aliases; /* its events/ directory, once listed */
};

struct eventdb_machine {
	const struct eventdb *db;
	struct sysfs sysfs;
	bool sysfs_was_given;	 /* so it is the whole truth */
	bool is_other_model;	 /* --cpu names a CPU that is not the one sysfs belongs to */
	bool cores_have_own_ids; /* Arm: a core PMU's CPUs say which model it is */
	const char *cpu_id;
	/* More than one on big.LITTLE; none if the database has no data, and `no_model` says so. */
	const struct eventdb_cpu *models[MACHINE_MAX_MODELS];
	size_t model_count;
	bool is_x86; /* its first model is */
	struct eventdb_error no_model;

	pthread_mutex_t lock; /* held while anything is loaded into `arena` */
	struct arena arena;
	const struct instance_list *_Atomic instances;
	const struct instance_list *_Atomic cores;
	const struct instance_list *_Atomic *by_kind; /* one for each PMU of the database */
};

struct instance_list {
	size_t count;
	struct instance *items[];
};

DEFINE_CLEANUP(struct eventdb_machine *, eventdb_machine_close)

/* Every PMU in sysfs that applies to the machine's CPU, in natural name order. Not yet loaded. */
int machine_instances(struct eventdb_machine *machine, const struct instance_list **list,
		      struct eventdb_error *error);

/*
 * The loaded instances of one of the table's PMUs, in natural name order. If sysfs has none and
 * was not given, the list holds one stand-in.
 */
int machine_instances_of(struct eventdb_machine *machine, const struct eventdb_pmu *kind,
			 const struct instance_list **list, struct eventdb_error *error);

/* The core PMUs, not yet loaded: those in sysfs or, if it has none and was not given, stand-ins. */
int machine_cores(struct eventdb_machine *machine, const struct instance_list **list,
		  struct eventdb_error *error);

/* machine_instances_of(), perhaps not yet loaded. */
int machine_match_kind(struct eventdb_machine *machine, const struct eventdb_pmu *kind,
		       const struct instance_list **list, struct eventdb_error *error);

int machine_load_instance(struct eventdb_machine *machine, struct instance *instance,
			  struct eventdb_error *error);

bool machine_has_model(const struct eventdb_machine *machine, const struct eventdb_cpu *model);

/* Whether its name fits the kind. An identifier may still rule it out. */
bool instance_is_named_as(const struct eventdb *db, const struct instance *instance,
			  const struct eventdb_pmu *kind);

/* The kernel's own PMUs, which are the same on every CPU. */
bool pmu_is_software(const char *name);

#endif
