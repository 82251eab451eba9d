/* Keys are counted in the text and in the tree; only if the two differ is the repeat looked for. */
#include "eventdb/import/json-repeats.h"

#include <linkhash.h>

struct scan {
	const char *at;
	size_t depth;
	const char *objects[JSON_MAX_DEPTH + 1]; /* where each open one starts */
};

static const char *end_of_string(const char *at)
{
	while (*(at += strcspn(at, "\"\\")) == '\\' && at[1])
		at += 2;
	return at;
}

static bool next_key(struct scan *scan, struct slice *key)
{
	for (const char *at = scan->at; *at; at++) {
		if (*at == '{' && scan->depth < JSON_MAX_DEPTH) {
			scan->objects[++scan->depth] = at;
		} else if (*at == '}' && scan->depth) {
			scan->depth--;
		} else if (*at == '"') {
			*key = slice_between(at + 1, end_of_string(at + 1));
			at = slice_end(*key);
			if (!*at)
				break;
		} else if (*at == ':') {
			scan->at = at + 1;
			return true;
		}
	}
	return false;
}

static size_t count_members(struct json_object *value)
{
	size_t count = 0;

	if (json_object_is_type(value, json_type_array)) {
		for (size_t i = 0; i < json_object_array_length(value); i++)
			count += count_members(json_object_array_get_idx(value, i));
	} else if (json_object_is_type(value, json_type_object)) {
		for (struct lh_entry *member = json_object_get_object(value)->head; member;
		     member = member->next)
			count += 1 + count_members(lh_entry_v(member));
	}
	return count;
}

static int find_repeat(struct slice text, struct eventdb_error *error)
{
	cleanup(dict_release) struct dict seen = { 0 };
	struct scan scan = { text.start };
	struct slice key = { text.start, 0 };

	while (next_key(&scan, &key)) {
		char place[320];
		int length = snprintf(place, sizeof(place), "%p %.*s",
				      (const void *)scan.objects[scan.depth], SLICE_ARGS(key));
		struct dict_entry *entry = dict_add(&seen, place, strnlen(place, (size_t)length));

		if (!entry)
			return error_no_memory(error);
		if (entry->value++)
			return error_set(error, -EINVAL, "line %zu: the key '%.*s' is given twice",
					 import_line_at(text, key.start), SLICE_ARGS(key));
	}
	return error_set(error, -EINVAL, "an object has the same key twice");
}

int json_check_repeats(struct slice text, struct json_object *root, struct eventdb_error *error)
{
	struct scan scan = { text.start };
	struct slice key;
	size_t count = 0;

	while (next_key(&scan, &key))
		count++;
	return count > count_members(root) ? find_repeat(text, error) : 0;
}
