/* Scanning a list of terms. */
#include "eventdb/table/terms.h"

#include "eventdb/base/array.h"
#include "eventdb/base/error.h"

static struct slice unquote(struct slice value)
{
	if (value.length >= 2 && value.start[0] == '\'' && slice_end(value)[-1] == '\'')
		return (struct slice){ value.start + 1, value.length - 2 };
	return value;
}

bool terms_next(struct slice *rest, struct term *term)
{
	if (!rest->length)
		return false;

	const char *end = slice_end(*rest), *at = rest->start, *equals = NULL;
	bool quoted = false;

	for (; at < end && (quoted || *at != ','); at++) {
		if (*at == '\'')
			quoted = !quoted;
		else if (*at == '=' && !equals)
			equals = at;
	}
	term->name = slice_trim(slice_between(rest->start, equals ? equals : at));
	term->value = equals ? unquote(slice_trim(slice_between(equals + 1, at)))
			     : (struct slice){ NULL, 0 };
	*rest = slice_between(at < end ? at + 1 : end, end);
	return true;
}

int term_number(const struct term *term, uint64_t *value, struct eventdb_error *error)
{
	if (!term->value.start) {
		*value = 1;
		return 0;
	}

	int result = slice_to_u64(term->value, 0, value);

	if (result == -ERANGE)
		return error_set(error, result, "%.*s %.*s does not fit in 64 bits",
				 SLICE_ARGS(term->name), SLICE_ARGS(term->value));
	if (result < 0) {
		uint64_t hex;

		error_describe(error, "%.*s needs a number, not '%.*s'", SLICE_ARGS(term->name),
			       SLICE_ARGS(term->value));
		if (slice_to_u64(term->value, 16, &hex) == 0)
			error_hint(error, "write hex as 0x%.*s", SLICE_ARGS(term->value));
	}
	return result;
}

bool terms_find(struct slice terms, const char *name, struct term *term)
{
	struct term next;
	bool found = false;

	while (terms_next(&terms, &next)) {
		if (slice_equals(next.name, name)) {
			*term = next;
			found = true;
		}
	}
	return found;
}

bool term_is_rate(struct slice name)
{
	return slice_equals(name, "period") || slice_equals(name, "freq");
}

bool term_is_setting(struct slice name)
{
	static const char settings[][16] = {
		"aux-action", "aux-output", "aux-sample-size", "branch_type",	"call-graph",
		"inherit",    "max-stack",  "metric-id",       "no-inherit",	"no-overwrite",
		"nr",	      "overwrite",  "percore",	       "ratio-to-prev", "stack-size",
		"time",
	};

	for (size_t i = 0; name.length && i < ARRAY_SIZE(settings); i++)
		if (name.start[0] == settings[i][0] && slice_equals(name, settings[i]))
			return true;
	return false;
}

static struct slice without_backslashes(struct slice text)
{
	while (text.length && slice_end(text)[-1] == '\\')
		text.length--;
	return text;
}

bool terms_next_escaped(struct slice *rest, struct term *term)
{
	if (!terms_next(rest, term))
		return false;
	term->name = without_backslashes(term->name);
	term->value = without_backslashes(term->value);
	return true;
}
