/* The two passes. Neither keeps a sample, so memory does not grow with their number. */
#include "eventdb/blocks/profile.h"

#include "eventdb/base/order.h"
#include "eventdb/recording/sample.h"

#define SHORTCUT_BITS 18

/* Where a pair of addresses was last counted. Hot code repeats, so most pairs need no lookup. */
struct shortcut {
	uint64_t start, end;
	struct tally *tally;
	space_t space;
};

int profile_read_history(struct profile *profile, struct recording *recording,
			 struct eventdb_error *error)
{
	struct eventdb_error *damage = &profile->damage;
	struct record record;

	while (recording_next(recording, &record, damage) > 0) {
		if (record.type != PERF_RECORD_SAMPLE &&
		    history_add(&profile->history, recording, &record, profile->record_count,
				damage) < 0)
			break;
		profile->record_count++;
	}
	return history_replay(&profile->history, recording, error);
}

static struct tally *find_block(struct profile *profile, struct location start, uint64_t end)
{
	const uint64_t key[] = { start.object, start.offset, end };
	struct dict_entry *known = dict_add(&profile->block_index, key, sizeof(key));

	if (known && !known->value) {
		struct block *block = arena_alloc(&profile->arena, sizeof(*block));

		if (!block || array_reserve(&profile->blocks, 1) < 0)
			return NULL;
		*block = (struct block){ { 0 }, start.offset, end, start.object };
		profile->blocks.items[profile->blocks.count++] = block;
		known->value = (uint32_t)profile->blocks.count;
	}
	return known ? &profile->blocks.items[known->value - 1]->tally : NULL;
}

/* NULL if memory ran out. */
static struct tally *find_tally(struct profile *profile, space_t space, uint64_t start,
				uint64_t end)
{
	struct location first, last;

	if (!history_locate(&profile->history, space, start, &first) ||
	    !history_locate(&profile->history, space, end, &last))
		return &profile->remainders[REMAINDER_UNMAPPED];
	/* Two mappings of one file are no more a straight run than two files are. */
	if (first.object != last.object || start > end || first.offset > last.offset ||
	    last.offset - first.offset != end - start)
		return &profile->remainders[REMAINDER_NOT_STRAIGHT];
	return find_block(profile, first, last.offset);
}

static inline struct tally *find_tally_quickly(struct profile *profile, space_t space,
					       uint64_t start, uint64_t end)
{
	const uint64_t hash = (start + (end << 20) + ((uint64_t)space << 40)) * 0x9e3779b97f4a7c15;
	struct shortcut *shortcut = &profile->shortcuts[hash >> (64 - SHORTCUT_BITS)];

	if (!start)
		return &profile->remainders[REMAINDER_NO_START];
	if (shortcut->start != start || shortcut->end != end || shortcut->space != space)
		*shortcut = (struct shortcut){ start, end, find_tally(profile, space, start, end),
					       space };
	return shortcut->tally;
}

static inline __attribute__((always_inline)) int add_branches(struct profile *profile,
							      const struct sample *sample,
							      space_t space, bool is_big_endian)
{
	uint64_t start = 0;

	for (size_t i = sample->branch_count; i-- > 0;) {
		const struct branch branch =
			branch_at(sample->branches + i * BRANCH_SIZE, is_big_endian);

		if (branch.cycles) {
			struct tally *tally =
				find_tally_quickly(profile, space, start, branch.from);

			if (!tally)
				return -ENOMEM;
			tally->passes++;
			tally->cycles += branch.cycles;
		}
		start = branch.to;
	}
	return 0;
}

/* With a narrower filter, branches that were left out lie between neighbouring entries. */
static bool has_every_branch(const struct recorded_event *event)
{
	return (event->sample_type & PERF_SAMPLE_BRANCH_STACK) &&
	       (event->branch_sample_type & PERF_SAMPLE_BRANCH_ANY);
}

static int add_sample(struct profile *profile, const struct recording *recording,
		      const struct record *record, uint64_t position, struct eventdb_error *error)
{
	struct sample sample;
	int result = sample_read(recording, record, &sample, error);

	if (result < 0 || !has_every_branch(sample.event) || misc_is_of_guest(record->misc))
		return result;

	const space_t space = history_space(&profile->history, sample.pid,
					    recording->has_times ? sample.time : position);

	profile->samples++;
	profile->entries += sample.branch_count;
	/* A constant lets the compiler make a loop for each byte order. */
	result = recording->is_big_endian ? add_branches(profile, &sample, space, true)
					  : add_branches(profile, &sample, space, false);
	return result < 0 ? error_no_memory(error) : 0;
}

static int add_records(struct profile *profile, struct recording *recording,
		       struct eventdb_error *error)
{
	struct record record;

	for (uint64_t position = 0; position < profile->record_count; position++) {
		int result = recording_next(recording, &record, error);

		if (result <= 0)
			return result;
		if (record.type == PERF_RECORD_LOST) {
			cursor_u64(&record.body); /* id */
			profile->lost_records += cursor_u64(&record.body);
		} else if (record.type == PERF_RECORD_SAMPLE &&
			   (result = add_sample(profile, recording, &record, position, error)) <
				   0) {
			return result;
		}
	}
	if (!profile->damage.message[0])
		return 0;
	if (error)
		*error = profile->damage;
	return -EBADMSG;
}

static int compare_blocks(const void *left, const void *right)
{
	const struct block *a = *(struct block *const *)left, *b = *(struct block *const *)right;

	if (a->tally.cycles != b->tally.cycles)
		return COMPARE(b->tally.cycles, a->tally.cycles);
	if (a->object != b->object)
		return COMPARE(a->object, b->object);
	return COMPARE(a->start, b->start) ?: COMPARE(a->end, b->end);
}

int profile_read_samples(struct profile *profile, struct recording *recording,
			 struct eventdb_error *error)
{
	if (!(profile->shortcuts = calloc(1 << SHORTCUT_BITS, sizeof(struct shortcut))))
		return error_no_memory(error);
	recording_rewind(recording);

	const int result = add_records(profile, recording, error);

	array_sort(&profile->blocks, compare_blocks);
	for (size_t i = 0; i < profile->blocks.count; i++)
		profile->cycles += profile->blocks.items[i]->tally.cycles;
	for (size_t i = 0; i < REMAINDER_COUNT; i++)
		profile->cycles += profile->remainders[i].cycles;
	return result;
}

void profile_explain_empty(const struct profile *profile, const struct recording *recording,
			   struct eventdb_error *error)
{
	bool has_stacks = false, has_full_stacks = false;

	for (size_t i = 0; i < recording->events.count; i++) {
		has_stacks |=
			(recording->events.items[i].sample_type & PERF_SAMPLE_BRANCH_STACK) != 0;
		has_full_stacks |= has_every_branch(&recording->events.items[i]);
	}
	if (!has_stacks)
		error_describe(error, "the recording has no branch stacks");
	else if (!has_full_stacks)
		error_describe(error, "the branch stacks hold only some kinds of branch, so their "
				      "entries do not bound basic blocks");
	else if (!profile->entries)
		error_describe(error, "no sample has a branch in its stack");
	else
		error_describe(error, "the branch stacks have no cycle counts");
	error_hint(error, "record with 'perf record -b COMMAND' on a CPU that times its branches: "
			  "Intel from Skylake and Goldmont on, or Arm with BRBE");
}

void profile_release(struct profile *profile)
{
	history_release(&profile->history);
	free(profile->blocks.items);
	free(profile->shortcuts);
	dict_release(&profile->block_index);
	arena_release(&profile->arena);
}
