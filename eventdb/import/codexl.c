/*
 * AMD CodeXL: a file for each family, named 0xFAMILY.xml or 0xFAMILY_0xMODEL/16.xml.
 *
 *   <cpu_events> <source unit="DC" counters="3F">
 *     <event name="Data cache refills" value="42">      hex, without a prefix
 *       <mask value="1" name="Shared"/>                 the number of a umask bit
 *       <op_name value="DATA_CACHE_REFILLS"/> <description>...</description>
 */
#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/import/label.h"
#include "eventdb/import/sources.h"
#include "eventdb/import/xml-file.h"

#define FIRST_IBS_VALUE 0xf000
#define L2I_VALUE 0xd000 /* CodeXL's mark on the events of family 16h's L2 counters */
#define UMASK_BITS 8

struct family {
	struct import *import;
	const struct found_file *found;
	struct claim claim;
	struct dict names; /* that events have taken */
};

struct amd_event {
	struct event_claim claim;
	struct label label;
	uint64_t code, all_masks;
};

static void family_release(struct family *family)
{
	dict_release(&family->names);
}

/* Nothing inside a file says which CPU it is for. */
static int find_cpu(struct family *family, struct eventdb_error *error)
{
	struct slice models = slice_of(family->found->name), stem, number;
	uint64_t family_number, model = 0;
	char id[64], title[32];

	slice_split(&models, '.', &stem);
	models = stem;
	slice_split(&models, '_', &number);
	if (strncasecmp(family->found->name, "0x", 2) != 0 ||
	    slice_to_u64(number, 16, &family_number) < 0 || family_number > 0xff ||
	    (number.length < stem.length &&
	     (slice_to_u64(models, 16, &model) < 0 || model > 0xf))) {
		if (family->import->cpu && strcmp(family->import->cpu->vendor, "AuthenticAMD") == 0)
			return import_claim_lone_file(family->import, family->found, &family->claim,
						      error);
		error_describe(error, "its name does not say which AMD CPU it is for");
		error_hint(error, "name it like 0x15_0x3.xml (family 15h, models 30h to 3Fh), "
				  "or use --cpu");
		return -EINVAL;
	}
	/* A model below 0x10 has one digit, which "%.0X" leaves to the bracket. */
	snprintf(id, sizeof(id), "AuthenticAMD-%u-%.0X[[:xdigit:]]%s", (unsigned)family_number,
		 (unsigned)model, number.length < stem.length ? "" : "+");
	snprintf(title, sizeof(title), "amdfam%02xh", (unsigned)family_number);
	if (model)
		text_append(title, sizeof(title), "-m%x0h", (unsigned)model);
	return import_claim_cpu(family->import, "x86", id, title, &family->claim, error);
}

/* The northbridge has counters of its own from family 15h on; before, the core counts for it. */
static void choose_pmu(const struct family *family, const xmlNode *source, struct amd_event *event)
{
	const struct kinds *kinds = &family->import->catalog->kinds;
	struct slice unit = xml_attribute(source, "unit");

	event->claim.pmu = "cpu";
	if (slice_equals_nocase(unit, "NB") &&
	    kinds_find(kinds, family->claim.cpu, "amd_nb")->layout)
		event->claim.pmu = "amd_nb";
	if (slice_equals_nocase(unit, "L2I")) {
		event->claim.pmu = "amd_l2";
		event->code -= event->code >= L2I_VALUE ? L2I_VALUE : 0;
	}
}

/* A few events have no mnemonic, and a few have that of an earlier one. */
static int choose_name(struct family *family, const xmlNode *node, struct amd_event *event,
		       struct eventdb_error *error)
{
	struct catalog *catalog = family->import->catalog;
	struct slice mnemonic = xml_attribute(xml_next(node, NULL, "op_name"), "value");

	if (!label_add(&event->label, catalog_slice(catalog, mnemonic))) {
		event->claim.flags = EVENT_NAME_IS_MADE_UP;
		label_add(&event->label, event->claim.brief);
	}

	struct dict_entry *taken =
		dict_add(&family->names, event->label.text, strlen(event->label.text));

	if (!taken)
		return error_no_memory(error);
	if (taken->value++ || !taken->length)
		label_add_code(&event->label, event->code);
	event->claim.name = event->label.text;
	return 0;
}

/* From a mask in hex, on the event or else on its source, to "3,4,5". */
static int read_counters(struct catalog *catalog, const xmlNode *source, const xmlNode *node,
			 const char **counters, struct eventdb_error *error)
{
	const xmlNode *holder = xml_attribute(node, "counters").length ? node : source;
	char text[256] = "";
	uint64_t mask = 0;
	int result = xml_attribute(holder, "counters").length
			     ? xml_number(holder, "counters", 16, &mask, error)
			     : 0;

	for (unsigned bit = 0; result == 0 && mask; bit++, mask >>= 1)
		if (mask & 1)
			text_append(text, sizeof(text), "%s%u", text[0] ? "," : "", bit);
	*counters = catalog_text(catalog, text);
	return result;
}

