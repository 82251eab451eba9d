/* event-mon ptt record: a trace of a device's packets, as perf.data. */
#include <inttypes.h>
#include <signal.h>

#include "eventdb/base/text.h"
#include "eventdb/encode/attrs.h"
#include "eventdb/trace/recorder.h"
#include "eventdb/trace/units.h"
#include "tools/cli/data.h"
#include "tools/cli/json.h"
#include "tools/event-mon/ptt.h"
#include "tools/event-mon/runner.h"

#define DEFAULT_OUTPUT "ptt.data"
#define ALL_TYPES "p+np+cpl"
#define SPEC_SIZE 256
#define MAX_SECONDS 1e9

/* Each of these options is the term of its name. */
static const struct {
	const char *name, *otherwise;
} terms[] = { { "type", ALL_TYPES }, { "direction", "inbound" }, { "format", "4dw" } };

struct job {
	struct recorder_options options;
	bool is_to_stdout;
	uint64_t duration; /* in nanoseconds; 0 for no limit */
	const char *spec;
	char built_spec[SPEC_SIZE];
};

static int build_spec(struct session *session, struct job *job)
{
	char *spec = job->built_spec;

	job->spec = session_option(session, "event");
	text_append(spec, SPEC_SIZE, "hisi_ptt/");
	for (size_t i = 0; i < ARRAY_SIZE(terms); i++) {
		const char *name = terms[i].name, *value = session_option(session, name);
		size_t start = strlen(spec);

		if (value && job->spec)
			return session_usage(session, "with --event, write %s= in the event", name);
		if (!value || (i == 0 && ascii_compare_nocase(value, "all") == 0))
			value = terms[i].otherwise;
		if (!*value || strpbrk(value, "/=") || strlen(value) > SPEC_SIZE / 8)
			return session_usage(session, "--%s cannot be '%s'", name, value);
		text_append(spec, SPEC_SIZE, "%s=%s", name, value);
		/* People write lists with commas, which would end the term. */
		for (char *comma = spec + start; (comma = strchr(comma, ','));)
			*comma = '+';
		text_append(spec, SPEC_SIZE, i + 1 < ARRAY_SIZE(terms) ? "," : "/");
	}
	if (!job->spec && !session_option(session, "device"))
		return session_usage(
			session,
			"name what to trace with --device; 'event-mon ptt list' shows all");
	job->spec = job->spec ? job->spec : spec;
	return STATUS_OK;
}

static int read_duration(struct session *session, uint64_t *duration)
{
	const char *text = session_option(session, "duration");
	char *unit;

	if (!text)
		return STATUS_OK;

	double seconds = strtod(text, &unit);

	if (strcmp(unit, "ms") == 0)
		seconds /= 1000;
	else if (*unit && strcmp(unit, "s") != 0)
		seconds = 0;
	if (!(seconds >= 0.001 && seconds <= MAX_SECONDS))
		return session_usage(session,
				     "--duration takes seconds, such as 5, 0.5 or 20ms, not '%s'",
				     text);
	*duration = (uint64_t)(seconds * (double)NS_PER_SECOND);
	return STATUS_OK;
}

static int read_options(struct session *session, struct job *job)
{
	const char *output = session_option(session, "output");
	uint64_t mib = 0;
	int status =
		session_number(session, "ring", RING_MIN_SIZE / MIB, RING_MAX_SIZE / MIB, &mib);

	job->options = (struct recorder_options){ .path = output ? output : DEFAULT_OUTPUT,
						  .may_replace = session_option(session, "force"),
						  .ring_size = mib * MIB };
	job->is_to_stdout = strcmp(job->options.path, "-") == 0;
	if (status != STATUS_OK || (status = read_duration(session, &job->duration)) != STATUS_OK)
		return status;
	if (mib & (mib - 1))
		return session_usage(session, "--ring takes a power of two, not %" PRIu64, mib);
	if (session->json && job->is_to_stdout)
		return session_usage(session, "--json and '-o -' cannot share stdout");
	return build_spec(session, job);
}

static int resolve(struct session *session, const char *spec, struct eventdb_attrs *attrs)
{
	struct eventdb_resolve_options options = { sizeof(options),
						   session_option(session, "device") };
	struct eventdb_machine *machine = session_machine(session);
	cleanup(arena_release) struct arena arena = { 0 };
	const struct instance_list *units;
	struct eventdb_error error;

	if (!machine)
		return STATUS_FAILED;
	if (ptt_units(machine, &arena, &units, &error) < 0 ||
	    eventdb_resolve(machine, spec, &options, attrs, &error) < 0)
		return session_report(session, spec, &error);

	const struct instance *unit = attr_instance(eventdb_attrs_at(attrs, 0));

	if (eventdb_attrs_count(attrs) != 1 || !unit || !unit->is_ptt)
		return session_fail(session, "a trace is one event on one hisi_ptt PMU, unlike %s",
				    spec);
	return STATUS_OK;
}

static void announce(struct session *session, const struct job *job,
		     const struct recorder *recorder)
{
	const struct eventdb_attr *event = recorder->event;
	struct ptt_config config = ptt_config_split(event->config[0]);
	char filter[PTT_TEXT_SIZE], type[PTT_TEXT_SIZE];

	ptt_describe_filter(config, filter);
	ptt_describe_type(config, type);
	session_note(session, "Tracing %s on %s: %s; %s; %s.%s",
		     event->device ? event->device : filter, event->pmu, type,
		     ptt_describe_direction(config), ptt_describe_format(config),
		     job->duration || session->workload ? "" : " Ctrl-C ends it.");
}

