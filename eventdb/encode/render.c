/* An attr as a perf string, a raw code or C. */
#include "eventdb/encode/render.h"

#include <inttypes.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>

#include "eventdb/base/text.h"
#include "eventdb/encode/generic.h"
#include "eventdb/table/names.h"

static void append_modifiers(const struct eventdb_attr *attr, char *text)
{
	char letters[MODIFIERS_SIZE];

	modifiers_format(attr, letters);
	if (letters[0])
		text_append(text, SPELL_SIZE, "%s%s", text[strlen(text) - 1] == '/' ? "" : ":",
			    letters);
}

/* The terms that are no part of config, each after a comma. */
static void format_other_terms(const struct eventdb_attr *attr, char *text, size_t size)
{
	text[0] = '\0';
	if (attr->period)
		text_append(text, size, ",%s=%" PRIu64,
			    attr->flags & EVENTDB_ATTR_FREQ ? "freq" : "period", attr->period);
	if (attr->settings[0])
		text_append(text, size, ",%s", attr->settings);
	if (attr_is_named(attr))
		text_append(text, size, ",name='%s'", attr->name);
}

static bool is_raw(const struct eventdb_attr *attr)
{
	return attr->flags & EVENTDB_ATTR_CORE && attr->type != PERF_TYPE_HARDWARE &&
	       attr->type != PERF_TYPE_HW_CACHE && !(attr->flags & EVENTDB_ATTR_NO_CONFIG);
}

static bool is_on_only_core(const struct eventdb_attr *attr)
{
	const struct instance_list *cores;

	return machine_cores(attr_machine(attr), &cores, NULL) == 0 && cores->count == 1;
}

static bool has_no_pmu_name(const struct eventdb *db, const struct instance *instance)
{
	return instance->is_offline && strcmp(instance->name, "cpu") == 0 &&
	       !(instance->model && core_pmu_is_called_cpu(db, instance->model));
}

static void render_breakpoint(const struct eventdb_attr *attr, char *text)
{
	snprintf(text, SPELL_SIZE, "mem:0x%" PRIx64 "/%" PRIu64 ":%s%s%s", attr->config[1],
		 attr->config[2], attr->bp_type & HW_BREAKPOINT_R ? "r" : "",
		 attr->bp_type & HW_BREAKPOINT_W ? "w" : "",
		 attr->bp_type & HW_BREAKPOINT_X ? "x" : "");
}

/* The long names of these two are also sysfs aliases, which would bring the PMU's own code. */
static bool name_generic(struct generic_event generic, char name[GENERIC_NAME_SIZE])
{
	bool is_cycles = generic.config == PERF_COUNT_HW_CPU_CYCLES;

	if (generic.type != PERF_TYPE_HARDWARE ||
	    (!is_cycles && generic.config != PERF_COUNT_HW_BRANCH_INSTRUCTIONS))
		return generic_event_name(generic, name);
	snprintf(name, GENERIC_NAME_SIZE, "%s", is_cycles ? "cycles" : "branches");
	return true;
}

/* False if the attr is none of the kernel's own events. */
static bool render_by_name(const struct eventdb_attr *attr, const char *others, char *text)
{
	const struct instance *instance = attr_instance(attr);
	struct generic_event generic = { attr->type, attr->config[0] & UINT32_MAX };
	char name[GENERIC_NAME_SIZE];

	if (attr->bp_type) {
		render_breakpoint(attr, text);
	} else if (!instance && attr->type == PERF_TYPE_TRACEPOINT && attr_is_named(attr)) {
		snprintf(text, SPELL_SIZE, "%.*s", (int)strcspn(attr->text, "/"), attr->text);
	} else if (!instance && attr->type == PERF_TYPE_TRACEPOINT) {
		snprintf(text, SPELL_SIZE, "%s", attr->name);
	} else if ((instance && !instance->is_core) || is_raw(attr) ||
		   !name_generic(generic, name)) {
		return false;
	} else if (attr->config[0] >> 32 || attr->flags & EVENTDB_ATTR_NO_CONFIG) {
		snprintf(text, SPELL_SIZE, "%s/%s%s/", attr->pmu, name, others);
		return true;
	} else {
		snprintf(text, SPELL_SIZE, "%s", name);
	}
	if (others[0])
		text_append(text, SPELL_SIZE, "/%s/", others + 1);
	return true;
}

