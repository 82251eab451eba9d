/*
 * Finding the trace's bytes and cutting them into entries. In perf.data:
 *
 *   AUXTRACE_INFO   u32 kind, u32 padding, u64 PMU type, perhaps u64 pattern
 *   AUXTRACE        u64 size, offset, reference; u32 index, ...; `size` bytes of trace follow
 *   AUX             u64 offset, size, flags
 */
#include "eventdb/tlp/trace.h"

#include <stdlib.h>
#include <sys/param.h>

#define SNIFF_SIZE 1024
#define MAX_STREAMS 65536
#define PATTERN_ADDRESS_MASK 0xffffffffffff

/* Stricter than decoding, to tell a trace from text and other files. */
static bool is_plausible(const struct tlp *tlp)
{
	if (tlp->kind == TLP_UNKNOWN)
		return false;
	if (tlp->kind == TLP_MSG)
		return !tlp_bits(tlp, 0, 0, 10);
	if (tlp->shape == SHAPE_IO || tlp->shape == SHAPE_CONFIG)
		return tlp->length == 1;
	/* A request of several DWs enables some bytes. */
	return !tlp_has_byte_enables(tlp) || tlp->length == 1 || tlp_first_be(tlp) ||
	       tlp_last_be(tlp);
}

/* A raw dump has no header, so it is known by most of its first entries making sense. */
static bool looks_like(const struct input *input, enum ptt_format format)
{
	const size_t size = ptt_entry_size(format);
	size_t good = 0, bad = 0;
	struct tlp tlp;

	for (size_t at = 0; at + size <= input->available && at < SNIFF_SIZE; at += size) {
		const enum entry_verdict verdict = tlp_decode(input->at + at, format, &tlp);

		if (verdict == ENTRY_EMPTY)
			continue;
		if (verdict != ENTRY_UNMARKED && (format == PTT_8DW || is_plausible(&tlp)))
			good++;
		else
			bad++;
	}
	return format == PTT_8DW ? good && good >= bad : good && good >= 2 * bad;
}

static int guess_format(struct input *input, enum ptt_format *format, struct eventdb_error *error)
{
	int result = input_need(input, SNIFF_SIZE, error);

	if (result < 0)
		return result;
	if (input->available < ptt_entry_size(PTT_4DW) ||
	    (tlp_entry_is_marked(input->at) && input->available < ptt_entry_size(PTT_8DW)))
		return error_truncated(error, input->available, "the first entry");
	*format = looks_like(input, PTT_8DW) ? PTT_8DW : PTT_4DW;
	if (looks_like(input, *format))
		return 0;
	error_describe(error, "neither a perf.data file nor a raw PTT trace starts at offset 0");
	error_hint(error, "if it is a raw trace all the same, add --raw 4dw or --raw 8dw");
	return -EINVAL;
}

int trace_open(struct trace *trace, struct input *input, const enum ptt_format *raw_format,
	       struct eventdb_error *error)
{
	int result = recording_detect(input, error);

	trace->input = input;
	if (result)
		return result < 0 ? result : recording_open(&trace->recording, input, error);
	trace->is_raw = trace->knows_format = true;
	if (array_reserve(&trace->streams, 1) < 0)
		return error_no_memory(error);
	trace->streams.items[trace->streams.count++] = (struct trace_stream){ 0 };
	if (!raw_format)
		return guess_format(input, &trace->format, error);
	trace->format = *raw_format;
	return 0;
}

void trace_close(struct trace *trace)
{
	recording_close(&trace->recording);
	dict_release(&trace->stream_of_index);
	free(trace->streams.items);
}

static int read_info(struct trace *trace, struct cursor body, struct eventdb_error *error)
{
	static const char kinds[][24] = {
		[1] = "an Intel PT", "an Intel BTS",   "an Arm CoreSight",
		"an Arm SPE",	     "an s390 CPU-MF",
	};
	const struct recording *recording = &trace->recording;
	const uint32_t kind = cursor_u32(&body);

	if (kind != AUXTRACE_KIND_PTT) {
		if (kind && kind < ARRAY_SIZE(kinds))
			error_describe(error, "this is %s trace, not a PTT trace", kinds[kind]);
		else
			error_describe(error, "this is a trace of kind %u, not a PTT trace", kind);
		error_hint(error, "'perf script' decodes it");
		return -ENOTSUP;
	}
	cursor_u32(&body);

	const uint64_t type = cursor_u64(&body);

	trace->is_ptt = true;
	trace->pattern = cursor_u64(&body);
	for (size_t i = 0; i < recording->events.count && !trace->knows_format; i++)
		if (recording->events.items[i].type == type &&
		    ptt_config_split(recording->events.items[i].config).format == PTT_8DW)
			trace->format = PTT_8DW;
	return 0;
}

static int choose_stream(struct trace *trace, const struct record *record,
			 struct eventdb_error *error)
{
	struct cursor body = record->body;

	cursor_take(&body, 3, sizeof(uint64_t));

	const uint32_t index = cursor_u32(&body);

	if (body.ran_out || trace->streams.count == MAX_STREAMS)
		return error_corrupt(error, record->offset, "trace data belongs to no buffer");
	if (!trace->is_ptt)
		return error_corrupt(error, record->offset,
				     "nothing says what kind of trace this is");

