/* An event, with its modifiers, carried from one CPU to another. */
#include "eventdb/query/port.h"

#include <inttypes.h>

#include "eventdb/base/text.h"

/* Units whose work another took over. */
static const struct succession {
	char older[16], newer[16];
} successions[] = {
	{ "uncore_cbox", "uncore_cha" },      { "uncore_ha", "uncore_cha" },
	{ "uncore_qpi", "uncore_upi" },	      { "uncore_r3qpi", "uncore_m3upi" },
	{ "uncore_r2pcie", "uncore_m2pcie" }, { "uncore_m2m", "uncore_b2cmi" },
	{ "uncore_m3upi", "uncore_b2upi" },
};

/* These mean the same on any CPU that has them. Masks, filters and responses do not. */
static const char *const portable_terms[] = { "cmask", "inv",	 "edge",    "any",	"eq",
					      "pc",    "thresh", "in_tx",   "in_tx_cp", "ldlat",
					      "long",  "rdpmc",	 "ch_mask", "fc_mask" };

static bool is_portable(const char *term)
{
	for (size_t i = 0; i < ARRAY_SIZE(portable_terms); i++)
		if (strcmp(term, portable_terms[i]) == 0)
			return true;
	return false;
}

/* Writes the terms in which the code differs from its event's. False if one is not portable. */
static bool find_added_terms(struct port *port, const struct eventdb *db, const struct given *given)
{
	const struct table_encoding *own = &db->encodings[given->event->encoding];
	const struct layout layout = table_layout(db, given->kind);
	const uint64_t config[CONFIG_WORDS] = { given->config, given->config1 };
	const uint64_t changed[CONFIG_WORDS] = { given->config ^ own->config,
						 given->config1 ^ own->config1 };
	struct field_value values[LAYOUT_MAX_FIELDS];
	uint64_t rest[CONFIG_WORDS];
	const struct eventdb_event *exact =
		event_of_code(db, given->kind, given->config, given->config1);

	/* A fixed counter's code or a second offcore code is the event's own in another form. */
	if (!given->has_code || (exact && events_have_same_code(db, exact, given->event)))
		return true;

	size_t count =
		layout_split(&layout, slice_of(table_text(db, own->terms)), changed, values, rest);

	for (size_t i = 0; i < count; i++) {
		if (!is_portable(values[i].field->name)) {
			text_append(
				port->problem, EVIDENCE_SIZE,
				"its %s is not the event's own, and may mean something else on another CPU",
				values[i].field->name);
			return false;
		}
		text_append(port->terms, LAYOUT_TERMS_SIZE, "%s%s=0x%" PRIx64, i ? "," : "",
			    values[i].field->name, field_get(values[i].field, config));
	}
	if (rest[0] || rest[1])
		text_append(port->problem, EVIDENCE_SIZE, "it sets bits that are in no term of %s",
			    given->pmu);
	return !rest[0] && !rest[1];
}

/* Adds what is no part of a code: terms such as period= and name=, and the modifiers. */
static void finish_spelling(struct port *port, const struct eventdb *db, const struct given *given)
{
	const struct layout layout = table_layout(db, given->kind ?: port->pmu);
	const char *open = strchr(given->spec, '/'), *close = strrchr(given->spec, '/');
	struct slice rest = open != close ? slice_between(open + 1, close) : slice_of("");

	for (struct term term; terms_next(&rest, &term);) {
		size_t end = strlen(port->perf) - 1;
		const char *quote = slice_equals(term.name, "name") ? "'" : "";
		bool has_terms = port->perf[end] == '/';

		if (!term.value.start || layout_field(&layout, term.name))
			continue;
		port->perf[end + !has_terms] = '\0';
		text_append(port->perf, SPELL_SIZE, "%s%.*s=%s%.*s%s/", has_terms ? "," : "/",
			    SLICE_ARGS(term.name), quote, SLICE_ARGS(term.value), quote);
	}
	if (given->modifiers[0])
		text_append(port->perf, SPELL_SIZE, "%s%s", strchr(port->perf, '/') ? "" : ":",
			    given->modifiers);
}

