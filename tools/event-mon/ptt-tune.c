/* event-mon ptt tune: show and set a PCIe core's weights and watermarks. */
#include <inttypes.h>

#include "eventdb/trace/tune.h"
#include "eventdb/trace/units.h"
#include "tools/cli/data.h"
#include "tools/cli/json.h"
#include "tools/event-mon/ptt.h"

struct step {
	struct tune_request request;
	uint64_t before;
};

struct plan {
	const struct sysfs *sysfs;
	const char *pmu;
	struct step *steps;
	size_t count;
};

static void print_step(struct session *session, const char *pmu, const struct step *step)
{
	const struct tune_request *request = &step->request;
	uint64_t level = request->is_write ? request->level : step->before;
	struct out *out = session->out;

	if (session->json) {
		json_begin(out);
		json_string(out, "pmu", pmu);
		json_string(out, "name", request->name);
		json_number(out, "value", level);
		if (request->is_write)
			json_number(out, "previous", step->before);
		json_optional(out, "description", tune_meaning(request->name));
		json_end(out);
		return;
	}
	out_text(out, pmu);
	out_char(out, ' ');
	out_pad(out, strlen("hisi_ptt12_0  "));
	out_styled(out, STYLE_NAME, request->name);
	out_char(out, ' ');
	out_pad(out, strlen("hisi_ptt12_0  rx_alloc_buf_level  "));
	if (request->is_write)
		out_printf(out, "%" PRIu64 " -> ", step->before);
	out_printf(out, "%" PRIu64 "  ", level);
	out_styled(out, STYLE_DIM, tune_meaning(request->name));
	out_char(out, '\n');
}

/* With no operands, every setting is read. */
static int make_plan(struct session *session, struct arena *arena, struct plan *plan)
{
	struct eventdb_error error;
	struct name_list names;

	if (tune_names(plan->sysfs, plan->pmu, arena, &names, &error) < 0)
		return session_report(session, NULL, &error);
	plan->count = session->operand_count ? session->operand_count : names.count;
	if (!(plan->steps = arena_alloc(arena, plan->count * sizeof(*plan->steps))))
		return session_no_memory(session);
	for (size_t i = 0; i < plan->count; i++) {
		struct tune_request *request = &plan->steps[i].request;

		if (!session->operand_count)
			*request = (struct tune_request){ names.names[i] };
		else if (tune_parse(session->operands[i], &names, request, &error) < 0)
			return session_report(session, NULL, &error);
		for (size_t j = 0; j < i; j++)
			if (plan->steps[j].request.name == request->name)
				return session_usage(session, "%s is named twice", request->name);
	}
	return STATUS_OK;
}

/* Nothing is written until every step has been checked. */
static int carry_out(struct session *session, const struct plan *plan)
{
	struct eventdb_error error;

	for (struct step *step = plan->steps; step < plan->steps + plan->count; step++) {
		const char *name = step->request.name;

		if ((step->request.is_write &&
		     tune_check_access(plan->sysfs, plan->pmu, name, &error) < 0) ||
		    tune_read(plan->sysfs, plan->pmu, name, &step->before, &error) < 0)
			return session_report(session, NULL, &error);
	}
	for (struct step *step = plan->steps; step < plan->steps + plan->count; step++) {
		const struct tune_request *request = &step->request;

		if (request->is_write &&
		    tune_write(plan->sysfs, plan->pmu, request->name, request->level, &error) < 0)
			return session_report(session, NULL, &error);
		print_step(session, plan->pmu, step);
	}
	return STATUS_OK;
}

static bool sets_a_level(const struct session *session)
{
	for (size_t i = 0; i < session->operand_count; i++)
		if (strchr(session->operands[i], '='))
			return true;
	return false;
}

static int run(struct session *session)
{
	cleanup(arena_release) struct arena arena = { 0 };
	struct eventdb_machine *machine = session_machine(session);
	const char *device = session_option(session, "device");
	const struct instance_list *units;
	struct instance *chosen = NULL;
	struct eventdb_error error;
	int status = STATUS_OK;

	if (!machine)
		return STATUS_FAILED;
	if (ptt_units(machine, &arena, &units, &error) < 0 ||
	    (device && ptt_unit_find(machine, units, device, &chosen, &error) < 0))
		return session_report(session, NULL, &error);
	if (!chosen && units->count > 1 && sets_a_level(session))
		return session_usage(session,
				     "this machine has %zu PTT PMUs; choose one with --device",
				     units->count);
	for (size_t i = 0; status == STATUS_OK && i < units->count; i++) {
		struct plan plan = { &machine->sysfs, units->items[i]->name };

		if (chosen && chosen != units->items[i])
			continue;
		if ((status = make_plan(session, &arena, &plan)) == STATUS_OK)
			status = carry_out(session, &plan);
	}
	return status;
}

const struct command ptt_tune_command = {
	.name = "tune",
	.operands = "[SETTING[=LEVEL]...]",
	.summary = "Show or set a PCIe core's weights and watermarks (0, 1 or 2)",
	.examples = "event-mon ptt tune\n"
		    "event-mon ptt tune --device eth0 qos_tx_cpl=2",
	.options =
		(const struct option_row[]){
			{ "device", "DEV", "a PMU, or a device on its PCIe core", 'd' },
			{ 0 },
		},
	.run = run,
};
