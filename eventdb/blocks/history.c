/*
 * The records that change an address space:
 *
 *   MMAP    u32 pid, tid; u64 start, length, offset; path
 *   MMAP2   the same, with 24 bytes that identify the file, u32 prot and u32 flags before the path
 *   FORK    u32 pid, parent's pid, ...
 *   COMM    u32 pid, ...; a flag marks an exec
 */
#include "eventdb/blocks/history.h"

#include <limits.h>
#include <stdio.h>

#include "eventdb/base/order.h"
#include "eventdb/recording/sample.h"

#define MAX_CHANGES (1 << 23)
#define KERNEL_PID UINT32_MAX
#define KERNEL_PATH "[kernel.kallsyms]"
#define MISC_MMAP_BUILD_ID (1 << 14)
#define MISC_FORK_MADE_UP (1 << 13) /* by perf, for a process that was already running */

enum change_kind {
	CHANGE_MAP,
	CHANGE_FORK,
	CHANGE_EXEC
};

struct change {
	uint64_t time, position;
	uint32_t pid;
	enum change_kind kind;
	uint32_t operand; /* 1 + the index of the mapping, or the parent's pid */
	space_t space;	  /* what the process has from then on */
};

struct mapping {
	uint64_t start, end;
	uint64_t offset;
	uint32_t object;
};

/* What tells one file from another. It is hashed up to the end of the path. */
struct object_key {
	uint64_t inode;
	struct build_id build_id;
	char path[PATH_MAX];
};

const char *object_name(const struct object *object)
{
	const char *slash = strrchr(object->path, '/');

	return slash && slash[1] ? slash + 1 : object->path;
}

static int add_kernel(struct history *history)
{
	if (history->objects.count)
		return 0;
	if (array_reserve(&history->objects, 1) < 0)
		return -ENOMEM;
	history->objects.items[history->objects.count++] = (struct object){ "[kernel]" };
	return 0;
}

static int find_object(struct history *history, const struct object_key *key, uint32_t *index)
{
	const size_t length = strlen(key->path);
	struct dict_entry *known =
		dict_add(&history->object_of_key, key, offsetof(struct object_key, path) + length);
	struct dict_entry *path = dict_add(&history->object_of_path, key->path, length);

	if (!known || !path || array_reserve(&history->objects, 1) < 0)
		return -ENOMEM;
	if (!known->value) {
		known->value = (uint32_t)history->objects.count++;
		history->objects.items[known->value] =
			(struct object){ path->key, key->build_id, path->value != 0 };
		if (path->value)
			history->objects.items[path->value].shares_path = true;
		path->value = known->value;
	}
	*index = known->value;
	return 0;
}

static void read_identity(struct cursor *body, uint16_t misc, struct object_key *key)
{
	struct cursor identity = cursor_part(body, 24);

	cursor_take(body, 2, sizeof(uint32_t));
	if (!(misc & MISC_MMAP_BUILD_ID)) {
		cursor_take(&identity, 2, sizeof(uint32_t));
		key->inode = cursor_u64(&identity);
	} else if (identity.left && identity.at[0] <= BUILD_ID_SIZE) {
		memcpy(key->build_id.bytes, identity.at + 4, identity.at[0]);
	}
}

/* The kernel's own mapping is named after a symbol, and its offset is that symbol's address. */
static int add_kernel_mapping(struct history *history, const struct object_key *key,
			      struct mapping *mapping)
{
	struct slice symbol = slice_of(key->path);

	if (slice_skip(&symbol, KERNEL_PATH) && symbol.length) {
		if (!(history->kernel_symbol = arena_copy(&history->arena, symbol)))
			return -ENOMEM;
		history->kernel_symbol_address = mapping->offset;
		history->objects.items[KERNEL_OBJECT].build_id = key->build_id;
	}
	/* perf writes 0 for addresses that it was not allowed to see. */
	if (!mapping->start)
		mapping->end = 0;
	mapping->offset = mapping->start;
	return 0;
}

