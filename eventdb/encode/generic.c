/* The generic events' names, numbered as in include/uapi/linux/perf_event.h. */
#include "eventdb/encode/generic.h"

#include <linux/perf_event.h>
#include <stdio.h>

#include "eventdb/base/array.h"
#include <errno.h>

/* Each row is one config's spellings, the usual one first, with '|' between them. */
typedef char spellings_t[64];

static const spellings_t hardware[] = {
	"cpu-cycles|cycles",
	"instructions",
	"cache-references",
	"cache-misses",
	"branch-instructions|branches",
	"branch-misses",
	"bus-cycles",
	"stalled-cycles-frontend|idle-cycles-frontend",
	"stalled-cycles-backend|idle-cycles-backend",
	"ref-cycles",
};

static const spellings_t software[] = {
	"cpu-clock",
	"task-clock",
	"page-faults|faults",
	"context-switches|cs",
	"cpu-migrations|migrations",
	"minor-faults",
	"major-faults",
	"alignment-faults",
	"emulation-faults",
	"dummy",
	"bpf-output",
	"cgroup-switches",
};

static const spellings_t caches[] = {
	"L1-dcache|l1-d|l1d|L1-data",
	"L1-icache|l1-i|l1i|L1-instruction",
	"LLC|L2",
	"dTLB|d-tlb|Data-TLB",
	"iTLB|i-tlb|Instruction-TLB",
	"branch|branches|bpu|btb|bpc",
	"node",
};

/* The singular, then the plural. */
static const spellings_t operations[] = {
	"load|loads|read",
	"store|stores|write",
	"prefetch|prefetches|speculative-read|speculative-load",
};

static const spellings_t results[] = { "refs|Reference|ops|access", "misses|miss" };

#define CACHE_EVENT_SLOTS (ARRAY_SIZE(caches) * ARRAY_SIZE(operations) * ARRAY_SIZE(results))

/* Takes one of the rows' words, with the '-' after it, off `rest`. Returns its row, or -1. */
static int take_word(struct slice *rest, const spellings_t *rows, size_t count, bool to_the_end)
{
	for (size_t row = 0; row < count; row++) {
		for (const char *word = rows[row]; *word; word += *word == '|') {
			size_t same = 0;

			while (same < rest->length && word[same] && word[same] != '|' &&
			       ascii_lower(word[same]) == ascii_lower(rest->start[same]))
				same++;

			struct slice after = slice_from(*rest, same);

			if ((!word[same] || word[same] == '|') &&
			    (!after.length ||
			     (!to_the_end && slice_skip(&after, "-") && after.length))) {
				*rest = after;
				return (int)row;
			}
			word = strchrnul(word, '|');
		}
	}
	return -1;
}

/* Nothing is stored to code, and only loads go through the instruction TLB and the predictor. */
static bool cache_has_operation(uint64_t cache, uint64_t operation)
{
	if (cache == PERF_COUNT_HW_CACHE_ITLB || cache == PERF_COUNT_HW_CACHE_BPU)
		return operation == PERF_COUNT_HW_CACHE_OP_READ;
	return cache != PERF_COUNT_HW_CACHE_L1I || operation != PERF_COUNT_HW_CACHE_OP_WRITE;
}

static bool parse_cache_event(struct slice name, struct generic_event *event)
{
	int cache = take_word(&name, caches, ARRAY_SIZE(caches), false);

	if (cache < 0)
		return false;

	/* Either may come first, or be left out. */
	int operation = take_word(&name, operations, ARRAY_SIZE(operations), false);
	int result = take_word(&name, results, ARRAY_SIZE(results), false);

	if (operation < 0)
		operation = take_word(&name, operations, ARRAY_SIZE(operations), false);
	operation = operation < 0 ? PERF_COUNT_HW_CACHE_OP_READ : operation;
	result = result < 0 ? PERF_COUNT_HW_CACHE_RESULT_ACCESS : result;
	if (name.length || !cache_has_operation((uint64_t)cache, (uint64_t)operation))
		return false;
	*event = (struct generic_event){ PERF_TYPE_HW_CACHE,
					 (uint64_t)(cache | operation << 8 | result << 16) };
	return true;
}

bool generic_event_parse(struct slice name, struct generic_event *event)
{
	int row;

	if ((row = take_word(&name, hardware, ARRAY_SIZE(hardware), true)) >= 0)
		*event = (struct generic_event){ PERF_TYPE_HARDWARE, (uint64_t)row };
	else if ((row = take_word(&name, software, ARRAY_SIZE(software), true)) >= 0)
		*event = (struct generic_event){ PERF_TYPE_SOFTWARE, (uint64_t)row };
	else
		return parse_cache_event(name, event);
	return true;
}

static struct slice spelling(const char *row, int index)
{
	struct slice rest = slice_of(row), word = rest;

	while (index-- >= 0)
		slice_split(&rest, '|', &word);
	return word;
}

bool generic_event_name(struct generic_event event, char name[GENERIC_NAME_SIZE])
{
	uint64_t cache = event.config & 0xff, operation = event.config >> 8 & 0xff,
		 result = event.config >> 16;

	if (event.type == PERF_TYPE_HARDWARE && event.config < ARRAY_SIZE(hardware))
		snprintf(name, GENERIC_NAME_SIZE, "%.*s",
			 SLICE_ARGS(spelling(hardware[event.config], 0)));
	else if (event.type == PERF_TYPE_SOFTWARE && event.config < ARRAY_SIZE(software))
		snprintf(name, GENERIC_NAME_SIZE, "%.*s",
			 SLICE_ARGS(spelling(software[event.config], 0)));
	else if (event.type == PERF_TYPE_HW_CACHE && cache < ARRAY_SIZE(caches) &&
		 operation < ARRAY_SIZE(operations) && result < ARRAY_SIZE(results) &&
		 cache_has_operation(cache, operation))
		snprintf(name, GENERIC_NAME_SIZE, "%.*s-%.*s%s",
			 SLICE_ARGS(spelling(caches[cache], 0)),
			 SLICE_ARGS(spelling(operations[operation], !result)),
			 result ? "-misses" : "");
	else
		return false;
	return true;
}

bool generic_event_at(size_t index, struct generic_event *event)
{
	if (index < ARRAY_SIZE(hardware)) {
		*event = (struct generic_event){ PERF_TYPE_HARDWARE, index };
		return true;
	}
	index -= ARRAY_SIZE(hardware);
	for (uint64_t slot = 0; slot < CACHE_EVENT_SLOTS; slot++) {
		uint64_t cache = slot / 6, operation = slot / 2 % 3, result = slot % 2;

		if (cache_has_operation(cache, operation) && index-- == 0) {
			*event = (struct generic_event){ PERF_TYPE_HW_CACHE,
							 cache | operation << 8 | result << 16 };
			return true;
		}
	}
	*event = (struct generic_event){ PERF_TYPE_SOFTWARE, index };
	return index < ARRAY_SIZE(software);
}

void generic_names_list(struct generic_names *names)
{
	struct generic_event event;

	*names = (struct generic_names){ 2, { "cycles", "branches" } };
	for (size_t i = 0; names->count < ARRAY_SIZE(names->items) && generic_event_at(i, &event);
	     i++)
		names->count += generic_event_name(event, names->items[names->count]);
}

int raw_code_parse(struct slice name, uint64_t *config)
{
	return slice_skip(&name, "r") ? slice_to_u64(name, 16, config) : -EINVAL;
}
