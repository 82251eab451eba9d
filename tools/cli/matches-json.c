/* Matches as JSON Lines. */
#include "eventdb/decode/explain.h"
#include "eventdb/encode/spell.h"
#include "tools/cli/json.h"
#include "tools/cli/matches.h"

static const char *const reading_names[] = {
	[READING_CONFIG] = "config",
	[READING_TERMS] = "terms",
	[READING_AS_PMC] = "PMCx",
};

static void print_reading(struct out *out, const struct answer *answer,
			  const struct reading *reading)
{
	const struct eventdb *db = answer->db;

	json_string(out, "reading", reading_names[reading->kind]);
	json_string(out, "cpu", table_text(db, db->cpus[reading->pmu->cpu].name));
	json_string(out, "pmu", table_text(db, reading->pmu->name));
	if (reading->control)
		json_hex(out, "control", reading->control);
}

static void print_differences(struct out *out, const struct answer *answer,
			      const struct reading *reading, const struct match *match)
{
	static const char *const relations[] = {
		[MATCH_MODIFIED] = "modified",
		[MATCH_VARIANT] = "variant",
		[MATCH_COVERED] = "covered",
		[MATCH_SIBLING] = "sibling",
	};
	struct difference differences[MAX_DIFFERENCES];
	size_t count = match_differences(answer, reading, match, differences);

	json_open(out, "differs", '[');
	for (size_t i = 0; i < count; i++)
		json_string(out, NULL, differences[i].term);
	json_close(out, ']');
	if (match->relation == MATCH_EXACT)
		return;
	json_string(out, "relation", relations[match->relation]);
	json_open(out, "given", '{');
	for (size_t i = 0; i < count; i++) {
		/* Term names may come from a user's database, so they are quoted like any text. */
		json_string(out, NULL, differences[i].term);
		out_string(out, ":\"");
		out_hex(out, differences[i].given);
		out_char(out, '"');
	}
	json_close(out, '}');
}

static void print_match(struct out *out, const struct answer *answer, const struct reading *reading,
			const struct match *match)
{
	const struct eventdb_event *event = match->event;
	char perf[SPELL_SIZE] = "";

	print_reading(out, answer, reading);
	json_string(out, "name", match->name);
	json_hex(out, "config", match->config);
	json_hex(out, "config1", match->config1);
	json_string(out, "match", match->relation == MATCH_EXACT ? "exact" : "near");
	print_differences(out, answer, reading, match);
	if (!(event->flags & EVENTDB_EVENT_UNPROGRAMMABLE))
		spell_event_for_perf(answer->db, event, perf);
	json_optional(out, "perf", perf);
	json_bool(out, "deprecated", event->flags & EVENTDB_EVENT_DEPRECATED);
	json_string(out, "description", table_text(answer->db, event->brief));
}

static void print_none(struct out *out, const struct answer *answer)
{
	if (answer->readings.count) {
		print_reading(out, answer, answer->readings.items);
	} else {
		json_null(out, "reading");
		json_optional(out, "cpu",
			      answer->cpu ? table_text(answer->db, answer->cpu->name) : NULL);
		json_null(out, "pmu");
		json_optional(out, "error", answer->obstacle.message);
	}
	json_null(out, "name");
	json_null(out, "config");
	json_null(out, "config1");
	json_string(out, "match", "none");
	json_open(out, "differs", '[');
	json_close(out, ']');
	json_null(out, "perf");
}

static void begin_object(struct out *out, const struct answer *answer)
{
	json_begin(out);
	json_slice(out, "input", answer->input);
}

static void end_object(struct out *out, const struct extra_keys *extra)
{
	if (extra)
		extra->write(out, extra->context);
	json_end(out);
}

void matches_print_json(struct out *out, const struct answer *answer,
			const struct extra_keys *extra)
{
	if (!answer->matches.count) {
		begin_object(out, answer);
		print_none(out, answer);
		end_object(out, extra);
	}
	for (int exact = 1; exact >= 0; exact--) {
		for (size_t i = 0; i < answer->readings.count; i++) {
			const struct reading *reading = &answer->readings.items[i];
			size_t end = exact ? reading->exact_count : reading->match_count;

			for (size_t j = exact ? 0 : reading->exact_count; j < end; j++) {
				begin_object(out, answer);
				print_match(out, answer, reading,
					    &reading_matches(answer, reading)[j]);
				end_object(out, extra);
			}
		}
	}
}
