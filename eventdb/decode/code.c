/*
 * Reading an event's code:
 *
 *   event = hex | "r" hex [ ":" modifiers ] | pmu "/" terms "/" [ modifiers ]
 */
#include "eventdb/decode/code.h"

#include "eventdb/base/array.h"
#include "eventdb/table/terms.h"

/* perf's own terms that say how to sample or report, and nothing about what is counted. */
static const char *const passive_terms[] = {
	"name",	      "period",	     "(null)",	   "freq",
	"time",	      "call-graph",  "stack-size", "max-stack",
	"inherit",    "no-inherit",  "overwrite",  "no-overwrite",
	"percore",    "branch_type", "aux-output", "aux-sample-size",
	"aux-action", "metric-id",   "nr",	   "cpu",
};

struct reader {
	const char *input;
	struct code *code;
	struct eventdb_error *error;
};

static int blame(const struct reader *reader, struct slice span, int result)
{
	error_point_at(reader->error, reader->input, span);
	return result;
}

static void start_code(struct code *code, enum code_form form, struct slice text)
{
	memset(code, 0, offsetof(struct code, terms));
	code->form = form;
	code->text = text;
}

void code_from_attr(struct code *code, struct slice text, uint32_t type, uint64_t config,
		    uint64_t config1)
{
	start_code(code, CODE_ATTR, text);
	code->type = type;
	code->config = config;
	code->config1 = config1;
}

static bool is_passive(struct slice name)
{
	for (size_t i = 0; i < ARRAY_SIZE(passive_terms); i++)
		if (slice_equals(name, passive_terms[i]))
			return true;
	return false;
}

static int read_terms(const struct reader *reader, struct slice terms)
{
	struct code *code = reader->code;
	struct slice rest = terms;
	struct term term;

	code->form = CODE_TERMS;
	while (terms_next(&rest, &term)) {
		uint64_t value;

		if (is_passive(term.name))
			continue;
		if (!term.name.length)
			return blame(reader, terms,
				     error_set(reader->error, -EINVAL, "a term has no name"));
		if (code->term_count == CODE_MAX_TERMS)
			return blame(reader, term.name,
				     error_set(reader->error, -E2BIG, "more than %d terms",
					       CODE_MAX_TERMS));

		int result = term_number(&term, &value, reader->error);

		if (result < 0)
			return blame(reader, term.value, result);
		code->terms[code->term_count++] =
			(struct code_term){ term.name, value, !term.value.start };
	}
	if (!code->term_count)
		return blame(reader, code->text,
			     error_set(reader->error, -EINVAL, "no term says what to count"));
	return 0;
}

static int read_event(const struct reader *reader, struct slice text)
{
	struct code *code = reader->code;
	struct slice rest = text, part;

	if (memchr(text.start, '/', text.length)) {
		slice_split(&rest, '/', &code->pmu);
		return read_terms(reader, slice_split(&rest, '/', &part) ? part : rest);
	}
	slice_split(&rest, ':', &part);
	code->form = slice_skip(&part, "r") ? CODE_RAW : CODE_HEX;

	int result = slice_to_u64(part, 16, &code->config);

	if (result == -ERANGE)
		return blame(reader, part,
			     error_set(reader->error, result, "the code does not fit in 64 bits"));
	if (result < 0) {
		error_describe(reader->error, "this is not an event code");
		error_hint(reader->error, "write 0x1c3, r1c3 or cpu/event=0xc3,umask=0x1/");
		return blame(reader, text, result);
	}
	return 0;
}

int code_next(const char *input, struct slice *rest, struct code *code, struct eventdb_error *error)
{
	const struct reader reader = { input, code, error };

	start_code(code, CODE_HEX, slice_trim(*rest));
	*rest = slice_from(*rest, rest->length);
	if (!code->text.length)
		return 0;

	int result = read_event(&reader, code->text);

	return result < 0 ? result : 1;
}
