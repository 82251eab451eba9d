/* Matching names and descriptions, against the C library's own matchers. */
#include <fnmatch.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "eventdb/query/pattern.h"

#include <cmocka.h>

static void fill(char *text, size_t length, const char *alphabet, unsigned *seed)
{
	for (size_t i = 0; i < length; i++)
		text[i] = alphabet[(size_t)rand_r(seed) % strlen(alphabet)];
	text[length] = '\0';
}

/* '_' and DEL differ only in the bit that tells the cases apart. */
static void find_nocase_agrees_with_strcasestr(void **state)
{
	unsigned seed = 1;

	(void)state;
	for (size_t round = 0; round < 20000; round++) {
		char text[80], word[8];

		fill(text, round % sizeof(text), "aAbB_\x7f", &seed);
		fill(word, round % 7, "aAbB_\x7f", &seed);
		assert_ptr_equal(find_nocase(slice_of(text), slice_of(word)),
				 strcasestr(text, word));
	}
}

static void a_glob_agrees_with_fnmatch(void **state)
{
	unsigned seed = 2;

	(void)state;
	for (size_t round = 0; round < 20000; round++) {
		char name[8], glob[8];

		fill(name, round % 5, "aAb*", &seed);
		fill(glob, 1 + round % 7, "aaB**?[]!\\", &seed);

		struct pattern pattern = pattern_of(glob);

		if (pattern.is_glob)
			assert_int_equal(patterns_match(&pattern, 1, name),
					 fnmatch(glob, name, FNM_CASEFOLD) == 0);
	}
}

static void every_pattern_that_matches_remembers_it(void **state)
{
	struct pattern patterns[] = { pattern_of("miss"), pattern_of("l2*"), pattern_of("hit") };

	(void)state;
	assert_true(patterns_match(patterns, 3, "L2_RQSTS.MISS"));
	assert_true(patterns[0].has_matched);
	assert_true(patterns[1].has_matched);
	assert_false(patterns[2].has_matched);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(find_nocase_agrees_with_strcasestr),
		cmocka_unit_test(a_glob_agrees_with_fnmatch),
		cmocka_unit_test(every_pattern_that_matches_remembers_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