static void report_json(struct out *out, const struct recorder *recorder, double seconds)
{
	json_begin(out);
	json_string(out, "file", recorder->writer.path);
	json_string(out, "pmu", recorder->event->pmu);
	json_string(out, "device", recorder->event->device);
	json_hex(out, "config", recorder->event->config[0]);
	json_number(out, "packets", recorder_packets(recorder));
	json_number(out, "bytes", recorder->writer.traced);
	json_real(out, "seconds", seconds);
	json_number(out, "gaps", recorder->overflows + recorder->pauses);
	json_end(out);
}

static void report(struct session *session, const struct recorder *recorder, double seconds)
{
	uint64_t packets = recorder_packets(recorder);

	if (session->json)
		report_json(session->out, recorder, seconds);
	else
		session_note(session, "Wrote %" PRIu64 " packet%s (%.1f MiB, %.2f s) to %s.",
			     packets, plural(packets), (double)recorder->writer.traced / MIB,
			     seconds, recorder->writer.path);
	if (recorder->overflows)
		session_note(
			session,
			"Packets are missing: the ring filled %u time%s. Try a larger --ring, a faster disk or a narrower --type.",
			recorder->overflows, plural(recorder->overflows));
	if (recorder->pauses)
		session_note(session, "Packets are missing: the kernel paused the trace %u time%s.",
			     recorder->pauses, plural(recorder->pauses));
}

static int drain_until_end(struct recorder *recorder, struct runner *runner, uint64_t deadline,
			   struct eventdb_error *error)
{
	int result = 0;

	while (result == 0 && runner_wait(runner, recorder->ring.fd, deadline) == RUNNER_READABLE &&
	       runner_now() < deadline)
		result = recorder_drain(recorder, error);
	return result < 0 ? result : recorder_finish(recorder, error);
}

static int record(struct session *session, const struct job *job, struct recorder *recorder,
		  struct runner *runner)
{
	struct eventdb_error error;
	int status, result;

	if (recorder_start(recorder, &error) < 0)
		return session_report(session, NULL, &error);

	uint64_t start = runner_now();

	announce(session, job, recorder);
	if ((status = runner_start(session, runner)) != STATUS_OK)
		return status;
	if (recorder_begin_file(recorder, &error) < 0)
		return session_report(session, NULL, &error);
	result =
		drain_until_end(recorder, runner,
				job->duration ? start + job->duration : RUNNER_NO_DEADLINE, &error);
	ring_close(&recorder->ring);
	/* A reader such as head has seen all that it wanted. */
	if (result == -EPIPE)
		return STATUS_OK;
	if (result < 0)
		session_report(session, NULL, &error);
	report(session, recorder, (double)(runner_now() - start) / (double)NS_PER_SECOND);

	/* A command that the duration cuts short has not failed. */
	bool is_cut_short = runner->pid && !runner->interrupted;

	status = runner_finish(runner);
	if (result < 0)
		return STATUS_FAILED;
	return is_cut_short ? STATUS_OK : status;
}

static int run(struct session *session)
{
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();
	cleanup(runner_close) struct runner runner = RUNNER_INIT;
	cleanup(recorder_close) struct recorder recorder = RECORDER_INIT;
	struct eventdb_error error;
	struct job job = { 0 };
	int status;

	if (!attrs)
		return session_no_memory(session);
	if ((status = read_options(session, &job)) != STATUS_OK ||
	    (status = resolve(session, job.spec, attrs)) != STATUS_OK)
		return status;
	if (recorder_open(&recorder, eventdb_attrs_at(attrs, 0), &job.options, &error) < 0)
		return session_report(session, NULL, &error);
	status = runner_prepare(session, &runner,
				session->json || recorder.writer.is_stream || job.is_to_stdout);
	/* A failed write must not leave the file unfinished. The command is forked already. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	return status == STATUS_OK ? record(session, &job, &recorder, &runner) : status;
}

const struct command ptt_record_command = {
	.name = "record",
	.operands = "--device DEV [-- COMMAND]",
	.summary = "Record a device's packets for a time, a command, or until Ctrl-C",
	.examples = "event-mon ptt record --device nvme0 --duration 5\n"
		    "event-mon ptt record -d 00:10.0 --direction outbound --type p -- fio job.fio\n"
		    "event-mon ptt record -d eth0 -o - | event-mon ptt decode -",
	.options =
		(const struct option_row[]){
			{ "device", "DEV", "a device, a root bus, or root ports with commas", 'd' },
			{ "type", "TYPES", "p, np, cpl, a list of them, or all (the default)" },
			{ "direction", "D", "inbound (the default), outbound, or 0 to 3" },
			{ "format", "SIZE", "4dw (the default), or 8dw for whole headers" },
			{ "event", "EVENT", "a hisi_ptt event, in place of those three", 'e' },
			{ "duration", "S", "stop after this many seconds", 't' },
			{ "output", "FILE", "where to write; - is stdout (" DEFAULT_OUTPUT ")",
			  'o' },
			{ "force", NULL, "replace the file if it exists", 'f' },
			{ "ring", "MIB", "the ring's size, from 16 (128, if it may be locked)" },
			{ 0 },
		},
	.run = run,
	.workload = WORKLOAD_AT_FIRST_OPERAND,
};
