/* The stream of records: plain ones, compressed ones, and the bytes that trail some. */
#include "eventdb/recording/recording.h"

#include <stdlib.h>

#include "eventdb/recording/header.h"
#include "eventdb/recording/unpack.h"

int recording_detect(struct input *input, struct eventdb_error *error)
{
	int result = input_need(input, RECORDING_MAGIC_SIZE, error);

	if (result <= 0)
		return result;
	return memcmp(input->at, "PERFILE2", RECORDING_MAGIC_SIZE) == 0 ||
	       memcmp(input->at, "2ELIFREP", RECORDING_MAGIC_SIZE) == 0;
}

int recording_open(struct recording *recording, struct input *input, struct eventdb_error *error)
{
	int result = recording_detect(input, error);

	recording->input = input;
	if (result)
		return result < 0 ? result : header_read(recording, error);
	if (input->available < RECORDING_MAGIC_SIZE)
		return error_truncated(error, input->available, "the header");
	error_describe(error, "not a perf.data file: there is no PERFILE2 at offset 0");
	error_hint(error, "if it is packed, unpack it first, or into a pipe to '-'");
	return -EINVAL;
}

void recording_close(struct recording *recording)
{
	unpacker_free(recording->unpacker);
	free(recording->events.items);
	free(recording->pmus.items);
	free(recording->described.items);
	free(recording->build_ids.items);
	dict_release(&recording->event_of_id);
	dict_release(&recording->build_id_of_path);
	arena_release(&recording->arena);
}

void recording_rewind(struct recording *recording)
{
	unpacker_free(recording->unpacker);
	recording->unpacker = NULL;
	recording->payload_left = 0;
	recording->is_rewound = true;
	input_seek(recording->input, recording->data_start);
}

/* The size of the record whose header is at `at`, or an error. */
static int size_at(const struct recording *recording, const uint8_t *at, uint64_t offset,
		   struct eventdb_error *error)
{
	const int size = load_u16(at + 6, recording->is_big_endian);

	if (size < RECORD_HEADER_SIZE)
		return error_corrupt(error, offset, "a record cannot have %d bytes", size);
	return size;
}

static struct record record_at(const struct recording *recording, const uint8_t *at, size_t size,
			       uint64_t offset)
{
	const bool is_big = recording->is_big_endian;

	return (struct record){ load_u32(at, is_big),
				load_u16(at + 4, is_big),
				offset,
				{ at + RECORD_HEADER_SIZE, size - RECORD_HEADER_SIZE, is_big } };
}

/* 0 if the next record is not all in what has been fed. */
static int next_unpacked(struct recording *recording, struct record *record,
			 struct eventdb_error *error)
{
	struct unpacker *unpacker = recording->unpacker;
	int result = unpacker ? unpacker_need(unpacker, RECORD_HEADER_SIZE, error) : 0, size;

	if (result <= 0)
		return result;
	if ((size = size_at(recording, unpacker->at, unpacker->offset, error)) < 0)
		return size;
	if ((result = unpacker_need(unpacker, (size_t)size, error)) <= 0)
		return result;
	*record = record_at(recording, unpacker->at, (size_t)size, unpacker->offset);
	unpacker->at += size;
	unpacker->available -= (size_t)size;
	if (record->type == RECORD_AUXTRACE || record->type == RECORD_TRACING_DATA ||
	    record->type == RECORD_COMPRESSED || record->type == RECORD_COMPRESSED2)
		return error_corrupt(error, record->offset,
				     "a record of type %u cannot be compressed", record->type);
	return 1;
}

static int finish(const struct recording *recording, struct eventdb_error *error)
{
	if (recording->unpacker && recording->unpacker->available)
		return error_truncated(error, recording->input->offset, "a compressed record");
	if (!recording->damage.message[0])
		return 0;
	if (error)
		*error = recording->damage;
	return -EBADMSG;
}

static int next_plain(struct recording *recording, struct record *record,
		      struct eventdb_error *error)
{
	struct input *input = recording->input;
	const uint64_t offset = input->offset;
	int result, size;

	if (offset == recording->data_end)
		return finish(recording, error);
	if ((result = input_need(input, RECORD_HEADER_SIZE, error)) < 0)
		return result;
	if (!input->available && recording->data_end == UINT64_MAX)
		return finish(recording, error);
	if (result == 0)
		return error_truncated(error, offset, "a record");
	if ((size = size_at(recording, input->at, offset, error)) < 0)
		return size;
	if ((uint64_t)size > recording->data_end - offset)
		return error_corrupt(error, offset, "a record runs past the end of the records");
	if ((result = input_need(input, (size_t)size, error)) <= 0)
		return result ? result : error_truncated(error, offset, "a record");
	*record = record_at(recording, input->at, (size_t)size, offset);
	input_consume(input, (size_t)size);
	return 1;
}

int recording_next_payload(struct recording *recording, struct cursor *piece,
			   struct eventdb_error *error)
{
	struct input *input = recording->input;

	if (!recording->payload_left)
		return 0;

	int result = input_need(input, 1, error);

	if (result <= 0)
		return result ? result : error_truncated(error, input->offset, "the trace data");
	*piece = (struct cursor){ input->at, input->available };
	if (piece->left > recording->payload_left)
		piece->left = (size_t)recording->payload_left;
	recording->payload_left -= piece->left;
	input_consume(input, piece->left);
	return 1;
}

static int expect_payload(struct recording *recording, const struct record *record, uint64_t size,
			  struct eventdb_error *error)
{
	if (size > recording->data_end - recording->input->offset)
		return error_corrupt(error, record->offset,
				     "trace data runs past the end of the records");
	recording->payload_left = size;
	return 0;
}

static int start_unpacking(struct recording *recording, const struct record *record,
			   struct eventdb_error *error)
{
	struct cursor body = record->body;
	const uint64_t size = record->type == RECORD_COMPRESSED2 ? cursor_u64(&body) : body.left;
	const uint8_t *packed = cursor_take(&body, size, 1);

	if (body.ran_out)
		return error_corrupt(error, record->offset, "compressed data overruns its record");
	if (!recording->unpacker && !(recording->unpacker = unpacker_new()))
		return error_no_memory(error);
	unpacker_feed(recording->unpacker, packed, (size_t)size, record->offset);
	return 0;
}

/* Acts on a record that perf, not the kernel, wrote. */
static int take_in(struct recording *recording, const struct record *record,
		   struct eventdb_error *error)
{
	struct cursor body = record->body;

	switch (record->type) {
	case RECORD_COMPRESSED:
	case RECORD_COMPRESSED2:
		return start_unpacking(recording, record, error);
	case RECORD_AUXTRACE:
		return expect_payload(recording, record, cursor_u64(&body), error);
	case RECORD_TRACING_DATA:
		return expect_payload(recording, record, cursor_u32(&body), error);
	default:
		return recording->is_rewound ? 0 : header_read_record(recording, record, error);
	}
}

int recording_next(struct recording *recording, struct record *record, struct eventdb_error *error)
{
	struct cursor unread;
	int result;

	while ((result = recording_next_payload(recording, &unread, error)) > 0)
		continue;
	if (result == 0)
		result = next_unpacked(recording, record, error);
	if (result == 0)
		result = next_plain(recording, record, error);
	if (result <= 0 || record->type < RECORD_ATTR)
		return result;
	result = take_in(recording, record, error);
	return result < 0 ? result : 1;
}
