/* Streaming text through a window, and naming the spots in it. */
#include "eventdb/decode/annotate.h"

#include "eventdb/base/text.h"
#include "eventdb/decode/explain.h"

#define LONGEST_ANCHOR 8

/* False if too little is known. A generic event's number says no more than a code does. */
static bool name_reading(const struct answer *answer, const struct reading *reading,
			 enum verdict least, bool is_attr, char text[EXPLAIN_SIZE])
{
	char names[EXPLAIN_SIZE];
	const char *generic = is_attr && reading->kernel_name ? reading->kernel_name : "";
	bool is_named = explain_reading(answer, reading, names) >= least &&
			!reading_differs_in_perf(reading) && strcmp(names, generic) != 0;

	text[0] = '\0';
	text_append(text, EXPLAIN_SIZE, "%s%s%s", generic, is_named && generic[0] ? ": " : "",
		    is_named ? names : "");
	return text[0];
}

/* Where readings differ, as on a hybrid's two kinds of core, each is labelled with its PMU. */
static void name_answer(const struct answer *answer, enum verdict least, bool is_attr,
			char note[EXPLAIN_SIZE])
{
	char first[EXPLAIN_SIZE] = "", text[EXPLAIN_SIZE];
	bool all_agree = true;

	note[0] = '\0';
	for (size_t i = 0; i < answer->readings.count; i++) {
		const struct reading *reading = &answer->readings.items[i];

		if (!name_reading(answer, reading, least, is_attr, text)) {
			all_agree = false;
			continue;
		}
		if (!first[0])
			memcpy(first, text, sizeof(first));
		all_agree &= strcmp(first, text) == 0;
		text_append(note, EXPLAIN_SIZE, "%s%s: %s", note[0] ? "; " : "", reading->pmu_name,
			    text);
	}
	if (all_agree)
		memcpy(note, first, sizeof(first));
}

static int name_spot(struct annotator *annotator, const struct spot *spot, char note[EXPLAIN_SIZE])
{
	char text[SPOT_BEHIND + SPOT_AHEAD];
	struct slice rest = { text, spot->code.length };
	struct eventdb_error error;
	struct code code;

	note[0] = '\0';
	if (spot->code.length >= sizeof(text))
		return 0;
	*(char *)mempcpy(text, spot->code.start, spot->code.length) = '\0';
	if (code_next(text, &rest, &code, &error) <= 0)
		return 0;
	if (spot->is_config)
		code.form = CODE_RAW;
	if (answer_code(&annotator->answer, annotator->scope, &code) < 0)
		return -ENOMEM;
	name_answer(&annotator->answer, spot->is_doubtful ? VERDICT_EXACT : VERDICT_AMBIGUOUS,
		    code.form == CODE_ATTR, note);
	/* In the output of perf stat -x, the note must stay within its column. */
	for (char *at = note; spot->separator && (at = strchr(at, spot->separator)); at++)
		if (at[1] == ' ')
			memmove(at, at + 1, strlen(at));
		else
			*at = ' ';
	return 0;
}

static void copy_up_to(struct annotator *annotator, size_t offset)
{
	if (offset <= annotator->copied)
		return;
	annotator->sink.copy(annotator->sink.context,
			     (struct slice){ annotator->window + 1 + annotator->copied,
					     offset - annotator->copied });
	annotator->copied = offset;
}

static int scan(struct annotator *annotator, size_t limit, enum annotate_state state)
{
	const char *start = annotator->window + 1, *at = start + annotator->scanned;
	struct spot_text text = { start, start + annotator->length };
	char note[EXPLAIN_SIZE];
	struct spot spot;

	while ((at = spot_next_anchor(at, start + limit)) < start + limit) {
		/* A word that the pause may have cut is looked at again when more has come. */
		if (state == ANNOTATE_PAUSED && at + strcspn(at, " \t\n") == text.end)
			break;
		if (!spot_read(text, at++, &spot) || spot.note_at < start + annotator->copied)
			continue;
		if (name_spot(annotator, &spot, note) < 0)
			return -ENOMEM;
		if (note[0]) {
			copy_up_to(annotator, (size_t)(spot.note_at - start));
			annotator->sink.note(annotator->sink.context, note);
		}
		if (spot.note_at > at)
			at = spot.note_at;
		if (at >= start + limit)
			break;
	}
	if ((size_t)(at - start) > annotator->scanned)
		annotator->scanned = (size_t)(at - start);
	return 0;
}

char *annotator_space(struct annotator *annotator)
{
	/* A word that is still not over after this many bytes is no code. */
	if (annotator->length - annotator->scanned > SPOT_AHEAD)
		annotator->scanned = annotator->length - SPOT_AHEAD;

	size_t dropped = annotator->scanned > SPOT_BEHIND ? annotator->scanned - SPOT_BEHIND : 0;

	annotator->length -= dropped;
	annotator->scanned -= dropped;
	annotator->copied -= dropped;
	memmove(annotator->window + 1, annotator->window + 1 + dropped, annotator->length);
	return annotator->window + 1 + annotator->length;
}

int annotator_feed(struct annotator *annotator, size_t length, enum annotate_state state)
{
	size_t held_back = state == ANNOTATE_MORE ? SPOT_AHEAD : 0;

	annotator->length += length;
	memset(annotator->window + 1 + annotator->length, 0, SPOT_PADDING);
	if (annotator->length < held_back)
		return 0;

	/* The last word before a pause may be the start of an anchor. */
	size_t limit = annotator->length - held_back;

	for (size_t i = 0; state == ANNOTATE_PAUSED && i < LONGEST_ANCHOR && limit &&
			   !ascii_is_space(annotator->window[limit]);
	     i++)
		limit--;
	if (scan(annotator, limit, state) < 0)
		return -ENOMEM;
	copy_up_to(annotator, state == ANNOTATE_MORE ? annotator->scanned : annotator->length);
	if (state == ANNOTATE_END)
		annotator->scanned = annotator->copied = annotator->length = 0;
	return 0;
}
