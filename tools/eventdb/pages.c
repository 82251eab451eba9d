/* Everything that is known about one event or one metric. */
#include "tools/eventdb/pages.h"

#include <inttypes.h>

#include "eventdb/base/text.h"
#include "eventdb/decode/labels.h"
#include "eventdb/encode/spell.h"
#include "eventdb/machine/aliases.h"
#include "tools/cli/json.h"
#include "tools/eventdb/facts.h"
#include "tools/eventdb/picture.h"

#define SYNONYMS_SHOWN 8

/* The long description often starts with the short one. */
static void put_descriptions(struct out *out, const struct eventdb *db, text_t brief,
			     text_t description)
{
	struct slice start = slice_of(table_text(db, brief)),
		     whole = slice_of(table_text(db, description));

	if (start.length && start.start[start.length - 1] == '.')
		start.length--;
	if (!find_nocase(whole, start))
		put_paragraphs(out, table_text(db, brief));
	put_paragraphs(out, whole.start);
}

static void put_other_cpu(struct out *out, const struct eventdb *db, const struct eventdb_cpu *cpu,
			  size_t index, size_t count)
{
	if (index == 1)
		put_label(out, "Same on");
	put_cpu(out, FACT_COLUMN, db, cpu, index == 1);
	if (index + 1 == count)
		out_char(out, '\n');
}

static void put_source(struct out *out, const struct eventdb *db, unsigned file)
{
	char label[LABEL_SIZE];

	file_label(db, &db->files[file], label);
	put_fact(out, "Source", label);
}

static void json_source(struct out *out, const struct eventdb *db, const struct table_file *file)
{
	json_optional(out, "version", table_text(db, db->sources[file->source].version));
	json_string(out, "file", table_text(db, file->path));
	json_optional(out, "file_version", table_text(db, file->version));
}

static void put_warnings(struct out *out, const struct eventdb *db,
			 const struct eventdb_event *event)
{
	const struct table_traits *traits = &db->traits[event->traits];

	if (event->flags & EVENTDB_EVENT_UNPROGRAMMABLE)
		put_factf(out, "Warning", "It cannot be programmed: %s",
			  eventdb_event_text(db, event, EVENTDB_TEXT_OBSTACLE));
	if (event->flags & EVENTDB_EVENT_NO_CONFIG)
		put_fact(out, "Config", "unknown: only sysfs can tell where this PMU's terms go");
	if (traits->correction)
		put_factf(out, "Corrected", "the source has %s, which is wrong",
			  table_text(db, traits->correction));
	if (event->flags & EVENTDB_EVENT_DEPRECATED)
		put_fact(out, "Status", "deprecated");
	if (event->flags & EVENTDB_EVENT_EXPERIMENTAL)
		put_fact(out, "Status", "experimental: the vendor has not validated it");
	if (traits->filter)
		put_factf(out, "Filter", "the count depends on %s, which is yours to set",
			  table_text(db, traits->filter));
	put_fact(out, "Errata", table_text(db, traits->errata));
}

static void put_spellings(struct out *out, const struct eventdb *db,
			  const struct eventdb_event *event)
{
	const struct table_encoding *code = &db->encodings[event->encoding];
	const struct eventdb_event *synonyms[SYNONYMS_SHOWN];
	char text[SPELL_SIZE];

	if (event->flags & EVENTDB_EVENT_UNPROGRAMMABLE) {
		put_fact(out, "Terms", table_text(db, code->terms));
	} else {
		spell_event_for_perf(db, event, text);
		put_label(out, "perf");
		out_text(out, text);
		if (spell_event_as_raw(db, event, text))
			out_wrapf(out, FACT_COLUMN, " or %s", text);
		out_char(out, '\n');
	}
	if (event->flags & EVENTDB_EVENT_NO_CONFIG)
		return;

	size_t count = eventdb_lookup_code(db, &db->pmus[event->pmu], code->config, code->config1,
					   synonyms, SYNONYMS_SHOWN);
	const char *label = "Same code";

	for (size_t i = 0; i < count && i < SYNONYMS_SHOWN; i++) {
		if (synonyms[i] == event)
			continue;
		put_factf(out, label, "%s%s", table_text(db, synonyms[i]->name),
			  synonyms[i]->flags & EVENTDB_EVENT_DEPRECATED ? " (deprecated)" : "");
		label = "";
	}
	if (count > SYNONYMS_SHOWN)
		put_factf(out, "", "and more: %zu names in all", count);
}

