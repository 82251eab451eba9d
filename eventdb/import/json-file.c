/* json-c, and the checks for what it lets pass in silence. */
#include "eventdb/import/json-file.h"

#include "eventdb/import/json-repeats.h"

DEFINE_CLEANUP(struct json_tokener *, json_tokener_free)

static int explain(enum json_tokener_error fault, struct slice text, size_t offset,
		   struct eventdb_error *error)
{
	size_t line =
		import_line_at(text, text.start + (offset < text.length ? offset : text.length));

	if (fault == json_tokener_error_depth)
		return error_set(error, -E2BIG, "line %zu: JSON nests deeper than %d", line,
				 JSON_MAX_DEPTH);
	if (offset >= text.length)
		return error_set(error, -EINVAL, "line %zu: bad JSON: the file ends too soon",
				 line);

	struct slice near = { text.start + offset, strcspn(text.start + offset, "\r\n") };

	near.length = near.length < 24 ? near.length : 24;
	error_describe(error, "line %zu: bad JSON: %s at '%.*s'", line,
		       json_tokener_error_desc(fault), SLICE_ARGS(near));
	if (strchr("/]}", near.start[0]))
		error_hint(error, "JSON has no comments, and no comma before ']' or '}'");
	else if (fault == json_tokener_error_parse_utf8_string)
		error_hint(error, "save the file as UTF-8");
	else if (ascii_lower(near.start[0]) == 'x')
		error_hint(error, "a hex number needs quotes: \"0x3c\"");
	return -EINVAL;
}

static bool has_too_many_objects(const char *text)
{
	size_t count = 0;

	while (count <= JSON_MAX_OBJECTS && (text = strchr(text, '{'))) {
		text++;
		count++;
	}
	return count > JSON_MAX_OBJECTS;
}

int json_file_read(struct import *import, struct found_file *file, struct json_object **root,
		   struct eventdb_error *error)
{
	cleanup(json_tokener_free_at) struct json_tokener *tokener =
		json_tokener_new_ex(JSON_MAX_DEPTH);
	struct slice text;
	int result = tokener ? import_read(import, file, &text, error) : error_no_memory(error);

	if (result < 0)
		return result;
	if (!slice_trim(text).length)
		return error_set(error, -EINVAL, "%s is empty", file->shown);
	if (has_too_many_objects(text.start))
		return error_set(error, -E2BIG, "%s has more than the limit of %d JSON objects",
				 file->shown, JSON_MAX_OBJECTS);
	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);

	/* With the NUL, so that a file that stops short is an error and not a wait for more. */
	autojson struct json_object *parsed =
		json_tokener_parse_ex(tokener, text.start, (int)text.length + 1);
	enum json_tokener_error fault = json_tokener_get_error(tokener);

	if (fault != json_tokener_success)
		result = explain(fault, text, json_tokener_get_parse_end(tokener), error);
	else
		result = json_check_repeats(text, parsed, error);
	if (result < 0) {
		error_prefix(error, "%s", file->shown);
		return result;
	}
	*root = take(parsed);
	return 0;
}

int json_scalar(struct json_object *value, const char *key, const char **text,
		struct eventdb_error *error)
{
	switch (json_object_get_type(value)) {
	case json_type_null:
		*text = NULL;
		return 0;
	case json_type_boolean:
		*text = json_object_get_boolean(value) ? "1" : "0";
		return 0;
	case json_type_array:
	case json_type_object:
		return error_set(error, -EINVAL, "%s must be a string or a number", key);
	case json_type_int:
		/* json-c gives this for every number that is larger. */
		if (json_object_get_uint64(value) == UINT64_MAX)
			return error_set(error, -ERANGE, "%s does not fit in 64 bits", key);
		break;
	case json_type_string:
		if (memchr(json_object_get_string(value), '\0',
			   (size_t)json_object_get_string_len(value)))
			return error_set(error, -EINVAL, "%s has a NUL character", key);
		break;
	case json_type_double:
		break;
	}
	*text = json_object_get_string(value);
	return *text ? 0 : error_no_memory(error);
}

bool json_could_be_encoding(struct json_object *value)
{
	const char *text;
	struct slice rest, first;
	uint64_t number;

	if (json_scalar(value, "", &text, NULL) < 0)
		return true;
	rest = slice_trim(slice_of(text ? text : ""));
	if (!slice_split(&rest, ',', &first))
		return false;
	first = slice_trim(first);
	if (slice_equals_nocase(first, "true") || slice_equals_nocase(first, "yes"))
		return true;
	if (slice_to_u64(first, 16, &number) == 0)
		return number || rest.length;
	return first.length && !memchr(first.start, ' ', first.length) &&
	       (ascii_is_digit(first.start[0]) || memchr(first.start, '=', first.length));
}
