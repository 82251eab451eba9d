/* Telling event codes from the text around them. */
#include "eventdb/decode/spots.h"

#include <linux/perf_event.h>

#include "eventdb/base/array.h"

#define TYPE_BEHIND 160 /* from a dump's type to its config */
#define LINE_REACH 120	/* how much of a spot's line is read, on either side */

static bool is_word(char c)
{
	return ascii_is_alnum(c) || c == '_' || c & 0x80;
}

/* Inline, the sets are constants and cost a few comparisons. */
static inline bool is_one_of(char c, const char *set)
{
	for (; *set; set++)
		if (c == *set)
			return true;
	return false;
}

/* Steps over what `prefix` says, if it is there. */
static inline bool skip(const char **at, const char *prefix)
{
	if (**at != *prefix || strncmp(*at, prefix, strlen(prefix)) != 0)
		return false;
	*at += strlen(prefix);
	return true;
}

static inline const char *skip_word(const char *at, const char *also)
{
	for (size_t left = SPOT_AHEAD / 2; left && (is_word(*at) || is_one_of(*at, also)); left--)
		at++;
	return at;
}

static const char *furthest_back(struct spot_text text, const char *at, size_t distance)
{
	return (size_t)(at - text.start) > distance ? at - distance : text.start;
}

static const char *back_over_word(struct spot_text text, const char *at, const char *also)
{
	for (const char *limit = furthest_back(text, at, SPOT_BEHIND / 2);
	     at > limit && (is_word(at[-1]) || is_one_of(at[-1], also));)
		at--;
	return at;
}

static inline bool ends_with(struct spot_text text, const char *at, const char *ending)
{
	return slice_ends_with(slice_between(text.start, at), slice_of(ending));
}

static bool mentions(struct slice text, const char *word)
{
	return memmem(text.start, text.length, word, strlen(word)) != NULL;
}

static const char *skip_modifiers(const char *at)
{
	const char *letters = at + (*at == ':');
	const char *end =
		letters + (ascii_is_letter(*letters) ? strspn(letters, "ukhpPGHISDWe") : 0);

	return end > letters && end - letters < 12 && !is_word(*end) ? end : at;
}

/* Whether it is in the list that follows -e or --event. */
static bool is_in_event_list(struct spot_text text, const char *at)
{
	at = back_over_word(text, at, ",{}:/=.'\"-");

	const char *word = at;

	if (skip(&word, "--event="))
		return true;
	while (at > text.start && at[-1] == ' ' && word - at < 8)
		at--;
	return ends_with(text, at, " -e") || ends_with(text, at, "--event") ||
	       (at - text.start == 2 && ends_with(text, at, "-e")) || ends_with(text, at, "\n-e") ||
	       ends_with(text, at, "\t-e") || (ends_with(text, at, "of event") && *word == '\'');
}

static bool is_count_char(char c)
{
	return ascii_is_digit(c) || c == ' ' || c == '\t' || c == ',' || c == '.' || c == ';';
}

/* The length of the word of perf stat's that ends at `at`, or 0. */
static size_t label_before(struct spot_text text, const char *at)
{
	static const char labels[][16] = {
		"<not counted>", "<not supported>", "CPU", "S", "-D", "-C", "N"
	};

	if (at[-1] != '>' && (at[-1] < 'A' || at[-1] > 'Z'))
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(labels); i++)
		if (ends_with(text, at, labels[i]))
			return strlen(labels[i]);
	return 0;
}

/*
 * Whether only a count stands before it on its line, as perf stat prints them, plain or with -x.
 * It goes backwards, since in a disassembly the first step or two settle it.
 */
static bool follows_count(struct spot_text text, const char *at)
{
	const char *limit = furthest_back(text, at, LINE_REACH);
	bool has_count = false;

	while (at > limit && at[-1] != '\n') {
		size_t step = is_count_char(at[-1]) ? 1 : label_before(text, at);

		if (!step)
			return false;
		has_count |= ascii_is_digit(at[-1]) || at[-1] == '>';
		at -= step;
	}
	return has_count && (at == text.start || at[-1] == '\n');
}

static bool is_on_line_about_events(struct spot_text text, const char *at)
{
	static const char words[][8] = { "perf", "event", "count", "attr", "pmu", "pmc", "-e " };
	const char *start = furthest_back(text, at, LINE_REACH);
	const char *before = memrchr(start, '\n', (size_t)(at - start));
	const size_t ahead = strnlen(at, LINE_REACH);
	const char *end = memchr(at, '\n', ahead) ?: at + ahead;
	char line[2 * LINE_REACH + 1];

	start = before ?: start;
	*(char *)mempcpy(line, start, (size_t)(end - start)) = '\0';
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (strcasestr(line, words[i]))
			return true;
	return false;
}

