/* From an entry's Unit to the kind of PMU. */
#include "eventdb/import/entry.h"

#define PMU_NAME_CHARACTERS "_-abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* Any other is "uncore_" and the unit in lower case, unless it is a kind in data/pmus.tsv. */
static const struct {
	const char *unit, *pmu;
} renamed[] = {
	{ "core", "cpu" },
	{ "default_core", "cpu" },
	{ "cbo", "uncore_cbox" },
	{ "sbo", "uncore_sbox" },
	{ "qpi ll", "uncore_qpi" },
	{ "upi ll", "uncore_upi" },
	{ "imph-u", "uncore_arb" },
	{ "l3pmc", "amd_l3" },
	{ "dfpmc", "amd_df" },
	{ "umcpmc", "amd_umc" },
	{ "cpu-m-cf", "cpum_cf" },
	{ "cpu-m-sf", "cpum_sf" },
	{ "pai-crypto", "pai_crypto" },
	{ "pai-ext", "pai_ext" },
};

static const struct kind *find_own_name(const struct kinds *kinds, const char *name)
{
	for (size_t i = 0; i < kinds->rows.count; i++)
		if (slice_equals_nocase(kinds->rows.items[i].pmu, name))
			return &kinds->rows.items[i];
	return NULL;
}

static void name_pmu(const struct kinds *kinds, char *name, struct unit *unit)
{
	for (size_t i = 0; i < ARRAY_SIZE(renamed); i++) {
		if (strcmp(name, renamed[i].unit) == 0) {
			snprintf(unit->pmu, sizeof(unit->pmu), "%s", renamed[i].pmu);
			return;
		}
	}

	/* "hisi_sccl,l3c" stands for hisi_sccl1_l3c2 and the like. */
	char *comma = strchr(name, ',');

	if (comma)
		*comma = '_';

	const struct kind *known = find_own_name(kinds, name);

	if (known)
		snprintf(unit->pmu, sizeof(unit->pmu), "%.*s", SLICE_ARGS(known->pmu));
	else
		snprintf(unit->pmu, sizeof(unit->pmu), "%s%s",
			 comma || strncmp(name, "uncore_", 7) == 0 ? "" : "uncore_", name);
}

/* "imc_free_running_1" is one instance of its kind. */
static void split_instance(struct unit *unit)
{
	char *suffix = strrchr(unit->pmu, '_');

	if (strncmp(unit->pmu, "uncore_", 7) != 0 || !suffix || suffix < unit->pmu + 7 ||
	    !suffix[1] || suffix[1 + strspn(suffix + 1, "0123456789")])
		return;
	memcpy(unit->instance, unit->pmu, sizeof(unit->instance));
	*suffix = '\0';
}

/*
 * The client uncore's fixed clock counter has five Units among the sources, and on some of those
 * PMUs it cannot be opened. data/pmus.tsv says which driver has it.
 */
static bool is_client_clock(const struct entry *entry, const struct unit *unit)
{
	const char *name = entry->value[KEY_EVENT_NAME];

	if (name)
		return slice_equals_nocase(slice_trim(slice_of(name)), "UNC_CLOCK.SOCKET");
	return !strcmp(unit->instance, "uncore_cbox_0") || !strcmp(unit->pmu, "uncore_clock");
}

int entry_unit(const struct import *import, const struct entry *entry,
	       const struct catalog_cpu *cpu, struct unit *unit, struct eventdb_error *error)
{
	const struct kinds *kinds = &import->catalog->kinds;
	struct slice given = slice_trim(slice_of(entry->value[KEY_UNIT] ?: "core"));
	char name[UNIT_NAME_SIZE - sizeof("uncore_")];

	if (given.length >= sizeof(name))
		return error_set(error, -EINVAL, "Unit is longer than %zu bytes", sizeof(name) - 1);
	for (size_t i = 0; i < given.length; i++)
		name[i] = ascii_lower(given.start[i]);
	name[given.length] = '\0';
	unit->instance[0] = '\0';
	name_pmu(kinds, name, unit);
	if (unit->pmu[strspn(unit->pmu, PMU_NAME_CHARACTERS)])
		return error_set(error, -EINVAL, "the Unit '%.*s' cannot be the name of a PMU",
				 SLICE_ARGS(given));
	split_instance(unit);
	if (strcmp(unit->pmu, "cpu") == 0 && strcmp(cpu->arch, "s390") == 0)
		*unit = (struct unit){ "cpum_cf" };
	if (is_client_clock(entry, unit)) {
		if (kinds_find(kinds, cpu, "uncore_cncu")->layout)
			*unit = (struct unit){ "uncore_cncu" };
		else if (kinds_find(kinds, cpu, "uncore_clock")->layout)
			*unit = (struct unit){ "uncore_clock" };
	}
	return 0;
}
