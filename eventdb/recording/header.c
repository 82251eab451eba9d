/*
 * The header and the attrs. A section is u64 offset, u64 size.
 *
 *   0 magic   8 header size   16 size of an attr entry   24 attrs   40 records   56 unused
 *   72 a map of 256 features
 *
 * An attr entry is a perf_event_attr, then the section of its ids. Pipe mode ends at 16.
 */
#include "eventdb/recording/header.h"

#include "eventdb/base/cleanup.h"

#define PIPE_HEADER_SIZE 16
#define FILE_HEADER_SIZE 104
#define SECTION_SIZE 16
#define FLAG_SAMPLE_ID_ALL 18
#define UPDATE_NAME 2
#define MAX_EVENTS 65536
#define MAX_IDS (1 << 22)

static struct file_section take_section(struct cursor *cursor)
{
	uint64_t offset = cursor_u64(cursor);

	return (struct file_section){ offset, cursor_u64(cursor) };
}

struct recorded_event attr_read(struct cursor attr)
{
	struct recorded_event event = { .type = cursor_u32(&attr) };

	cursor_u32(&attr); /* size */
	event.config = cursor_u64(&attr);
	cursor_u64(&attr); /* period */
	event.sample_type = cursor_u64(&attr);
	event.read_format = cursor_u64(&attr);

	/* Big-endian compilers fill bit-fields from the top. */
	unsigned bit = attr.is_big_endian ? 63 - FLAG_SAMPLE_ID_ALL : FLAG_SAMPLE_ID_ALL;

	event.sample_id_all = cursor_u64(&attr) >> bit & 1;
	cursor_u64(&attr); /* wakeup_events, bp_type */
	event.config1 = cursor_u64(&attr);
	cursor_u64(&attr); /* config2 */
	event.branch_sample_type = cursor_u64(&attr);
	return event;
}

static int add_event(struct recording *recording, struct cursor attr, struct cursor ids,
		     uint64_t offset, struct eventdb_error *error)
{
	const size_t index = recording->events.count;

	if (index == MAX_EVENTS || ids.left / 8 > MAX_IDS - recording->event_of_id.count)
		return error_corrupt(error, offset, "there are more than %d events or %d ids",
				     MAX_EVENTS, MAX_IDS);

	struct recorded_event *event = array_push(&recording->events);

	if (!event)
		return error_no_memory(error);
	*event = attr_read(attr);
	recording->has_times = (index == 0 || recording->has_times) && event->sample_id_all &&
			       (event->sample_type & PERF_SAMPLE_TIME);
	while (ids.left >= 8) {
		uint64_t id = cursor_u64(&ids);
		struct dict_entry *entry = dict_add(&recording->event_of_id, &id, sizeof(id));

		if (!entry)
			return error_no_memory(error);
		entry->value = (uint32_t)index;
	}
	return 0;
}

static int read_attrs(struct recording *recording, struct file_section attrs, uint64_t entry_size,
		      struct eventdb_error *error)
{
	struct input *input = recording->input;
	autofree uint8_t *bytes = NULL;
	uint64_t id_bytes = 0;

	if (entry_size < PERF_ATTR_SIZE_VER0 + SECTION_SIZE || attrs.size % entry_size)
		return error_corrupt(error, 16, "an attr cannot have %" PRIu64 " bytes",
				     entry_size);

	int result =
		input_load(input, attrs.offset, attrs.size, "the list of events", &bytes, error);
	struct cursor entries = { bytes, (size_t)attrs.size, recording->is_big_endian };

	while (result == 0 && entries.left) {
		const uint64_t offset = attrs.offset + attrs.size - entries.left;
		const struct cursor attr = cursor_part(&entries, (size_t)entry_size - SECTION_SIZE);
		const struct file_section ids = take_section(&entries);
		autofree uint8_t *list = NULL;

		result = input_load(input, ids.offset, ids.size, "a list of ids", &list, error);
		if (result < 0)
			return result;
		if ((id_bytes += ids.size) > input->size)
			return error_corrupt(error, offset, "the events' lists of ids overlap");
		result = add_event(recording, attr,
				   (struct cursor){ list, (size_t)ids.size, attr.is_big_endian },
				   offset, error);
	}
	return result;
}

/* The map is an array of the writer's `long`, whose size shows only in where the bits land. */
static bool has_feature(struct cursor map, unsigned feature)
{
	if (!map.is_big_endian)
		return map.at[feature / 8] >> feature % 8 & 1;

	const bool is_narrow =
		!(map.at[7] >> FEATURE_HOSTNAME & 1) && (map.at[3] >> FEATURE_HOSTNAME & 1);

	return map.at[feature / 8 ^ (is_narrow ? 3 : 7)] >> feature % 8 & 1;
}

static int read_feature_at(struct recording *recording, unsigned feature, uint64_t entry_offset,
			   struct eventdb_error *error)
{
	static const char what[] = "the description that follows the records";
	struct input *input = recording->input;
	autofree uint8_t *entry = NULL, *content = NULL;
	int result = input_load(input, entry_offset, SECTION_SIZE, what, &entry, error);

	if (result < 0)
		return result;

