/* How alike two events are, by the words of their names and descriptions. */
#include "eventdb/query/likeness.h"

#include "eventdb/base/array.h"
#include "eventdb/base/hash.h"

/* Beginnings and spellings that changed between generations, while the events stayed. */
static const struct respelling {
	char from[18], to[8];
} beginnings[] = {
	{ "OFFCORE_RESPONSE.", "ocr" }, { "UNC_C_", "unc cha" }, { "UNC_Q_", "unc upi" },
}, spellings[] = {
	{ "llc", "l3" },	    { "instruction", "inst" }, { "instr", "inst" },
	{ "branch", "br" },	    { "branche", "br" },       { "brn", "br" },
	{ "mispredicted", "misp" }, { "mispredict", "misp" },  { "mis", "miss" },
	{ "misse", "miss" },	    { "missed", "miss" },      { "ret", "retired" },
	{ "conditional", "cond" },  { "op", "uop" },	       { "the", "" },
	{ "of", "" },		    { "a", "" },	       { "that", "" },
	{ "count", "" },	    { "number", "" },	       { "this", "" },
	{ "event", "" },
};

static void add_word(struct words *words, struct slice word)
{
	if (word.length > 2 && ascii_lower(word.start[word.length - 1]) == 's' &&
	    ascii_lower(word.start[word.length - 2]) != 's')
		word.length--;
	for (size_t i = 0; i < ARRAY_SIZE(spellings); i++) {
		if (spellings[i].from[0] == ascii_lower(word.start[0]) &&
		    slice_equals_nocase(word, spellings[i].from)) {
			word = slice_of(spellings[i].to);
			break;
		}
	}

	uint32_t hash = (uint32_t)(hash_name(word) >> 32);
	size_t at = words->count;

	while (at && words->hashes[at - 1] > hash)
		at--;
	if (!word.length || words->count == WORDS_MAX || (at && words->hashes[at - 1] == hash))
		return;
	memmove(words->hashes + at + 1, words->hashes + at, (words->count++ - at) * sizeof(hash));
	words->hashes[at] = hash;
}

static void add_words(struct words *words, struct slice text)
{
	for (size_t at = 0, length; at < text.length; at += length + 1) {
		for (length = 0;
		     at + length < text.length && ascii_is_alnum(text.start[at + length]);)
			length++;
		if (length)
			add_word(words, (struct slice){ text.start + at, length });
	}
}

void words_of(struct words *words, const char *text)
{
	struct slice rest = slice_of(text);
	const char *last_part = strrchr(text, '.');

	words->count = 0;
	for (size_t i = 0; i < ARRAY_SIZE(beginnings); i++)
		if (slice_skip(&rest, beginnings[i].from))
			add_words(words, slice_of(beginnings[i].to));
	/* Newer offcore names say nothing where any snoop result counts. */
	if (last_part && last_part > rest.start && strcmp(last_part, ".ANY_SNOOP") == 0)
		rest = slice_between(rest.start, last_part);
	add_words(words, rest);
}

unsigned words_likeness(const struct words *a, const struct words *b)
{
	size_t shared = 0;

	for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
		uint32_t x = a->hashes[i], y = b->hashes[j];

		shared += x == y;
		i += x <= y;
		j += x >= y;
	}
	return shared ? (unsigned)(200 * shared / (a->count + b->count)) : 0;
}

bool texts_read_the_same(const char *a, const char *b)
{
	for (;; a++, b++) {
		while (*a && !ascii_is_alnum(*a))
			a++;
		while (*b && !ascii_is_alnum(*b))
			b++;
		if (!*a || ascii_lower(*a) != ascii_lower(*b))
			return *a == *b;
	}
}
