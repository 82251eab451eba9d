/*
 * Reading a perf_event_attr as perf's dumps, strace and C programs write it. All that counts is
 * the values of type, config and config1:
 *
 *   type: 4, size: 128, config: 0x20d1           config  0x1c6   { bp_addr, config1 }  0x11
 *   type=PERF_TYPE_HW_CACHE, config=PERF_COUNT_HW_CACHE_RESULT_MISS<<16|PERF_COUNT_HW_CACHE_LL
 */
#include <linux/perf_event.h>

#include "eventdb/decode/reader.h"

/* The first key is looked for this far, so that a long list is not searched for every event. */
#define FIRST_KEY_WITHIN 512

enum key {
	KEY_TYPE,
	KEY_CONFIG,
	KEY_CONFIG1,
	KEY_SIZE,
	KEY_COUNT
};

struct dump {
	struct slice values[KEY_COUNT]; /* each runs on to the end of the text; empty if absent */
	bool is_unlike_terms;		/* perf's terms could not be written so */
	const char *end;
};

static enum key key_of(struct slice word)
{
	static const char names[KEY_COUNT][8] = { "type", "config", "config1", "size" };
	enum key key = KEY_TYPE;

	while (key < KEY_COUNT && !slice_equals(word, names[key]))
		key++;
	return key;
}

static bool starts_value(struct slice text)
{
	skip_any(&text, "(");
	return text.length && (ascii_is_digit(text.start[0]) || slice_skip(&text, "PERF_"));
}

/* Finds the keys of one attr. It ends where a key comes again. */
static void find_keys(struct slice text, struct dump *dump)
{
	struct slice rest = text;
	bool in_slashes = false, found = false;

	dump->end = slice_end(text);
	while (rest.length && (found || rest.start - text.start < FIRST_KEY_WITHIN)) {
		struct slice word = take_word(&rest), value = rest;
		enum key key = in_slashes ? KEY_COUNT : key_of(word);

		if (!word.length) {
			in_slashes ^= rest.start[0] == '/' || rest.start[0] == '@';
			rest = slice_from(rest, 1);
			continue;
		}
		if (key == KEY_COUNT)
			continue;
		skip_any(&value, "}");

		bool is_assigned = slice_skip(&value, "=");

		skip_any(&value, ":");
		if (!starts_value(value))
			continue;
		/* perf writes the type first, so after a dump that left it out it is the next
		 * one's. */
		if (dump->values[key].length ||
		    (key == KEY_TYPE && dump->values[KEY_SIZE].length && !is_assigned)) {
			dump->end = word.start;
			return;
		}
		found = true;
		dump->values[key] = value;
		dump->is_unlike_terms |= !is_assigned || !ascii_is_digit(value.start[0]) ||
					 (word.start > text.start && word.start[-1] == '.');
	}
}

/* Newer versions of perf say whose a type is: "20 (uncore_imc_0)". */
static struct slice pmu_after_type(struct slice rest)
{
	struct slice name = slice_skip(&rest, "(") ? take_word(&rest) : slice_of("");

	return slice_skip(&rest, ")") && name.length && name.start[0] >= 'a' ? name : slice_of("");
}

static int read_dump(const struct reader *reader, struct dump *dump)
{
	struct code *code = reader->code;
	uint64_t values[KEY_SIZE] = { 0 };

	for (enum key key = KEY_TYPE; key < KEY_SIZE; key++)
		if (dump->values[key].length &&
		    read_value(reader, &dump->values[key], &values[key]) < 0)
			return -EINVAL;
	if (values[KEY_TYPE] >= NO_TYPE)
		return reader_fail(reader, code->text, -ERANGE, "the type does not fit in 32 bits");
	/* perf leaves out what is 0. A config with no size beside it was picked from a dump. */
	if (dump->values[KEY_TYPE].start)
		code->type = (uint32_t)values[KEY_TYPE];
	else if (code->type == NO_TYPE && dump->values[KEY_SIZE].start)
		code->type = PERF_TYPE_HARDWARE;
	else if (code->type == NO_TYPE)
		code->form = CODE_RAW;
	if (dump->values[KEY_TYPE].start && values[KEY_TYPE] > PERF_TYPE_BREAKPOINT)
		code->pmu = pmu_after_type(dump->values[KEY_TYPE]);
	code->config = values[KEY_CONFIG];
	code->config1 = values[KEY_CONFIG1];
	return 1;
}

/* PERF_COUNT_HW_CPU_CYCLES, with nothing around it. */
static int read_constant(const struct reader *reader, struct slice *rest)
{
	struct slice start = *rest;
	struct code *code = reader->code;

	code_from_attr(code, start, NO_TYPE, 0, 0);
	if (read_value(reader, rest, &code->config) < 0) {
		*rest = slice_from(*rest, rest->length);
		return -EINVAL;
	}
	/* Its modifiers say when to count, and not what. */
	if (slice_skip(rest, ":"))
		do
			take_word(rest);
		while (slice_skip(rest, ":") || slice_skip(rest, "="));
	code->text = slice_trim(slice_between(start.start, rest->start));
	return 1;
}

int read_attr(const struct reader *reader, struct slice *rest)
{
	struct slice text = *rest;
	struct dump dump = { 0 };

	slice_skip(&text, "perf::");

	struct slice constant = text;

	skip_any(&constant, "(");
	if (slice_skip(&constant, "PERF_COUNT_")) {
		*rest = text;
		return read_constant(reader, rest);
	}
	find_keys(text, &dump);

	bool has_type = dump.values[KEY_TYPE].length, has_config = dump.values[KEY_CONFIG].length;
	bool has_size = dump.values[KEY_SIZE].length;

	if (dump.values[KEY_CONFIG1].length && dump.is_unlike_terms && !has_config && !has_type) {
		*rest = slice_from(*rest, rest->length);
		reader_fail(reader, text, -EINVAL, "this config1 comes without its config");
		error_hint(reader->error, "give the whole dump as one operand, or to --annotate");
		return -EINVAL;
	}
	/* "config=1" and "type=5,eventid=1" are perf's terms. */
	if (has_type + has_config + has_size < 2 &&
	    !((has_type || has_config) && dump.is_unlike_terms))
		return 0;
	*rest = slice_between(dump.end, slice_end(text));
	code_from_attr(reader->code, slice_trim(slice_between(text.start, dump.end)), NO_TYPE, 0,
		       0);
	return read_dump(reader, &dump);
}
