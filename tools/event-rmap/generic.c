/* --generic: what the kernel programs for each of its own event names. */
#include "eventdb/base/text.h"
#include "eventdb/decode/describe.h"
#include "eventdb/decode/kernel-events.h"
#include "tools/cli/data.h"
#include "tools/cli/matches.h"
#include "tools/event-rmap/lookup.h"
#include "tools/event-rmap/modes.h"

#define CODE_COLUMN 28
#define EVENT_COLUMN 41

struct listing {
	struct session *session;
	struct scope scope; /* one PMU's */
	struct answer answer;
	size_t rows;
	char mapping[EXPLAIN_SIZE]; /* of the rows since the last heading */
};

static void listing_release(struct listing *listing)
{
	answer_release(&listing->answer);
}

static void print_heading(struct listing *listing, const struct reading *reading)
{
	struct out *out = listing->session->out;
	char mapping[EXPLAIN_SIZE], cpu[EXPLAIN_SIZE];

	describe_mapping(reading, mapping);
	if (strcmp(mapping, listing->mapping) == 0)
		return;
	memcpy(listing->mapping, mapping, sizeof(mapping));
	explain_cpu(listing->scope.db, reading->pmu, cpu);
	if (listing->rows)
		out_char(out, '\n');
	out_style(out, STYLE_BOLD);
	out_wrapf(out, 0,
		  reading->linux_version.length ? "%s, as %s programs it" : "%s, as %s has it", cpu,
		  mapping);
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
}

static void print_row(struct listing *listing, const struct reading *reading)
{
	struct out *out = listing->session->out;
	char names[EXPLAIN_SIZE], text[2 * EXPLAIN_SIZE] = "";
	enum verdict verdict = explain_reading(&listing->answer, reading, names);

	print_heading(listing, reading);
	out_string(out, "  ");
	out_styled(out, reading->support == KERNEL_UNSUPPORTED ? STYLE_DIM : STYLE_NAME,
		   reading->kernel_name);
	out_char(out, ' ');
	out_pad(out, CODE_COLUMN);
	if (reading->support == KERNEL_UNSUPPORTED) {
		out_styled(out, STYLE_DIM, "not supported");
		out_char(out, '\n');
		return;
	}
	out_hex(out, reading->config);
	out_char(out, ' ');
	out_pad(out, EVENT_COLUMN);
	if (verdict == VERDICT_NONE)
		text_append(text, sizeof(text), "not documented");
	else if (verdict == VERDICT_EXACT && !reading_matches(&listing->answer, reading)->event)
		text_append(text, sizeof(text), "%s (the kernel's name)", names);
	else
		text_append(text, sizeof(text), "%s%s",
			    verdict == VERDICT_NEAR	? "near "
			    : verdict == VERDICT_COVERS ? "covers "
							: "",
			    names);
	if (reading->config1)
		text_append(text, sizeof(text), ", config1=0x%llx",
			    (unsigned long long)reading->config1);
	if (reading->support == KERNEL_IF_IMPLEMENTED)
		text_append(text, sizeof(text), ", if the core has it");
	out_wrap(out, EVENT_COLUMN, text);
	out_char(out, '\n');
}

static int list_name(struct slice name, void *context)
{
	struct listing *listing = context;
	const struct code code = { CODE_NAME, .text = name, .name = name };
	struct answer *answer = &listing->answer;

	if (answer_code(answer, &listing->scope, &code) < 0)
		return session_no_memory(listing->session);
	if (!answer->readings.count || answer->readings.items->kind != READING_KERNEL)
		return STATUS_OK;
	if (listing->session->json)
		matches_print_json(listing->session->out, answer, NULL);
	else
		print_row(listing, answer->readings.items);
	listing->rows++;
	return STATUS_OK;
}

static int list_cpu(struct listing *listing, const struct scope *scope,
		    const struct eventdb_cpu *cpu)
{
	const struct eventdb_pmu *only =
		scope->pmu ? eventdb_pmu_find(scope->db, cpu, scope->pmu) : NULL;
	const struct eventdb_pmu *pmu;
	int status = STATUS_OK;

	for (size_t i = 0; (pmu = eventdb_pmu_at(scope->db, cpu, i)) && pmu->is_core && !status;
	     i++) {
		if (scope->pmu && pmu != only)
			continue;
		listing->scope = (struct scope){
			scope->db,	  &cpu, 1, scope->machine, eventdb_pmu_name(scope->db, pmu),
			scope->exact_only
		};
		listing->mapping[0] = '\0';
		status = kernel_events_each(&listing->scope, pmu, list_name, listing);
	}
	listing->scope.cpus = NULL;
	return status;
}

int generic_run(struct session *session)
{
	cleanup(listing_release) struct listing listing = { session };
	struct scope scope;

	if (session->operand_count)
		return session_usage(session, "--generic lists them all; for one, leave it out");
	if (!session->all_cpus && !session_cpu(session))
		return STATUS_FAILED;

	int status = lookup_scope(session, &scope);

	for (size_t i = 0; !status && i < (scope.cpus ? scope.cpu_count : scope.db->cpu_count); i++)
		status =
			list_cpu(&listing, &scope, scope.cpus ? scope.cpus[i] : &scope.db->cpus[i]);
	if (!status && !listing.rows)
		return session_fail(session,
				    "there is no data on the kernel's generic events for this %s",
				    scope.pmu ? "PMU" : "CPU");
	return status;
}
