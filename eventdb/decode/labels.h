/* What people call the rows of the table. */
#ifndef EVENTDB_DECODE_LABELS_H
#define EVENTDB_DECODE_LABELS_H

#include "eventdb/table/table.h"

#define LABEL_SIZE 512

/* The name for compact listings, which --cpu takes: "spr". */
struct slice cpu_short_name(const struct eventdb *db, const struct eventdb_cpu *cpu);

/* "Linux 6.12" */
void source_label(const struct eventdb *db, const struct table_source *source,
		  char text[LABEL_SIZE]);

/* "Linux 6.12, sapphirerapids/memory.json (v1.23)" */
void file_label(const struct eventdb *db, const struct table_file *file, char text[LABEL_SIZE]);

#endif
