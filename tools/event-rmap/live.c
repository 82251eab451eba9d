/* event-rmap --live: the events that each logical CPU's counters have right now. */
#include "eventdb/decode/live.h"

#include "eventdb/base/text.h"
#include "eventdb/decode/explain.h"
#include "eventdb/machine/cpu-list.h"
#include "tools/cli/data.h"
#include "tools/cli/json.h"
#include "tools/cli/matches.h"
#include "tools/event-rmap/modes.h"

#define NAME_COLUMN 36

static const char *const mode_names[] = { "user",	"kernel",    "interrupt", "precise",
					  "guest-only", "host-only", "top-down",  "stopped" };

/* Logical CPUs that are programmed alike are shown together. */
struct shown {
	const struct eventdb_pmu *core;
	struct live_snapshot snapshot;
	ARRAY(int) cpus;
};

struct live {
	struct session *session;
	struct eventdb_machine *machine;
	const char *directory;
	struct arena arena;
	struct answer answer;
	ARRAY(struct shown) shown;
};

struct place {
	int cpu;
	const struct live_counter *counter;
};

static void live_release(struct live *live)
{
	for (size_t i = 0; i < live->shown.count; i++)
		free(live->shown.items[i].cpus.items);
	free(live->shown.items);
	answer_release(&live->answer);
	arena_release(&live->arena);
}

static void write_place(struct out *out, const void *context)
{
	const struct place *place = context;

	json_number(out, "logical_cpu", (uint64_t)place->cpu);
	json_number(out, "counter", place->counter->number);
	json_bool(out, "fixed", place->counter->is_fixed);
	json_hex(out, "register", place->counter->select);
	json_open(out, "modes", '[');
	for (size_t bit = 0; bit < ARRAY_SIZE(mode_names); bit++)
		if (place->counter->modes >> bit & 1)
			json_string(out, NULL, mode_names[bit]);
	json_close(out, ']');
}

static void print_counter(struct out *out, const struct answer *answer,
			  const struct live_counter *counter)
{
	char names[EXPLAIN_SIZE], modes[128] = "";
	enum verdict verdict = explain_reading(answer, &answer->readings.items[0], names);

	out_printf(out, "  %s %u", counter->is_fixed ? "fixed" : "counter", counter->number);
	out_pad(out, 14);
	out_slice(out, answer->input);
	out_string(out, "  ");
	out_pad(out, NAME_COLUMN);
	if (verdict <= VERDICT_NEAR)
		out_string(out, verdict == VERDICT_NEAR ? "undocumented, near " : "undocumented");
	out_style(out, verdict == VERDICT_EXACT ? STYLE_NAME : STYLE_WARNING);
	out_wrap(out, NAME_COLUMN, names);
	out_style(out, STYLE_DIM);
	for (size_t bit = 0; bit < ARRAY_SIZE(mode_names); bit++)
		if (counter->modes >> bit & 1)
			text_append(modes, sizeof(modes), "%s%s", modes[0] ? "," : "",
				    mode_names[bit]);
	out_wrapf(out, NAME_COLUMN, " (%s)", modes[0] ? modes : "in no mode");
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
}

static int print_counters(struct live *live, const struct eventdb_pmu *core,
			  const struct live_snapshot *snapshot, int cpu)
{
	for (size_t i = 0; i < snapshot->count; i++) {
		const struct live_counter *counter = &snapshot->counters[i];
		struct extra_keys keys = { write_place, &(struct place){ cpu, counter } };
		char code[64] = "";

		text_append(code, sizeof(code), "0x%llx", (unsigned long long)counter->config);
		if (counter->config1)
			text_append(code, sizeof(code), ":0x%llx",
				    (unsigned long long)counter->config1);
		if (answer_config(&live->answer, live->machine->db, slice_of(code), core,
				  counter->config, counter->config1) < 0)
			return -ENOMEM;
		if (live->session->json)
			matches_print_json(live->session->out, &live->answer, &keys);
		else
			print_counter(live->session->out, &live->answer, counter);
	}
	return 0;
}

