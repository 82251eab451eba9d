/*
 * Streamline's pmus.xml says which set of events each PMU counts:
 *
 *   <pmu id counter_set cpuid core_name> <cpuid id/>...   a core; the set defaults to the id
 *   <uncore_pmu id="arm_dsu_%d" counter_set core_name/>   the set defaults to the core_name
 *   <smmuv3 id="SMMUv3_TBU_484_43b" counter_set core_name/>
 */
#include "eventdb/import/sources.h"
#include "eventdb/import/streamline.h"

#define MAX_PMUS 4096
#define MAX_SET_USERS 64

/* The sets whose codes we have compared with the Linux driver. */
static const struct {
	const char *set, *identifier;
	bool ignores_options;
} checked_uncores[] = {
	{ "CCI_400" },
	{ "CCI_400_r1" },
	{ "CCI_500" },
	{ "DSU" },
	{ "L2C-310" },
	/* Its options are coordinates that hold only for meshes of up to 4 by 4 nodes. */
	{ "CMN_600", "434.*", true },
};

struct index {
	struct import *import;
	struct catalog_file *file;
	struct set_users *users;
};

void set_users_release(struct set_users *users)
{
	free(users->rows.items);
	dict_release(&users->by_set);
}

static struct slice set_of(const xmlNode *node, const char *fallback)
{
	struct slice set = xml_attribute(node, "counter_set");

	return set.length ? set : xml_attribute(node, fallback);
}

static const char *title_of(const struct index *index, const xmlNode *node)
{
	return catalog_slice(index->import->catalog, xml_attribute(node, "core_name"));
}

static int add_user(struct set_users *users, struct slice set, struct set_user user,
		    struct eventdb_error *error)
{
	struct dict_entry *entry = dict_add(&users->by_set, set.start, set.length);
	size_t count = 0;

	if (!entry || array_reserve(&users->rows, 1) < 0)
		return error_no_memory(error);
	for (uint32_t next = entry->value; next; next = users->rows.items[next - 1].next, count++) {
		const struct set_user *other = &users->rows.items[next - 1];

		if (other->cpu == user.cpu && other->soc == user.soc &&
		    strcmp(other->pmu, user.pmu) == 0)
			return 0;
	}
	if (count == MAX_SET_USERS || users->rows.count == MAX_PMUS)
		return error_set(error, -E2BIG, "there are more than %d PMUs, or %d with one set",
				 MAX_PMUS, MAX_SET_USERS);
	user.next = entry->value;
	users->rows.items[users->rows.count++] = user;
	entry->value = (uint32_t)users->rows.count;
	return 0;
}

static int add_core_id(struct index *index, const xmlNode *node, struct slice id,
		       struct eventdb_error *error)
{
	struct claim claim = { .file = index->file };
	int result =
		import_claim_cpu(index->import, "arm64", catalog_slice(index->import->catalog, id),
				 title_of(index, node), &claim, error);

	return result < 0 ? result
			  : add_user(index->users, set_of(node, "id"),
				     (struct set_user){ claim.cpu, "cpu" }, error);
}

static int add_core(struct index *index, const xmlNode *node, struct eventdb_error *error)
{
	struct slice id = xml_attribute(node, "cpuid");
	int result = 0;

	if (!id.length && !xml_next(node, NULL, "cpuid"))
		return error_set(error, -EINVAL, "the pmu has no cpuid");
	if (id.length)
		result = add_core_id(index, node, id, error);
	for (const xmlNode *nested = NULL; (nested = xml_next(node, nested, "cpuid"));)
		if (result == 0)
			result = add_core_id(index, node, xml_attribute(nested, "id"), error);
	return result;
}

static int add_soc(struct index *index, const xmlNode *node, struct set_user user,
		   struct eventdb_error *error)
{
	user.soc = title_of(index, node);
	if (!user.soc[0] || !user.pmu[0])
		return error_set(error, -EINVAL, "it needs an id and a core_name");
	return add_user(index->users, set_of(node, "core_name"), user, error);
}

static int add_uncore(struct index *index, const xmlNode *node, struct eventdb_error *error)
{
	struct slice id = xml_attribute(node, "id"), kind = id;
	struct set_user user = { .obstacle = "Streamline's code may not be the Linux driver's" };

	slice_split(&id, '%', &kind);
	kind.length -= kind.length && slice_end(kind)[-1] == '_';
	user.pmu = catalog_slice(index->import->catalog, kind);
	for (size_t i = 0; i < ARRAY_SIZE(checked_uncores); i++) {
		if (slice_equals(set_of(node, "core_name"), checked_uncores[i].set)) {
			user.obstacle = NULL;
			user.identifier = checked_uncores[i].identifier;
			user.ignores_options = checked_uncores[i].ignores_options;
		}
	}
	return add_soc(index, node, user, error);
}

/* An id ends in the product and the implementer, which are the two ends of the identifier. */
static int add_smmu(struct index *index, const xmlNode *node, struct eventdb_error *error)
{
	struct catalog *catalog = index->import->catalog;
	char product[4], implementer[4], identifier[16];

	/* Nothing tells the two generic sets apart on a machine. */
	if (sscanf(catalog_slice(catalog, xml_attribute(node, "id")),
		   "SMMUv3_%*[A-Z]_%3[0-9a-f]_%3[0-9a-f]", product, implementer) != 2)
		return 0;
	snprintf(identifier, sizeof(identifier), "0x%s..%s", product, implementer);
	return add_soc(index, node,
		       (struct set_user){ .pmu = "smmuv3_pmcg",
					  .identifier = catalog_text(catalog, identifier) },
		       error);
}

int streamline_read_pmus(struct import *import, struct found_file *file, struct set_users *users,
			 struct eventdb_error *error)
{
	static const struct {
		const char *element;
		__typeof__(add_core) *add;
	} kinds[] = { { "pmu", add_core }, { "uncore_pmu", add_uncore }, { "smmuv3", add_smmu } };
	struct index index = { import, .users = users };
	autoxml xmlDoc *document = NULL;
	int result;

	if ((result = xml_file_read(import, file, &document, error)) < 0 ||
	    (result = import_add_file(import, file, file->name, NULL, &index.file, error)) < 0)
		return result;
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		for (const xmlNode *node = NULL;
		     (node = xml_next(xmlDocGetRootElement(document), node, kinds[i].element));)
			if ((result = kinds[i].add(&index, node, error)) < 0)
				return xml_blame(result, file, node, error);
	return 0;
}
