/*
 * Reading an event's fields as Intel's manuals, web pages and JSON files write them:
 *
 *   EventSel=D1H UMask=01H CMask=2      Event select 2EH, Umask 41H      C3H/01H
 *   "EventCode": "0xc3", "UMask": "0x01"
 */
#include "eventdb/base/array.h"
#include "eventdb/decode/reader.h"

#define SEPARATORS "=:\""

static const struct {
	char name[28], term[12];
} fields[] = {
	{ "Event", "event" },
	{ "EventSel", "event" },
	{ "EventSelect", "event" },
	{ "EventCode", "event" },
	{ "ev_sel", "event" },
	{ "UMask", "umask" },
	{ "UnitMask", "umask" },
	{ "CMask", "cmask" },
	{ "CounterMask", "cmask" },
	{ "Inv", "inv" },
	{ "Invert", "inv" },
	{ "Edge", "edge" },
	{ "EdgeDetect", "edge" },
	{ "edge_det", "edge" },
	{ "AnyThread", "any" },
	{ "PortMask", "ch_mask" },
	{ "FCMask", "fc_mask" },
	{ "MSRValue", "config1" },
	{ "MSR_OFFCORE_RSPx", "offcore_rsp" },
	{ "MSR_PEBS_FRONTEND", "frontend" },
	{ "MSR_PEBS_LD_LAT_THRESHOLD", "ldlat" },
};

/* What stands beside the fields, and does not change what is counted. */
static const char remarks[][20] = { "Counter",	    "CounterHTOff",  "PEBS",
				    "Precise",	    "Architectural", "Speculative",
				    "AtRetirement", "MSRIndex",	     "DataLinearAddress" };

const char *term_of_field(struct slice name)
{
	for (size_t i = 0; i < ARRAY_SIZE(fields) && name.length; i++)
		if (ascii_lower(name.start[0]) == ascii_lower(fields[i].name[0]) &&
		    slice_equals_nocase(name, fields[i].name))
			return fields[i].term;
	return NULL;
}

static bool is_remark(struct slice word)
{
	for (size_t i = 0; i < ARRAY_SIZE(remarks); i++)
		if (slice_equals_nocase(word, remarks[i]))
			return true;
	return false;
}

/* Takes a field's name, with the "select" of "Event select" and the "(3F7H)" of a register. */
static struct slice take_key(struct slice *rest)
{
	static const char fillers[][8] = { "select", "code", "number", "num", "value", "detect" };
	struct slice key = take_word(rest), after = *rest, registers;

	if (slice_skip(&after, "(") && slice_split(&after, ')', &registers))
		*rest = after;
	skip_any(&after, "");

	struct slice word = take_word(&after);

	if (slice_equals_nocase(word, "mask") &&
	    (slice_equals_nocase(key, "unit") || slice_equals_nocase(key, "counter"))) {
		*rest = after;
		return slice_of(ascii_lower(key.start[0]) == 'u' ? "UMask" : "CMask");
	}
	for (size_t i = 0; i < ARRAY_SIZE(fillers); i++)
		if (slice_equals_nocase(word, fillers[i]))
			*rest = after;
	return key;
}

static int read_field(const struct reader *reader, struct slice key, struct slice *rest)
{
	const char *term = term_of_field(key);
	struct code_term read = { key, 1 };
	struct slice after = *rest;

	skip_any(&after, "\"");

	bool is_assigned = after.length && (after.start[0] == '=' || after.start[0] == ':');

	skip_any(&after, SEPARATORS ".(");

	struct slice value = take_word(&after);
	/* perf's own "event=60" is decimal; a manual's "Event 60" is not. */
	bool is_hex =
		term && (!is_assigned || !slice_equals(key, term)) && strcmp(term, "cmask") != 0;
	bool is_flag = !is_assigned && (!term || strcmp(term, "inv") == 0 ||
					strcmp(term, "edge") == 0 || strcmp(term, "any") == 0);

	if (number_parse(value, is_hex && !is_flag ? 16 : 0, &read.value) == 0)
		*rest = after;
	else if (!is_flag)
		return reader_fail(reader, value, -EINVAL, "%.*s needs a number", SLICE_ARGS(key));
	return reader_add_term(reader, read);
}

/* C3H/01H */
static bool read_pair(const struct reader *reader, struct slice *rest)
{
	struct slice after = *rest, event = take_word(&after);
	struct code *code = reader->code;

	skip_any(&after, "");
	if (!slice_skip(&after, "/"))
		return false;
	skip_any(&after, "");
	code->terms[0] = (struct code_term){ slice_of("event") };
	code->terms[1] = (struct code_term){ slice_of("umask") };
	if (number_parse(event, 16, &code->terms[0].value) < 0 ||
	    number_parse(take_word(&after), 16, &code->terms[1].value) < 0 ||
	    (after.length && after.start[0] != ',' && after.start[0] != '}'))
		return false;
	code->form = CODE_TERMS;
	code->term_count = 2;
	code->text = slice_between(rest->start, after.start);
	*rest = after;
	return true;
}

/* Whether a space stands between two words, as it never does in perf's terms. */
static bool has_spaced_words(struct slice text)
{
	while (text.length) {
		struct slice word = take_word(&text), after = text;

		skip_any(&after, "");
		if (word.length && after.length && is_word_char(after.start[0]))
			return true;
		text = slice_from(after, !word.length && after.start == text.start && after.length);
	}
	return false;
}

static bool starts_with_field(struct slice text)
{
	struct slice rest = text;

	slice_skip(&rest, "\"");

	struct slice key = take_word(&rest);
	const char *term = rest.length && rest.start[0] != ',' ? term_of_field(key) : NULL;

	if (!term || !(ascii_is_space(rest.start[0]) || strchr(SEPARATORS, rest.start[0])))
		return false;
	skip_any(&rest, "");
	return !slice_skip(&rest, "=") || key.start[0] != ascii_lower(key.start[0]) ||
	       has_spaced_words(text);
}

int read_manual(const struct reader *reader, struct slice *rest)
{
	if (read_pair(reader, rest))
		return 1;
	if (!starts_with_field(*rest))
		return 0;

	struct slice text = *rest;
	bool in_remark = false;
	uint64_t number;
	int result = 0;

	*rest = slice_from(*rest, rest->length);
	reader->code->form = CODE_TERMS;
	for (skip_any(&text, "\""); text.length && result == 0;
	     skip_any(&text, ",;.[])}" SEPARATORS)) {
		const bool follows_comma = text.start > reader->input && text.start[-1] == ',';
		struct slice key = take_key(&text);

		if (!key.length)
			return reader_fail(reader, text, -EINVAL, "a field's name is missing here");
		/* A remark may list numbers. So may a field: any of "B7H,BBH" is the same event. */
		bool is_listed =
			(in_remark || follows_comma) && number_parse(key, 16, &number) == 0;

		in_remark = is_remark(key) || (in_remark && is_listed);
		if (!in_remark && !is_listed)
			result = read_field(reader, key, &text);
	}
	return result < 0 ? result : 1;
}