/* perf script puts the event after the time and the period: "55.1234:   10000 rc0:". */
static bool follows_time(struct spot_text text, const char *at)
{
	const char *limit = furthest_back(text, at, LINE_REACH);

	while (at > limit && is_one_of(at[-1], " 0123456789"))
		at--;
	if (at == limit || *--at != ':')
		return false;
	while (at > limit && ascii_is_digit(at[-1]))
		at--;
	return at[-1] == '.' && ascii_is_digit(*at);
}

/* r8, r10, r11d, r12b. */
static bool looks_like_register(struct slice digits)
{
	const char *at = digits.start;

	if (is_one_of(slice_end(digits)[-1], "bd"))
		digits.length--;
	if (!digits.length || digits.length > 2 || !ascii_is_digit(at[0]))
		return false;
	return digits.length == 1 || (ascii_is_digit(at[1]) && memcmp(at, "32", 2) < 0);
}

static bool read_raw(struct spot_text text, const char *anchor, struct spot *spot)
{
	struct slice digits = slice_between(anchor + 1, skip_word(anchor, ""));
	const char *end = skip_modifiers(slice_end(digits));
	uint64_t code;

	if (slice_to_u64(digits, 16, &code) < 0 || is_one_of(*end, "=(/") ||
	    (is_one_of(*end, ".-") && is_word(end[1])))
		return false;
	*spot = (struct spot){ slice_between(anchor, end), end };
	if (is_in_event_list(text, anchor))
		return true;

	/* Without a digit it is a word, such as "read". */
	if (!ascii_is_digit(digits.start[0]) &&
	    strcspn(digits.start, "0123456789") >= digits.length)
		return false;
	/* A disassembly can have a number before a register too, but has more operands after it. */
	if (follows_count(text, anchor))
		return !looks_like_register(digits) ||
		       (*end != ':' && (*end != ',' || ascii_is_digit(end[1])));
	spot->is_doubtful = end == slice_end(digits);
	if (!spot->is_doubtful)
		return true;
	if (looks_like_register(digits))
		return false;
	if (*end == ':' && follows_time(text, anchor))
		return true;
	/* r151 may be a revision and rc3 a release candidate, but not in EVENTS=r151,rc3. */
	if (digits.length < 3)
		return (anchor[-1] == ',' || (*end == ',' && end[1] == 'r')) &&
		       is_on_line_about_events(text, anchor);
	return strspn(digits.start, "0123456789") < digits.length || anchor[-1] == ',' ||
	       (*end == ',' && end[1] == 'r') || is_on_line_about_events(text, anchor);
}

/* The terms around `anchor`, and their PMU if they have one. */
static bool read_terms(struct spot_text text, const char *anchor, struct spot *spot)
{
	const char *start = back_over_word(text, anchor, "=,.'()"), *end = skip_word(anchor, "=,.");

	if (start[-1] == '/' && is_word(start[-2])) {
		end = anchor + strcspn(anchor, "/\n");
		if (*end != '/' || end - anchor > SPOT_AHEAD / 2)
			return false;
		start = back_over_word(text, start - 1, "*");
		end = skip_modifiers(end + 1);
		*spot = (struct spot){ slice_between(start, end), end };
		return true;
	}
	while (is_one_of(end[-1], ",."))
		end--;
	/* Any log may say event=3; with a umask it is ours. */
	*spot = (struct spot){ slice_between(anchor, end), end };
	return mentions(spot->code, ",umask=");
}

static bool is_key(const char *at, const char *key)
{
	return *at == *key && !is_word(at[-1]) && skip(&at, key) && is_one_of(*at, " \t=:");
}

/* Whether perf could have printed it as the size of an attr. */
static bool is_attr_size(const char *at)
{
	uint64_t size;

	if (!is_key(at, "size") || is_one_of(at[-1], ".>"))
		return false;
	at += strlen("size");
	at += strspn(at, " \t=:");
	return slice_to_u64(slice_between(at, skip_word(at, "")), 0, &size) == 0 &&
	       size >= PERF_ATTR_SIZE_VER0 && size <= 4 * PERF_ATTR_SIZE_VER0 && size % 8 == 0;
}

/* The keys before a config, each NULL if absent. perf leaves out a type of 0. */
struct dump_head {
	const char *type, *size;
};

static struct dump_head find_head(struct spot_text text, const char *anchor)
{
	struct dump_head head = { NULL, NULL };
	bool is_flat = false, crossed_line = false;

	for (const char *at = anchor, *limit = furthest_back(text, anchor, TYPE_BEHIND);
	     at-- > limit && !head.type;) {
		/* What stands before any of these is another attr's. */
		if (*at == '{' || *at == '}' || (*at == '\n' && (is_flat || at[-1] == ':')) ||
		    is_key(at, "config"))
			break;
		crossed_line |= *at == '\n';
		if (is_key(at, "type")) {
			head.type = at;
		} else if (is_attr_size(at)) {
			head.size = at;
			is_flat = !crossed_line;
		}
	}
	return head;
}

