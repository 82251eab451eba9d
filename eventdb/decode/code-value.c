/*
 * The values of an attr, as C and strace write them:
 *
 *   value   = shifted { "|" shifted }
 *   shifted = sum { "<<" sum }
 *   sum     = operand { "+" operand }
 *   operand = number  |  constant  |  "(" value ")"
 */
#include <linux/perf_event.h>

#include "eventdb/base/array.h"
#include "eventdb/decode/reader.h"

#define MAX_PARENTHESES 16

#define TYPE(name)                                                                                 \
	{                                                                                          \
		"TYPE_" #name, PERF_TYPE_##name, NO_TYPE                                           \
	}
#define HARDWARE(name)                                                                             \
	{                                                                                          \
		"COUNT_HW_" #name, PERF_COUNT_HW_##name, PERF_TYPE_HARDWARE                        \
	}
#define CACHE(name)                                                                                \
	{                                                                                          \
		"COUNT_HW_CACHE_" #name, PERF_COUNT_HW_CACHE_##name, PERF_TYPE_HW_CACHE            \
	}
#define SOFTWARE(name)                                                                             \
	{                                                                                          \
		"COUNT_SW_" #name, PERF_COUNT_SW_##name, PERF_TYPE_SOFTWARE                        \
	}

static const struct symbol {
	char name[36]; /* without "PERF_" */
	uint32_t value;
	uint32_t type; /* the one that it implies */
} symbols[] = {
	TYPE(HARDWARE),
	TYPE(SOFTWARE),
	TYPE(TRACEPOINT),
	TYPE(HW_CACHE),
	TYPE(RAW),
	TYPE(BREAKPOINT),
	HARDWARE(CPU_CYCLES),
	HARDWARE(INSTRUCTIONS),
	HARDWARE(CACHE_REFERENCES),
	HARDWARE(CACHE_MISSES),
	HARDWARE(BRANCH_INSTRUCTIONS),
	HARDWARE(BRANCH_MISSES),
	HARDWARE(BUS_CYCLES),
	HARDWARE(STALLED_CYCLES_FRONTEND),
	HARDWARE(STALLED_CYCLES_BACKEND),
	HARDWARE(REF_CPU_CYCLES),
	CACHE(L1D),
	CACHE(L1I),
	CACHE(LL),
	CACHE(DTLB),
	CACHE(ITLB),
	CACHE(BPU),
	CACHE(NODE),
	CACHE(OP_READ),
	CACHE(OP_WRITE),
	CACHE(OP_PREFETCH),
	CACHE(RESULT_ACCESS),
	CACHE(RESULT_MISS),
	SOFTWARE(CPU_CLOCK),
	SOFTWARE(TASK_CLOCK),
	SOFTWARE(PAGE_FAULTS),
	SOFTWARE(CONTEXT_SWITCHES),
	SOFTWARE(CPU_MIGRATIONS),
	SOFTWARE(PAGE_FAULTS_MIN),
	SOFTWARE(PAGE_FAULTS_MAJ),
	SOFTWARE(ALIGNMENT_FAULTS),
	SOFTWARE(EMULATION_FAULTS),
	SOFTWARE(DUMMY),
	SOFTWARE(BPF_OUTPUT),
	SOFTWARE(CGROUP_SWITCHES),
};

enum level {
	LEVEL_OR,
	LEVEL_SHIFT,
	LEVEL_SUM,
	LEVEL_OPERAND
};

static const char operators[LEVEL_OPERAND][3] = { "|", "<<", "+" };

static int read_word(const struct reader *reader, struct slice word, uint64_t *value)
{
	struct slice name = word;

	if (!slice_skip(&name, "PERF_"))
		return number_parse(word, 0, value) < 0
			       ? reader_fail(reader, word, -EINVAL, "this is no number of 64 bits")
			       : 0;
	for (const struct symbol *symbol = symbols; symbol < symbols + ARRAY_SIZE(symbols);
	     symbol++) {
		if (!slice_equals(name, symbol->name))
			continue;
		*value = symbol->value;
		if (reader->code->type == NO_TYPE)
			reader->code->type = symbol->type;
		return 0;
	}
	return reader_fail(reader, word, -EINVAL, "perf has no constant %.*s", SLICE_ARGS(word));
}

static bool skip_token(struct slice *rest, const char *token)
{
	skip_any(rest, "");
	return slice_skip(rest, token);
}

/* False if the result does not fit in 64 bits. */
static bool apply(enum level level, uint64_t *value, uint64_t right)
{
	if (level == LEVEL_SUM)
		return !__builtin_add_overflow(*value, right, value);
	if (level == LEVEL_SHIFT && (right > 63 || *value << right >> right != *value))
		return false;
	*value = level == LEVEL_SHIFT ? *value << right : *value | right;
	return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static int read_level(const struct reader *reader, struct slice *rest, enum level level,
		      unsigned depth, uint64_t *value)
{
	const char *start = rest->start;
	uint64_t right;

	if (level == LEVEL_OPERAND) {
		if (!skip_token(rest, "("))
			return read_word(reader, take_word(rest), value);
		if (depth == MAX_PARENTHESES)
			return reader_fail(reader, *rest, -EINVAL, "more than %d '(' are open",
					   MAX_PARENTHESES);
		if (read_level(reader, rest, LEVEL_OR, depth + 1, value) < 0)
			return -EINVAL;
		return skip_token(rest, ")")
			       ? 0
			       : reader_fail(reader, *rest, -EINVAL, "a ')' is missing here");
	}
	if (read_level(reader, rest, level + 1, depth, value) < 0)
		return -EINVAL;
	while (skip_token(rest, operators[level])) {
		if (read_level(reader, rest, level + 1, depth, &right) < 0)
			return -EINVAL;
		if (!apply(level, value, right))
			return reader_fail(reader, slice_between(start, rest->start), -EINVAL,
					   "this does not fit in 64 bits");
	}
	return 0;
}

int read_value(const struct reader *reader, struct slice *rest, uint64_t *value)
{
	static const char others[][3] = { "*", "&", "^", ">>", "- ", "/ ", "?" };

	if (read_level(reader, rest, LEVEL_OR, 0, value) < 0)
		return -EINVAL;
	/* To stop here would take a part of the expression for the whole. */
	for (size_t i = 0; i < ARRAY_SIZE(others); i++) {
		struct slice after = *rest;

		if (slice_skip(&after, others[i]) && !slice_skip(&after, "/"))
			return reader_fail(reader, slice_between(rest->start, after.start), -EINVAL,
					   "only |, << and + are understood in a value");
	}
	return 0;
}
