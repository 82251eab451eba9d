/*
 * Arm's "data" repository: one JSON file for each CPU.
 *
 *   { "_type": "Events", "cpuid": "0x41d03", "cpu": "Cortex-A53",
 *     "events": [ { "code": 17, "name": "CPU_CYCLES", "description": "Cycle" } ] }
 */
#include "eventdb/import/json-members.h"
#include "eventdb/import/label.h"
#include "eventdb/import/sources.h"

/* Those after the first three place the event on a trace bus, or classify it. */
static const char event_keys[] =
	"code name description refs type subtype component architectural impdef recommended public "
	"event_bits event_lsb trace_lsb errevent_lsb spe_index for_driver trm_name hdl_path maximum "
	"revisionFrom";

static int add_event(struct import *import, struct json_object *object, struct event_claim *event,
		     struct eventdb_error *error)
{
	const struct json_text_member texts[] = {
		{ "name", &event->name },
		{ "description", &event->brief },
	};
	struct label label = { 0 };
	uint64_t code;
	int result;

	if ((result = json_member_texts(import->catalog, object, texts, ARRAY_SIZE(texts), error)) <
		    0 ||
	    (result = json_check_event_keys(import, object, event_keys, error)) < 0)
		return result;
	result = json_member_number(object, "code", &code, error);
	if (result == -ENOENT) {
		import_tally(import, "event[s] left out: [it has|they have] no code", 1);
		return 0;
	}
	if (result < 0)
		return result;
	if (!event->name[0]) {
		if (!label_add(&label, event->brief))
			label_add_code(&label, code);
		event->name = catalog_text(import->catalog, label.text);
		event->flags = EVENT_NAME_IS_MADE_UP;
	}
	return import_add_coded_event(import, *event, code, 0, error);
}

/* Leaves `claim` without a CPU for a list that is common to a version of the architecture. */
static int read_head(struct import *import, struct json_object *root, struct claim *claim,
		     struct json_object **events, struct eventdb_error *error)
{
	const char *id, *title;
	const struct json_text_member texts[] = { { "cpuid", &id }, { "cpu", &title } };
	int result;

	if ((result = json_member_required(root, "events", json_type_array, events, error)) < 0 ||
	    (result = json_member_texts(import->catalog, root, texts, ARRAY_SIZE(texts), error)) <
		    0)
		return result;
	if (id[0])
		return import_claim_cpu(import, "arm64", id, title, claim, error);
	if (strncasecmp(title, "common", strlen("common")) != 0)
		return error_set(error, -EINVAL, "it has no cpuid");
	import_tally(import, "event[s] left out: Arm's common lists are for no one CPU",
		     json_length(*events));
	return 0;
}

static int read_file(struct import *import, struct found_file *found, struct eventdb_error *error)
{
	autojson struct json_object *root = NULL;
	struct json_object *events;
	struct claim claim = { 0 };
	int result;

	if ((result = json_file_read(import, found, &root, error)) < 0 ||
	    (result = import_add_file(import, found, found->name, NULL, &claim.file, error)) < 0)
		return result;
	if ((result = read_head(import, root, &claim, &events, error)) < 0)
		error_prefix(error, "%s", found->shown);
	for (size_t i = 0; result == 0 && claim.cpu && i < json_length(events); i++) {
		struct event_claim event = { claim, "cpu" };

		result = add_event(import, json_object_array_get_idx(events, i), &event, error);
		if (result < 0)
			json_blame(found, event.name, i, error);
	}
	return result;
}

static bool is_own(const struct found_file *file)
{
	return import_peek(file, "\"_type\"") && import_peek(file, "\"events\"") &&
	       !import_peek(file, "json-schema.org");
}

static int import_arm_data(struct import *import, struct eventdb_error *error)
{
	return import_single_files(import, is_own, read_file, error);
}

/* After the telemetry files, which are newer and describe their events at length. */
const struct dialect arm_data_dialect = { "arm-data", "Arm data", RANK_VENDOR + 1,
					  import_arm_data };
