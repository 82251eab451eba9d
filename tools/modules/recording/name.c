/* event-rmap --recording. */
#include "eventdb/recording/naming.h"
#include "tools/cli/data.h"
#include "tools/cli/json.h"
#include "tools/cli/matches.h"
#include "tools/modules/recording/commands.h"
#include "tools/modules/recording/source.h"

struct listing {
	struct source source;
	struct recording recording;
	struct naming naming;
	size_t index;
	struct eventdb_error last_obstacle;
};

static void listing_release(struct listing *listing)
{
	naming_release(&listing->naming);
	recording_close(&listing->recording);
	source_close(&listing->source);
}

/* PERF_CPUID speaks for the reading machine, so it counts only where the file is silent. */
static int choose_cpu(struct listing *listing, struct session *session)
{
	struct naming *naming = &listing->naming;
	const struct eventdb_cpu *recorded;
	struct eventdb_error error;

	if (!(naming->db = session_whole_table(session)))
		return STATUS_FAILED;
	if (!session->cpu || (listing->recording.cpu_id && !session_option(session, "cpu")))
		return STATUS_OK;
	if (eventdb_cpu_find(naming->db, session->cpu, &naming->chosen_cpu, &error) < 0)
		return session_report(session, NULL, &error);
	if (naming_recorded_cpu(naming, &recorded, NULL) == 0 && recorded != naming->chosen_cpu)
		session_note(session, "Following --cpu, though the file was recorded on %s.",
			     eventdb_cpu_title(naming->db, recorded));
	return STATUS_OK;
}

static void write_event_keys(struct out *out, const void *context)
{
	const struct listing *listing = context;
	const struct recorded_event *event = &listing->recording.events.items[listing->index];

	json_number(out, "event", listing->index);
	json_open(out, "recorded", '{');
	json_string(out, "name", recording_event_name(&listing->recording, listing->index));
	json_string(out, "pmu", listing->naming.pmu);
	json_number(out, "type", event->type);
	json_hex(out, "config", event->config);
	json_hex(out, "config1", event->config1);
	json_close(out, '}');
}

static void print_event(const struct listing *listing, struct out *out, int result)
{
	const struct naming *naming = &listing->naming;
	const char *name = recording_event_name(&listing->recording, listing->index);

	if (listing->index)
		out_char(out, '\n');
	out_style(out, STYLE_DIM);
	out_printf(out, "Event %zu of %zu", listing->index + 1, listing->recording.events.count);
	if (name) {
		out_string(out, ", recorded as ");
		out_text(out, name);
	}
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
	if (result == NAMING_FOUND || result == NAMING_NOT_FOUND) {
		matches_print(out, &naming->answer, false);
		return;
	}
	out_text(out, naming->code);
	if (result == NAMING_NO_CODE) {
		out_string(out, ": ");
		out_text(out, naming->answer.obstacle.message);
	}
	out_char(out, '\n');
}

static int name_event(struct listing *listing, struct session *session)
{
	const struct answer *answer = &listing->naming.answer;
	const int result = naming_answer(&listing->naming, listing->index);

	if (result < 0)
		return session_no_memory(session);
	if (session->json)
		matches_print_json(session->out, answer,
				   &(struct extra_keys){ write_event_keys, listing });
	else
		print_event(listing, session->out, result);
	/* An unknown CPU stops every event, and is worth saying once. */
	if (result == NAMING_UNANSWERED &&
	    strcmp(answer->obstacle.message, listing->last_obstacle.message)) {
		listing->last_obstacle = answer->obstacle;
		source_fail(&listing->source, &answer->obstacle);
	}
	return result == NAMING_FOUND || result == NAMING_NO_CODE ? STATUS_OK : STATUS_FAILED;
}

int name_recording(struct session *session)
{
	cleanup(listing_release) struct listing listing = { 0 };
	struct eventdb_error error;
	struct record record;
	int status, result;

	if (session->operand_count || session_option(session, "pmu") ||
	    (session->all_cpus && session_option(session, "cpu")))
		return session_usage(session,
				     "--recording takes one file, and no code, --pmu or --cpu all");
	if ((status = source_open(&listing.source, session, session_option(session, "recording"))))
		return status;
	if (recording_open(&listing.recording, &listing.source.input, &error) < 0)
		return source_fail(&listing.source, &error);
	/* In pipe mode any record may describe an event, and in either mode one may be corrupt. */
	while ((result = recording_next(&listing.recording, &record, &error)) > 0)
		continue;
	source_done(&listing.source);
	listing.naming.recording = &listing.recording;
	listing.naming.exact_only = session_option(session, "exact");
	if ((status = choose_cpu(&listing, session)))
		return status;
	for (; listing.index < listing.recording.events.count; listing.index++)
		status |= name_event(&listing, session);
	if (result == 0 && !listing.index)
		result = error_set(&error, -ENODATA, "the recording has no events");
	return result < 0 ? source_fail(&listing.source, &error) : status;
}
