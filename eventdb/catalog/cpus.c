/* The CPUs that claims can be about: those of data/cpus.tsv, and those that a source brings. */
#include "eventdb/base/embed.h"
#include "eventdb/base/text.h"
#include "eventdb/base/tsv.h"
#include "eventdb/catalog/catalog.h"
#include "eventdb/catalog/ids.h"

EMBED_FILE(cpus_tsv, "data/cpus.tsv");

#define CPU_NAME_MAX 80
#define ALIASES_SIZE 1024
#define SHORT_NAME_LENGTH 3 /* as in "Wildcat Lake,wcl" */

/* Writes `name` without case, spaces, '-' and '_', and gives the length; 0 if it is too long. */
static size_t fold(struct slice name, char folded[CPU_NAME_MAX])
{
	size_t length = 0;

	for (size_t i = 0; i < name.length && name.length <= CPU_NAME_MAX; i++)
		if (!strchr(" -_", name.start[i]))
			folded[length++] = ascii_lower(name.start[i]);
	return length;
}

struct catalog_cpu *catalog_find_cpu(const struct catalog *catalog, struct slice name)
{
	char folded[CPU_NAME_MAX];
	const struct dict_entry *entry = dict_find(&catalog->cpu_names, folded, fold(name, folded));

	return entry && entry->value ? catalog->cpus_as_added.items[entry->value - 1] : NULL;
}

/* Makes `name` one of the last CPU's. */
static void add_name(struct catalog *catalog, struct slice name)
{
	char folded[CPU_NAME_MAX];
	struct dict_entry *entry = dict_add(&catalog->cpu_names, folded, fold(name, folded));

	catalog->out_of_memory |= !entry;
	if (entry && !entry->value)
		entry->value = (uint32_t)catalog->cpus_as_added.count;
}

static struct catalog_cpu *add(struct catalog *catalog, const struct catalog_cpu *row)
{
	struct catalog_cpu *cpu = arena_alloc(&catalog->arena, sizeof(*cpu));
	struct slice aliases = slice_of(row->aliases), alias;

	if (!cpu || array_reserve(&catalog->cpus, 1) < 0 ||
	    array_reserve(&catalog->cpus_as_added, 1) < 0)
		return NULL;
	*cpu = *row;
	catalog->cpus.items[catalog->cpus.count++] = cpu;
	catalog->cpus_as_added.items[catalog->cpus_as_added.count++] = cpu;
	add_name(catalog, slice_of(cpu->name));
	add_name(catalog, slice_of(cpu->title));
	while (slice_split(&aliases, ',', &alias))
		add_name(catalog, alias);
	return catalog->out_of_memory ? NULL : cpu;
}

int catalog_add_known_cpus(struct catalog *catalog, struct eventdb_error *error)
{
	enum {
		NAME,
		ARCH,
		TITLE,
		IDS,
		ALIASES,
		COLUMNS
	};
	struct slice rest = slice_of(cpus_tsv), cells[COLUMNS];

	for (uint32_t place = 0; tsv_next(&rest, cells, COLUMNS); place++) {
		struct slice ids = cells[IDS], vendor = slice_of("");

		if (slice_equals(cells[ARCH], "x86"))
			slice_split(&ids, '-', &vendor);

		struct catalog_cpu row = {
			.name = catalog_slice(catalog, cells[NAME]),
			.title = catalog_slice(catalog, cells[TITLE]),
			.arch = catalog_slice(catalog, cells[ARCH]),
			.aliases = catalog_slice(catalog, cells[ALIASES]),
			.own_ids = catalog_slice(catalog, cells[IDS]),
			.vendor = catalog_slice(catalog, vendor),
			.place = place,
			.is_soc = slice_equals(cells[ARCH], "arm64") && !cells[IDS].length,
		};

		if (!add(catalog, &row))
			return error_no_memory(error);
	}
	return 0;
}

struct catalog_cpu *catalog_find_cpu_by_id(const struct catalog *catalog, const char *arch,
					   const char *id)
{
	struct id_parts wanted, own;
	struct id_ranges ranges = { 0 };
	bool is_valid = id_parse(arch, slice_of(id), &wanted, NULL) == 0 &&
			wanted.scheme != ID_PATTERN && id_expand(&wanted, &ranges, NULL) == 0;
	uint32_t key = is_valid ? ranges.items[0].first : 0;

	free(ranges.items);
	for (size_t i = 0; is_valid && i < catalog->cpus.count; i++) {
		struct catalog_cpu *cpu = catalog->cpus.items[i];
		struct slice ids = slice_of(cpu->own_ids), text;

		if (strcmp(cpu->arch, arch) != 0 || !slice_equals(wanted.text, cpu->vendor))
			continue;
		while (slice_split(&ids, ' ', &text))
			if (id_parse(arch, text, &own, NULL) == 0 && id_holds(&own, key))
				return cpu;
	}
	return NULL;
}

bool catalog_cpu_is_listed(const struct catalog_cpu *cpu, struct slice cell)
{
	return tsv_lists_cpu(cell,
			     &(struct tsv_cpu){ cpu->name, cpu->arch, slice_of(cpu->vendor) });
}

void catalog_drop_alias(struct catalog *catalog, struct catalog_cpu *cpu, struct slice name)
{
	struct slice aliases = slice_of(cpu->aliases), alias;
	char wanted[CPU_NAME_MAX], folded[CPU_NAME_MAX], kept[ALIASES_SIZE] = "";
	size_t wanted_length = fold(name, wanted);

	for (bool follows = false; slice_split(&aliases, ',', &alias);) {
		size_t length = fold(alias, folded);
		bool is_wanted = length == wanted_length && memcmp(folded, wanted, length) == 0;
		bool is_its_short_name = follows && length == SHORT_NAME_LENGTH;

		follows = is_wanted;
		if (is_wanted || is_its_short_name)
			dict_find(&catalog->cpu_names, folded, length)->value = 0;
		else
			text_append(kept, sizeof(kept), "%s%.*s", *kept ? "," : "",
				    SLICE_ARGS(alias));
	}
	cpu->aliases = catalog_text(catalog, kept);
}

int catalog_add_cpu(struct catalog *catalog, const char *name, const char *arch, bool is_soc,
		    struct catalog_cpu **cpu, struct eventdb_error *error)
{
	char full[CPU_NAME_MAX + 1], folded[CPU_NAME_MAX];
	struct catalog_cpu *found;
	int length = snprintf(full, sizeof(full), "%s", name);

	while (length <= CPU_NAME_MAX && (found = catalog_find_cpu(catalog, slice_of(full)))) {
		if (found->is_soc == is_soc && strcmp(found->arch, arch) == 0) {
			*cpu = found;
			return 0;
		}
		length += snprintf(full + length, sizeof(full) - (size_t)length, "-%s",
				   is_soc ? "soc" : arch);
	}
	if (length > CPU_NAME_MAX || !fold(slice_of(full), folded) ||
	    slice_equals_nocase(slice_of(full), "all"))
		return error_set(error, -EINVAL, "'%.90s' cannot be the name of a CPU", name);

	struct catalog_cpu row = {
		.name = catalog_text(catalog, full),
		.title = catalog_text(catalog, full),
		.arch = catalog_text(catalog, arch),
		.aliases = catalog->none,
		.own_ids = catalog->none,
		.vendor = catalog->none,
		.place = CPU_IS_NEW,
		.is_soc = is_soc,
	};

	found = add(catalog, &row);
	if (!found)
		return error_no_memory(error);
	*cpu = found;
	return 0;
}
