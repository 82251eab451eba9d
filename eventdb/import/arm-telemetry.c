/*
 * Arm's telemetry specifications: one JSON file for each revision of a CPU.
 *
 *   { "product_configuration": { "implementer": "0x41", "part_num": "0xd0c", ... },
 *     "events":  { NAME: { "code": "0x0011", "title": ..., "accesses": [ "PMU" ] } },
 *     "metrics": { NAME: { "formula": ..., "units": ... } },
 *     "groups":  { "metrics": { GROUP: { "metrics": [ NAME ] } } } }
 */
#include <inttypes.h>
#include <linkhash.h>

#include "eventdb/base/text.h"
#include "eventdb/import/json-members.h"
#include "eventdb/import/sources.h"

#define GROUPS_SIZE 512

static const char event_keys[] = "code title description accesses architecture_defined "
				 "product_defined product_defined_attributes common "
				 "architectural impdef";

/* Some events reach only the trace unit. */
static bool reaches_pmu(struct json_object *event)
{
	struct json_object *accesses = json_object_object_get(event, "accesses");

	for (size_t i = 0; i < json_length(accesses); i++) {
		const char *unit = json_object_get_string(json_object_array_get_idx(accesses, i));

		if (unit && slice_equals_nocase(slice_trim(slice_of(unit)), "PMU"))
			return true;
	}
	return !json_object_is_type(accesses, json_type_array);
}

static int add_event(struct import *import, struct claim claim, const char *name,
		     struct json_object *object, struct eventdb_error *error)
{
	struct event_claim event = { claim, "cpu", .name = name };
	const struct json_text_member texts[] = {
		{ "title", &event.brief },
		{ "description", &event.description },
	};
	uint64_t code;
	int result = json_check_event_keys(import, object, event_keys, error);

	if (result < 0)
		return result;
	if (!reaches_pmu(object)) {
		import_tally(import, "event[s] left out: only the trace unit sees [it|them]", 1);
		return 0;
	}
	if ((result = json_member_number(object, "code", &code, error)) < 0 ||
	    (result = json_member_texts(import->catalog, object, texts, ARRAY_SIZE(texts), error)) <
		    0)
		return result;
	return import_add_coded_event(import, event, code, 0, error);
}

/* Turns the lists of each group's metrics into a member "groups" of each metric: "MPKI;Branch". */
static int spread_groups(struct json_object *groups, struct json_object *metrics,
			 struct eventdb_error *error)
{
	if (!json_object_is_type(groups, json_type_object))
		return 0;
	json_object_object_foreach(groups, group, definition)
	{
		struct json_object *members = json_object_object_get(definition, "metrics");

		for (size_t i = 0; i < json_length(members); i++) {
			const char *name =
				json_object_get_string(json_object_array_get_idx(members, i));
			struct json_object *metric = json_object_object_get(metrics, name ?: "");
			const char *before =
				json_object_get_string(json_object_object_get(metric, "groups"));
			char text[GROUPS_SIZE] = "";

			if (!json_object_is_type(metric, json_type_object))
				continue;
			if (!text_append(text, sizeof(text), "%s%s%s", before ?: "",
					 before ? ";" : "", group))
				return error_set(error, -E2BIG,
						 "%.95s: its groups' names exceed %d bytes", name,
						 GROUPS_SIZE - 1);
			if (json_object_object_add(metric, "groups", json_object_new_string(text)) <
			    0)
				return error_no_memory(error);
		}
	}
	return 0;
}

static int add_metric(struct import *import, struct claim claim, const char *name,
		      struct json_object *object, struct eventdb_error *error)
{
	struct metric_claim metric = { claim, .name = name };
	const struct json_text_member texts[] = {
		{ "title", &metric.brief },	{ "description", &metric.description },
		{ "formula", &metric.formula }, { "units", &metric.scale_unit },
		{ "groups", &metric.groups },
	};
	int result = json_member_texts(import->catalog, object, texts, ARRAY_SIZE(texts), error);

	if (result < 0)
		return result;
	if (!metric.formula[0])
		return error_set(error, -EINVAL, "it has no formula");
	return catalog_add_metric(import->catalog, &metric, error);
}

static int add_each(struct import *import, struct claim claim, struct json_object *by_name,
		    __typeof__(add_event) *add, struct eventdb_error *error)
{
	json_object_object_foreach(by_name, name, object)
	{
		int result = add(import, claim, name, object, error);

		if (result < 0) {
			error_prefix(error, "%.95s", name);
			return result;
		}
	}
	return 0;
}

/* A CPU is a part, whatever its revision; that is kept as the file's version. */
static int read_product(struct import *import, struct json_object *root,
			const struct found_file *found, struct claim *claim,
			struct eventdb_error *error)
{
	const char *title, *major, *minor;
	const struct json_text_member texts[] = {
		{ "product_name", &title },
		{ "major_revision", &major },
		{ "minor_revision", &minor },
	};
	struct json_object *product;
	uint64_t implementer, part;
	char id[16], revision[32] = "";
	int result;

	if ((result = json_member_required(root, "product_configuration", json_type_object,
					   &product, error)) < 0 ||
	    (result = json_member_number(product, "implementer", &implementer, error)) < 0 ||
	    (result = json_member_number(product, "part_num", &part, error)) < 0 ||
	    (result = json_member_texts(import->catalog, product, texts, ARRAY_SIZE(texts),
					error)) < 0)
		return result;
	if (implementer > 0xff || part > 0xfff)
		return error_set(error, -ERANGE, "implementer has 8 bits, and part_num 12");
	snprintf(id, sizeof(id), "0x%" PRIx64, implementer << 12 | part);
	if (major[0] && minor[0])
		text_append(revision, sizeof(revision), "r%sp%s", major, minor);
	result = import_add_file(import, found, found->name, revision, &claim->file, error);
	return result < 0 ? result : import_claim_cpu(import, "arm64", id, title, claim, error);
}

static int add_specification(struct import *import, struct json_object *root,
			     const struct found_file *found, struct eventdb_error *error)
{
	struct json_object *groups = json_object_object_get(root, "groups"), *events, *metrics;
	struct claim claim;
	int result;

	if ((result = read_product(import, root, found, &claim, error)) < 0 ||
	    (result = json_member_required(root, "events", json_type_object, &events, error)) < 0 ||
	    (result = add_each(import, claim, events, add_event, error)) < 0 ||
	    !json_object_object_get(root, "metrics"))
		return result;
	if ((result = json_member_required(root, "metrics", json_type_object, &metrics, error)) <
		    0 ||
	    (result = spread_groups(json_object_object_get(groups, "metrics"), metrics, error)) < 0)
		return result;
	return add_each(import, claim, metrics, add_metric, error);
}

static int read_file(struct import *import, struct found_file *found, struct eventdb_error *error)
{
	autojson struct json_object *root = NULL;
	int result = json_file_read(import, found, &root, error);

	if (result == 0 && (result = add_specification(import, root, found, error)) < 0)
		error_prefix(error, "%s", found->shown);
	return result;
}

/* With its keys sorted, a file starts with its events. */
static bool is_own(const struct found_file *file)
{
	return (import_peek(file, "\"product_configuration\"") ||
		import_peek(file, "\"architecture_defined\"")) &&
	       !import_peek(file, "json-schema.org");
}

static int import_telemetry(struct import *import, struct eventdb_error *error)
{
	return import_single_files(import, is_own, read_file, error);
}

const struct dialect arm_telemetry_dialect = { "arm-telemetry", "Arm telemetry", RANK_VENDOR,
					       import_telemetry };
