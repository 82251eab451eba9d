/* One answer of eventdb port: as JSON, for people, or as a note beside the -e list. */
#include "tools/eventdb/port-print.h"

#include <inttypes.h>

#include "tools/cli/json.h"
#include "tools/eventdb/facts.h"
#include "tools/eventdb/records.h"
#include "tools/eventdb/rows.h"

static const struct {
	const char *word;
	enum style style;
} statuses[] = {
	[PORT_SAME] = { "same", STYLE_GOOD },
	[PORT_REENCODED] = { "re-encoded", STYLE_WARNING },
	[PORT_RENAMED] = { "renamed", STYLE_WARNING },
	[PORT_MISSING] = { "missing", STYLE_BAD },
};

static const char *name_or_null(const struct eventdb *db, const struct eventdb_event *event)
{
	return event ? table_text(db, event->name) : NULL;
}

static void json_config(struct out *out, const char *key, bool is_known, uint64_t value)
{
	if (is_known)
		json_hex(out, key, value);
	else
		json_null(out, key);
}

void port_print_json(struct out *out, const struct eventdb *db, const struct eventdb_cpu *to,
		     const struct given *given, const struct port *port)
{
	const struct counterpart *counterpart = &port->counterpart;
	const char *unnamed = given->generic[0] || given->is_software ? given->text : NULL;

	json_begin(out);
	json_string(out, "input", given->text);
	json_optional(out, "reading", given->reading);
	json_string(out, "from", name_or_null(db, counterpart->from) ?: unnamed);
	json_string(out, "from_pmu", given->kind ? eventdb_pmu_name(db, given->kind) : given->pmu);
	json_config(out, "from_config", given->has_code, given->config);
	json_config(out, "from_config1", given->has_code, given->config1);
	json_string(out, "cpu", eventdb_cpu_name(db, to));
	json_string(out, "pmu", port->pmu ? eventdb_pmu_name(db, port->pmu) : NULL);
	json_string(out, "name", port->status == PORT_MISSING ? NULL : name_or_null(db, counterpart->to) ?: unnamed);
	json_config(out, "config", port->has_code, port->config);
	json_config(out, "config1", port->has_code, port->config1);
	json_string(out, "status", statuses[port->status].word);
	json_optional(out, "terms", port->terms);
	json_optional(out, "evidence", counterpart->evidence);
	json_bool(out, "guess", counterpart->is_guess);
	json_open(out, "candidates", '[');
	for (size_t i = 0; i < counterpart->candidate_count; i++)
		json_string(out, NULL, name_or_null(db, counterpart->candidates[i]));
	json_close(out, ']');
	json_string(out, "old_code_means", name_or_null(db, port->trap));
	json_optional(out, "problem", port->problem);
	json_optional(out, "perf", port->perf);
	json_end(out);
}

static void put_event(struct out *out, const struct eventdb *db, const struct eventdb_pmu *pmu,
		      const char *name, const char *terms)
{
	out_wrapf(out, FACT_COLUMN, "%s%s%s", *name ? name : "undocumented", *terms ? " with " : "",
		  terms);
	if (pmu && strcmp(eventdb_pmu_name(db, pmu), "cpu") != 0)
		out_wrapf(out, FACT_COLUMN, " on %s", eventdb_pmu_name(db, pmu));
}

static void put_config(struct out *out, uint64_t config, uint64_t config1)
{
	if (config1)
		out_wrapf(out, FACT_COLUMN, " (0x%" PRIx64 ",config1=0x%" PRIx64 ")", config,
			  config1);
	else
		out_wrapf(out, FACT_COLUMN, " (0x%" PRIx64 ")", config);
}

/* Where the vendor describes two events differently, it is for the reader to compare. */
static void put_description(struct out *out, const struct eventdb *db, const struct port *port,
			    const struct eventdb_event *event)
{
	const struct counterpart *counterpart = &port->counterpart;

	out_char(out, '\n');
	if (!event || port->status == PORT_SAME ||
	    (counterpart->from && counterpart->to &&
	     counterpart->from->brief == counterpart->to->brief))
		return;
	out_style(out, STYLE_DIM);
	put_fact(out, "", table_text(db, event->brief));
	out_style(out, STYLE_PLAIN);
}

