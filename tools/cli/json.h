/*
 * JSON Lines. Keys are our own plain words; a NULL key makes an array's element. These are inline
 * so that a literal key's length is known when compiling.
 */
#ifndef TOOLS_CLI_JSON_H
#define TOOLS_CLI_JSON_H

#include "tools/cli/out.h"

/* Writes `text` quoted and escaped. */
void json_quote(struct out *out, struct slice text);

static inline void json_key(struct out *out, const char *key)
{
	if (out->json_needs_comma)
		out_char(out, ',');
	out->json_needs_comma = true;
	if (key) {
		out_char(out, '"');
		out_string(out, key);
		out_string(out, "\":");
	}
}

/* `bracket` is '[' or '{', and json_close() takes its partner. */
static inline void json_open(struct out *out, const char *key, char bracket)
{
	json_key(out, key);
	out_char(out, bracket);
	out->json_needs_comma = false;
}

static inline void json_close(struct out *out, char bracket)
{
	out_char(out, bracket);
	out->json_needs_comma = true;
}

/* One line's object. */
static inline void json_begin(struct out *out)
{
	out->json_needs_comma = false;
	json_open(out, NULL, '{');
}

static inline void json_end(struct out *out)
{
	out_string(out, "}\n");
}

static inline void json_null(struct out *out, const char *key)
{
	json_key(out, key);
	out_string(out, "null");
}

static inline void json_slice(struct out *out, const char *key, struct slice text)
{
	json_key(out, key);
	json_quote(out, text);
}

/* NULL gives null. */
static inline void json_string(struct out *out, const char *key, const char *text)
{
	if (text)
		json_slice(out, key, slice_of(text));
	else
		json_null(out, key);
}

/* "" gives null too. */
static inline void json_optional(struct out *out, const char *key, const char *text)
{
	json_string(out, key, text && *text ? text : NULL);
}

static inline void json_hex(struct out *out, const char *key, uint64_t value)
{
	json_key(out, key);
	out_char(out, '"');
	out_hex(out, value);
	out_char(out, '"');
}

static inline void json_number(struct out *out, const char *key, uint64_t value)
{
	json_key(out, key);
	out_decimal(out, value);
}

static inline void json_bool(struct out *out, const char *key, bool value)
{
	json_key(out, key);
	out_string(out, value ? "true" : "false");
}

/* The shortest form that reads back the same; null if it is not finite. */
void json_real(struct out *out, const char *key, double value);

#endif