static int print_shown(struct live *live, const struct shown *shown)
{
	struct out *out = live->session->out;
	char cpus[SYSFS_TEXT_SIZE], title[EXPLAIN_SIZE];

	cpu_list_format(shown->cpus.items, shown->cpus.count, cpus, sizeof(cpus));
	explain_cpu(live->machine->db, shown->core, title);
	out_style(out, STYLE_BOLD);
	out_printf(out, "CPU%s %s", shown->cpus.count > 1 ? "s" : "", cpus);
	out_style(out, STYLE_PLAIN);
	out_printf(out, " (%s)%s\n", title, shown->snapshot.count ? "" : ": no counter is in use");
	return print_counters(live, shown->core, &shown->snapshot, 0);
}

static int remember(struct live *live, const struct eventdb_pmu *core,
		    const struct live_snapshot *snapshot, int cpu)
{
	size_t at = 0;

	while (at < live->shown.count &&
	       (live->shown.items[at].core != core ||
		memcmp(&live->shown.items[at].snapshot, snapshot, sizeof(*snapshot)) != 0))
		at++;
	if (at == live->shown.count) {
		if (array_reserve(&live->shown, 1) < 0)
			return -ENOMEM;
		live->shown.items[live->shown.count++] = (struct shown){ core, *snapshot };
	}

	int *slot = array_push(&live->shown.items[at].cpus);

	if (!slot)
		return -ENOMEM;
	*slot = cpu;
	return 0;
}

static int read_cpu(struct live *live, int cpu, struct eventdb_error *error)
{
	const struct eventdb_pmu *core;
	struct live_snapshot snapshot;
	struct msr msr;
	int result = msr_open(&msr, live->directory, cpu, error);

	if (result < 0)
		return result;
	if ((result = live_core_of(live->machine, cpu, &core, error)) == 0)
		result = live_read(live->machine->db, core, &msr, &snapshot, error);
	close(msr.fd);
	if (result != 0)
		return result;
	result = live->session->json ? print_counters(live, core, &snapshot, cpu)
				     : remember(live, core, &snapshot, cpu);
	return result < 0 ? error_no_memory(error) : 0;
}

static int choose_cpus(struct live *live, const int **cpus, size_t *count)
{
	struct session *session = live->session;
	char online[SYSFS_TEXT_SIZE];
	struct eventdb_error error;

	if (session->operand_count && (cpu_list_parse(slice_of(session->operands[0]), &live->arena,
						      cpus, count, &error) < 0 ||
				       !*count))
		return session_usage(session, "--live takes logical CPUs such as 0-3,8, not '%s'",
				     session->operands[0]);
	if (!session->operand_count &&
	    (sysfs_read(&live->machine->sysfs, online, &error, "devices/system/cpu/online") < 0 ||
	     cpu_list_parse(slice_of(online), &live->arena, cpus, count, &error) < 0))
		return session_report(session, NULL, &error);
	return STATUS_OK;
}

int live_run(struct session *session)
{
	const char *directory = session_option(session, "msr-dir");
	cleanup(live_release) struct live live = { session, .directory = directory
										 ? directory
										 : MSR_DIRECTORY };
	const struct eventdb_cpu *model;
	struct eventdb_error error;
	const int *cpus = NULL;
	size_t count = 0;
	int status, result;

	if (session->operand_count > 1 || session->all_cpus)
		return session_usage(
			session,
			"--live takes one list of this machine's logical CPUs, such as 0-3,8");
	if (!(model = session_cpu(session)))
		return STATUS_FAILED;
	live.machine = session_machine(session);
	if (live.machine->is_other_model && !directory)
		return session_usage(session, "--live reads this machine, which is not %s",
				     eventdb_cpu_title(live.machine->db, model));
	if ((status = choose_cpus(&live, &cpus, &count)) != STATUS_OK)
		return status;
	result = live_check_cpu(live.machine->db, model, &error);
	for (size_t i = 0; result == 0 && i < count; i++)
		result = read_cpu(&live, cpus[i], &error);
	for (size_t i = 0; i < live.shown.count; i++)
		if (print_shown(&live, &live.shown.items[i]) < 0)
			return session_no_memory(session);
	return result < 0 ? session_report(session, NULL, &error) : STATUS_OK;
}