static void put_counting(struct out *out, const struct eventdb *db,
			 const struct eventdb_event *event)
{
	const struct table_traits *traits = &db->traits[event->traits];
	char text[LABEL_SIZE] = "";

	text_append(text, sizeof(text), "%s",
		    traits->counters ? table_text(db, traits->counters) : "not stated");
	if (traits->counters_smt_off && traits->counters_smt_off != traits->counters)
		text_append(text, sizeof(text), "; with SMT off, %s",
			    table_text(db, traits->counters_smt_off));
	if (event->flags & EVENTDB_EVENT_TAKEN_ALONE)
		text_append(text, sizeof(text), "; Intel marks it TakenAlone");
	if (traits->instance)
		text_append(text, sizeof(text), "; on %s only", table_text(db, traits->instance));
	if (event->flags & EVENTDB_EVENT_PER_PACKAGE)
		text_append(text, sizeof(text), "; counted system-wide, once per package");
	put_fact(out, "Counters", text);
	if (traits->scale)
		put_factf(out, "Scale", "one count is %s%s%s", table_text(db, traits->scale),
			  traits->unit ? " " : "", table_text(db, traits->unit));
	if (event->flags & (EVENTDB_EVENT_PRECISE | EVENTDB_EVENT_PRECISE_ONLY))
		put_factf(out, "Precision", "%s be sampled precisely (:p)%s",
			  event->flags & EVENTDB_EVENT_PRECISE_ONLY ? "must" : "can",
			  event->flags & EVENTDB_EVENT_DATA_ADDRESS ? ", with the data address"
								    : "");
	if (traits->period)
		put_factf(out, "Period", "%" PRIu32 " is the vendor's default for sampling",
			  traits->period);
}

void print_event_page(struct out *out, const struct eventdb *db,
		      const struct eventdb_event *const *events, size_t count)
{
	const struct eventdb_event *event = events[0];
	const struct eventdb_pmu *pmu = &db->pmus[event->pmu];

	out_styled(out, STYLE_NAME, table_text(db, event->name));
	out_string(out, " is ");
	put_code(out, db, event);
	out_wrapf(out, 0, " on %s", table_text(db, pmu->name));
	out_string(out, "\n\n");
	put_descriptions(out, db, event->brief, event->description);
	draw_config(out, db, event);
	put_fact(out, "CPU", table_text(db, event_cpu(db, event)->title));
	for (size_t i = 1; i < count; i++)
		put_other_cpu(out, db, event_cpu(db, events[i]), i, count);
	put_fact(out, "Identifier", table_text(db, pmu->identifier));
	put_warnings(out, db, event);
	put_spellings(out, db, event);
	put_counting(out, db, event);
	put_source(out, db, event->file);
}

void print_event_object(struct out *out, const struct eventdb *db,
			const struct eventdb_event *event)
{
	const struct table_traits *traits = &db->traits[event->traits];
	char text[SPELL_SIZE];
	double scale;

	json_begin(out);
	json_event(out, db, event);
	json_string(out, "kind", "event");
	json_string(out, "long_description", table_text(db, event->description));
	spell_event_for_perf(db, event, text);
	json_string(out, "perf", event->flags & EVENTDB_EVENT_UNPROGRAMMABLE ? NULL : text);
	json_optional(out, "counters", table_text(db, traits->counters));
	json_optional(out, "counters_smt_off", table_text(db, traits->counters_smt_off));
	json_bool(out, "taken_alone", event->flags & EVENTDB_EVENT_TAKEN_ALONE);
	json_bool(out, "precise",
		  event->flags & (EVENTDB_EVENT_PRECISE | EVENTDB_EVENT_PRECISE_ONLY));
	json_bool(out, "precise_only", event->flags & EVENTDB_EVENT_PRECISE_ONLY);
	json_bool(out, "data_address", event->flags & EVENTDB_EVENT_DATA_ADDRESS);
	json_bool(out, "per_package", event->flags & EVENTDB_EVENT_PER_PACKAGE);
	json_optional(out, "errata", table_text(db, traits->errata));
	json_optional(out, "corrected_from", table_text(db, traits->correction));
	json_optional(out, "filter", table_text(db, traits->filter));
	json_real(out, "scale", scale_parse(table_text(db, traits->scale), &scale) ? scale : 1);
	json_optional(out, "unit", table_text(db, traits->unit));
	json_source(out, db, &db->files[event->file]);
	json_end(out);
}