/* Adds NAME.MASK, and the mask's bit to `all_masks`. */
static int add_mask(struct import *import, const xmlNode *node, struct amd_event *event,
		    struct eventdb_error *error)
{
	const char *prose = catalog_slice(import->catalog, xml_attribute(node, "name"));
	struct event_claim claim = event->claim;
	struct label label = event->label;
	char brief[512] = "";
	uint64_t bit;
	int result;

	if ((result = xml_check_attributes(import, node, "value name", error)) < 0 ||
	    (result = xml_number(node, "value", 0, &bit, error)) < 0)
		return result;
	if (bit >= UMASK_BITS)
		return error_set(error, -ERANGE,
				 "mask %" PRIu64 " is not a bit number from 0 to %d", bit,
				 UMASK_BITS - 1);
	if (!label_add(&label, prose))
		text_append(label.text, sizeof(label.text), ".BIT%" PRIu64, bit);
	claim.name = label.text;
	claim.brief =
		text_append(brief, sizeof(brief), "%s: %s", claim.brief, prose) ? brief : prose;
	claim.flags = EVENT_NAME_IS_MADE_UP;
	event->all_masks |= 1U << bit;
	return import_add_coded_event(import, claim, event->code, 1U << bit, error);
}

/* A code could hide in an attribute or an element that we do not know. */
static int check_event(struct import *import, const xmlNode *node, struct eventdb_error *error)
{
	int result = xml_check_attributes(import, node,
					  "value name abbreviation counters minimumModel", error);

	for (const xmlNode *child = node->children; result == 0 && child; child = child->next)
		if (child->type == XML_ELEMENT_NODE &&
		    !word_list_has(slice_of("mask op_name description"), (const char *)child->name))
			return error_set(error, -EINVAL,
					 "the unknown element <%.60s> may be part of the encoding",
					 child->name);
	return result;
}

static int read_event(struct family *family, const xmlNode *source, const xmlNode *node,
		      struct amd_event *event, struct eventdb_error *error)
{
	struct catalog *catalog = family->import->catalog;
	struct slice oldest = xml_attribute(node, "minimumModel");
	char errata[64] = "";
	int result;

	if (oldest.length)
		text_append(errata, sizeof(errata), "missing before model %.*s",
			    SLICE_ARGS(oldest));
	event->claim.errata = catalog_text(catalog, errata);
	event->claim.brief = catalog_slice(catalog, xml_attribute(node, "name"));
	event->claim.description = xml_text(catalog, xml_next(node, NULL, "description"));
	choose_pmu(family, source, event);
	if ((result = check_event(family->import, node, error)) < 0 ||
	    (result = read_counters(catalog, source, node, &event->claim.counters, error)) < 0)
		return result;
	return choose_name(family, node, event, error);
}

/* With a umask of 0 most events count nothing, so the bare name sets every bit that it has. */
static int add_event(struct family *family, const xmlNode *source, const xmlNode *node,
		     struct eventdb_error *error)
{
	struct amd_event event = { .claim.claim = family->claim };
	int result = xml_number(node, "value", 16, &event.code, error);

	if (result == 0 && event.code >= FIRST_IBS_VALUE && event.code <= UINT16_MAX) {
		import_tally(family->import,
			     "event[s] left out: CodeXL derives [it|them] from IBS samples", 1);
		return 0;
	}
	if (result < 0 || (result = read_event(family, source, node, &event, error)) < 0)
		return xml_blame(result, family->found, node, error);
	for (const xmlNode *mask = NULL; (mask = xml_next(node, mask, "mask"));)
		if ((result = add_mask(family->import, mask, &event, error)) < 0)
			return xml_blame(result, family->found, mask, error);
	result = import_add_coded_event(family->import, event.claim, event.code, event.all_masks,
					error);
	return result < 0 ? xml_blame(result, family->found, node, error) : 0;
}

static int read_file(struct import *import, struct found_file *found, struct eventdb_error *error)
{
	cleanup(family_release) struct family family = { import, found };
	autoxml xmlDoc *document = NULL;
	int result;

	if ((result = xml_file_read(import, found, &document, error)) < 0 ||
	    (result = import_add_file(import, found, found->name, NULL, &family.claim.file,
				      error)) < 0)
		return result;
	if ((result = find_cpu(&family, error)) < 0) {
		error_prefix(error, "%s", found->shown);
		return result;
	}
	for (const xmlNode *node = NULL;
	     (node = xml_next(xmlDocGetRootElement(document), node, "event"));)
		if ((result = add_event(&family, node->parent, node, error)) < 0)
			return result;
	return 0;
}

static bool is_own(const struct found_file *file)
{
	return import_peek(file, "<cpu_events") ||
	       (strncmp(file->name, "0x", 2) == 0 && strstr(file->name, ".xml"));
}

static int import_codexl(struct import *import, struct eventdb_error *error)
{
	return import_single_files(import, is_own, read_file, error);
}

const struct dialect codexl_dialect = { "amd-codexl", "AMD CodeXL", RANK_XML, import_codexl };
