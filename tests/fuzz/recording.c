/* The perf.data reader, and the profile of blocks that is made from it. */
#include "eventdb/base/cleanup.h"
#include "eventdb/blocks/profile.h"
#include "tests/support/memory-input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	cleanup(input_close) struct input input;
	cleanup(recording_close) struct recording recording = { 0 };
	cleanup(profile_release) struct profile profile = { 0 };
	struct eventdb_error error = { 0 };

	input_open_memory(&input, data, size);
	if ((recording_open(&recording, &input, &error) < 0 ||
	     profile_read_history(&profile, &recording, &error) < 0 ||
	     profile_read_samples(&profile, &recording, &error) < 0) &&
	    !error.message[0])
		abort();
	for (size_t i = 0; i < recording.events.count; i++) {
		recording_event_name(&recording, i);
		recording_pmu_name(&recording, recording.events.items[i].type);
	}
	for (size_t i = 0; i < profile.blocks.count; i++) {
		const struct block *block = profile.blocks.items[i];

		if (block->object >= profile.history.objects.count || block->start > block->end ||
		    block->tally.cycles < block->tally.passes)
			abort();
	}
	return 0;
}
