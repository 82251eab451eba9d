/* Placing terms into config words by a layout, and splitting them out. */
#include "eventdb/table/layout.h"

#include <inttypes.h>

#include "eventdb/base/text.h"

static const struct field whole_words[CONFIG_WORDS] = {
	{ UINT64_MAX, 0, "config" },
	{ UINT64_MAX, 1, "config1" },
	{ UINT64_MAX, 2, "config2" },
	{ UINT64_MAX, 3, "config3" },
};

static const struct field *find_field(const struct field *fields, size_t count, struct slice name)
{
	if (!name.length || name.length >= sizeof(fields->name))
		return NULL;
	for (size_t i = 0; i < count; i++)
		if (fields[i].name[0] == name.start[0] && fields[i].name[name.length] == '\0' &&
		    memcmp(fields[i].name, name.start, name.length) == 0)
			return &fields[i];
	return NULL;
}

static bool add_bit_range(struct slice range, uint64_t *mask)
{
	struct slice first;
	uint64_t low, high;

	if (!slice_split(&range, '-', &first) || slice_to_u64(first, 10, &low) < 0 ||
	    slice_to_u64(range.length ? range : first, 10, &high) < 0 || low > high || high > 63)
		return false;
	*mask |= (UINT64_MAX >> (63 - high)) & (UINT64_MAX << low);
	return true;
}

int field_parse(struct field *field, struct slice name, struct slice format,
		struct eventdb_error *error)
{
	struct slice ranges = format, word = { "", 0 }, range;
	struct field parsed = { 0 };

	if (name.length >= sizeof(parsed.name))
		return error_set(error, -ENAMETOOLONG, "term name %.*s is longer than %zu bytes",
				 SLICE_ARGS(name), sizeof(parsed.name) - 1);
	slice_split(&ranges, ':', &word);

	const struct field *whole = find_field(whole_words, CONFIG_WORDS, word);
	bool valid = whole && ranges.length;

	while (valid && slice_split(&ranges, ',', &range))
		valid = add_bit_range(slice_trim(range), &parsed.mask);
	if (!valid)
		return error_set(
			error, -EINVAL,
			"%.*s has the format '%.*s', which is not bits of config to config3",
			SLICE_ARGS(name), SLICE_ARGS(format));
	parsed.word = whole->word;
	memcpy(parsed.name, name.start, name.length);
	*field = parsed;
	return 0;
}

/* The lowest run of adjacent set bits in a mask that is not 0. */
static uint64_t lowest_run(uint64_t mask)
{
	return mask & ~(mask + (mask & -mask));
}

/* Shifts out as many bits as `run` has; that can be all 64. */
static uint64_t shift_past(uint64_t value, uint64_t run)
{
	return value >> (63 - __builtin_clzll(run) - __builtin_ctzll(run)) >> 1;
}

void field_format_bits(const struct field *field, char *text, size_t size)
{
	text[0] = '\0';
	for (uint64_t mask = field->mask; mask; mask &= ~lowest_run(mask)) {
		int low = __builtin_ctzll(mask), high = 63 - __builtin_clzll(lowest_run(mask));

		text_append(text, size, "%s%d", text[0] ? "," : "", low);
		if (high > low)
			text_append(text, size, "-%d", high);
	}
}

const char *config_word_name(unsigned word)
{
	return whole_words[word].name;
}

const char *field_word_name(const struct field *field)
{
	return config_word_name(field->word);
}

unsigned field_width(const struct field *field)
{
	return (unsigned)__builtin_popcountll(field->mask);
}

uint64_t field_get(const struct field *field, const uint64_t config[CONFIG_WORDS])
{
	uint64_t value = 0;
	int filled = 0;

	for (uint64_t mask = field->mask; mask; mask &= ~lowest_run(mask)) {
		uint64_t run = lowest_run(mask);

		value |= (config[field->word] & run) >> __builtin_ctzll(run) << filled;
		filled += 64 - __builtin_clzll(run) - __builtin_ctzll(run);
	}
	return value;
}