static void spell(struct port *port, const struct eventdb *db, const struct given *given)
{
	const struct eventdb_event *event = port->counterpart.to;
	const struct layout layout = table_layout(db, port->pmu);
	char terms[LAYOUT_TERMS_SIZE], *slash;

	spell_event_for_perf(db, event, port->perf);
	slash = strchr(port->perf, '/');
	if (port->terms[0] && slash) {
		layout_format(&layout, slice_of(eventdb_event_text(db, event, EVENTDB_TEXT_TERMS)),
			      (uint64_t[CONFIG_WORDS]){ port->config, port->config1 }, terms);
		*slash = '\0';
		text_append(port->perf, SPELL_SIZE, "/%s/", terms);
	} else if (port->terms[0]) {
		snprintf(port->perf, SPELL_SIZE, "r%" PRIx64 "/%s/",
			 eventdb_event_config(db, event), port->terms);
	}
	/* An instance keeps its number. */
	if (given->is_one_instance && slash && given->kind->name == port->pmu->name) {
		snprintf(terms, sizeof(terms), "%s", slash);
		snprintf(port->perf, SPELL_SIZE, "%s%s", given->pmu, terms);
	}
	finish_spelling(port, db, given);
}

static void encode(struct port *port, const struct eventdb *db, const struct given *given)
{
	const struct eventdb_event *from = port->counterpart.from, *to = port->counterpart.to;
	uint64_t config[CONFIG_WORDS] = { eventdb_event_config(db, to),
					  eventdb_event_config1(db, to) };
	const struct layout layout = table_layout(db, &db->pmus[to->pmu]);
	struct eventdb_error error;

	port->pmu = &db->pmus[to->pmu];
	if (layout_place(&layout, slice_of(port->terms), config, &error) < 0) {
		text_append(port->problem, EVIDENCE_SIZE, "%s is there, but %s",
			    table_text(db, to->name), error.message);
		port->counterpart =
			(struct counterpart){ from, .candidates = { to }, .candidate_count = 1 };
		return;
	}
	port->has_code = !(to->flags & EVENTDB_EVENT_NO_CONFIG);
	port->config = config[0];
	port->config1 = config[1];
	if (port->counterpart.evidence[0])
		port->status = PORT_RENAMED;
	else if (port->terms[0])
		port->status = config[0] == given->config && config[1] == given->config1
				       ? PORT_SAME
				       : PORT_REENCODED;
	else
		port->status = events_have_same_code(db, from, to) ? PORT_SAME : PORT_REENCODED;
	if (to->flags & EVENTDB_EVENT_UNPROGRAMMABLE)
		text_append(port->problem, EVIDENCE_SIZE, "it cannot be programmed there: %s",
			    eventdb_event_text(db, to, EVENTDB_TEXT_OBSTACLE));
	else
		spell(port, db, given);
}

static void find_trap(struct port *port, const struct eventdb *db, const struct given *given)
{
	const struct eventdb_event *to = port->counterpart.to;

	if (!port->pmu || !given->has_code ||
	    (port->has_code && port->config == given->config && port->config1 == given->config1))
		return;
	port->trap = event_of_code(db, port->pmu, given->config, given->config1);
	if (!port->trap && port->terms[0] && given->event)
		port->trap = event_of_code(db, port->pmu, eventdb_event_config(db, given->event),
					   eventdb_event_config1(db, given->event));
	if (port->trap && to && events_have_same_code(db, port->trap, to))
		port->trap = NULL;
}

/* A generic event keeps its name. What changes is the code that the kernel programs for it. */
static void port_generic(struct port *port, const struct eventdb *db, const struct given *given)
{
	const struct slice written = { given->text, strcspn(given->text, ":/") };
	struct kernel_event event = { KERNEL_UNKNOWN };
	struct generic_event generic;

	if (port->pmu)
		event = kernel_event_on(db, port->pmu, given->generic);
	/* perf's own names stay, even for a driver whose codes for them are not known here. */
	if (!kernel_event_has_code(event) &&
	    (event.support == KERNEL_UNSUPPORTED || !port->pmu ||
	     !generic_event_parse(slice_of(given->generic), &generic))) {
		text_append(port->problem, EVIDENCE_SIZE, "Linux does not support %s there",
			    given->generic);
		return;
	}
	port->status = PORT_SAME;
	port->has_code = kernel_event_has_code(event);
	if (port->has_code) {
		port->config = event.config;
		port->config1 = event.config1;
		port->counterpart.to = event_of_code(db, port->pmu, port->config, port->config1);
		if (!given->has_code || port->config != given->config ||
		    port->config1 != given->config1)
			port->status = PORT_REENCODED;
	} else {
		text_append(port->problem, EVIDENCE_SIZE,
			    "whether Linux supports it there is not known");
	}
	text_append(port->perf, SPELL_SIZE, "%.*s",
		    SLICE_ARGS(generic_event_parse(written, &generic) ? written
								      : slice_of(given->generic)));
	finish_spelling(port, db, given);
}

