/* The annotator must copy every byte, however its input is cut up. The first byte does the cutting.
 */
#include "eventdb/decode/annotate.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_copy(void *context, struct slice input)
{
	struct slice *expected = context;

	assert(input.length <= expected->length &&
	       memcmp(input.start, expected->start, input.length) == 0);
	*expected = slice_from(*expected, input.length);
}

static void check_note(void *context, const char *names)
{
	(void)context;
	assert(names[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct eventdb_cpu *cpu;

	if (!size ||
	    eventdb_cpu_find(eventdb_builtin(), data[0] & 1 ? "alderlake" : "zen4", &cpu, NULL) < 0)
		return 0;

	struct scope scope = { .db = eventdb_builtin(), .cpus = &cpu, .cpu_count = 1 };
	struct slice rest = { (const char *)data + 1, size - 1 }, expected = rest;
	autofree struct annotator *annotator = calloc(1, sizeof(*annotator));
	size_t piece = 1 + (size_t)(data[0] >> 2) * (data[0] >> 2);

	annotator->scope = &scope;
	annotator->sink = (struct annotate_sink){ check_copy, check_note, &expected };
	for (size_t length; rest.length; rest = slice_from(rest, length)) {
		length = piece < rest.length ? piece : rest.length;
		memcpy(annotator_space(annotator), rest.start, length);
		annotator_feed(annotator, length, data[0] & 2 ? ANNOTATE_PAUSED : ANNOTATE_MORE);
	}
	annotator_feed(annotator, 0, ANNOTATE_END);
	assert(expected.length == 0);
	answer_release(&annotator->answer);
	return 0;
}
