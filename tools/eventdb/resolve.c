/* eventdb resolve: event strings to perf_event_attr values. */
#include <inttypes.h>

#include "eventdb/encode/render.h"
#include "eventdb/machine/cpu-list.h"
#include "tools/cli/data.h"
#include "tools/cli/json.h"
#include "tools/eventdb/commands.h"

#define MAX_FLAGS 12

static const struct form {
	const char *name;
	int (*render)(const struct eventdb_attr *attr, char text[SPELL_SIZE],
		      struct eventdb_error *error);
	bool is_list; /* one -e list for each string, and not a line for each attr */
} forms[] = {
	{ "perf", render_for_perf, true },
	{ "raw", render_as_raw, true },
	{ "c", render_as_c, false },
};

struct job {
	struct eventdb_machine *machine;
	struct eventdb_resolve_options options;
	struct eventdb_attrs *attrs;
	const struct form *form;
};

struct flag_words {
	size_t count;
	char items[MAX_FLAGS][40];
};

static void list_flags(const struct eventdb_attr *attr, struct flag_words *words)
{
	const size_t size = sizeof(words->items[0]);

	words->count = 0;
	for (const struct attr_flag_name *row = attr_flag_names; row->flag; row++)
		if (attr->flags & row->flag)
			snprintf(words->items[words->count++], size, "%s", row->name);
	if (attr_precise_ip(attr))
		snprintf(words->items[words->count++], size, "precise_ip=%u",
			 attr_precise_ip(attr));
	if (attr->bp_type)
		snprintf(words->items[words->count++], size, "bp_type=%u", attr->bp_type);
	if (attr->period)
		snprintf(words->items[words->count++], size, "sample_%s=%" PRIu64,
			 attr->flags & EVENTDB_ATTR_FREQ ? "freq" : "period", attr->period);
}

static void print_json_place(struct out *out, const struct eventdb_attr *attr)
{
	if (attr->leader >= 0)
		json_number(out, "leader", (uint64_t)attr->leader);
	else
		json_null(out, "leader");
	if (!attr->cpus) {
		json_null(out, "cpus");
		return;
	}
	json_open(out, "cpus", '[');
	for (size_t i = 0; i < attr->cpu_count; i++)
		json_number(out, NULL, (uint64_t)attr->cpus[i]);
	json_close(out, ']');
}

static void print_json(struct out *out, const char *spec, const struct eventdb_attr *attr,
		       const struct form *form)
{
	struct flag_words flags;
	char text[SPELL_SIZE];

	json_begin(out);
	json_string(out, "spec", spec);
	json_string(out, "name", attr->name);
	json_string(out, "pmu", attr->pmu);
	if (attr->type != EVENTDB_TYPE_UNKNOWN)
		json_number(out, "type", attr->type);
	else
		json_null(out, "type");
	for (unsigned word = 0; word < CONFIG_WORDS; word++) {
		if (word == 0 && attr->flags & EVENTDB_ATTR_NO_CONFIG)
			json_null(out, config_word_name(word));
		else
			json_hex(out, config_word_name(word), attr->config[word]);
	}
	list_flags(attr, &flags);
	json_open(out, "flags", '[');
	for (size_t i = 0; i < flags.count; i++)
		json_string(out, NULL, flags.items[i]);
	json_close(out, ']');
	print_json_place(out, attr);
	json_real(out, "scale", attr->scale);
	json_optional(out, "unit", attr->unit);
	json_string(out, "device", attr->device);
	json_bool(out, "inferred", attr->flags & EVENTDB_ATTR_INFERRED);
	json_bool(out, "offline", attr->flags & EVENTDB_ATTR_OFFLINE);
	json_optional(out, "settings", attr->settings);
	if (form && form->render(attr, text, NULL) == 0)
		json_string(out, form->name, text);
	json_end(out);
}