	struct dict_entry *known = dict_add(&trace->stream_of_index, &index, sizeof(index));

	if (!known || array_reserve(&trace->streams, 1) < 0)
		return error_no_memory(error);
	if (!known->value) {
		trace->streams.items[trace->streams.count++] = (struct trace_stream){ 0 };
		known->value = (uint32_t)trace->streams.count;
	}
	trace->stream = known->value - 1;
	return 0;
}

static int take_record(struct trace *trace, struct record *record, struct eventdb_error *error)
{
	if (record->type == RECORD_AUXTRACE_INFO)
		return read_info(trace, record->body, error);
	if (record->type == RECORD_AUXTRACE)
		return choose_stream(trace, record, error);
	if (record->type == PERF_RECORD_AUX) {
		cursor_take(&record->body, 2, sizeof(uint64_t));
		if (cursor_u64(&record->body) & (PERF_AUX_FLAG_TRUNCATED | PERF_AUX_FLAG_PARTIAL))
			trace->gaps++;
	}
	return 0;
}

/* Sets `piece` to more bytes of the trace: 1, or 0 at its end. */
static int next_piece(struct trace *trace, struct eventdb_error *error)
{
	struct input *input = trace->input;
	struct record record;
	int result;

	if (trace->is_raw) {
		result = input_need(input, 1, error);
		trace->piece = (struct cursor){ input->at, input->available };
		input_consume(input, input->available);
		return result;
	}
	if ((result = recording_next_payload(&trace->recording, &trace->piece, error)) != 0)
		return result;
	do {
		if ((result = recording_next(&trace->recording, &record, error)) <= 0 ||
		    (result = take_record(trace, &record, error)) < 0)
			return result;
	} while (record.type != RECORD_AUXTRACE || !trace->recording.payload_left);
	return recording_next_payload(&trace->recording, &trace->piece, error);
}

/* Returns how many of the entries were TLPs. */
static size_t decode_entries(struct trace *trace, const uint8_t *entry, size_t count,
			     uint64_t offset, struct tlp *tlps)
{
	const enum ptt_format format = trace->format;
	const size_t size = ptt_entry_size(format);
	const size_t known = tlp_decode_run(entry, count, format, offset, tlps);
	struct tlp *tlp = tlps + known;

	offset += known * size;
	for (size_t i = known; i < count; i++, offset += size) {
		const enum entry_verdict verdict = tlp_decode(entry + i * size, format, tlp);

		if (verdict == ENTRY_EMPTY)
			trace->empty_entries++;
		else if (verdict != ENTRY_TLP && !trace->bad_entries++)
			trace->first_bad_offset = offset;
		if (verdict == ENTRY_TLP || verdict == ENTRY_UNKNOWN)
			(tlp++)->offset = offset;
	}
	for (struct tlp *each = tlps; trace->pattern && each < tlp; each++)
		each->address &= PATTERN_ADDRESS_MASK;
	return (size_t)(tlp - tlps);
}

static size_t decode_piece(struct trace *trace, struct tlp *tlps)
{
	struct trace_stream *stream = &trace->streams.items[trace->stream];
	struct cursor *piece = &trace->piece;
	const uint64_t offset = trace->input->offset - piece->left;

	/* The marker is no legal start of a 4DW entry, so it overrules the attr. */
	if (!trace->knows_format && piece->left >= 4 && tlp_entry_is_marked(piece->at))
		trace->format = PTT_8DW;
	trace->knows_format = true;

	const size_t size = ptt_entry_size(trace->format);

	if (!stream->partial_size && piece->left >= size) {
		const size_t count = MIN(piece->left / size, TRACE_BATCH);

		return decode_entries(trace, cursor_take(piece, count, size), count, offset, tlps);
	}

	const struct cursor part =
		cursor_part(piece, MIN(piece->left, size - stream->partial_size));

	if (!stream->partial_size)
		stream->partial_offset = offset;
	memcpy(stream->partial + stream->partial_size, part.at, part.left);
	stream->partial_size = (stream->partial_size + part.left) % size;
	if (stream->partial_size)
		return 0;
	return decode_entries(trace, stream->partial, 1, stream->partial_offset, tlps);
}

static int finish(const struct trace *trace, struct eventdb_error *error)
{
	if (!trace->is_raw && !trace->is_ptt) {
		error_describe(error, "this recording holds no PTT trace");
		error_hint(error, "record one with 'event-mon ptt record --device DEV'");
		return -ENODATA;
	}
	if (trace->bad_entries)
		return error_corrupt(error, trace->first_bad_offset,
				     "this entry is no known TLP (%" PRIu64 " such in all)",
				     trace->bad_entries);
	for (size_t i = 0; i < trace->streams.count; i++)
		if (trace->streams.items[i].partial_size)
			return error_truncated(error, trace->streams.items[i].partial_offset,
					       "the last entry");
	return 0;
}

int trace_read(struct trace *trace, struct tlp tlps[TRACE_BATCH], struct eventdb_error *error)
{
	size_t count = 0;

	while (!count) {
		int result = trace->piece.left ? 1 : next_piece(trace, error);

		if (result <= 0)
			return result ? result : finish(trace, error);
		count = decode_piece(trace, tlps);
	}
	return (int)count;
}
