/* What the dialects of the vendors' own files share: finding files and CPUs, adding events. */
#ifndef EVENTDB_IMPORT_SOURCES_H
#define EVENTDB_IMPORT_SOURCES_H

#include "eventdb/import/import.h"

/*
 * For a source with no map file: opens it, and calls `read` for each file that `is_own` picks.
 * Files go by their name alone, so two of one name are from two trees, and are refused.
 */
int import_single_files(struct import *import, bool (*is_own)(const struct found_file *file),
			int (*read)(struct import *import, struct found_file *file,
				    struct eventdb_error *error),
			struct eventdb_error *error);

/*
 * Sets `claim`'s CPU to the one with this x86 or Arm id, and claims the id in `claim`'s file. If
 * data/cpus.tsv lacks the id, `title` names the CPU.
 */
int import_claim_cpu(struct import *import, const char *arch, const char *id, const char *title,
		     struct claim *claim, struct eventdb_error *error);

/*
 * For a file outside any tree, whose CPU is import->cpu. It counts as the user's own, so that
 * importing it adds to what the vendor says and does not replace that.
 */
int import_claim_lone_file(struct import *import, const struct found_file *found,
			   struct claim *claim, struct eventdb_error *error);

/* The CPU or SoC table with this title. A new one is named "cortex-a99" for "Cortex A99". */
int import_add_titled(struct import *import, const char *title, const char *arch, bool is_soc,
		      struct catalog_cpu **cpu, struct eventdb_error *error);

/* Adds an event whose terms are "event=CODE,umask=UMASK". */
int import_add_coded_event(struct import *import, struct event_claim event, uint64_t code,
			   uint64_t umask, struct eventdb_error *error);

#endif