/* Starts one "key=value" of an attr's line, or of the next line on a terminal that is full. */
static void start_item(struct out *out, const char *key, size_t value_length)
{
	if (out->width && out_column(out) + strlen(key) + value_length + 1 > out->width)
		out_string(out, "\n     ");
	out_char(out, ' ');
	out_styled(out, STYLE_DIM, key);
}

static void print_item(struct out *out, const char *key, const char *value)
{
	start_item(out, key, strlen(value));
	out_text(out, value);
}

static void print_details(struct out *out, const struct eventdb_attr *attr)
{
	struct flag_words flags;
	char text[SYSFS_TEXT_SIZE];

	list_flags(attr, &flags);
	for (size_t i = 0; i < flags.count; i++)
		print_item(out, "", flags.items[i]);
	if (attr->leader >= 0) {
		start_item(out, "leader=", 2);
		out_decimal(out, (uint64_t)attr->leader);
	}
	if (attr->cpus) {
		cpu_list_format(attr->cpus, attr->cpu_count, text, sizeof(text));
		print_item(out, "cpus=", attr->cpu_count ? text : "none");
	}
	if (attr->scale != 1) {
		snprintf(text, sizeof(text), "%.10g", attr->scale);
		print_item(out, "scale=", text);
	}
	if (attr->unit[0])
		print_item(out, "unit=", attr->unit);
	if (attr->device)
		print_item(out, "device=", attr->device);
	if (attr->flags & EVENTDB_ATTR_INFERRED)
		print_item(out, "", "(inferred)");
	if (attr->settings[0])
		print_item(out, "", attr->settings);
}

static void print_attr(struct out *out, const struct eventdb_attr *attr, size_t pmu_column)
{
	out_text(out, attr->pmu);
	out_pad(out, pmu_column);
	start_item(out, "type=", 0);
	if (attr->type != EVENTDB_TYPE_UNKNOWN)
		out_decimal(out, attr->type);
	else
		out_char(out, '?');
	for (unsigned word = 0; word < CONFIG_WORDS; word++) {
		char key[sizeof("config1=")] = "";

		if (word && !attr->config[word])
			continue;
		*stpcpy(key, config_word_name(word)) = '=';
		start_item(out, key, 18);
		out_style(out, STYLE_BOLD);
		out_hex(out, attr->config[word]);
		out_style(out, STYLE_PLAIN);
		if (!word && attr->flags & EVENTDB_ATTR_NO_CONFIG)
			out_string(out, "+(?<<32)");
	}
	print_details(out, attr);
	out_char(out, '\n');
}

/* A terminal shows an event's name once, above its instances. A pipe has it on every line. */
static void print_text(struct session *session, const struct eventdb_attrs *attrs)
{
	const struct eventdb_attr *attr, *last = NULL;
	struct out *out = session->out;
	bool is_offline = false;
	size_t widest = 0;

	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++)
		widest = strlen(attr->pmu) > widest ? strlen(attr->pmu) : widest;
	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); last = attr, i++) {
		if (!out->width || !last || last->origin != attr->origin) {
			out_styled(out, STYLE_NAME, attr->name);
			out_char(out, out->width ? '\n' : ' ');
		}
		out_string(out, out->width ? "  " : "");
		print_attr(out, attr, out->width ? widest + 3 : 0);
		is_offline |= attr->flags & EVENTDB_ATTR_OFFLINE;
	}
	if (is_offline && out->width) {
		out_style(out, STYLE_DIM);
		out_pad(out, 2);
		out_wrap(out, 2, "From the built-in layouts: it cannot be opened on this machine.");
		out_style(out, STYLE_PLAIN);
		out_char(out, '\n');
	}
}

static void print_form(struct out *out, const struct eventdb_attrs *attrs, const struct form *form)
{
	const struct eventdb_attr *attr;
	char text[SPELL_SIZE];

	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++) {
		const struct eventdb_attr *next = eventdb_attrs_at(attrs, i + 1);

		form->render(attr, text, NULL);
		if (form->is_list && attr->leader == (int)i)
			out_char(out, '{');
		out_text(out, text);
		if (form->is_list && attr->leader >= 0 && (!next || next->leader != attr->leader))
			out_char(out, '}');
		out_string(out, !next ? "\n" : form->is_list ? "," : ",\n");
	}
}

