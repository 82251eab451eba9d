/* Reading and writing ranges such as 0-3,8. */
#include "eventdb/machine/cpu-list.h"

#include <stdlib.h>

#include "eventdb/base/order.h"
#include "eventdb/base/text.h"

static bool read_range(struct slice range, uint64_t *first, uint64_t *last)
{
	const char *dash = memchr(range.start, '-', range.length);
	struct slice low = dash ? slice_between(range.start, dash) : range;
	struct slice high = dash ? slice_between(dash + 1, slice_end(range)) : range;

	return slice_to_u64(slice_trim(low), 10, first) == 0 &&
	       slice_to_u64(slice_trim(high), 10, last) == 0 && *first <= *last &&
	       *last < MAX_LOGICAL_CPUS;
}

int cpu_list_parse(struct slice text, struct arena *arena, const int **cpus, size_t *count,
		   struct eventdb_error *error)
{
	uint64_t bits[MAX_LOGICAL_CPUS / 64], first, last;
	struct slice rest = slice_trim(text), range;
	size_t words = 0, found = 0;

	while (slice_split(&rest, ',', &range)) {
		if (!read_range(range, &first, &last))
			return error_set(error, -EINVAL,
					 "'%.*s' is not a list of CPUs below %d, such as 0-3,8",
					 SLICE_ARGS(text), MAX_LOGICAL_CPUS);
		while (words <= last / 64)
			bits[words++] = 0;
		for (uint64_t cpu = first; cpu <= last; cpu++) {
			found += !(bits[cpu / 64] >> cpu % 64 & 1);
			bits[cpu / 64] |= (uint64_t)1 << cpu % 64;
		}
	}

	int *list = arena_alloc(arena, found * sizeof(*list));

	if (!list)
		return error_no_memory(error);
	*cpus = list;
	*count = found;
	for (size_t word = 0; word < words; word++)
		for (uint64_t left = bits[word]; left; left &= left - 1)
			*list++ = (int)word * 64 + __builtin_ctzll(left);
	return 0;
}

void cpu_list_format(const int *cpus, size_t count, char *text, size_t size)
{
	text[0] = '\0';
	for (size_t first = 0, last = 0; first < count; first = ++last) {
		while (last + 1 < count && cpus[last + 1] == cpus[last] + 1)
			last++;
		text_append(text, size, "%s%d", first ? "," : "", cpus[first]);
		if (last > first)
			text_append(text, size, "-%d", cpus[last]);
	}
}

bool cpu_list_has(const int *cpus, size_t count, int cpu)
{
	return count && bsearch(&cpu, cpus, count, sizeof(cpu), compare_ints);
}