	struct cursor cursor = { entry, SECTION_SIZE, recording->is_big_endian };
	const struct file_section section = take_section(&cursor);

	if (section.offset > input->size || section.size > input->size - section.offset)
		return error_truncated(error, input->size, what);
	if (!feature_is_used(feature))
		return 0;
	if ((result = input_load(input, section.offset, section.size, what, &content, error)) < 0)
		return result;
	cursor = (struct cursor){ content, (size_t)section.size, recording->is_big_endian };
	return feature_read(recording, feature, cursor, section.offset, error);
}

/* The records are worth reading without these, so a fault here waits in `damage`. */
static void read_features(struct recording *recording, struct cursor map)
{
	uint64_t entry_offset = recording->data_end;

	for (unsigned feature = 0; feature < FEATURE_COUNT; feature++) {
		if (!has_feature(map, feature))
			continue;
		read_feature_at(recording, feature, entry_offset,
				recording->damage.message[0] ? NULL : &recording->damage);
		entry_offset += SECTION_SIZE;
	}
}

static int read_file_header(struct recording *recording, struct eventdb_error *error)
{
	struct input *input = recording->input;
	autofree uint8_t *bytes = NULL;
	int result;

	if ((result = input_make_seekable(input, error)) < 0 ||
	    (result = input_load(input, 0, FILE_HEADER_SIZE, "the header", &bytes, error)) < 0)
		return result;

	struct cursor header = { bytes + PIPE_HEADER_SIZE, FILE_HEADER_SIZE - PIPE_HEADER_SIZE,
				 recording->is_big_endian };
	const uint64_t entry_size = cursor_u64(&header);
	const struct file_section attrs = take_section(&header), data = take_section(&header);

	take_section(&header);
	if (has_feature(header, FEATURE_DIRECTORY)) {
		error_describe(error, "this is one file of a recording made with --threads");
		error_hint(error, "join its files with 'perf inject -i DIRECTORY -o FILE'");
		return -ENOTSUP;
	}
	if (data.offset < FILE_HEADER_SIZE || data.offset > INT64_MAX || data.size > INT64_MAX)
		return error_corrupt(error, 40, "the records cannot be where the header says");
	if ((result = read_attrs(recording, attrs, entry_size, error)) < 0)
		return result;
	recording->data_start = data.offset;
	if (data.size) {
		recording->data_end = data.offset + data.size;
		read_features(recording, header);
	} else {
		/* perf writes the size, and the features, only when it ends normally. */
		error_describe(&recording->damage,
			       "truncated at offset %" PRIu64 ": the recording was never finished",
			       input->size);
	}
	input_seek(input, data.offset);
	return 0;
}

int header_read(struct recording *recording, struct eventdb_error *error)
{
	struct input *input = recording->input;
	int result = input_need(input, PIPE_HEADER_SIZE, error);

	if (result <= 0)
		return result ? result : error_truncated(error, input->available, "the header");
	recording->is_big_endian = input->at[0] != 'P';
	recording->data_end = UINT64_MAX;

	const uint64_t size = load_u64(input->at + RECORDING_MAGIC_SIZE, recording->is_big_endian);

	if (size >= FILE_HEADER_SIZE)
		return read_file_header(recording, error);
	if (size != PIPE_HEADER_SIZE)
		return error_corrupt(error, 8, "a header cannot have %" PRIu64 " bytes", size);
	recording->is_pipe_mode = true;
	recording->data_start = PIPE_HEADER_SIZE;
	input_consume(input, PIPE_HEADER_SIZE);
	return 0;
}

static int read_attr_record(struct recording *recording, const struct record *record,
			    struct eventdb_error *error)
{
	struct cursor rest = record->body, start = rest;

	cursor_u32(&start); /* type */

	const struct cursor attr = cursor_part(&rest, cursor_u32(&start));

	if (attr.left < PERF_ATTR_SIZE_VER0)
		return error_corrupt(error, record->offset, "an attr has an impossible size");
	return add_event(recording, attr, rest, record->offset, error);
}

static int read_update(struct recording *recording, struct cursor body, struct eventdb_error *error)
{
	const uint64_t kind = cursor_u64(&body), id = cursor_u64(&body);
	const struct dict_entry *entry = dict_find(&recording->event_of_id, &id, sizeof(id));

	if (kind != UPDATE_NAME || !entry)
		return 0;

	const char *name = arena_copy(&recording->arena, slice_trim(cursor_text(body)));

	recording->events.items[entry->value].name = name;
	return name ? 0 : error_no_memory(error);
}

int header_read_record(struct recording *recording, const struct record *record,
		       struct eventdb_error *error)
{
	struct cursor body = record->body;
	uint64_t feature;

	switch (record->type) {
	case RECORD_ATTR:
		return recording->is_pipe_mode ? read_attr_record(recording, record, error) : 0;
	case RECORD_EVENT_UPDATE:
		return read_update(recording, body, error);
	case RECORD_BUILD_ID:
		return build_id_read(recording, record->misc, &body) ? error_no_memory(error) : 0;
	case RECORD_FEATURE:
		feature = cursor_u64(&body);
		return feature_read(recording, feature, body, record->offset, error);
	default:
		return 0;
	}
}