static void put_inputs(struct out *out, const struct eventdb *db,
		       const struct metric_inputs *inputs)
{
	for (size_t i = 1; i < inputs->metrics.count; i++) {
		if (i == 1)
			put_label(out, "Builds on");
		out_wrapf(out, FACT_COLUMN, "%s%s", i > 1 ? " " : "",
			  table_text(db, inputs->metrics.items[i].row->name));
		if (i + 1 == inputs->metrics.count)
			out_char(out, '\n');
	}
	for (size_t i = 0; i < inputs->events.count; i++)
		put_fact(out, i ? "" : "Events", inputs->events.items[i]);
}

static void put_groups(struct out *out, const char *groups)
{
	struct slice rest = slice_of(groups), group;

	if (!rest.length)
		return;
	put_label(out, "Groups");
	while (slice_split(&rest, ';', &group))
		out_wrapf(out, FACT_COLUMN, "%s%.*s", group.start > groups ? " " : "",
			  SLICE_ARGS(group));
	out_char(out, '\n');
}

int print_metric_page(struct out *out, const struct eventdb *db, const struct metric *metrics,
		      size_t count)
{
	cleanup(metric_inputs_release) struct metric_inputs inputs = { 0 };
	const struct table_metric *row = metrics[0].row;
	const char *pmu = metric_pmu_name(db, metrics[0]);

	if (metric_inputs_find(&inputs, db, metrics[0]) < 0)
		return -ENOMEM;
	out_styled(out, STYLE_NAME, table_text(db, row->name));
	out_printf(out, " is a metric%s%s\n\n", pmu ? " for " : "", pmu ?: "");
	put_descriptions(out, db, row->brief, row->description);
	put_fact(out, "CPU", table_text(db, metrics[0].cpu->title));
	for (size_t i = 1; i < count; i++)
		put_other_cpu(out, db, metrics[i].cpu, i, count);
	put_fact(out, "Formula", table_text(db, row->formula));
	put_fact(out, "Scale", table_text(db, row->scale_unit));
	put_fact(out, "Threshold", table_text(db, row->threshold));
	put_inputs(out, db, &inputs);
	put_groups(out, table_text(db, row->groups));
	put_source(out, db, row->file);
	return 0;
}

int print_metric_object(struct out *out, const struct eventdb *db, struct metric metric)
{
	cleanup(metric_inputs_release) struct metric_inputs inputs = { 0 };

	if (metric_inputs_find(&inputs, db, metric) < 0)
		return -ENOMEM;
	json_begin(out);
	json_metric(out, db, metric);
	json_string(out, "kind", "metric");
	json_string(out, "long_description", table_text(db, metric.row->description));
	json_optional(out, "scale_unit", table_text(db, metric.row->scale_unit));
	json_optional(out, "threshold", table_text(db, metric.row->threshold));
	json_open(out, "metrics", '[');
	for (size_t i = 1; i < inputs.metrics.count; i++)
		json_string(out, NULL, table_text(db, inputs.metrics.items[i].row->name));
	json_close(out, ']');
	json_open(out, "events", '[');
	for (size_t i = 0; i < inputs.events.count; i++)
		json_string(out, NULL, inputs.events.items[i]);
	json_close(out, ']');
	json_source(out, db, &db->files[metric.row->file]);
	json_end(out);
	return 0;
}
