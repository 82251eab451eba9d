/*
 * Reading a list that perf would not take, such as {0x10e,D1H/01H}:u. The decoder finds each code,
 * which then goes through the resolver too, so that it is checked and spelled like any other.
 */
#include <inttypes.h>
#include <linux/perf_event.h>

#include "eventdb/base/text.h"
#include "eventdb/decode/match.h"
#include "eventdb/encode/render.h"
#include "eventdb/encode/suffix.h"
#include "eventdb/query/given-parts.h"
#include "eventdb/table/names.h"
#include "eventdb/table/terms.h"

struct list {
	struct givens *givens;
	struct eventdb_machine *machine;
	struct eventdb_error *error;
	unsigned group;	    /* as in a given */
	struct slice after; /* the group's modifiers, with their colon */
};

static const char *label_of(const struct reading *reading)
{
	switch (reading->kind) {
	case READING_AS_PMC:
		return "as AMD's event number";
	case READING_AS_HEX:
		return "as hex";
	case READING_AS_DECIMAL:
		return "as decimal";
	default:
		return "";
	}
}

/* Only the leader is pinned or exclusive. */
static void append_group_modifiers(const struct list *list, char spec[SPELL_SIZE])
{
	const bool is_leader = list->group == list->givens->origin_count + 1;
	char letters[MODIFIERS_SIZE] = "";

	for (size_t i = 1; i < list->after.length; i++)
		if (is_leader || !strchr("De", list->after.start[i]))
			text_append(letters, sizeof(letters), "%c", list->after.start[i]);
	text_append(spec, SPELL_SIZE, "%s%s", letters[0] ? ":" : "", letters);
}

/* Appends the givens of `event`, as a member of the open group that was written as `text`. */
static int add_event(const struct list *list, const char *event, const char *text,
		     const char *reading, struct eventdb_error *error)
{
	struct givens *givens = list->givens;
	const unsigned origin = givens->origin_count;
	const size_t first = givens->count;
	char member[SPELL_SIZE] = "";

	if (list->group) {
		text_append(member, sizeof(member), "{%s}", event);
		append_group_modifiers(list, member);
	}

	int result = givens_resolve(givens, list->machine, list->group ? member : event, error);

	if (result < 0)
		givens->count = first;
	if (result < 0 && error)
		error->length = 0;
	for (size_t i = first; i < givens->count; i++) {
		struct given *given = &givens->items[i];

		given->text = text;
		given->origin = origin;
		given->group = list->group;
		given->reading = reading;
	}
	givens->origin_count = origin;
	return result;
}

/* Ends a spec with what is no part of a reading: the period=9 and the u of cpu/...,period=9/u. */
static void append_how_to_count(char spec[SPELL_SIZE], const char *text)
{
	const char *open = strpbrk(text, "/@"), *close = open ? strrchr(open + 1, *open) : NULL;
	struct slice terms =
		open ? slice_between(open + 1, close ?: strchr(open, '\0')) : slice_of("");
	struct slice rest = slice_of(close ? close + 1 : strchr(text, ':') ?: "");
	struct eventdb_attr attr = { 0 };
	struct suffix suffix = { 0 };
	char letters[MODIFIERS_SIZE];

	for (struct term term; terms_next_escaped(&terms, &term);) {
		const char *quote = slice_equals(term.name, "name") ? "'" : "";

		if (term_is_passive(term.name) && term.value.length && term.name.start[0] != '(')
			text_append(spec, SPELL_SIZE, ",%.*s=%s%.*s%s", SLICE_ARGS(term.name),
				    quote, SLICE_ARGS(term.value), quote);
	}
	/* A part that is no modifier belongs to the name or the code. */
	for (struct slice part; slice_split(&rest, ':', &part);)
		(void)suffix_parse(&suffix, part.start, part, NULL);
	modifiers_apply(&suffix.modifiers, &attr);
	modifiers_format(&attr, letters);
	text_append(spec, SPELL_SIZE, "/%s", letters);
}

