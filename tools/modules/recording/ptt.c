/* event-mon ptt decode and ptt summary. */
#include "eventdb/base/cleanup.h"
#include "eventdb/base/text.h"
#include "eventdb/tlp/filter.h"
#include "eventdb/tlp/trace.h"
#include "tools/modules/recording/commands.h"
#include "tools/modules/recording/ptt-print.h"
#include "tools/modules/recording/source.h"

#define DEFAULT_PAGES 10

struct reader {
	struct source source;
	struct tlp_filter filter;
	struct trace trace;
	struct tlp tlps[TRACE_BATCH];
	size_t count; /* of `tlps` that passed the filter */
	uint64_t read, passed;
	int result;
	struct eventdb_error error;
};

static void reader_close(struct reader *reader)
{
	trace_close(&reader->trace);
	tlp_filter_release(&reader->filter);
	source_close(&reader->source);
}

static int add_to_filter(struct tlp_filter *filter, const struct given_option *option,
			 struct eventdb_error *error)
{
	static const struct {
		const char *option;
		int (*add)(struct tlp_filter *filter, struct slice text,
			   struct eventdb_error *error);
	} rows[] = { { "kind", tlp_filter_add_kind },
		     { "requester", tlp_filter_add_requester },
		     { "address", tlp_filter_add_range } };

	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		if (strcmp(option->row->name, rows[i].option))
			continue;

		struct slice rest = slice_of(option->value), item;

		if (!rest.length)
			return error_set(error, -EINVAL, "--%s is empty", rows[i].option);
		while (slice_split(&rest, ',', &item))
			if (rows[i].add(filter, slice_trim(item), error) < 0)
				return -EINVAL;
	}
	return 0;
}

static int reader_open(struct reader *reader, struct session *session)
{
	const char *raw = session_option(session, "raw");
	const enum ptt_format format =
		raw && ascii_compare_nocase(raw, "8dw") == 0 ? PTT_8DW : PTT_4DW;

	if (raw && format == PTT_4DW && ascii_compare_nocase(raw, "4dw"))
		return session_usage(session, "--raw takes 4dw or 8dw, not '%s'", raw);
	for (size_t i = 0; i < session->given_count; i++) {
		if (add_to_filter(&reader->filter, &session->given[i], &reader->error) < 0) {
			session_report(session, NULL, &reader->error);
			return STATUS_USAGE;
		}
	}

	int status = source_open_operand(&reader->source, session);

	if (status == STATUS_OK && trace_open(&reader->trace, &reader->source.input,
					      raw ? &format : NULL, &reader->error) < 0)
		return source_fail(&reader->source, &reader->error);
	return status;
}

static bool reader_next(struct reader *reader)
{
	reader->result = trace_read(&reader->trace, reader->tlps, &reader->error);
	if (reader->result <= 0)
		return false;
	reader->count = tlp_filter_apply(&reader->filter, reader->tlps, (size_t)reader->result);
	reader->read += (size_t)reader->result;
	reader->passed += reader->count;
	return true;
}

/* Says what the results alone would not, and returns the exit status. */
static int reader_finish(struct reader *reader)
{
	struct session *session = reader->source.session;
	const struct trace *trace = &reader->trace;

	source_done(&reader->source);
	if (trace->gaps)
		session_note(session,
			     "TLPs are missing: the kernel reported lost trace data %" PRIu64
			     " time%s.",
			     trace->gaps, plural(trace->gaps));
	if (trace->empty_entries)
		session_note(session, "Entries of all zeros were skipped: %" PRIu64 ".",
			     trace->empty_entries);
	if (trace->pattern)
		session_note(session,
			     "The trace has pattern %" PRIu64 ": its PCIe 6 segment and tag fields "
			     "are not decoded, and addresses have 48 bits.",
			     trace->pattern);
	if (reader->result < 0)
		return source_fail(&reader->source, &reader->error);
	if (!reader->read)
		session_note(session, "The trace holds no TLPs.");
	else if (!reader->passed)
		session_note(session, "No TLP passes the filters; the trace has %" PRIu64 ".",
			     reader->read);
	return STATUS_OK;
}

int decode_trace(struct session *session)
{
	cleanup(reader_close) struct reader reader = { 0 };
	struct out *out = session->out;
	int status = reader_open(&reader, session);

	if (status != STATUS_OK)
		return status;
	reader.source.hides_progress = out->width;
	while (!out->error && reader_next(&reader)) {
		if (!session->json && reader.count && reader.count == reader.passed)
			tlp_print_heading(out);
		for (size_t i = 0; i < reader.count; i++)
			(session->json ? tlp_print_json : tlp_print)(out, &reader.tlps[i]);
	}
	return reader_finish(&reader);
}

int summarize_trace(struct session *session)
{
	cleanup(reader_close) struct reader reader = { 0 };
	cleanup(summary_release) struct summary summary = { 0 };
	uint64_t top = DEFAULT_PAGES;
	int status;

	if ((status = session_number(session, "top", 1, UINT32_MAX, &top)) != STATUS_OK ||
	    (status = reader_open(&reader, session)) != STATUS_OK)
		return status;

	int result = summary_start(&summary);

	while (result == 0 && reader_next(&reader))
		result = summary_add(&summary, reader.tlps, reader.count);
	source_done(&reader.source);
	if (result < 0)
		return session_no_memory(session);

	const size_t page_count = summary_finish(&summary, (size_t)top);

	if (session->json && (reader.passed || reader.result == 0))
		summary_print_json(session->out, &summary, page_count);
	else if (reader.passed)
		summary_print(session->out, &summary, page_count);
	return reader_finish(&reader);
}