int render_for_perf(const struct eventdb_attr *attr, char text[SPELL_SIZE],
		    struct eventdb_error *error)
{
	const struct instance *instance = attr_instance(attr);
	const struct eventdb *db = attr_machine(attr)->db;
	char terms[LAYOUT_TERMS_SIZE], others[512];

	format_other_terms(attr, others, sizeof(others));
	if (!render_by_name(attr, others, text)) {
		if (has_no_pmu_name(db, instance))
			return render_as_raw(attr, text, error);
		/* The built-in order of fields is the vendor's; sysfs lists them by name. */
		bool as_built_in = instance->kind &&
				   !(attr->config[0] & ~instance->as_built_in[0]) &&
				   !(attr->config[1] & ~instance->as_built_in[1]);
		struct layout layout =
			as_built_in ? table_layout(db, instance->kind) : instance->layout;

		layout_format(&layout, slice_of(attr_shared_terms(attr)), attr->config, terms);
		if (instance->is_offline)
			pmu_kind_for_perf(attr->pmu, text, SPELL_SIZE);
		else
			snprintf(text, SPELL_SIZE, "%s", attr->pmu);
		if (!text_append(text, SPELL_SIZE - MODIFIERS_SIZE, "/%s%s/", terms, others))
			return error_set(error, -E2BIG, "%.60s is too long to write out",
					 attr->name);
	}
	append_modifiers(attr, text);
	return 0;
}

int render_as_raw(const struct eventdb_attr *attr, char text[SPELL_SIZE],
		  struct eventdb_error *error)
{
	const char *loss = NULL;

	if (attr->type != PERF_TYPE_RAW && !(is_raw(attr) && is_on_only_core(attr)))
		loss = attr->flags & EVENTDB_ATTR_CORE && !is_raw(attr) ? "its generic type"
									: "its PMU";
	else if (attr->config[1])
		loss = "config1";
	else if (attr->config[2] || attr->config[3])
		loss = attr->config[2] ? "config2" : "config3";
	else if (attr->period || attr->settings[0])
		loss = "its sampling terms";
	if (loss) {
		error_describe(error, "%s on %s has no rNNN form, which would lose %s", attr->name,
			       attr->pmu, loss);
		error_hint(error, "--as perf keeps all of it");
		return -EINVAL;
	}
	snprintf(text, SPELL_SIZE, "r%" PRIx64, attr->config[0]);
	append_modifiers(attr, text);
	return 0;
}

int render_as_c(const struct eventdb_attr *attr, char text[SPELL_SIZE], struct eventdb_error *error)
{
	/* The raw type reaches a machine's only core PMU, whatever its own type is. */
	bool by_raw_type =
		attr->type == EVENTDB_TYPE_UNKNOWN && is_raw(attr) && is_on_only_core(attr);

	if (!by_raw_type &&
	    (attr->type == EVENTDB_TYPE_UNKNOWN || attr->flags & EVENTDB_ATTR_NO_CONFIG)) {
		error_describe(error, "%s is on %s, whose type is given out at boot", attr->name,
			       attr->pmu);
		error_hint(error, "run it on that machine, or give its sysfs with --sysfs");
		return -ENODEV;
	}
	snprintf(text, SPELL_SIZE, "{ .type = %u, .size = sizeof(struct perf_event_attr)",
		 by_raw_type ? PERF_TYPE_RAW : attr->type);
	for (unsigned word = 0; word < CONFIG_WORDS; word++)
		if (!word || attr->config[word])
			text_append(text, SPELL_SIZE, ", .%s = 0x%" PRIx64, config_word_name(word),
				    attr->config[word]);
	if (attr->bp_type)
		text_append(text, SPELL_SIZE, ", .bp_type = %u", attr->bp_type);
	if (attr->period)
		text_append(text, SPELL_SIZE, ", .%s = %" PRIu64 "u",
			    attr->flags & EVENTDB_ATTR_FREQ ? "freq = 1, .sample_freq"
							    : "sample_period",
			    attr->period);
	if (attr->flags & EVENTDB_ATTR_SAMPLE_READ)
		text_append(text, SPELL_SIZE, ", .sample_type = PERF_SAMPLE_READ");
	for (const struct attr_flag_name *row = attr_flag_names; row->flag; row++)
		if (attr->flags & row->flag)
			text_append(text, SPELL_SIZE, ", .%s = 1", row->name);
	if (attr_precise_ip(attr))
		text_append(text, SPELL_SIZE, ", .precise_ip = %u", attr_precise_ip(attr));
	text_append(text, SPELL_SIZE, " }");
	return 0;
}
