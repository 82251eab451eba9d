/* Telling event codes from the text around them. */
#include "eventdb/decode/spots.h"

#include "eventdb/base/array.h"

typedef unsigned char bytes_t __attribute__((vector_size(16)));

#define TYPE_BEHIND 160 /* from a dump's type to its config */

static bytes_t load(const char *at)
{
	bytes_t bytes;

	memcpy(&bytes, at, sizeof(bytes));
	return bytes;
}

static bytes_t are_letters(bytes_t bytes, unsigned char last)
{
	return (bytes_t)((bytes_t)((bytes | 0x20) - 'a') <= (unsigned char)(last - 'a'));
}

static bytes_t are_hex(bytes_t bytes)
{
	return (bytes_t)((bytes_t)(bytes - '0') <= 9) | are_letters(bytes, 'f');
}

/* Sixteen places at once, by a few letters of each anchor: most text has none for pages. */
static bytes_t anchors_at(const char *at)
{
	bytes_t first = load(at), second = load(at + 1), third = load(at + 2);
	bytes_t fourth = load(at + 3), sixth = load(at + 5);
	bytes_t stays_hex = ((bytes_t)(third == 'x') | are_hex(third)) &
			    (are_hex(fourth) | ~are_letters(fourth, 'z'));
	bytes_t raw = (bytes_t)(first == 'r') & are_hex(second) &
		      (~are_letters(third, 'z') | stays_hex | (bytes_t)(third == 'w'));
	bytes_t event = (bytes_t)((first | 0x20) == 'e') & (bytes_t)(second == 'v') &
			(bytes_t)((sixth == '=') | (sixth == '[') | (sixth == 'S'));
	bytes_t config = (bytes_t)((first == 'c') & (fourth == 'f') & (sixth == 'g'));
	bytes_t amd = (bytes_t)((first == 'P') & (fourth == 'x'));

	return (raw | event | config | amd) & ~are_letters(load(at - 1), 'z');
}

const char *spot_next_anchor(const char *from, const char *limit)
{
	for (; from < limit; from += sizeof(bytes_t)) {
		bytes_t found = anchors_at(from);
		uint64_t halves[2];

		memcpy(halves, &found, sizeof(halves));
		if (!(halves[0] | halves[1]))
			continue;
		for (size_t i = 0;; i++)
			if (found[i])
				return from + i < limit ? from + i : limit;
	}
	return limit;
}

static bool is_word(char c)
{
	return ascii_is_letter(c) || ascii_is_digit(c) || c == '_' || c & 0x80;
}

static bool is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

/* Steps over what `prefix` says, if it is there. */
static bool skip(const char **at, const char *prefix)
{
	if (strncmp(*at, prefix, strlen(prefix)) != 0)
		return false;
	*at += strlen(prefix);
	return true;
}

static const char *skip_word(const char *at, const char *also)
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

static bool ends_with(struct spot_text text, const char *at, const char *ending)
{
	size_t length = strlen(ending);

	return (size_t)(at - text.start) >= length && memcmp(at - length, ending, length) == 0;
}

static const char *skip_modifiers(const char *at)
{
	const char *letters = at + (*at == ':'), *end = letters + strspn(letters, "ukhpPGHISDWe");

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

/* Whether only a count stands before it on its line, as perf stat prints them, plain or with -x. */
static bool follows_count(struct spot_text text, const char *at)
{
	static const char labels[][16] = {
		"<not counted>", "<not supported>", "CPU", "S", "-D", "-C", "N"
	};
	const char *limit = furthest_back(text, at, 120),
		   *next = memrchr(limit, '\n', (size_t)(at - limit));
	bool has_count = false;

	if (!next && limit != text.start)
		return false;
	for (next = next ? next + 1 : limit; next < at;) {
		const char *before = next;

		for (size_t i = 0; i < ARRAY_SIZE(labels) && next == before; i++)
			skip(&next, labels[i]);
		if (next == before && !is_one_of(*next++, "0123456789 \t,.;"))
			return false;
		has_count |= ascii_is_digit(*before) || *before == '<';
	}
	return has_count;
}

/* r8, r10, r11d, r12b. */
static bool looks_like_register(struct slice digits)
{
	uint64_t number;

	if (is_one_of(slice_end(digits)[-1], "bd"))
		digits.length--;
	return digits.length <= 2 && slice_to_u64(digits, 10, &number) == 0 && number < 32;
}

static bool read_raw(struct spot_text text, const char *anchor, struct spot *spot)
{
	struct slice digits = slice_between(anchor + 1, skip_word(anchor, ""));
	const char *end = skip_modifiers(slice_end(digits));
	uint64_t code;

	if (is_word(anchor[-1]) || is_one_of(anchor[-1], "%$.:-+@#/\\") ||
	    slice_to_u64(digits, 16, &code) < 0 || is_one_of(*end, "=(/") ||
	    (is_one_of(*end, ".-") && is_word(end[1])))
		return false;
	*spot = (struct spot){ slice_between(anchor, end), end };
	if (is_in_event_list(text, anchor))
		return true;

	/* Without a digit it is a word, such as "read". */
	if (strcspn(digits.start, "0123456789") >= digits.length)
		return false;
	/* A disassembly can have a number before a register too, but has more operands after it. */
	if (follows_count(text, anchor))
		return !looks_like_register(digits) ||
		       (*end != ':' && (*end != ',' || ascii_is_digit(end[1])));
	spot->is_doubtful = end == slice_end(digits);
	return !spot->is_doubtful || (digits.length >= 3 && !looks_like_register(digits));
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
	return memmem(anchor, spot->code.length, ",umask=", strlen(",umask=")) != NULL;
}

static const char *find_type(struct spot_text text, const char *anchor)
{
	for (const char *at = anchor, *limit = furthest_back(text, anchor, TYPE_BEHIND);
	     at-- > limit;)
		if (*at == 't' && !is_word(at[-1]) && strncmp(at, "type", 4) == 0 &&
		    is_one_of(at[4], " \t=:"))
			return at;
	return NULL;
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
	const char *value = anchor + strlen("config"), *type = find_type(text, anchor);
	size_t gap = strspn(value, " \t=:");
	bool is_tall = type ? memchr(type, '\n', (size_t)(anchor - type)) != NULL : true;

	if (!gap || gap > 60 ||
	    (!ascii_is_digit(value[gap]) && strncmp(value + gap, "PERF_", 5) != 0))
		return false;
	spot->note_at = skip_word(value + gap, "|<");
	spot->code = slice_between(type ? type : anchor, end_of_dump(text, spot->note_at, is_tall));
	spot->is_doubtful = false;
	return type || memmem(spot->code.start, spot->code.length, "bp_addr, config1",
			      strlen("bp_addr, config1"));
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

bool spot_read(struct spot_text text, const char *anchor, struct spot *spot)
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
	return read_raw(text, anchor, spot);
}
