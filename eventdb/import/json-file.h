/* Reading a JSON file strictly, with json-c. */
#ifndef EVENTDB_IMPORT_JSON_FILE_H
#define EVENTDB_IMPORT_JSON_FILE_H

#include <json.h>

#include "eventdb/import/import.h"

#define JSON_MAX_DEPTH 32
#define JSON_MAX_OBJECTS 500000 /* json-c takes most of a kilobyte for each, however empty */

DEFINE_CLEANUP(struct json_object *, json_object_put)
#define autojson cleanup(json_object_put_at)

/* Takes and parses a file. A failure names the file and the line. The caller puts `root`. */
int json_file_read(struct import *import, struct found_file *file, struct json_object **root,
		   struct eventdb_error *error);

/*
 * A string, number or truth value as text, so that 1, "1" and true read alike; NULL for null.
 * `text` is borrowed from `value`. `key` is for the message.
 */
int json_scalar(struct json_object *value, const char *key, const char **text,
		struct eventdb_error *error);

/*
 * Whether the value of an unknown key could be part of an encoding. Prose cannot, nor can a zero.
 * A number, a list of them, terms, or a nested value can.
 */
bool json_could_be_encoding(struct json_object *value);

#endif
