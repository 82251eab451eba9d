/*
 * Source: include/uapi/linux/perf_event.h. Of the fields that sample_type has,
 *
 *   a sample starts with  IDENTIFIER IP TID TIME ADDR ID STREAM_ID CPU PERIOD READ CALLCHAIN RAW
 *                         BRANCH_STACK
 *   other records end in  TID TIME ID STREAM_ID CPU IDENTIFIER
 */
#include "eventdb/recording/sample.h"

#include "eventdb/monitor/read-format.h"

#define WORD 8
#define BRANCH_HW_INDEX (1 << 17)

/* How many of `fields` there are. Portable popcount is a call, and there are few bits. */
static size_t words_of(uint64_t sample_type, uint64_t fields)
{
	size_t count = 0;

	for (uint64_t bits = sample_type & fields; bits; bits &= bits - 1)
		count++;
	return count;
}

/* Which word of the record holds its id; every event has it in the same place. */
static size_t id_word(uint64_t type, const struct record *record)
{
	const size_t last = record->body.left / WORD - 1;

	if (record->type != PERF_RECORD_SAMPLE)
		return type & PERF_SAMPLE_IDENTIFIER
			       ? last
			       : last - words_of(type, PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU);
	if (type & PERF_SAMPLE_IDENTIFIER)
		return 0;
	return words_of(type,
			PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR);
}

static const struct recorded_event *event_of(const struct recording *recording,
					     const struct record *record)
{
	const struct recorded_event *first = recording->events.items;
	struct cursor body = record->body;

	if (recording->events.count < 2 ||
	    !(first->sample_type & (PERF_SAMPLE_ID | PERF_SAMPLE_IDENTIFIER)))
		return first;
	if (record->type != PERF_RECORD_SAMPLE)
		cursor_take(&body, body.left % WORD, 1);
	cursor_take(&body, id_word(first->sample_type, record), WORD);

	const uint64_t id = cursor_u64(&body);
	const struct dict_entry *entry = dict_find(&recording->event_of_id, &id, sizeof(id));

	/* What perf makes up itself has id 0, and is laid out as for the first event. */
	return entry ? &first[entry->value] : id ? NULL : first;
}

static void skip_counts(struct cursor *body, uint64_t format)
{
	struct cursor start = *body;

	cursor_take(body, read_format_size(format, cursor_u64(&start)), 1);
}

static void read_branches(struct cursor *body, struct sample *sample)
{
	const uint64_t type = sample->event->sample_type;

	cursor_take(body,
		    words_of(type, PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID |
					   PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD),
		    WORD);
	if (type & PERF_SAMPLE_READ)
		skip_counts(body, sample->event->read_format);
	if (type & PERF_SAMPLE_CALLCHAIN)
		cursor_take(body, cursor_u64(body), WORD);
	if (type & PERF_SAMPLE_RAW)
		cursor_take(body, cursor_u32(body), 1);

	const uint64_t count = cursor_u64(body);

	/* The kernel leaves hw_idx out of a sample that has no branch stack. */
	if (count && (sample->event->branch_sample_type & BRANCH_HW_INDEX))
		cursor_u64(body);
	sample->branches = cursor_take(body, count, BRANCH_SIZE);
	sample->branch_count = (size_t)count;
}

int sample_read(const struct recording *recording, const struct record *record,
		struct sample *sample, struct eventdb_error *error)
{
	struct cursor body = record->body;

	*sample = (struct sample){ event_of(recording, record) };
	if (!sample->event)
		return error_corrupt(error, record->offset, "a sample belongs to no event");

	const uint64_t type = sample->event->sample_type;

	cursor_take(&body, words_of(type, PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP), WORD);
	if (type & PERF_SAMPLE_TID) {
		sample->pid = cursor_u32(&body);
		cursor_u32(&body);
	}
	if (type & PERF_SAMPLE_TIME)
		sample->time = cursor_u64(&body);
	if (type & PERF_SAMPLE_BRANCH_STACK)
		read_branches(&body, sample);
	if (body.ran_out)
		return error_corrupt(error, record->offset, "a sample overruns its record");
	return 0;
}

int record_time(const struct recording *recording, const struct record *record, uint64_t *time,
		struct eventdb_error *error)
{
	const struct recorded_event *event = event_of(recording, record);
	struct cursor body = record->body;

	if (!event)
		return error_corrupt(error, record->offset, "a record belongs to no event");

	const size_t tail = WORD * words_of(event->sample_type, PERF_SAMPLE_TIME | PERF_SAMPLE_ID |
									PERF_SAMPLE_STREAM_ID |
									PERF_SAMPLE_CPU |
									PERF_SAMPLE_IDENTIFIER);

	cursor_take(&body, body.left - tail, 1);
	*time = cursor_u64(&body);
	if (body.ran_out)
		return error_corrupt(error, record->offset, "a record is too short for its time");
	return 0;
}