/* Steps over a value, with any further operands. */
static const char *skip_expression(const char *at)
{
	const char *end = skip_word(at, "()"), *next = end + strspn(end, " ");

	while (end - at < SPOT_AHEAD / 8 &&
	       (skip(&next, "|") || skip(&next, "<<") || skip(&next, "+"))) {
		end = skip_word(next + strspn(next, " "), "()");
		next = end + strspn(end, " ");
	}
	return end;
}

/* A dump on several lines goes on while they are indented; one on a single line, to its end. */
static const char *end_of_dump(struct spot_text text, const char *at, bool is_tall)
{
	const char *limit = text.end - at > SPOT_AHEAD / 2 ? at + SPOT_AHEAD / 2 : text.end;

	for (; at < limit; at++) {
		const char *next = at + 1 + strspn(at + 1, " \t");

		if (*at == '\n' &&
		    (!is_tall || next == at + 1 || skip(&next, "type ") || skip(&next, "config ")))
			break;
		if (!is_tall && *at == '}' && at[-1] != ' ')
			break;
	}
	return at;
}

static bool read_dump(struct spot_text text, const char *anchor, struct spot *spot)
{
	const char *value = anchor + strlen("config");
	const size_t gap = strspn(value, " \t=:");

	value += gap;

	const char *first = value + (*value == '(');

	if (!gap || gap > 60 || (!ascii_is_digit(*first) && strncmp(first, "PERF_", 5) != 0))
		return false;

	const struct dump_head head = find_head(text, anchor);
	const char *start = head.type ?: head.size ?: anchor;
	const bool is_tall = start == anchor || memchr(start, '\n', (size_t)(anchor - start));
	const bool is_hex = strncmp(first, "0x", 2) == 0;

	spot->note_at = skip_expression(value);
	spot->code = slice_between(start, end_of_dump(text, spot->note_at, is_tall));
	spot->is_doubtful = false;
	if (mentions(spot->code, "bp_addr, config1") || strncmp(first, "PERF_COUNT_", 11) == 0 ||
	    (head.size && (head.type || is_hex)))
		return true;
	/* Many things have a type and a config. */
	return head.type && (is_hex || mentions(spot->code, "PERF_TYPE_") ||
			     is_on_line_about_events(text, anchor));
}

static bool read_manuals_form(struct spot_text text, const char *anchor, struct spot *spot)
{
	const char *end = anchor;

	if (skip(&end, "raw 0x")) {
		end = skip_modifiers(skip_word(end, ""));
		*spot = (struct spot){ slice_between(anchor + strlen("raw "), end), end,
				       !is_in_event_list(text, anchor) };
		spot->is_config = true;
		return !is_word(anchor[-1]);
	}
	if (skip(&end, "PMCx")) {
		end = skip_word(end, "");
		anchor = back_over_word(text, anchor, "");
	} else if (skip(&end, "Event[")) {
		end = skip_word(end, "");
		if (!skip(&end, "]"))
			return false;
	} else if (skip(&end, "EventSel=")) {
		const char *more = end = skip_word(end, "");

		while (skip(&more, " ") && ascii_is_letter(*more) &&
		       *(more = skip_word(more, "")) == '=')
			end = more = skip_word(more + 1, "");
	}
	*spot = (struct spot){ slice_between(anchor, end), end };
	return end != anchor;
}

static bool read_any(struct spot_text text, const char *anchor, struct spot *spot)
{
	const char *after = anchor;

	*spot = (struct spot){ 0 };
	if (skip(&after, "event="))
		return !is_word(anchor[-1]) && anchor[-1] != '-' && read_terms(text, anchor, spot);
	if (skip(&after, "config"))
		return !is_word(anchor[-1]) && ((*after == '=' && read_terms(text, anchor, spot)) ||
						read_dump(text, anchor, spot));
	if (*anchor != 'r' || anchor[2] == 'w')
		return read_manuals_form(text, anchor, spot);
	/* As in cpu/r1a8/. */
	if (anchor[-1] == '/' && *skip_word(anchor, "") == '/' &&
	    strncmp(back_over_word(text, anchor - 1, ""), "cpu", 3) == 0)
		return read_terms(text, anchor, spot);
	return !is_word(anchor[-1]) && !is_one_of(anchor[-1], "%$.:-+@#/\\") &&
	       read_raw(text, anchor, spot);
}

bool spot_read(struct spot_text text, const char *anchor, struct spot *spot)
{
	if (!read_any(text, anchor, spot))
		return false;
	if (is_one_of(*spot->note_at, ",;") && spot->code.start[-1] == *spot->note_at &&
	    follows_count(text, spot->code.start))
		spot->separator = *spot->note_at;
	return true;
}
