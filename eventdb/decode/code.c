/*
 * Reading a list of events, leniently, since it was pasted from anywhere:
 *
 *   list   = [ "-e" ] event { "," event }           with perf's braces around any of them
 *   event  = [ prefix "::" ] head [ "/" terms [ "/" modifiers ] ]  |  terms  |  attr  |  manual
 *   head   = ( number | name ) { ":" modifiers }  |  pmu
 *
 * Metrics write "@" for "/", and a backslash before "," and "=".
 */
#include "eventdb/decode/reader.h"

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
		return read_umask(reader, &suffix) < 0 ? -EINVAL
						       : reader_add_suffix(reader, suffix);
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
		return reader_add_terms(reader, code->text);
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
	result = reader_add_terms(reader, terms);
	return result < 0 ? result : reader_add_suffix(reader, suffix);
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