/* The kernel's names for memory that no file backs: perf_event_mmap_event(). */
static bool is_anonymous(const char *path)
{
	static const char *const names[] = { "//anon", "[heap]", "[stack]", "/dev/zero",
					     "/anon_hugepage" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (strncmp(path, names[i], strlen(names[i])) == 0)
			return true;
	return false;
}

static int add_mapping(struct history *history, const struct record *record, struct cursor *body,
		       struct change *change)
{
	struct mapping mapping = { .object = KERNEL_OBJECT };
	struct object_key key;

	memset(&key, 0, offsetof(struct object_key, path));
	cursor_u32(body); /* tid */
	mapping.start = cursor_u64(body);
	if (__builtin_add_overflow(mapping.start, cursor_u64(body), &mapping.end))
		mapping.end = UINT64_MAX;
	mapping.offset = cursor_u64(body);
	if (record->type == PERF_RECORD_MMAP2)
		read_identity(body, record->misc, &key);
	snprintf(key.path, sizeof(key.path), "%.*s", SLICE_ARGS(cursor_text(*body)));
	/* Generated code has no file, and is not the same in two processes. */
	if (is_anonymous(key.path)) {
		snprintf(key.path, sizeof(key.path), "[anon:%" PRIu32 "]", change->pid);
		mapping.offset = mapping.start;
	}
	if (add_kernel(history) < 0 || array_reserve(&history->mappings, 1) < 0 ||
	    (change->pid == KERNEL_PID ? add_kernel_mapping(history, &key, &mapping)
				       : find_object(history, &key, &mapping.object)) < 0)
		return -ENOMEM;
	history->mappings.items[history->mappings.count++] = mapping;
	change->operand = (uint32_t)history->mappings.count;
	return 0;
}

static bool classify(const struct record *record, enum change_kind *kind)
{
	switch (record->type) {
	case PERF_RECORD_MMAP:
	case PERF_RECORD_MMAP2:
		*kind = CHANGE_MAP;
		return !(record->misc & PERF_RECORD_MISC_MMAP_DATA);
	case PERF_RECORD_FORK:
		*kind = CHANGE_FORK;
		return !(record->misc & MISC_FORK_MADE_UP);
	case PERF_RECORD_COMM:
		*kind = CHANGE_EXEC;
		return record->misc & PERF_RECORD_MISC_COMM_EXEC;
	default:
		return false;
	}
}

int history_add(struct history *history, const struct recording *recording,
		const struct record *record, uint64_t position, struct eventdb_error *error)
{
	struct change change = { position, position };
	struct cursor body = record->body;
	int result;

	if (!classify(record, &change.kind) || misc_is_of_guest(record->misc))
		return 0;
	if (recording->has_times &&
	    (result = record_time(recording, record, &change.time, error)) < 0)
		return result;
	if (history->changes.count == MAX_CHANGES)
		return error_set(error, -E2BIG,
				 "stopped at offset %" PRIu64
				 ": there are more than %d mappings, forks and execs",
				 record->offset, MAX_CHANGES);
	change.pid = cursor_u32(&body);
	if (change.kind == CHANGE_FORK)
		change.operand = cursor_u32(&body);
	if (change.kind == CHANGE_MAP && add_mapping(history, record, &body, &change) < 0)
		return error_no_memory(error);
	if (body.ran_out)
		return error_corrupt(error, record->offset, "a record is too short for its type");
	/* A new thread shares the space. */
	if (change.kind == CHANGE_FORK && change.operand == change.pid)
		return 0;
	if (array_reserve(&history->changes, 1) < 0)
		return error_no_memory(error);
	history->changes.items[history->changes.count++] = change;
	return 0;
}

static int compare_times(const void *left, const void *right)
{
	const struct change *a = left, *b = right;

	return COMPARE(a->time, b->time) ?: COMPARE(a->position, b->position);
}

static int compare_pids(const void *left, const void *right)
{
	const struct change *a = left, *b = right;

	return COMPARE(a->pid, b->pid) ?: compare_times(a, b);
}

static int apply(struct history *history, struct dict *space_of_pid, struct change *change)
{
	struct dict_entry *process = dict_add(space_of_pid, &change->pid, sizeof(change->pid));
	int result = 0;

	if (!process)
		return -ENOMEM;
	if (change->kind == CHANGE_MAP) {
		const struct mapping *mapping = &history->mappings.items[change->operand - 1];

		result = space_map(&history->spaces, &process->value, mapping->start, mapping->end,
				   change->operand);
	} else if (change->kind == CHANGE_FORK) {
		const struct dict_entry *parent =
			dict_find(space_of_pid, &change->operand, sizeof(change->operand));

		process->value = parent ? parent->value : 0;
	} else {
		process->value = 0;
	}
	change->space = process->value;
	return result;
}

/* The recording's list of build ids goes by path, so it cannot speak for a path's two files. */
static void add_build_ids(struct history *history, const struct recording *recording)
{
	for (size_t i = 0; i < history->objects.count; i++) {
		struct object *object = &history->objects.items[i];
		const struct build_id *listed = recording_build_id(
			recording, i == KERNEL_OBJECT ? KERNEL_PATH : object->path);

		if (listed && !object->shares_path && !build_id_is_known(&object->build_id))
			object->build_id = *listed;
	}
}

int history_replay(struct history *history, const struct recording *recording,
		   struct eventdb_error *error)
{
	struct dict space_of_pid = { 0 };
	int result = add_kernel(history);

	array_sort(&history->changes, compare_times);
	for (size_t i = 0; i < history->changes.count && result == 0; i++)
		result = apply(history, &space_of_pid, &history->changes.items[i]);
	dict_release(&space_of_pid);
	if (result < 0)
		return error_set_errno(error, result, "cannot follow the processes' mappings");
	array_sort(&history->changes, compare_pids);
	history->kernel_space = history_space(history, KERNEL_PID, UINT64_MAX);
	add_build_ids(history, recording);
	return 0;
}

space_t history_space(const struct history *history, uint32_t pid, uint64_t time)
{
	const struct change *changes = history->changes.items;
	const size_t after = first_not_before(
		i, 0, history->changes.count,
		changes[i].pid < pid || (changes[i].pid == pid && changes[i].time <= time));

	return after && changes[after - 1].pid == pid ? changes[after - 1].space : 0;
}

bool history_locate(const struct history *history, space_t space, uint64_t address,
		    struct location *location)
{
	const uint32_t found =
		space_find(&history->spaces, space, address)
			?: space_find(&history->spaces, history->kernel_space, address);

	if (!found) {
		/* Every 64-bit kernel that has branch stacks lives in the upper half. */
		*location = (struct location){ KERNEL_OBJECT, address };
		return address >> 63;
	}

	const struct mapping *mapping = &history->mappings.items[found - 1];

	*location =
		(struct location){ mapping->object, address - mapping->start + mapping->offset };
	return true;
}

void history_release(struct history *history)
{
	free(history->objects.items);
	free(history->changes.items);
	free(history->mappings.items);
	free(history->spaces.nodes.items);
	dict_release(&history->object_of_key);
	dict_release(&history->object_of_path);
	arena_release(&history->arena);
}
