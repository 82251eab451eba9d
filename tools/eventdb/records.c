/* Events and metrics in JSON. */
#include "tools/eventdb/records.h"

#include "eventdb/query/events.h"
#include "tools/cli/json.h"

void json_code(struct out *out, const char *config_key, const char *config1_key,
	       const struct eventdb *db, const struct eventdb_event *event)
{
	if (!event || event->flags & EVENTDB_EVENT_NO_CONFIG) {
		json_null(out, config_key);
		json_null(out, config1_key);
		return;
	}
	json_hex(out, config_key, db->encodings[event->encoding].config);
	json_hex(out, config1_key, db->encodings[event->encoding].config1);
}

void json_pieces(struct out *out, const char *key, const char *text, char separator)
{
	struct slice rest = slice_of(text), piece;

	json_open(out, key, '[');
	while (slice_split(&rest, separator, &piece))
		if (piece.length)
			json_slice(out, NULL, piece);
	json_close(out, ']');
}

static const char *source_name(const struct eventdb *db, unsigned file)
{
	return table_text(db, db->sources[db->files[file].source].name);
}

void json_event(struct out *out, const struct eventdb *db, const struct eventdb_event *event)
{
	json_string(out, "cpu", table_text(db, event_cpu(db, event)->name));
	json_string(out, "pmu", event_pmu_name(db, event));
	json_string(out, "name", table_text(db, event->name));
	json_code(out, "config", "config1", db, event);
	json_string(out, "terms", table_text(db, db->encodings[event->encoding].terms));
	json_string(out, "description", table_text(db, event->brief));
	json_bool(out, "deprecated", event->flags & EVENTDB_EVENT_DEPRECATED);
	json_bool(out, "experimental", event->flags & EVENTDB_EVENT_EXPERIMENTAL);
	json_optional(out, "unprogrammable", eventdb_event_text(db, event, EVENTDB_TEXT_OBSTACLE));
	json_string(out, "source", source_name(db, event->file));
}

void json_metric(struct out *out, const struct eventdb *db, struct metric metric)
{
	json_string(out, "cpu", table_text(db, metric.cpu->name));
	json_string(out, "pmu", metric_pmu_name(db, metric));
	json_string(out, "name", table_text(db, metric.row->name));
	json_code(out, "config", "config1", db, NULL);
	json_string(out, "formula", table_text(db, metric.row->formula));
	json_string(out, "description", table_text(db, metric.row->brief));
	json_pieces(out, "groups", table_text(db, metric.row->groups), ';');
	json_bool(out, "deprecated", false);
	json_string(out, "source", source_name(db, metric.row->file));
}
