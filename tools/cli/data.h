/*
 * The table and the machine that --db, --cpu and --sysfs choose, each opened on first use.
 * A function that fails has said why on stderr, and returns NULL.
 */
#ifndef TOOLS_CLI_DATA_H
#define TOOLS_CLI_DATA_H

#include "eventdb/base/array.h"
#include "eventdb/machine/machine.h"
#include "tools/cli/session.h"

struct session_data {
	const struct eventdb *builtin; /* NULL in a program that links no table */
	const struct store_module *store;
	ARRAY(struct eventdb *) loaded; /* from --db */
	const struct eventdb *whole_table;
	struct eventdb_machine *machine;
	bool machine_failed, whole_table_failed;
};

void session_data_release(struct session_data *data);

/*
 * The machine. Its table, machine->db, names every CPU and PMU, but under --db it holds the events
 * and metrics only of the machine's CPUs and of the SoC tables.
 */
struct eventdb_machine *session_machine(struct session *session);

/* The machine's CPU, a row of machine->db. Fails if there is no data for it. */
const struct eventdb_cpu *session_cpu(struct session *session);

/* A table with every CPU's events. Never mix its rows with those of another table. */
const struct eventdb *session_whole_table(struct session *session);

/* A table with the events of at least these CPUs, in any spelling; `cpus` gets their rows. */
const struct eventdb *session_table_of(struct session *session, const char *const *spellings,
				       size_t count, const struct eventdb_cpu **cpus);

#endif
