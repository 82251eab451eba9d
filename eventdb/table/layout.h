/* Where a PMU keeps each term in the config words: placing terms, and splitting them out again. */
#ifndef EVENTDB_TABLE_LAYOUT_H
#define EVENTDB_TABLE_LAYOUT_H

#include "eventdb/table/terms.h"

#define CONFIG_WORDS 4
#define LAYOUT_MAX_FIELDS 64
#define LAYOUT_TERMS_SIZE 1024 /* holds layout_format()'s text for any real PMU */

/* A value's bits fill `mask` from the lowest up, as in a sysfs format file. */
struct field {
	uint64_t mask;
	uint8_t word;
	char name[31];
};

struct layout {
	const struct field *fields;
	size_t count;
	uint64_t control; /* config bits that are no part of an event's identity */
};

/* Reads a format such as "config:0-7,32-35". */
int field_parse(struct field *field, struct slice name, struct slice format,
		struct eventdb_error *error);

/* Writes the field's bits as "0-7,32-35". */
void field_format_bits(const struct field *field, char *text, size_t size);

/* "config", "config1"... */
const char *config_word_name(unsigned word);
const char *field_word_name(const struct field *field);

unsigned field_width(const struct field *field);
uint64_t field_get(const struct field *field, const uint64_t config[CONFIG_WORDS]);

/* Replaces the field's bits. -ERANGE if the value does not fit. */
int field_set(const struct field *field, uint64_t value, uint64_t config[CONFIG_WORDS],
	      struct eventdb_error *error);

/* Every layout also has "config" to "config3", for whole words. NULL if there is no such term. */
const struct field *layout_field(const struct layout *layout, struct slice name);

/* Places each of `terms` on top of `config`. -ENOENT for a term the layout lacks. */
int layout_place(const struct layout *layout, struct slice terms, uint64_t config[CONFIG_WORDS],
		 struct eventdb_error *error);

struct field_value {
	const struct field *field;
	uint64_t value;
};

/*
 * The inverse: the non-zero fields of `config`, at most LAYOUT_MAX_FIELDS. Where fields overlap,
 * those named in the terms `preferred` win, then the earlier. Bits that no field covers are left in
 * `rest`.
 */
size_t layout_split(const struct layout *layout, struct slice preferred,
		    const uint64_t config[CONFIG_WORDS], struct field_value *values,
		    uint64_t rest[CONFIG_WORDS]);

/* Writes terms that give `config` back. A word that the fields do not cover is written whole. */
void layout_format(const struct layout *layout, struct slice preferred,
		   const uint64_t config[CONFIG_WORDS], char text[LAYOUT_TERMS_SIZE]);

#endif
