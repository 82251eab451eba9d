/* Matches as JSON Lines. */
#include "eventdb/decode/describe.h"
#include "eventdb/decode/match.h"
#include "eventdb/device/ptt-config.h"
#include "tools/cli/json.h"
#include "tools/cli/matches.h"

static const char *const reading_names[] = {
	[READING_CONFIG] = "config",	  [READING_TERMS] = "terms", [READING_AS_HEX] = "hex",
	[READING_AS_DECIMAL] = "decimal", [READING_AS_PMC] = "PMCx", [READING_NAME] = "name",
	[READING_KERNEL] = "generic",
};

static void print_ptt(struct out *out, struct ptt_config config)
{
	struct eventdb_error error;
	char text[PTT_TEXT_SIZE];

	json_open(out, "ptt", '{');
	ptt_describe_filter(config, text);
	json_string(out, "filter", text);
	ptt_describe_type(config, text);
	json_string(out, "type", text);
	json_string(out, "direction", ptt_describe_direction(config));
	json_string(out, "format", ptt_describe_format(config));
	json_string(out, "invalid", ptt_config_check(config, &error) < 0 ? error.message : NULL);
	json_close(out, '}');
}

static void print_reading(struct out *out, const struct answer *answer,
			  const struct reading *reading)
{
	const struct eventdb *db = answer->db;
	const struct eventdb_cpu *cpu = reading->pmu ? &db->cpus[reading->pmu->cpu] : answer->cpu;
	char mapping[EXPLAIN_SIZE];

	json_string(out, "reading", reading_names[reading->kind]);
	json_string(out, "cpu", cpu ? table_text(db, cpu->name) : NULL);
	json_string(out, "pmu", reading->pmu_name);
	if (reading->control)
		json_hex(out, "control", reading->control);
	if (reading_differs_in_perf(reading)) {
		json_hex(out, "ored_config", reading->config | reading->overwritten[0]);
		json_hex(out, "ored_config1", reading->config1 | reading->overwritten[1]);
	}
	if (reading->kind > READING_TERMS && reading->support != KERNEL_UNSUPPORTED) {
		json_hex(out, "code", reading->config);
		json_hex(out, "code1", reading->config1);
	}
	if (reading->kind == READING_KERNEL) {
		describe_mapping(reading, mapping);
		json_string(out, "generic", reading->kernel_name);
		json_string(out, "mapping", mapping);
		json_bool(out, "supported", reading->support != KERNEL_UNSUPPORTED);
	}
	if (reading_is_ptt(reading))
		print_ptt(out, ptt_config_split(reading->config));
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
	char text[SPELL_SIZE];

	print_reading(out, answer, reading);
	json_string(out, "name", match->name);
	json_hex(out, "config", match->config);
	json_hex(out, "config1", match->config1);
	json_string(out, "match", match->relation == MATCH_EXACT ? "exact" : "near");
	print_differences(out, answer, reading, match);
	describe_for_perf(answer, reading, match, text);
	json_optional(out, "perf", text);
	json_bool(out, "deprecated", match_is_deprecated(match));
	json_string(out, "description", describe_match(answer, reading, match));
	if (reading->kind >= READING_NAME) {
		describe_source(answer, match, text);
		json_optional(out, "source", text);
		json_string(out, "url", describe_vendor_page(answer->db, reading->pmu));
	}
}

static void print_none(struct out *out, const struct answer *answer)
{
	const struct reading *reading = answer->readings.items;

	if (answer->readings.count) {
		/* Of a hybrid's cores, the one that has a code says more. */
		while (reading->support == KERNEL_UNSUPPORTED &&
		       reading + 1 < answer->readings.items + answer->readings.count)
			reading++;
		print_reading(out, answer, reading);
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
