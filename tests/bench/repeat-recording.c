/*
 * Makes a long recording of a short one, by repeating its samples at later times.
 *
 *	repeat-recording MEGABYTES <SHORT >LONG
 *
 * SHORT is an uncompressed file in file mode and in this machine's byte order. The processes never
 * exit in LONG, and each repetition ends a round, so that perf need not sort the whole file.
 */
#include <err.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/recording/sample.h"

#define DATA_SIZE_AT 48
#define FEATURE_MAP_AT 72

struct original {
	struct input input;
	struct recording recording;
	uint8_t *bytes;
	uint64_t first_time, last_time;
	uint64_t sample_bytes, other_bytes;
};

static struct eventdb_error error;

static int check(int result)
{
	if (result < 0)
		errx(1, "%s", error.message);
	return result;
}

static void add_at(uint8_t *at, uint64_t amount)
{
	uint64_t value;

	memcpy(&value, at, sizeof(value));
	value += amount;
	memcpy(at, &value, sizeof(value));
}

static bool is_kept(const struct record *record)
{
	return record->type != PERF_RECORD_EXIT && record->type != RECORD_FINISHED_ROUND;
}

static void measure(struct original *original)
{
	struct record record;
	struct sample sample;

	while (check(recording_next(&original->recording, &record, &error))) {
		const size_t size = RECORD_HEADER_SIZE + record.body.left;

		if (record.type != PERF_RECORD_SAMPLE) {
			original->other_bytes += is_kept(&record) ? size : 0;
			continue;
		}
		check(sample_read(&original->recording, &record, &sample, &error));
		if (!original->sample_bytes || sample.time < original->first_time)
			original->first_time = sample.time;
		if (sample.time > original->last_time)
			original->last_time = sample.time;
		original->sample_bytes += size;
	}
	if (!original->sample_bytes || !original->recording.has_times ||
	    original->recording.is_pipe_mode || original->recording.unpacker ||
	    original->recording.is_big_endian != (BYTE_ORDER == BIG_ENDIAN))
		errx(1, "cannot repeat this kind of recording");
}

static void write_round(struct original *original, bool is_first)
{
	const struct perf_event_header end = { RECORD_FINISHED_ROUND, 0, sizeof(end) };
	struct record record;
	struct sample sample;

	recording_rewind(&original->recording);
	while (check(recording_next(&original->recording, &record, &error))) {
		uint8_t *at = original->bytes + record.offset;

		if (record.type == PERF_RECORD_SAMPLE || (is_first && is_kept(&record)))
			fwrite(at, RECORD_HEADER_SIZE + record.body.left, 1, stdout);
		if (record.type != PERF_RECORD_SAMPLE)
			continue;
		check(sample_read(&original->recording, &record, &sample, &error));

		const uint64_t before_time =
			sample.event->sample_type &
			(PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID);

		add_at(at + RECORD_HEADER_SIZE + 8 * (size_t)__builtin_popcountll(before_time),
		       original->last_time - original->first_time + 1);
	}
	fwrite(&end, sizeof(end), 1, stdout);
}

int main(int argc, char **argv)
{
	static struct original original;
	const struct recording *recording = &original.recording;
	uint64_t megabytes;
	size_t features = 0;

	if (argc != 2 || slice_to_u64(slice_of(argv[1]), 10, &megabytes) < 0)
		errx(2, "usage: repeat-recording MEGABYTES <SHORT >LONG");
	check(input_open(&original.input, STDIN_FILENO, &error));
	check(recording_open(&original.recording, &original.input, &error));
	measure(&original);
	check(input_load(&original.input, 0, original.input.size, "the file", &original.bytes,
			 &error));

	const uint64_t rounds = megabytes * 1000000 / original.sample_bytes + 1;
	const uint64_t growth = original.other_bytes +
				rounds * (original.sample_bytes + RECORD_HEADER_SIZE) -
				(recording->data_end - recording->data_start);

	add_at(original.bytes + DATA_SIZE_AT, growth);
	for (size_t i = 0; i < 32; i++)
		features += (size_t)__builtin_popcount(original.bytes[FEATURE_MAP_AT + i]);
	for (size_t i = 0; i < features; i++)
		add_at(original.bytes + recording->data_end + 16 * i, growth);
	fwrite(original.bytes, (size_t)recording->data_start, 1, stdout);
	for (uint64_t i = 0; i < rounds; i++)
		write_round(&original, i == 0);
	fwrite(original.bytes + recording->data_end,
	       (size_t)(original.input.size - recording->data_end), 1, stdout);
	if (ferror(stdout) || fclose(stdout))
		err(1, "cannot write");
	return 0;
}
