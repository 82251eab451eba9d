/* Address spaces, against plain arrays that are copied whole. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "eventdb/blocks/spaces.h"

#include <cmocka.h>

#define ADDRESSES 200
#define VERSIONS 2000

static void every_version_stays_as_it_was_made(void **state)
{
	static uint32_t expected[VERSIONS][ADDRESSES];
	static space_t versions[VERSIONS];
	struct spaces spaces = { 0 };
	unsigned seed = 1;

	(void)state;
	for (uint32_t i = 1; i < VERSIONS; i++) {
		const uint32_t parent = i % 8 ? i - 1 : (uint32_t)rand_r(&seed) % i;
		const unsigned start = (unsigned)rand_r(&seed) % ADDRESSES;
		const unsigned end = start + (unsigned)rand_r(&seed) % (i % 50 ? 8 : ADDRESSES);

		versions[i] = versions[parent];
		memcpy(expected[i], expected[parent], sizeof(expected[i]));
		for (unsigned address = start; address < end && address < ADDRESSES; address++)
			expected[i][address] = i;
		assert_int_equal(space_map(&spaces, &versions[i], start, end, i), 0);
	}
	for (size_t i = 0; i < VERSIONS; i++)
		for (unsigned address = 0; address < ADDRESSES; address++)
			assert_int_equal(space_find(&spaces, versions[i], address),
					 expected[i][address]);
	free(spaces.nodes.items);
}

/* A compiler of generated code maps one piece after another. */
static void rising_addresses_take_few_nodes_each(void **state)
{
	const uint32_t count = 50000;
	struct spaces spaces = { 0 };
	space_t space = 0;

	(void)state;
	for (uint64_t i = 1; i <= count; i++)
		assert_int_equal(space_map(&spaces, &space, i << 13, (i << 13) + 4096, (uint32_t)i),
				 0);
	assert_int_equal(space_find(&spaces, space, 777 << 13), 777);
	assert_in_range(spaces.nodes.count, count, 40 * count);
	free(spaces.nodes.items);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_version_stays_as_it_was_made),
		cmocka_unit_test(rising_addresses_take_few_nodes_each),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
