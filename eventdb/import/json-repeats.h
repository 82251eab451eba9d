/* json-c keeps the last of two equal keys in silence, and that could change an encoding. */
#ifndef EVENTDB_IMPORT_JSON_REPEATS_H
#define EVENTDB_IMPORT_JSON_REPEATS_H

#include "eventdb/import/json-file.h"

/* Refuses a key that one object has twice. `text` was parsed into `root`, and ends with a NUL. */
int json_check_repeats(struct slice text, struct json_object *root, struct eventdb_error *error);

#endif