static int add_reading(const struct list *list, const char *text, const struct answer *answer,
		       const struct reading *reading)
{
	const struct eventdb *db = answer->db;
	const bool is_latency = reading->config1 && reading->match_count &&
				match_has_latency(db, reading_matches(answer, reading));
	char spec[SPELL_SIZE];

	pmu_kind_for_perf(table_text(db, reading->pmu->driver), spec, sizeof(spec));
	text_append(spec, sizeof(spec), "/config=0x%" PRIx64 ",%s=0x%" PRIx64, reading->config,
		    is_latency ? "ldlat" : "config1", reading->config1);
	append_how_to_count(spec, text);
	return add_event(list, spec, text, label_of(reading), list->error);
}

/* Where a code has several readings, those that name an event are the ones that were meant. */
static int add_answer(const struct list *list, const char *text, const struct answer *answer)
{
	const size_t before = list->givens->count;
	int result = 0;

	for (size_t i = 0; i < answer->readings.count && result == 0; i++) {
		const struct reading *reading = &answer->readings.items[i];

		if (!reading->pmu || reading->support == KERNEL_UNSUPPORTED)
			continue;
		if (answer->exact_count ? reading->exact_count > 0
					: reading->kind == answer->readings.items[0].kind)
			result = add_reading(list, text, answer, reading);
	}
	return result ?: list->givens->count == before;
}

/* The name of the generic event that a dumped attr is, which says more than its code; or NULL. */
static const char *generic_name_of(const struct code *code, const struct answer *answer)
{
	const struct reading *reading = answer->readings.items;

	if (code->form != CODE_ATTR || code->type > PERF_TYPE_HW_CACHE || !answer->readings.count ||
	    code->config > UINT32_MAX)
		return NULL;
	return reading->pmu ? reading->kernel_name : reading_matches(answer, reading)->name;
}

/* `gap` is what stands before a code, and `rest` what follows it. */
static void follow_braces(struct list *list, struct slice gap, struct slice rest)
{
	const char *close;

	if (memchr(gap.start, '}', gap.length))
		list->group = 0;
	if (!memchr(gap.start, '{', gap.length) || !(close = memchr(rest.start, '}', rest.length)))
		return;
	list->group = list->givens->origin_count + 1;
	list->after = (struct slice){ close + 1, strcspn(close + 1, ", '\"") };
}

/* 1 if the decoder makes nothing of the text. */
static int read_as_codes(struct givens *givens, struct eventdb_machine *machine, const char *text,
			 struct eventdb_error *error)
{
	const struct scope scope = { machine->db, machine->models, machine->model_count, machine };
	cleanup(answer_release) struct answer answer = { 0 };
	struct list list = { givens, machine, error };
	struct slice rest = slice_of(text);
	const char *gap = text;
	struct code code;
	int result;

	for (; (result = code_next(text, &rest, &code, NULL)) > 0; gap = rest.start) {
		const char *written = arena_copy(&givens->strings, code.text);

		if (!written || answer_code(&answer, &scope, &code) < 0)
			return error_no_memory(error);
		follow_braces(&list, slice_between(gap, code.text.start), rest);
		if (add_event(&list, generic_name_of(&code, &answer) ?: written, written, "",
			      NULL) < 0 &&
		    (result = add_answer(&list, written, &answer)) != 0)
			return result;
		givens->origin_count++;
	}
	return result < 0 || gap == text;
}

int givens_read(struct givens *givens, struct eventdb_machine *machine, const char *text,
		struct eventdb_error *error)
{
	size_t before = givens->count;
	int result = givens_resolve(givens, machine, text, error);

	if ((result == -ENOENT || result == -EINVAL) && machine->model_count) {
		givens->count = before;

		int as_codes = read_as_codes(givens, machine, text, error);

		result = as_codes > 0 ? result : as_codes;
	}
	if (result < 0)
		givens->count = before;
	return result;
}
