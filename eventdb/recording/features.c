/* The features that we use. A string in one is a u32 length, then bytes padded with NULs. */
#include "eventdb/recording/header.h"

#define MISC_BUILD_ID_HAS_SIZE (1 << 15)
#define BUILD_ID_FIELD_SIZE 24
#define MAX_PMUS 8192

static const char *take_string(struct recording *recording, struct cursor *cursor)
{
	const uint32_t length = cursor_u32(cursor);

	return arena_copy(&recording->arena, slice_trim(cursor_text(cursor_part(cursor, length))));
}

static int read_optional(struct recording *recording, struct cursor *content, const char **text)
{
	const char *string = take_string(recording, content);

	if (string && *string)
		*text = string;
	return string ? 0 : -ENOMEM;
}

static int read_release(struct recording *recording, struct cursor *content)
{
	return read_optional(recording, content, &recording->kernel_release);
}

static int read_cpu_id(struct recording *recording, struct cursor *content)
{
	return read_optional(recording, content, &recording->cpu_id);
}

/* s32 pid, 20 bytes of id, u8 its length, 3 spare bytes, path */
int build_id_read(struct recording *recording, uint16_t misc, struct cursor *entry)
{
	cursor_u32(entry);

	const uint8_t *field = cursor_take(entry, BUILD_ID_FIELD_SIZE, 1);
	const struct slice path = cursor_text(*entry);
	struct build_id id = { 0 };

	if (!field || misc_is_of_guest(misc))
		return 0;

	const bool is_short =
		(misc & MISC_BUILD_ID_HAS_SIZE) && field[BUILD_ID_SIZE] < BUILD_ID_SIZE;
	struct dict_entry *known = dict_add(&recording->build_id_of_path, path.start, path.length);

	if (!known || array_reserve(&recording->build_ids, 1) < 0)
		return -ENOMEM;
	memcpy(id.bytes, field, is_short ? field[BUILD_ID_SIZE] : BUILD_ID_SIZE);
	if (!known->value) {
		recording->build_ids.items[recording->build_ids.count++] = id;
		known->value = (uint32_t)recording->build_ids.count;
	} else if (memcmp(&recording->build_ids.items[known->value - 1], &id, sizeof(id))) {
		/* Two binaries had this path, and nothing says which ran where. */
		recording->build_ids.items[known->value - 1] = (struct build_id){ 0 };
	}
	return 0;
}

static int read_build_ids(struct recording *recording, struct cursor *content)
{
	while (content->left) {
		cursor_u32(content);

		const uint16_t misc = cursor_u16(content), size = cursor_u16(content);
		struct cursor entry = cursor_part(content, (size_t)size - RECORD_HEADER_SIZE);

		if (build_id_read(recording, misc, &entry) < 0)
			return -ENOMEM;
	}
	return 0;
}

/* u32 count, u32 attr size; for each event: attr, u32 number of ids, name, ids */
static int read_event_names(struct recording *recording, struct cursor *content)
{
	const uint32_t count = cursor_u32(content), attr_size = cursor_u32(content);

	content->ran_out |= attr_size < PERF_ATTR_SIZE_VER0;
	recording->described.count = 0;
	for (uint32_t i = 0; i < count && !content->ran_out; i++) {
		struct recorded_event event = attr_read(cursor_part(content, attr_size));
		const uint32_t id_count = cursor_u32(content);

		if (read_optional(recording, content, &event.name) < 0 ||
		    array_reserve(&recording->described, 1) < 0)
			return -ENOMEM;
		cursor_take(content, id_count, sizeof(uint64_t));
		recording->described.items[recording->described.count++] = event;
	}
	return 0;
}

/* u32 count; for each PMU: u32 type, name */
static int read_pmus(struct recording *recording, struct cursor *content)
{
	const uint32_t count = cursor_u32(content);

	content->ran_out |= count > MAX_PMUS;
	recording->pmus.count = 0;
	for (uint32_t i = 0; i < count && !content->ran_out; i++) {
		struct recorded_pmu pmu = { cursor_u32(content) };

		if (read_optional(recording, content, &pmu.name) < 0 ||
		    array_reserve(&recording->pmus, 1) < 0)
			return -ENOMEM;
		if (pmu.name)
			recording->pmus.items[recording->pmus.count++] = pmu;
	}
	return 0;
}

static const struct feature {
	const char *what;
	int (*read)(struct recording *recording, struct cursor *content);
} features[] = {
	[FEATURE_BUILD_ID] = { "list of build ids", read_build_ids },
	[FEATURE_OSRELEASE] = { "kernel release", read_release },
	[FEATURE_CPUID] = { "CPU id", read_cpu_id },
	[FEATURE_EVENT_DESC] = { "list of event names", read_event_names },
	[FEATURE_PMU_MAPPINGS] = { "list of PMUs", read_pmus },
};

bool feature_is_used(uint64_t feature)
{
	return feature < ARRAY_SIZE(features) && features[feature].read;
}

int feature_read(struct recording *recording, uint64_t feature, struct cursor content,
		 uint64_t offset, struct eventdb_error *error)
{
	if (!feature_is_used(feature) || !content.left)
		return 0;
	if (features[feature].read(recording, &content) < 0)
		return error_no_memory(error);
	if (content.ran_out)
		return error_corrupt(error, offset, "the %s is too long or malformed",
				     features[feature].what);
	return 0;
}

const char *recording_event_name(const struct recording *recording, size_t index)
{
	const struct recorded_event *event = &recording->events.items[index];

	if (event->name || index >= recording->described.count)
		return event->name;

	const struct recorded_event *described = &recording->described.items[index];

	return described->type == event->type && described->config == event->config
		       ? described->name
		       : NULL;
}

const char *recording_pmu_name(const struct recording *recording, uint32_t type)
{
	for (size_t i = 0; i < recording->pmus.count; i++)
		if (recording->pmus.items[i].type == type)
			return recording->pmus.items[i].name;
	return NULL;
}

const struct build_id *recording_build_id(const struct recording *recording, const char *path)
{
	const struct dict_entry *known =
		dict_find(&recording->build_id_of_path, path, strlen(path));

	return known && known->value ? &recording->build_ids.items[known->value - 1] : NULL;
}