static void port_to(struct port *port, const struct given *given, const struct pmu_set *targets,
		    const struct eventdb_pmu *pmu)
{
	const struct eventdb *db = targets->db;

	*port = (struct port){ PORT_MISSING, pmu, { given->event } };
	if (given->generic[0]) {
		port_generic(port, db, given);
		return;
	}
	if (given->is_software) {
		port->status = PORT_SAME;
		text_append(port->perf, SPELL_SIZE, "%s", given->spec);
	} else if (!given->kind) {
		text_append(port->problem, EVIDENCE_SIZE, "no vendor's list describes the PMU %s",
			    given->pmu);
	} else if (!given->event) {
		text_append(
			port->problem, EVIDENCE_SIZE,
			"it is no single documented event on %s; event-rmap shows what it covers or is near",
			table_text(db, db->cpus[given->kind->cpu].title));
	} else if (find_added_terms(port, db, given)) {
		counterpart_find(&port->counterpart, given->event, given->is_named, targets);
		if (port->counterpart.to)
			encode(port, db, given);
		else if (!pmu)
			text_append(port->problem, EVIDENCE_SIZE, "it has no events for %s",
				    table_text(db, given->kind->name));
	}
	find_trap(port, db, given);
}

static bool is_heir(const char *kind, const char *other)
{
	for (size_t i = 0; i < ARRAY_SIZE(successions); i++)
		if ((strcmp(kind, successions[i].older) == 0 &&
		     strcmp(other, successions[i].newer) == 0) ||
		    (strcmp(kind, successions[i].newer) == 0 &&
		     strcmp(other, successions[i].older) == 0))
			return true;
	return false;
}

/* The same kind of unit, or else those that do its work, and whichever has the event's name. */
static int port_uncore(struct port *port, const struct eventdb *db, const struct given *given,
		       const struct eventdb_cpu *to)
{
	cleanup(pmu_set_release) struct pmu_set targets = { db };
	const struct eventdb_pmu *same = NULL, *pmu;
	const struct eventdb_event *namesake = NULL;

	if (given->event)
		eventdb_lookup_name(db, to, eventdb_event_name(db, given->event), &namesake, 1);
	for (size_t i = 0; given->kind && (pmu = eventdb_pmu_at(db, to, i)); i++) {
		if (pmu->name == given->kind->name && !same)
			same = pmu;
		if ((pmu->name == given->kind->name ||
		     (namesake && &db->pmus[namesake->pmu] == pmu) ||
		     is_heir(table_text(db, given->kind->name), table_text(db, pmu->name))) &&
		    pmu_set_add(&targets, pmu) < 0)
			return -ENOMEM;
	}
	port_to(port, given, &targets, same ?: targets.pmus.count ? targets.pmus.items[0] : NULL);
	return 1;
}

int port_event(struct port answers[PORT_MAX_ANSWERS], const struct eventdb *db,
	       const struct given *given, const struct eventdb_cpu *to)
{
	const struct eventdb_pmu *pmu, *twin = NULL;
	int count = 0;

	if (given->kind && given->kind->is_core)
		twin = eventdb_pmu_find(db, to, table_text(db, given->kind->name));
	for (size_t i = 0; given->kind && given->kind->is_core && count < PORT_MAX_ANSWERS &&
			   (pmu = eventdb_pmu_at(db, to, i)) && pmu->is_core;
	     i++) {
		const struct pmu_set targets = { db, NULL, { &pmu, 1, 1 } };

		if (!twin || pmu == twin)
			port_to(&answers[count++], given, &targets, pmu);
	}
	return count ?: port_uncore(answers, db, given, to);
}
