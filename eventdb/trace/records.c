/*
 * The least of perf.data that perf needs (tools/perf/Documentation/perf.data-file-format.txt):
 *
 *	file:   header, attr, AUXTRACE_INFO, pieces..., feature index, features
 *	stream: short header, ATTR, FEATURE..., AUXTRACE_INFO, pieces...
 *
 * A piece is an AUXTRACE record and the trace that follows it. A gap is an AUX record.
 */
#include "eventdb/trace/records.h"

#include <sys/param.h>

#include "eventdb/base/array.h"
#include "eventdb/recording/recording.h"

#define MAGIC UINT64_C(0x32454c4946524550) /* "PERFILE2" on a little-endian machine */
#define LONGEST_STRING 255

static void put(struct bytes *bytes, const void *data, size_t length)
{
	memcpy(bytes->items + bytes->length, data, length);
	bytes->length += length;
}

static void put_u32(struct bytes *bytes, uint32_t value)
{
	put(bytes, &value, sizeof(value));
}

static void put_u64(struct bytes *bytes, uint64_t value)
{
	put(bytes, &value, sizeof(value));
}

static void put_string(struct bytes *bytes, const char *text)
{
	char padded[LONGEST_STRING + 1] = "";
	size_t length = strnlen(text, LONGEST_STRING), size = roundup(length + 1, 64);

	memcpy(padded, text, length);
	put_u32(bytes, (uint32_t)size);
	put(bytes, padded, size);
}

static void put_record(struct bytes *bytes, uint32_t type, const struct bytes *body)
{
	size_t padding = -body->length % 8;
	struct perf_event_header header = { type, 0,
					    (uint16_t)(sizeof(header) + body->length + padding) };

	put(bytes, &header, sizeof(header));
	put(bytes, body->items, body->length);
	put(bytes, &(uint64_t){ 0 }, padding);
}

static void put_cpu_id(struct bytes *bytes, const struct trace_identity *identity)
{
	put_string(bytes, identity->cpu_id);
}

static void put_event_desc(struct bytes *bytes, const struct trace_identity *identity)
{
	put_u32(bytes, 1);
	put_u32(bytes, identity->attr.size);
	put(bytes, &identity->attr, identity->attr.size);
	put_u32(bytes, 0); /* it has no ids */
	put_string(bytes, identity->name);
}

static void put_pmu_mappings(struct bytes *bytes, const struct trace_identity *identity)
{
	put_u32(bytes, 1);
	put_u32(bytes, identity->attr.type);
	put_string(bytes, identity->pmu);
}

static const struct {
	unsigned number;
	void (*put)(struct bytes *bytes, const struct trace_identity *identity);
} features[] = { { FEATURE_CPUID, put_cpu_id },
		 { FEATURE_EVENT_DESC, put_event_desc },
		 { FEATURE_PMU_MAPPINGS, put_pmu_mappings } };

struct file_header records_file_header(const struct trace_identity *identity, uint64_t length,
				       uint64_t feature_bits)
{
	uint64_t entry = identity->attr.size + sizeof(struct file_section);
	uint64_t start = sizeof(struct file_header) + entry;

	return (struct file_header){ .magic = MAGIC,
				     .size = sizeof(struct file_header),
				     .attr_size = entry,
				     .attrs = { sizeof(struct file_header), entry },
				     .data = { start, MAX(length, start) - start },
				     .features = { feature_bits } };
}

static void put_stream_start(struct bytes *bytes, const struct trace_identity *identity)
{
	struct bytes body = { 0 };

	put_u64(bytes, MAGIC);
	put_u64(bytes, 2 * sizeof(uint64_t));
	put(&body, &identity->attr, identity->attr.size);
	put_record(bytes, RECORD_ATTR, &body);
	for (size_t i = 0; i < ARRAY_SIZE(features); i++) {
		body.length = 0;
		put_u64(&body, features[i].number);
		features[i].put(&body, identity);
		put_record(bytes, RECORD_FEATURE, &body);
	}
}

void records_put_start(struct bytes *bytes, const struct trace_identity *identity, bool is_stream)
{
	struct bytes info = { 0 };

	if (is_stream) {
		put_stream_start(bytes, identity);
	} else {
		struct file_header header = records_file_header(identity, 0, 0);

		put(bytes, &header, sizeof(header));
		put(bytes, &identity->attr, identity->attr.size);
		put(bytes, &(struct file_section){ 0 }, sizeof(struct file_section));
	}
	put_u32(&info, AUXTRACE_KIND_PTT);
	put_u32(&info, 0);
	put_u64(&info, identity->attr.type);
	put_record(bytes, RECORD_AUXTRACE_INFO, &info);
}

void records_put_gap(struct bytes *bytes, uint64_t traced)
{
	struct bytes body = { 0 };

	put_u64(&body, traced);
	put_u64(&body, 0);
	put_u64(&body, PERF_AUX_FLAG_TRUNCATED);
	put_record(bytes, PERF_RECORD_AUX, &body);
}

uint64_t records_put_features(struct bytes *bytes, const struct trace_identity *identity,
			      uint64_t offset)
{
	struct file_section index[ARRAY_SIZE(features)];
	uint64_t bits = 0;

	bytes->length = sizeof(index);
	for (size_t i = 0; i < ARRAY_SIZE(features); i++) {
		size_t start = bytes->length;

		features[i].put(bytes, identity);
		index[i] = (struct file_section){ offset + start, bytes->length - start };
		bits |= UINT64_C(1) << features[i].number;
	}
	memcpy(bytes->items, index, sizeof(index));
	return bits;
}
