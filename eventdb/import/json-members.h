/* Typed access to the members of a JSON object. Messages name the key; callers add the rest. */
#ifndef EVENTDB_IMPORT_JSON_MEMBERS_H
#define EVENTDB_IMPORT_JSON_MEMBERS_H

#include "eventdb/import/json-file.h"

/* The catalog's trimmed copy of a scalar member: "" if it is absent. */
int json_member_text(struct catalog *catalog, struct json_object *object, const char *key,
		     const char **text, struct eventdb_error *error);

struct json_text_member {
	const char *key, **text;
};

/* json_member_text() for each, in order. */
int json_member_texts(struct catalog *catalog, struct json_object *object,
		      const struct json_text_member *members, size_t count,
		      struct eventdb_error *error);

/* Decimal, or hex after "0x", with or without quotes. -ENOENT if it is absent. */
int json_member_number(struct json_object *object, const char *key, uint64_t *value,
		       struct eventdb_error *error);

/* An array or an object, borrowed from `object`. */
int json_member_required(struct json_object *object, const char *key, enum json_type type,
			 struct json_object **member, struct eventdb_error *error);

/* 0 for what is not an array. */
size_t json_length(struct json_object *array);

/* Refuses an event with a key, other than the space-separated `known`, that may hold a code. */
int json_check_event_keys(struct import *import, struct json_object *event, const char *known,
			  struct eventdb_error *error);

/* Puts the file and `name`, or if that is empty the place in the list, before the message. */
void json_blame(const struct found_file *file, const char *name, size_t index,
		struct eventdb_error *error);

#endif
