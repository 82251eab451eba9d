/*
 * Reading a list of events, leniently, since it was pasted from anywhere:
 *
 *   list   = [ "-e" ] event { "," event }           with perf's braces around any of them
 *   event  = [ prefix "::" ] head [ "/" terms [ "/" modifiers ] ]  |  terms  |  attr  |  manual
 *   head   = ( number | name ) { ":" modifiers }  |  pmu
 *   number = [ "0x" ] hex [ "ull" | "H" ]  |  ( "r" | "raw " ) hex  |  "Event[" hex "]"
 *          | [ unit ] "PMCx" hex
 *
 * Metrics write "@" for "/", and a backslash before "," and "=".
 */
#include "eventdb/base/array.h"
#include "eventdb/decode/reader.h"
#include "eventdb/encode/suffix.h"
#include "eventdb/table/names.h"
#include "eventdb/table/terms.h"

/* perf's own terms that say how to sample or report, and nothing about what is counted. */
static const char passive_terms[][16] = {
	"name",	      "period",	     "(null)",	   "freq",
	"time",	      "call-graph",  "stack-size", "max-stack",
	"inherit",    "no-inherit",  "overwrite",  "no-overwrite",
	"percore",    "branch_type", "aux-output", "aux-sample-size",
	"aux-action", "metric-id",   "nr",	   "cpu",
};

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

struct slice take_word(struct slice *rest)
{
	struct slice word = { rest->start, 0 };

	while (word.length < rest->length && is_word_char(word.start[word.length]))
		word.length++;
	*rest = slice_from(*rest, word.length);
	return word;
}

void skip_any(struct slice *rest, const char *characters)
{
	while (rest->length && (ascii_is_space(rest->start[0]) ||
				(rest->start[0] && strchr(characters, rest->start[0]))))
		*rest = slice_from(*rest, 1);
}

int number_parse(struct slice text, unsigned base, uint64_t *value)
{
	if (text.length && ascii_lower(slice_end(text)[-1]) == 'h')
		return slice_to_u64((struct slice){ text.start, text.length - 1 }, 16, value);
	/* Without its digit, "full" would be 0xf. */
	for (int i = 0; i < 3 && text.length > 1 && ascii_is_digit(text.start[0]); i++)
		if (ascii_lower(slice_end(text)[-1]) == 'l' ||
		    ascii_lower(slice_end(text)[-1]) == 'u')
			text.length--;
	return slice_to_u64(text, base, value);
}

static bool is_passive(struct slice name)
{
	for (size_t i = 0; i < ARRAY_SIZE(passive_terms); i++)
		if (name.length && name.start[0] == passive_terms[i][0] &&
		    slice_equals(name, passive_terms[i]))
			return true;
	return false;
}

int reader_add_term(const struct reader *reader, struct code_term term)
{
	struct code *code = reader->code;
	const char *perf_name = term.is_bare ? NULL : term_of_field(term.name);

	if (is_passive(term.name))
		return 0;
	if (code->term_count == CODE_MAX_TERMS)
		return reader_fail(reader, code->text, -E2BIG, "more than %d terms",
				   CODE_MAX_TERMS);
	if (perf_name)
		term.name = slice_of(perf_name);
	/* Two events were run together, and one would be lost. */
	for (size_t i = 0; i < code->term_count && slice_equals(term.name, "event"); i++)
		if (slice_equals(code->terms[i].name, "event"))
			return reader_fail(reader, code->text, -EINVAL, "'event' is given twice");
	code->terms[code->term_count++] = term;
	return 0;
}

static struct slice without_backslashes(struct slice text)
{
	while (text.length && slice_end(text)[-1] == '\\')
		text.length--;
	return text;
}

static int read_terms(const struct reader *reader, struct slice terms)
{
	struct slice rest = terms;
	struct term term;
	int result = 0;

	while (result == 0 && terms_next(&rest, &term)) {
		struct code_term read = { without_backslashes(term.name),
					  .is_bare = !term.value.start };

		term = (struct term){ read.name, without_backslashes(term.value) };
		if (!term.name.length)
			return reader_fail(reader, terms, -EINVAL, "a term has no name");
		if (!is_passive(term.name) &&
		    (result = term_number(&term, &read.value, reader->error)) < 0) {
			if (!term.value.length ||
			    !pmu_name_is_of_kind(reader->code->pmu, slice_of("hisi_ptt")))
				return reader_blame(reader, term.value, result);
			read.word = term.value;
		}
		result = reader_add_term(reader, read);
	}
	return result;
}

