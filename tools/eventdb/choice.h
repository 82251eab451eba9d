/* The PMUs that --cpu and --pmu choose. A function that fails has said why on stderr. */
#ifndef TOOLS_EVENTDB_CHOICE_H
#define TOOLS_EVENTDB_CHOICE_H

#include "eventdb/query/pmu-set.h"
#include "tools/cli/data.h"

#define PMU_OPTION                                                                                 \
	{                                                                                          \
		"pmu", "PMU", "only this kind of PMU: cpu, cpu_atom, uncore_iio or just iio"       \
	}

/* Starts zeroed. */
struct choice {
	struct pmu_set scope;
	struct eventdb_machine *machine; /* NULL under --cpu all */
	bool compares_cpus;		 /* the PMUs are of several CPUs, not of one machine */
	bool was_widened;		 /* the machine has no such PMU, so these are other CPUs' */
	char title[128];		 /* "Sapphire Rapids", "any CPU" */
};

/* Returns an exit status. On success the scope has at least one PMU. */
int choice_make(struct choice *choice, struct session *session, const char *pmu_name);
void choice_release(struct choice *choice);

/* If the choice was widened, says so. */
void choice_explain(const struct choice *choice, struct session *session);

/* The same question's PMUs on every CPU, to tell the user where else to look. False on failure. */
bool choice_elsewhere(const struct choice *choice, struct session *session, struct pmu_set *scope);

/* The CPUs that have something, as "spr, icx and 7 more". Starts zeroed. */
struct cpu_sample {
	const struct eventdb_cpu *last;
	struct slice names[5];
	size_t count;
};

void cpu_sample_add(struct cpu_sample *sample, const struct eventdb *db,
		    const struct eventdb_cpu *cpu);

/* Sets the hint to "`what` on spr and icx: try --cpu spr". False if the sample is empty. */
bool cpu_sample_hint(const struct cpu_sample *sample, const char *what,
		     struct eventdb_error *error);

#endif