static int too_wide(const struct field *field, uint64_t value, struct eventdb_error *error)
{
	unsigned width = field_width(field);
	char bits[96];

	field_format_bits(field, bits, sizeof(bits));
	error_describe(error, "%s 0x%" PRIx64 " does not fit in %u bit%s", field->name, value,
		       width, plural(width));
	error_hint(error, "%s is %s bit%s %s, so at most 0x%" PRIx64, field->name,
		   field_word_name(field), plural(width), bits, ((uint64_t)1 << width) - 1);
	return -ERANGE;
}

int field_set(const struct field *field, uint64_t value, uint64_t config[CONFIG_WORDS],
	      struct eventdb_error *error)
{
	uint64_t bits = 0, left = value;

	for (uint64_t mask = field->mask; mask; mask &= ~lowest_run(mask)) {
		uint64_t run = lowest_run(mask);

		bits |= left << __builtin_ctzll(run) & run;
		left = shift_past(left, run);
	}
	if (left)
		return too_wide(field, value, error);
	config[field->word] = (config[field->word] & ~field->mask) | bits;
	return 0;
}

const struct field *layout_field(const struct layout *layout, struct slice name)
{
	const struct field *field = find_field(layout->fields, layout->count, name);

	return field ? field : find_field(whole_words, CONFIG_WORDS, name);
}

int layout_place(const struct layout *layout, struct slice terms, uint64_t config[CONFIG_WORDS],
		 struct eventdb_error *error)
{
	struct term term;

	while (terms_next(&terms, &term)) {
		const struct field *field = layout_field(layout, term.name);
		uint64_t value;
		int result = term_number(&term, &value, error);

		if (result < 0)
			return result;
		/* A PMU without the field counts the same as one with the field at 0. */
		if (!field && value)
			return error_set(error, -ENOENT, "the PMU has no term '%.*s'",
					 SLICE_ARGS(term.name));
		if (field && (result = field_set(field, value, config, error)) < 0)
			return result;
	}
	return 0;
}

size_t layout_split(const struct layout *layout, struct slice preferred,
		    const uint64_t config[CONFIG_WORDS], struct field_value *values,
		    uint64_t rest[CONFIG_WORDS])
{
	uint64_t taken[CONFIG_WORDS] = { 0 }, chosen = 0;
	size_t count = 0;
	struct term term;

	for (int pass = 0; pass < 2; pass++) {
		for (size_t i = 0; i < layout->count && i < LAYOUT_MAX_FIELDS; i++) {
			const struct field *field = &layout->fields[i];

			if (!(config[field->word] & field->mask) ||
			    taken[field->word] & field->mask ||
			    (pass == 0 && !terms_find(preferred, field->name, &term)))
				continue;
			taken[field->word] |= field->mask;
			chosen |= (uint64_t)1 << i;
		}
	}
	for (; chosen; chosen &= chosen - 1) {
		const struct field *field = &layout->fields[__builtin_ctzll(chosen)];

		values[count++] = (struct field_value){ field, field_get(field, config) };
	}
	for (int word = 0; word < CONFIG_WORDS; word++)
		rest[word] = config[word] & ~taken[word];
	return count;
}

static bool append_term(char *text, const char *name, uint64_t value)
{
	return text_append(text, LAYOUT_TERMS_SIZE, "%s%s=0x%" PRIx64, text[0] ? "," : "", name,
			   value);
}

void layout_format(const struct layout *layout, struct slice preferred,
		   const uint64_t config[CONFIG_WORDS], char text[LAYOUT_TERMS_SIZE])
{
	struct field_value values[LAYOUT_MAX_FIELDS];
	uint64_t rest[CONFIG_WORDS];
	size_t count = layout_split(layout, preferred, config, values, rest);
	bool whole = true;

	text[0] = '\0';
	for (size_t i = 0; i < count; i++)
		if (!rest[values[i].field->word])
			whole &= append_term(text, values[i].field->name, values[i].value);
	if (!whole)
		text[0] = '\0';
	for (int word = 0; word < CONFIG_WORDS; word++)
		if (whole ? rest[word] : config[word])
			append_term(text, whole_words[word].name, config[word]);
	if (!text[0])
		append_term(text, layout_field(layout, slice_of("event")) ? "event" : "config", 0);
}