static void put_remarks(struct out *out, const struct eventdb *db, const struct eventdb_cpu *to,
			const struct port *port)
{
	const struct counterpart *counterpart = &port->counterpart;

	put_fact(out, counterpart->is_guess ? "Guess" : "Evidence", counterpart->evidence);
	put_fact(out, "Problem", port->problem);
	for (size_t i = 0; i < counterpart->candidate_count; i++) {
		put_label(out, i ? "" : "Nearest");
		out_text(out, name_or_null(db, counterpart->candidates[i]));
		next_column(out, 0);
		out_style(out, STYLE_DIM);
		out_clip(out, table_text(db, counterpart->candidates[i]->brief));
		out_style(out, STYLE_PLAIN);
		out_char(out, '\n');
	}
	if (counterpart->to && counterpart->to->flags & EVENTDB_EVENT_DEPRECATED)
		put_factf(out, "Note", "the name is deprecated on %s", eventdb_cpu_title(db, to));
	if (port->trap)
		put_factf(out, "Warning", "on %s the old code is %s: %s", eventdb_cpu_title(db, to),
			  name_or_null(db, port->trap), table_text(db, port->trap->brief));
}

void port_print(struct out *out, const struct eventdb *db, const struct eventdb_cpu *to,
		const struct given *given, const struct port *port)
{
	const struct counterpart *counterpart = &port->counterpart;

	out_styled(out, STYLE_NAME, given->text);
	out_printf(out, "%s%s: ", *given->reading ? ", " : "", given->reading);
	out_styled(out, statuses[port->status].style, statuses[port->status].word);
	out_wrapf(out, 2, "%s on %s", counterpart->is_guess ? " (a guess)" : "",
		  eventdb_cpu_title(db, to));
	if (port->pmu && port->pmu->is_core && strcmp(eventdb_pmu_name(db, port->pmu), "cpu") != 0)
		out_wrapf(out, 2, " (%s)", eventdb_pmu_name(db, port->pmu));
	out_char(out, '\n');
	if (given->has_code && port->status != PORT_SAME) {
		put_label(out, "Was");
		put_event(out, db, given->kind,
			  name_or_null(db, counterpart->from) ?: given->generic, port->terms);
		put_config(out, given->config, given->config1);
		put_description(out, db, port, counterpart->from);
	}
	if (port->has_code) {
		put_label(out, "Is");
		put_event(out, db, port->pmu, name_or_null(db, counterpart->to) ?: given->generic,
			  port->terms);
		put_config(out, port->config, port->config1);
		put_description(out, db, port, counterpart->to);
	}
	put_remarks(out, db, to, port);
	put_fact(out, "perf", port->perf);
}

void port_print_failure(struct out *out, const char *operand, const struct eventdb_error *error)
{
	json_begin(out);
	json_string(out, "input", operand);
	json_null(out, "from");
	json_null(out, "name");
	json_code(out, "config", "config1", NULL, NULL);
	json_string(out, "status", statuses[PORT_MISSING].word);
	json_string(out, "error", error->message);
	json_end(out);
}

void port_note(struct session *session, const struct eventdb *db, const struct eventdb_cpu *to,
	       const struct given *given, const struct port *port)
{
	const struct counterpart *counterpart = &port->counterpart;

	if (!port->perf[0])
		session_note(session, "%s is left out: it is %s on %s%s%s%s%s", given->text,
			     port->status == PORT_MISSING ? "missing" : "unusable",
			     eventdb_cpu_title(db, to), port->pmu ? ", PMU " : "",
			     port->pmu ? eventdb_pmu_name(db, port->pmu) : "",
			     port->problem[0] ? "; " : "", port->problem);
	else if (counterpart->is_guess)
		session_note(session, "%s is only guessed to be %s: %s", given->text,
			     name_or_null(db, counterpart->to), counterpart->evidence);
}
