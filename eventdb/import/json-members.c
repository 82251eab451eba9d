/* Reading the members of JSON objects, for the dialects whose events are not entries. */
#include "eventdb/import/json-members.h"

#include <linkhash.h>

int json_member_text(struct catalog *catalog, struct json_object *object, const char *key,
		     const char **text, struct eventdb_error *error)
{
	const char *raw;
	int result = json_scalar(json_object_object_get(object, key), key, &raw, error);

	if (result == 0)
		*text = catalog_text(catalog, raw);
	return result;
}

int json_member_texts(struct catalog *catalog, struct json_object *object,
		      const struct json_text_member *members, size_t count,
		      struct eventdb_error *error)
{
	int result = 0;

	for (size_t i = 0; result == 0 && i < count; i++)
		result = json_member_text(catalog, object, members[i].key, members[i].text, error);
	return result;
}

int json_member_number(struct json_object *object, const char *key, uint64_t *value,
		       struct eventdb_error *error)
{
	const char *text;
	int result = json_scalar(json_object_object_get(object, key), key, &text, error);

	if (result < 0)
		return result;

	struct slice number = slice_trim(slice_of(text ?: ""));

	if (!number.length)
		return error_set(error, -ENOENT, "it has no %s", key);
	if (slice_to_u64(number, 0, value) < 0)
		return error_set(error, -EINVAL, "%s '%.40s' is not a number of up to 64 bits", key,
				 text);
	return 0;
}

int json_member_required(struct json_object *object, const char *key, enum json_type type,
			 struct json_object **member, struct eventdb_error *error)
{
	*member = json_object_object_get(object, key);
	if (!json_object_is_type(*member, type))
		return error_set(error, -EINVAL, "%s must be a JSON %s", key,
				 json_type_to_name(type));
	return 0;
}

size_t json_length(struct json_object *array)
{
	return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

int json_check_event_keys(struct import *import, struct json_object *event, const char *known,
			  struct eventdb_error *error)
{
	if (!json_object_is_type(event, json_type_object))
		return error_set(error, -EINVAL, "it is not a JSON object");
	json_object_object_foreach(event, key, value)
	{
		if (word_list_has(slice_of(known), key))
			continue;
		if (json_could_be_encoding(value))
			return error_set(error, -EINVAL,
					 "the unknown key '%.60s' may be part of its encoding",
					 key);
		import_ignore_key(import, key);
	}
	return 0;
}

void json_blame(const struct found_file *file, const char *name, size_t index,
		struct eventdb_error *error)
{
	if (name && name[0])
		error_prefix(error, "%s: %.95s", file->shown, name);
	else
		error_prefix(error, "%s: entry %zu", file->shown, index + 1);
}
