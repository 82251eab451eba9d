/* From a recorded attr to a question for the matcher: which PMU, on which CPU. */
#include "eventdb/recording/naming.h"

#include "eventdb/base/text.h"
#include "eventdb/encode/generic.h"

/* On a CPU with several core PMUs, a generic event's config carries the type of its own. */
#define PMU_TYPE_SHIFT 32

static bool is_generic(const struct recorded_event *event)
{
	return event->type == PERF_TYPE_HARDWARE || event->type == PERF_TYPE_HW_CACHE;
}

static uint32_t pmu_type_of(const struct recorded_event *event)
{
	if (!is_generic(event))
		return event->type;
	return (uint32_t)(event->config >> PMU_TYPE_SHIFT) ?: PERF_TYPE_RAW;
}

/* The "cortex_a76" of an Arm core PMU's name, or NULL for another PMU. */
static const char *arm_core_of(const char *pmu)
{
	return pmu && strncmp(pmu, "armv", 4) == 0 && strchr(pmu, '_') ? strchr(pmu, '_') + 1
								       : NULL;
}

static bool has_several_arm_cores(const struct recording *recording)
{
	size_t count = 0;

	for (size_t i = 0; i < recording->pmus.count; i++)
		count += arm_core_of(recording->pmus.items[i].name) != NULL;
	return count > 1;
}

static int ask_for_cpu(struct eventdb_error *error, const char *why)
{
	error_describe(error, "%s", why);
	error_hint(error, "name the CPU with --cpu");
	return -ENODATA;
}

int naming_recorded_cpu(const struct naming *naming, const struct eventdb_cpu **cpu,
			struct eventdb_error *error)
{
	if (!naming->recording->cpu_id)
		return ask_for_cpu(error, "the recording does not say which CPU it was made on");
	return eventdb_cpu_find(naming->db, naming->recording->cpu_id, cpu, error);
}

/* A SoC's PMU goes with any CPU, so it needs no CPU id if only one table has it. */
static const struct eventdb_cpu *only_table_with(const struct eventdb *db, const char *pmu)
{
	const struct eventdb_cpu *found = NULL;

	for (const struct eventdb_cpu *cpu = db->cpus; pmu && cpu < db->cpus + db->cpu_count;
	     cpu++) {
		if (!eventdb_pmu_find(db, cpu, pmu))
			continue;
		if (found || !cpu->is_soc)
			return NULL;
		found = cpu;
	}
	return found;
}

static int find_cpu(const struct naming *naming, uint32_t pmu_type, const struct eventdb_cpu **cpu,
		    struct eventdb_error *error)
{
	const char *core = arm_core_of(naming->pmu);

	if ((*cpu = naming->chosen_cpu ?: only_table_with(naming->db, naming->pmu)))
		return 0;
	if (!(core || pmu_type == PERF_TYPE_RAW) || !has_several_arm_cores(naming->recording))
		return naming_recorded_cpu(naming, cpu, error);
	/* The file has the id of one core alone, so only a PMU's name can tell its model. */
	if (core && eventdb_cpu_find(naming->db, core, cpu, NULL) == 0)
		return 0;
	return ask_for_cpu(error,
			   "the machine had several kinds of core, and the recording does not "
			   "say which counted this event");
}

static void spell_code(struct naming *naming, const struct recorded_event *event)
{
	const struct generic_event generic = { event->type, is_generic(event)
								    ? (uint32_t)event->config
								    : event->config };
	const size_t size = sizeof(naming->code);
	char name[GENERIC_NAME_SIZE], *text = naming->code;

	text[0] = '\0';
	if ((is_generic(event) || event->type == PERF_TYPE_SOFTWARE) &&
	    generic_event_name(generic, name)) {
		if (generic.config != event->config && naming->pmu)
			text_append(text, size, "%.128s/%s/", naming->pmu, name);
		else
			text_append(text, size, "%s", name);
		return;
	}
	if (event->type == PERF_TYPE_RAW && !event->config1 &&
	    (!naming->pmu || strcmp(naming->pmu, "cpu") == 0)) {
		text_append(text, size, "r%" PRIx64, event->config);
		return;
	}

	const bool has_pmu = naming->pmu && !is_generic(event);

	if (has_pmu)
		text_append(text, size, "%.128s/", naming->pmu);
	else
		text_append(text, size, "type=%" PRIu32 ",", event->type);
	text_append(text, size, "config=0x%" PRIx64, event->config);
	if (event->config1)
		text_append(text, size, ",config1=0x%" PRIx64, event->config1);
	if (has_pmu)
		text_append(text, size, "/");
}

static int give_up(struct naming *naming, const struct eventdb_error *why)
{
	answer_release(&naming->answer);
	naming->answer = (struct answer){ naming->db, slice_of(naming->code), .obstacle = *why };
	return NAMING_UNANSWERED;
}

int naming_answer(struct naming *naming, size_t index)
{
	const struct recorded_event *event = &naming->recording->events.items[index];
	const uint32_t pmu_type = pmu_type_of(event);
	const bool is_kernels = event->type == PERF_TYPE_SOFTWARE ||
				event->type == PERF_TYPE_TRACEPOINT ||
				event->type == PERF_TYPE_BREAKPOINT;
	const struct eventdb_cpu *cpu = NULL;
	struct scope scope = { naming->db, .exact_only = naming->exact_only };
	struct eventdb_error error;
	struct code code;

	naming->pmu = recording_pmu_name(naming->recording, pmu_type);
	spell_code(naming, event);
	if (!is_kernels) {
		if (!naming->pmu && pmu_type != PERF_TYPE_RAW) {
			error_describe(&error,
				       "the recording does not say which PMU had type %" PRIu32,
				       pmu_type);
			return give_up(naming, &error);
		}
		if (find_cpu(naming, pmu_type, &cpu, &error) < 0)
			return give_up(naming, &error);
		scope = (struct scope){
			naming->db, &cpu, 1, NULL, naming->pmu, naming->exact_only
		};
	}
	code_from_attr(&code, slice_of(naming->code), event->type, event->config, event->config1);
	if (answer_code(&naming->answer, &scope, &code) < 0)
		return -ENOMEM;
	if (answer_is_found(&naming->answer))
		return NAMING_FOUND;
	return naming->answer.readings.count ? NAMING_NOT_FOUND : NAMING_NO_CODE;
}

void naming_release(struct naming *naming)
{
	answer_release(&naming->answer);
}
