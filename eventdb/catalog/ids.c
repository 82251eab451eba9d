/* Reading CPU ids, and expanding their patterns so that no lookup has to compile one. */
#include "eventdb/catalog/ids.h"

#include <regex.h>
#include <stdio.h>

#include "eventdb/base/error.h"

#define X86_FAMILIES 271 /* 15, plus an extended family of 8 bits */
#define X86_MODELS 256
#define X86_STEPPINGS 16
#define ARM_REVISIONS 0xff
#define PATTERN_MAX_REPEATS 4096

/* regcomp() unrolls counted repeats, so nested ones multiply. */
static bool is_intricate(const char *pattern)
{
	unsigned long product = 1;

	for (const char *at = pattern; *at; at++) {
		unsigned long count = 1;

		if (*at == '\\' && ascii_is_digit(at[1]))
			return true;
		if (*at == '{' || *at == ',')
			sscanf(at + 1, "%6lu", &count); /* NOLINT(cert-err34-c) */
		product *= *at == '+' ? 2 : count ? count : 1;
		if (product > PATTERN_MAX_REPEATS)
			return true;
	}
	return false;
}

static int compile(regex_t *regex, struct slice pattern, struct eventdb_error *error)
{
	char anchored[ID_TEXT_MAX + sizeof("^()$")];

	snprintf(anchored, sizeof(anchored), "^(%.*s)$", SLICE_ARGS(pattern));
	if (pattern.length > ID_TEXT_MAX || is_intricate(anchored))
		return error_set(error, -E2BIG, "the pattern '%.60s' is too long or too intricate",
				 anchored);
	if (regcomp(regex, anchored, REG_EXTENDED | REG_NOSUB | REG_ICASE) != 0)
		return error_set(error, -EINVAL, "'%.*s' is not a regular expression",
				 SLICE_ARGS(pattern));
	return 0;
}

static int check_pattern(struct slice pattern, struct eventdb_error *error)
{
	regex_t regex;
	int result = compile(&regex, pattern, error);

	if (result == 0)
		regfree(&regex);
	return result;
}

int id_check_pattern(const char *pattern, struct eventdb_error *error)
{
	return check_pattern(slice_of(pattern), error);
}

/* Takes the text up to the next '-' that is not inside brackets. */
static struct slice take_part(struct slice *rest)
{
	struct slice part = { rest->start, 0 };

	for (int depth = 0; part.length < rest->length; part.length++) {
		char c = part.start[part.length];

		depth += (c == '[' || c == '(') - (c == ']' || c == ')');
		if (c == '-' && !depth)
			break;
	}
	*rest = slice_from(*rest, part.length + (part.length < rest->length));
	return part;
}

static bool parse_x86(struct slice id, struct id_parts *parts)
{
	*parts = (struct id_parts){ .scheme = ID_X86 };
	parts->text = take_part(&id);
	parts->family = take_part(&id);
	parts->model = take_part(&id);
	parts->stepping = take_part(&id);
	for (size_t i = 0; i < parts->text.length; i++)
		if (strchr("[(|*+?.", parts->text.start[i]))
			return false;
	return parts->text.length && parts->family.length && parts->model.length && !id.length;
}

static bool parse_arm(struct slice id, struct id_parts *parts)
{
	uint64_t number;

	if (slice_to_u64(id, 16, &number) < 0 || number > UINT32_MAX)
		return false;
	*parts = (struct id_parts){
		.scheme = ID_ARM,
		.text = slice_of(""),
		.first = number >> 20 ? id_key_arm((uint32_t)number) : (uint32_t)number << 8,
	};
	return true;
}

int id_parse(const char *arch, struct slice id, struct id_parts *parts, struct eventdb_error *error)
{
	if (!id.length || id.length > ID_TEXT_MAX)
		return error_set(error, -EINVAL, "a CPU id has 1 to %d bytes", ID_TEXT_MAX);
	if (strcmp(arch, "x86") == 0)
		return parse_x86(id, parts)
			       ? 0
			       : error_set(
					 error, -EINVAL,
					 "the CPU id '%.*s' is not vendor-family-model[-stepping]",
					 SLICE_ARGS(id));
	if (strcmp(arch, "arm64") == 0)
		return parse_arm(id, parts)
			       ? 0
			       : error_set(error, -EINVAL, "the CPU id '%.*s' is not a MIDR in hex",
					   SLICE_ARGS(id));
	*parts = (struct id_parts){ .scheme = ID_PATTERN, .text = id };
	return check_pattern(id, error);
}

