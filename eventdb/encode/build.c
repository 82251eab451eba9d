/* One attr on one PMU: what a name means there, then the event's terms, then its device. */
#include "eventdb/encode/build.h"

#include <linux/perf_event.h>

#include "eventdb/device/binding.h"

static const char *fixed_pmu_name(uint32_t type)
{
	if (type == PERF_TYPE_SOFTWARE)
		return "software";
	return type == PERF_TYPE_TRACEPOINT ? "tracepoint" : "breakpoint";
}

static void start_entry(struct entry *entry, const struct request *request,
			struct instance *instance, const struct meaning *meaning)
{
	static const struct entry blank = {
		.attr = { .leader = -1, .scale = 1, .unit = "", .settings = "" }
	};
	struct eventdb_attr *attr = &entry->attr;

	*entry = blank;
	entry->machine = request->machine;
	entry->instance = instance;
	entry->modifiers = request->suffix.modifiers;
	attr->text = attr->name = request->text;
	attr->origin = request->attrs->origin_count;
	if (!instance) {
		attr->pmu = fixed_pmu_name(meaning->generic.type);
		return;
	}
	attr->pmu = instance->name;
	attr->type = instance->type;
	attr->cpus = instance->cpus;
	attr->cpu_count = instance->cpu_count;
	attr->flags = (instance->is_offline ? EVENTDB_ATTR_OFFLINE : 0) |
		      (instance->is_core ? EVENTDB_ATTR_CORE : 0) |
		      (instance->is_system_wide ? EVENTDB_ATTR_SYSTEM_WIDE : 0);
}

int build_entry(struct request *request, struct instance *instance, const struct meaning *meaning)
{
	struct eventdb_attrs *attrs = request->attrs;
	int result = 0;

	if (instance && request->binding &&
	    (result = binding_admits(request->binding, instance, request->error)) <= 0)
		return result;
	if (instance && !instance->is_loaded &&
	    (result = machine_load_instance(request->machine, instance, request->error)) < 0)
		return result;
	if (array_reserve(&attrs->entries, 1) < 0)
		return error_no_memory(request->error);

	struct entry *entry = &attrs->entries.items[attrs->entries.count];
	struct build build;

	start_entry(entry, request, instance, meaning);
	build.request = request;
	build.instance = instance;
	build.attr = &entry->attr;
	build.meaning.kind = MEANS_NOTHING;
	build.given_name = NULL;
	build.shared_terms = "";
	build.is_changed = false;
	build.given = 0;
	build.ptt.is_inbound = false;
	if ((meaning && (result = build_meaning(&build, meaning)) < 0) ||
	    ((request->syntax.terms.length || request->suffix.count) &&
	     (result = build_terms(&build)) < 0))
		return result;
	if (build.given_name || build.is_changed)
		entry->attr.name = build.given_name ? build.given_name : request->text;
	entry->shared_terms = build.shared_terms;
	entry->is_named = build.given_name != NULL;
	if (instance && (instance->is_ptt || request->binding) &&
	    ((result = ptt_words_finish(&build.ptt, entry->attr.config, request->error)) < 0 ||
	     (result = binding_apply(request->binding, request->machine, instance, build.given,
				     &attrs->strings, &entry->attr, request->error)) < 0))
		return request_blame(request, request->syntax.text, result);
	attrs->entries.count++;
	return 0;
}
