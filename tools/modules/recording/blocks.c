/* event-mon blocks. */
#include <sys/stat.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/base/text.h"
#include "tools/modules/recording/blocks-print.h"
#include "tools/modules/recording/commands.h"
#include "tools/modules/recording/source.h"

#define TERMINAL_ROWS 20
#define NAMES_IN_NOTE 4

static void report_release(struct report *report)
{
	symbols_release(&report->symbols);
	profile_release(&report->profile);
}

static int read_percent_limit(struct session *session, double *limit)
{
	const char *text = session_option(session, "percent-limit");
	char *end;

	if (!text)
		return STATUS_OK;
	*limit = strtod(text, &end);
	if (end == text || (*end && strcmp(end, "%")) || !(*limit >= 0 && *limit <= 100))
		return session_usage(
			session, "--percent-limit takes a number from 0 to 100, not '%s'", text);
	return STATUS_OK;
}

static int read_options(struct session *session, struct report *report)
{
	const char *symfs = session_option(session, "symfs");
	const bool fits_screen =
		session->out->width && !session->json && !session_option(session, "percent-limit");
	struct stat status;

	report->top = fits_screen ? TERMINAL_ROWS : UINT64_MAX;
	report->symbols = (struct symbols){ &report->profile.history, NULL, symfs, getenv("HOME") };
	if (symfs && (stat(symfs, &status) < 0 || !S_ISDIR(status.st_mode)))
		return session_usage(session, "--symfs takes a directory, and '%s' is none", symfs);
	return session_number(session, "top", 1, UINT64_MAX, &report->top)
		       ?: read_percent_limit(session, &report->percent_limit);
}

static void note_objects(struct session *session, const struct symbols *symbols,
			 enum binary_state state, const char *why)
{
	char names[1024] = "";
	size_t count = 0;

	for (size_t i = 0; symbols->files && i < symbols->history->objects.count; i++)
		if (symbols->files[i].state == state && count++ < NAMES_IN_NOTE)
			text_append(names, sizeof(names), "%s%.200s", count > 1 ? ", " : "",
				    object_name(&symbols->history->objects.items[i]));
	if (count > NAMES_IN_NOTE)
		text_append(names, sizeof(names), " and %zu more", count - NAMES_IN_NOTE);
	if (count)
		session_note(session, "No names for %s: %s.", names, why);
}

static void print_notes(struct session *session, const struct report *report)
{
	const struct profile *profile = &report->profile;
	uint64_t remainder = 0;

	for (size_t i = 0; i < REMAINDER_COUNT; i++)
		remainder += profile->remainders[i].cycles;
	if (session->json && remainder)
		session_note(session, "%" PRIu64 " of %" PRIu64 " cycles belong to no block.",
			     remainder, profile->cycles);
	if (profile->lost_records)
		session_note(session, "The kernel lost %" PRIu64 " records during the recording.",
			     profile->lost_records);
	note_objects(session, &report->symbols, BINARY_MISSING,
		     "the binary was not found (--symfs DIR says where to look)");
	note_objects(session, &report->symbols, BINARY_DIFFERS,
		     "the file found is another build than the one recorded");
	note_objects(session, &report->symbols, BINARY_NO_BUILD_ID,
		     "the recording has no build id to check a binary against "
		     "(perf record --buildid-mmap stores them)");
	note_objects(session, &report->symbols, BINARY_UNPLACED,
		     "the recording does not say where the kernel was loaded");
}

static int print_report(struct session *session, struct report *report)
{
	blocks_choose_rows(report);
	if ((session->json ? blocks_print_json : blocks_print)(report, session->out) < 0)
		return session_no_memory(session);
	print_notes(session, report);
	return STATUS_OK;
}

int rank_blocks(struct session *session)
{
	cleanup(source_close) struct source source = { 0 };
	cleanup(recording_close) struct recording recording = { 0 };
	cleanup(report_release) struct report report = { 0 };
	struct eventdb_error error;
	int status = read_options(session, &report) ?: source_open_operand(&source, session);

	if (status != STATUS_OK)
		return status;
	source.pass_count = 2;
	if ((recording_detect(&source.input, NULL) > 0 &&
	     input_make_seekable(&source.input, &error) < 0) ||
	    recording_open(&recording, &source.input, &error) < 0 ||
	    profile_read_history(&report.profile, &recording, &error) < 0)
		return source_fail(&source, &error);
	source.pass++;

	const int result = profile_read_samples(&report.profile, &recording, &error);

	source_done(&source);
	report.symbols.kernel_release = recording.kernel_release;
	if (report.profile.cycles)
		status = print_report(session, &report);
	else if (result == 0)
		profile_explain_empty(&report.profile, &recording, &error);
	return result < 0 || !report.profile.cycles ? source_fail(&source, &error) : status;
}
