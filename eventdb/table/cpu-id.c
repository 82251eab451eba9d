/*
 * Reading a CPU id. The separator says in which base the numbers are:
 *
 *   GenuineIntel-6-8F-8      decimal family, hex model and stepping (perf)
 *   GenuineIntel,6,143,8     decimal (perf.data)
 *   6/143/8  0x06/0x8f/0x08  decimal, or hex after 0x (logs)
 *   06_8FH                   hex (Intel's manuals)
 *   Family 19h Model 01h     decimal, or hex before h (AMD's manuals, /proc/cpuinfo)
 *   0x410fd400  0x41d40      Arm's MIDR; its implementer and part
 *   0x004e1202  78,4610      POWER's PVR; its version and revision (perf.data)
 *   IBM,3931,...  0x489-...  s390; RISC-V
 */
#include "eventdb/table/cpu-id.h"

#include <errno.h>
#include <regex.h>
#include <stdio.h>

#define MAX_WORDS 8

static size_t split_words(struct slice text, const char *separators, struct slice *words)
{
	size_t count = 0, start = 0;

	for (size_t i = 0; i <= text.length; i++) {
		if (i < text.length && !strchr(separators, text.start[i]))
			continue;
		if (i > start && count == MAX_WORDS)
			return 0;
		if (i > start)
			words[count++] = (struct slice){ text.start + start, i - start };
		start = i + 1;
	}
	return count;
}

static bool read_number(struct slice word, unsigned base, uint64_t max, uint64_t *value)
{
	if (word.length > 1 && ascii_lower(slice_end(word)[-1]) == 'h') {
		word.length--;
		base = 16;
	}
	return slice_to_u64(word, base, value) == 0 && *value <= max;
}

/* `numbers` are the family, the model and perhaps the stepping. */
static bool read_x86(const struct slice *numbers, size_t count, unsigned family_base,
		     unsigned model_base, struct cpu_id *id)
{
	uint64_t family, model, stepping = 0;

	if (count < 2 || count > 3 || !read_number(numbers[0], family_base, 0x10e, &family) ||
	    !read_number(numbers[1], model_base, 0xff, &model) ||
	    (count == 3 && !read_number(numbers[2], model_base, 0xf, &stepping)))
		return false;
	id->scheme = ID_X86;
	id->first = id_key_x86((unsigned)family, (unsigned)model, (unsigned)stepping);
	id->last = count == 3 ? id->first : id->first | 0xf;
	return true;
}

static void set_text(struct cpu_id *id, struct slice text)
{
	*(char *)mempcpy(id->text, text.start, text.length) = '\0';
}

static bool read_with_vendor(struct slice spelling, struct cpu_id *id)
{
	struct slice words[MAX_WORDS];
	bool decimal = memchr(spelling.start, ',', spelling.length);
	size_t count = split_words(spelling, decimal ? ", " : "-", words);

	if (count < 3 || !ascii_is_letter(words[0].start[0]) ||
	    !read_x86(words + 1, count - 1, 10, decimal ? 10 : 16, id))
		return false;
	set_text(id, words[0]);
	return true;
}

static bool read_labelled(struct slice spelling, struct cpu_id *id)
{
	static const char labels[][9] = { "family", "model", "stepping" };
	struct slice words[MAX_WORDS], numbers[3];
	size_t count = split_words(spelling, " \t,:=", words), found = 0, at = 0;

	if (count % 2) {
		if (slice_equals_nocase(words[0], "amd") || slice_equals_nocase(words[0], "intel"))
			set_text(id,
				 slice_of(words[0].length == 3 ? "AuthenticAMD" : "GenuineIntel"));
		else if (!slice_equals_nocase(words[0], "cpu"))
			set_text(id, words[0]);
		at++;
	}
	for (; at < count; at += 2) {
		if (found == 3 || !slice_equals_nocase(words[at], labels[found]))
			return false;
		numbers[found++] = words[at + 1];
	}
	return read_x86(numbers, found, 0, 0, id);
}

static bool read_bare_numbers(struct slice spelling, struct cpu_id *id)
{
	struct slice words[MAX_WORDS];

	id->text[0] = '\0';
	return read_x86(words, split_words(spelling, "/", words), 0, 0, id) ||
	       read_x86(words, split_words(spelling, "_", words), 16, 16, id);
}

static bool read_register(struct slice spelling, struct cpu_id *id)
{
	struct slice words[MAX_WORDS];
	uint64_t value, revision;

	if (split_words(spelling, ",", words) == 2 && read_number(words[0], 10, 0xff, &value) &&
	    read_number(words[1], 10, 0xffff, &revision))
		value = value << 16 | revision;
	else if (!slice_skip_nocase(&spelling, "0x") ||
		 !read_number(spelling, 16, UINT32_MAX, &value))
		return false;

	if (value >> 24) {
		id->scheme = ID_ARM;
		id->first = id->last = id_key_arm((uint32_t)value);
	} else if (spelling.length == 5) {
		/* With no revision to go by, take the newest. */
		id->scheme = ID_ARM;
		id->first = id->last = (uint32_t)value << 8 | 0xff;
	} else {
		id->scheme = ID_PATTERN;
		snprintf(id->text, sizeof(id->text), value ? "0x%08x" : "0x%x", (unsigned)value);
	}
	return true;
}

bool cpu_id_parse(struct slice spelling, struct cpu_id *id)
{
	struct slice rest = spelling;

	*id = (struct cpu_id){ .scheme = ID_PATTERN };
	if (spelling.length >= sizeof(id->text))
		return false;
	if (read_with_vendor(spelling, id) || read_labelled(spelling, id) ||
	    read_bare_numbers(spelling, id) || read_register(spelling, id))
		return true;
	set_text(id, spelling);
	return slice_skip_nocase(&rest, "IBM,") ||
	       (slice_skip_nocase(&rest, "0x") && memchr(rest.start, '-', rest.length));
}

int pattern_matches(const char *pattern, const char *text)
{
	regmatch_t match;
	regex_t regex;
	int result = regcomp(&regex, pattern, REG_EXTENDED | REG_ICASE);

	if (result == 0) {
		result = regexec(&regex, text, 1, &match, 0);
		regfree(&regex);
	}
	if (result == REG_ESPACE)
		return -ENOMEM;
	return result == 0 && match.rm_so == 0 && text[match.rm_eo] == '\0';
}
