/* The TLP decoder and the summary, on raw dumps and on recordings. */
#include "eventdb/base/cleanup.h"
#include "eventdb/tlp/summary.h"
#include "tests/support/memory-input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	cleanup(input_close) struct input input;
	cleanup(trace_close) struct trace trace = { 0 };
	cleanup(summary_release) struct summary summary = { 0 };
	struct tlp tlps[TRACE_BATCH];
	struct eventdb_error error;
	uint64_t total = 0;

	input_open_memory(&input, data, size);
	if (trace_open(&trace, &input, NULL, &error) < 0 || summary_start(&summary) < 0)
		return 0;
	for (int count; (count = trace_read(&trace, tlps, &error)) > 0; total += (size_t)count)
		if (summary_add(&summary, tlps, (size_t)count) < 0 ||
		    tlps[count - 1].offset >= size)
			abort();
	summary_finish(&summary, 3);
	if (summary.total.tlps != total || total > size / ptt_entry_size(PTT_4DW))
		abort();
	return 0;
}