static int read_suffix(const struct reader *reader, struct slice text)
{
	struct suffix suffix;

	suffix.modifiers = (struct modifiers){ 0 };
	suffix.count = 0;
	slice_skip(&text, ":");

	int result = suffix_parse(&suffix, reader->input, text, reader->error);

	for (size_t i = 0; i < suffix.count && result == 0; i++)
		result = reader_add_term(
			reader, (struct code_term){ suffix.terms[i].name, suffix.terms[i].value });
	return result;
}

static bool has_digit(struct slice text)
{
	for (size_t i = 0; i < text.length; i++)
		if (ascii_is_digit(text.start[i]))
			return true;
	return false;
}

static bool skip_amd_unit(struct slice *text, struct code *code)
{
	static const char units[][2][8] = {
		{ "PMCx", "" },		  { "L3PMCx", "amd_l3" }, { "DFPMCx", "amd_df" },
		{ "UMCPMCx", "amd_umc" }, { "NBPMCx", "amd_nb" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
		if (slice_skip_nocase(text, units[i][0])) {
			code->pmu = slice_of(units[i][1]);
			return true;
		}
	}
	return false;
}

/* -EINVAL if it is no number, and so perhaps a name. */
static int read_number(struct code *code, struct slice text)
{
	code->form = CODE_RAW;
	if (slice_skip(&text, "raw "))
		return slice_to_u64(slice_trim(text), 16, &code->config);
	/* "read" is a name before it is a code. */
	if (has_digit(text) && slice_skip_nocase(&text, "r"))
		return slice_to_u64(text, 16, &code->config);
	if (text.length && slice_end(text)[-1] == ']' && slice_skip_nocase(&text, "Event["))
		return slice_to_u64((struct slice){ text.start, text.length - 1 }, 16,
				    &code->config);
	code->form = CODE_PMC;
	if (skip_amd_unit(&text, code))
		return slice_to_u64(text, 16, &code->config);
	code->form = CODE_HEX;

	int result = number_parse(text, 16, &code->config);

	/* Programs do not pad decimal numbers with zeros, and one digit reads the same both ways.
	 */
	if (text.length < 2 || text.start[0] == '0' || slice_to_u64(text, 10, &code->decimal) < 0)
		return result;
	code->form = CODE_DIGITS;
	if (result == -ERANGE)
		code->config = 0; /* only decimal */
	return 0;
}

static bool could_be_name(struct slice text)
{
	struct slice rest = text;

	if (slice_skip_nocase(&rest, "0x") || !text.length || !is_word_char(text.start[0]))
		return false;
	for (size_t i = 0; i < text.length; i++)
		if (text.start[i] <= ' ' || text.start[i] > '~')
			return false;
	return true;
}

/* The 0x01 of 0xc3:0x01. */
static int read_umask(const struct reader *reader, struct slice *suffix)
{
	struct code_term umask = { slice_of("umask") };
	struct slice rest = *suffix, part;

	if (!slice_split(&rest, ':', &part) || !slice_skip_nocase(&part, "0x") ||
	    slice_to_u64(part, 16, &umask.value) < 0)
		return 0;
	*suffix = rest;
	return reader_add_term(reader, umask);
}

static int read_head(const struct reader *reader, struct slice head)
{
	struct code *code = reader->code;
	struct slice suffix = head, first = head;

	slice_split(&suffix, ':', &first);

	int result = read_number(code, first);

	if (result == 0)
		return read_umask(reader, &suffix) < 0 ? -EINVAL : read_suffix(reader, suffix);
	if (result == -ERANGE)
		return reader_fail(reader, first, result, "the code does not fit in 64 bits");
	if (!could_be_name(head)) {
		reader_fail(reader, head, result, "this is no event's code or name");
		error_hint(
			reader->error, "%s",
			memchr(head.start, ' ', head.length)
				? "separate events with commas; --annotate finds codes in other text"
				: "write 0x1c3, r1c3, cpu/event=0xc3,umask=0x1/ or a name");
		return result;
	}
	code->form = CODE_NAME;
	code->name = head;
	code->pmu.length = 0;
	return 0;
}

/* Takes the text before the first of `stops` that is outside single quotes. */
static struct slice take_until(struct slice *rest, const char *stops)
{
	struct slice taken = { rest->start, 0 };

	for (bool quoted = false; taken.length < rest->length; taken.length++) {
		char c = taken.start[taken.length];

		quoted ^= c == '\'';
		if (!quoted && !is_word_char(c) && c && strchr(stops, c))
			break;
	}
	*rest = slice_from(*rest, taken.length);
	return slice_trim(taken);
}

static int read_event(const struct reader *reader, struct slice *rest)
{
	struct code *code = reader->code;
	struct slice whole = *rest, head = take_until(rest, ",}/@"), probe = head;
	struct slice terms = { NULL, 0 }, suffix = { "", 0 };

	take_until(&probe, ":=");
	if (slice_skip(&probe, "=")) {
		*rest = whole;
		code->form = CODE_TERMS;
		code->text = take_until(rest, "}");
		return read_terms(reader, code->text);
	}
	if (slice_skip(rest, "/") || slice_skip(rest, "@")) {
		/* pcm writes no closing slash. */
		terms = take_until(rest, "/@");
		*rest = slice_from(*rest, rest->length > 0);
		suffix = take_until(rest, ",}");
	}
	code->text = slice_trim(slice_between(whole.start, rest->start));

	const char *colons = memmem(head.start, head.length, "::", 2);

	if (colons) {
		code->prefix = slice_between(head.start, colons);
		head = slice_between(colons + 2, slice_end(head));
		if (slice_equals_nocase(code->prefix, "perf"))
			code->prefix.length = 0;
	}

	int result = head.length ? read_head(reader, head)
				 : reader_fail(reader, code->text, -EINVAL,
					       "a PMU or an event is missing here");

	if (result < 0 || !terms.start)
		return result;
	/* Only a CPU can tell whether it is a PMU, or an event with terms. */
	if (code->form == CODE_NAME) {
		code->form = CODE_TERMS;
		code->pmu = code->name;
		code->name.length = 0;
	}
	result = read_terms(reader, terms);
	return result < 0 ? result : read_suffix(reader, suffix);
}

/*
 * Steps past what surrounds events: commas, braces, a group's modifiers, and perf's option. False
 * if the braces were no group's, as in a dump's "{ sample_period, sample_freq } 4000".
 */
static bool skip_punctuation(struct slice *rest)
{
	slice_skip(rest, "\xef\xbb\xbf");
	for (;;) {
		skip_any(rest, ",{");
		if (slice_skip(rest, "}")) {
			if (slice_skip(rest, ":"))
				take_word(rest);
			skip_any(rest, "}");
			if (rest->length && rest->start[0] != ',')
				return false;
		} else if (!slice_skip(rest, "-e ") && !slice_skip(rest, "--event=") &&
			   !slice_skip(rest, "--event ")) {
			break;
		}
	}
	*rest = slice_trim(*rest);
	/* A shell's quotes, pasted along with the list. */
	if (rest->length > 1 && (rest->start[0] == '\'' || rest->start[0] == '"') &&
	    memchr(rest->start + 1, rest->start[0], rest->length - 1) == slice_end(*rest) - 1) {
		*rest = (struct slice){ rest->start + 1, rest->length - 2 };
		skip_any(rest, ",{");
	}
	return true;
}

int code_next(const char *input, struct slice *rest, struct code *code, struct eventdb_error *error)
{
	const struct reader reader = { input, code, error };

	bool is_separated = skip_punctuation(rest);

	start_code(code, CODE_HEX, *rest);
	if (!is_separated) {
		*rest = slice_from(*rest, rest->length);
		return reader_fail(&reader, code->text, -EINVAL, "a ',' must follow a group");
	}
	if (!rest->length)
		return 0;

	int result = read_attr(&reader, rest);

	if (result == 0)
		result = read_manual(&reader, rest);
	if (result == 0)
		result = read_event(&reader, rest);
	return result < 0 ? result : 1;
}