/* No form can say which die a device is on, and without that every die's stack would count. */
static void note_die(struct session *session, const struct eventdb_attrs *attrs)
{
	const struct eventdb_attr *attr;

	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++) {
		if (attr->device && attr->cpu_count == 1) {
			session_note(session, "For %s, open it on CPU %d alone: in perf, -C %d.",
				     attr->device, attr->cpus[0], attr->cpus[0]);
			return;
		}
	}
}

static int resolve_and_check(const struct job *job, const char *spec, struct eventdb_error *error)
{
	const struct eventdb_attr *attr;
	char text[SPELL_SIZE];
	int result = eventdb_resolve(job->machine, spec, &job->options, job->attrs, error);

	for (size_t i = 0; result == 0 && job->form && (attr = eventdb_attrs_at(job->attrs, i));
	     i++)
		result = job->form->render(attr, text, error);
	return result;
}

static int report(struct session *session, const char *spec, const struct eventdb_error *error)
{
	struct out *out = session->out;

	if (session->json) {
		json_begin(out);
		json_string(out, "spec", spec);
		json_string(out, "error", error->message);
		json_optional(out, "hint", error->hint);
		json_number(out, "offset", error->offset);
		json_number(out, "length", error->length);
		json_end(out);
	}
	return session_report(session, spec, error);
}

static int answer(struct session *session, const char *spec, void *context)
{
	const struct eventdb_attr *attr;
	struct eventdb_error error;
	struct job *job = context;

	eventdb_attrs_clear(job->attrs);
	if (resolve_and_check(job, spec, &error) < 0)
		return report(session, spec, &error);
	if (session->json)
		for (size_t i = 0; (attr = eventdb_attrs_at(job->attrs, i)); i++)
			print_json(session->out, spec, attr, job->form);
	else if (job->form)
		print_form(session->out, job->attrs, job->form);
	else
		print_text(session, job->attrs);
	if (job->form && !session->json)
		note_die(session, job->attrs);
	return STATUS_OK;
}

static int run(struct session *session)
{
	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();
	struct job job = { .options = { sizeof(job.options), session_option(session, "device") },
			   .attrs = attrs };
	const char *form = session_option(session, "as");

	for (size_t i = 0; form && i < ARRAY_SIZE(forms); i++)
		if (strcmp(form, forms[i].name) == 0)
			job.form = &forms[i];
	if (form && !job.form)
		return session_usage(session, "--as takes perf, raw or c, not '%s'", form);
	if (!session->operand_count)
		return session_usage(session, "name an event to resolve");
	if (session->all_cpus)
		return session_usage(
			session,
			"events resolve on one CPU, not on all; 'eventdb show --cpu all' compares CPUs");
	if (!attrs)
		return session_no_memory(session);
	if (!(job.machine = session_machine(session)))
		return STATUS_FAILED;
	return session_each_operand(session, answer, &job);
}

const struct command resolve_command = {
	.name = "resolve",
	.operands = "SPEC...",
	.summary = "Turn perf event strings into perf_event_attr values",
	.examples = "eventdb resolve --cpu spr inst_retired.any:u\n"
		    "eventdb resolve --cpu skx --as perf '{cycles,uops_issued.any/cmask=1/}'\n"
		    "eventdb resolve --device nvme0 unc_iio_data_req_of_cpu.mem_write.all_parts",
	.options =
		(const struct option_row[]){
			{ "device", "DEV", "tie IIO and PTT events to a device or PCI address" },
			{ "as", "perf|raw|c",
			  "print a perf string, a raw code or a C initialiser" },
			{ 0 },
		},
	.run = run,
};