/* Sets matches[n] for each number from `first` to `last` that `pattern` matches; "" matches all. */
static int match_numbers(struct slice pattern, unsigned base, unsigned first, unsigned last,
			 bool *matches, struct eventdb_error *error)
{
	uint64_t literal = 0;
	regex_t regex;

	if (!pattern.length || slice_to_u64(pattern, base, &literal) == 0) {
		for (unsigned n = first; n <= last; n++)
			matches[n] = !pattern.length || n == literal;
		return 0;
	}

	int result = compile(&regex, pattern, error);

	if (result < 0)
		return result;
	for (unsigned n = first; n <= last; n++) {
		char text[12];

		snprintf(text, sizeof(text), base == 10 ? "%u" : "%X", n);
		matches[n] = regexec(&regex, text, 0, NULL, 0) == 0;
	}
	regfree(&regex);
	return 0;
}

/* Lengthens the last range if it is not below `floor` and ends just before this one. */
static bool add_range(struct id_ranges *ranges, size_t floor, uint32_t first, uint32_t last)
{
	if (ranges->count > floor && ranges->items[ranges->count - 1].last + 1 == first) {
		ranges->items[ranges->count - 1].last = last;
		return true;
	}
	if (array_reserve(ranges, 1) < 0)
		return false;
	ranges->items[ranges->count++] = (struct id_range){ first, last };
	return true;
}

static int expand_x86(const struct id_parts *parts, struct id_ranges *ranges,
		      struct eventdb_error *error)
{
	bool families[X86_FAMILIES], models[X86_MODELS], steppings[X86_STEPPINGS];
	size_t floor = ranges->count;
	int result;

	if ((result = match_numbers(parts->family, 10, 0, X86_FAMILIES - 1, families, error)) < 0 ||
	    (result = match_numbers(parts->model, 16, 0, X86_MODELS - 1, models, error)) < 0 ||
	    (result = match_numbers(parts->stepping, 16, 0, X86_STEPPINGS - 1, steppings, error)) <
		    0)
		return result;
	for (unsigned family = 0; family < X86_FAMILIES; family++) {
		for (unsigned model = 0; families[family] && model < X86_MODELS; model++) {
			for (unsigned step = 0; models[model] && step < X86_STEPPINGS; step++) {
				uint32_t key = id_key_x86(family, model, step);

				if (steppings[step] && !add_range(ranges, floor, key, key))
					return error_no_memory(error);
			}
		}
	}
	if (ranges->count == floor)
		return error_set(error, -EINVAL, "the CPU id %.*s-%.*s-%.*s matches no CPU",
				 SLICE_ARGS(parts->text), SLICE_ARGS(parts->family),
				 SLICE_ARGS(parts->model));
	return 0;
}

int id_expand(const struct id_parts *parts, struct id_ranges *ranges, struct eventdb_error *error)
{
	if (parts->scheme == ID_X86)
		return expand_x86(parts, ranges, error);

	uint32_t last = parts->scheme == ID_ARM ? parts->first | ARM_REVISIONS : 0;

	return add_range(ranges, ranges->count, parts->first, last) ? 0 : error_no_memory(error);
}

static bool matches_number(struct slice pattern, unsigned base, unsigned number)
{
	bool matches[X86_FAMILIES];

	return match_numbers(pattern, base, number, number, matches, NULL) == 0 && matches[number];
}

bool id_holds(const struct id_parts *parts, uint32_t key)
{
	if (parts->scheme == ID_ARM)
		return key >= parts->first && key <= (parts->first | ARM_REVISIONS);
	return matches_number(parts->family, 10, key >> 12) &&
	       matches_number(parts->model, 16, key >> 4 & 0xff) &&
	       matches_number(parts->stepping, 16, key & 0xf);
}
