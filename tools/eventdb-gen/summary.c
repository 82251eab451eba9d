/* What each source gave, what the table holds, and what was changed or left out on the way. */
#include "tools/eventdb-gen/summary.h"

#include "tools/cli/json.h"

static size_t count_claims(const struct catalog *catalog, enum claim_type type,
			   const struct catalog_source *source)
{
	size_t count = 0;

	for (size_t i = 0; i < catalog->claims[type].count; i++)
		count += catalog->claims[type].items[i]->file->source == source;
	return count;
}

static void tally_table(struct import *import, const struct draft *draft)
{
	const struct eventdb *db = &draft->table;
	size_t corrected = 0, unencoded = 0, unprogrammable = 0;

	for (const struct eventdb_event *event = db->events; event < db->events + db->event_count;
	     event++) {
		corrected += db->traits[event->traits].correction != 0;
		unencoded += (event->flags & EVENTDB_EVENT_NO_CONFIG) != 0;
		unprogrammable += (event->flags & EVENTDB_EVENT_UNPROGRAMMABLE) != 0;
	}
	import_tally(import, "event[s] merged into another of the same name",
		     import->catalog->claims[CLAIM_EVENT].count - db->event_count);
	import_tally(import, "metric[s] merged into another of the same name",
		     import->catalog->claims[CLAIM_METRIC].count - draft->metrics.count);
	import_tally(import, "encoding[s] corrected from data/corrections.tsv", corrected);
	import_tally(import, "event[s] without a config: [its|their] PMU has no known layout",
		     unencoded);
	import_tally(import, "event[s] that Linux cannot program", unprogrammable);
}

static void print_json(struct out *out, const struct import *import, const struct draft *draft)
{
	const struct catalog *catalog = import->catalog;

	json_begin(out);
	json_number(out, "events", draft->events.count);
	json_number(out, "metrics", draft->metrics.count);
	json_number(out, "cpus", draft->cpus_with_data);
	json_open(out, "sources", '[');
	for (size_t i = 0; i < catalog->sources.count; i++) {
		const struct catalog_source *source = catalog->sources.items[i];

		json_open(out, NULL, '{');
		json_string(out, "source", source->name);
		json_optional(out, "version", source->version);
		json_number(out, "events", count_claims(catalog, CLAIM_EVENT, source));
		json_number(out, "metrics", count_claims(catalog, CLAIM_METRIC, source));
		json_close(out, '}');
	}
	json_close(out, ']');
	json_open(out, "notes", '[');
	for (size_t i = 0; i < import->tallies.count; i++) {
		char what[TALLY_TEXT_SIZE];

		json_open(out, NULL, '{');
		json_number(out, "count", import->tallies.items[i].count);
		json_string(out, "what", tally_text(&import->tallies.items[i], what));
		json_close(out, '}');
	}
	json_close(out, ']');
	json_end(out);
}

static void print_both(struct out *out, size_t events, size_t metrics)
{
	print_count(out, events, "event");
	out_string(out, " and ");
	print_count(out, metrics, "metric");
}

void print_summary(struct session *session, struct import *import, const struct draft *draft)
{
	const struct catalog *catalog = import->catalog;
	struct out *out = session->out;

	tally_table(import, draft);
	if (session->json) {
		print_json(out, import, draft);
		return;
	}
	for (size_t i = 0; i < catalog->sources.count; i++) {
		const struct catalog_source *source = catalog->sources.items[i];

		out_text(out, source->title);
		out_char(out, ' ');
		out_text(out, source->version[0] ? source->version : "(version unknown)");
		out_string(out, ": ");
		print_both(out, count_claims(catalog, CLAIM_EVENT, source),
			   count_claims(catalog, CLAIM_METRIC, source));
		out_char(out, '\n');
	}
	print_tallies(out, import);
	out_string(out, "In all: ");
	print_both(out, draft->events.count, draft->metrics.count);
	out_string(out, " for ");
	print_count(out, draft->cpus_with_data, "CPU");
	out_char(out, '\n');
}
