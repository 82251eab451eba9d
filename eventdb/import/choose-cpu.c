/* The CPU that --cpu names, for files that do not say which they are for. */
#include "eventdb/import/import.h"
#include "eventdb/table/cpu-id.h"

/* Such a CPU goes by its id, in perf's form. */
static int add_by_id(struct import *import, const struct cpu_id *id, struct eventdb_error *error)
{
	char text[96];

	if (id->scheme == ID_X86)
		snprintf(text, sizeof(text), "%.40s-%u-%X", id->text, id->first >> 12,
			 id->first >> 4 & 0xff);
	else
		snprintf(text, sizeof(text), "0x%x", id->first >> 8);
	import->cpu_id = catalog_text(import->catalog, text);
	return catalog_add_cpu(import->catalog, text, id->scheme == ID_X86 ? "x86" : "arm64", false,
			       &import->cpu, error);
}

int import_choose_cpu(struct import *import, const struct eventdb *known, const char *spelling,
		      struct eventdb_error *error)
{
	struct eventdb with_all = *known;
	const struct eventdb_cpu *cpu;
	struct cpu_id id;

	with_all.cpu_count = known->known_cpu_count; /* it need not have data yet */

	int result = eventdb_cpu_find(&with_all, spelling, &cpu, error);

	if (result == 0) {
		import->cpu =
			catalog_find_cpu(import->catalog, slice_of(table_text(known, cpu->name)));
		/* A later file that replaces the one that brought the id must bring it again. */
		if (import->cpu && import->cpu->place == CPU_IS_NEW &&
		    strcmp(import->cpu->name, table_text(known, cpu->id_texts)) == 0)
			import->cpu_id = import->cpu->name;
	} else if (result == -ENODATA && cpu_id_parse(slice_trim(slice_of(spelling)), &id) &&
		   (id.scheme == ID_ARM || (id.scheme == ID_X86 && id.text[0]))) {
		result = add_by_id(import, &id, error);
	}
	return result;
}
