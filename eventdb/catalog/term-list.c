/* An event's terms on their way into the catalog. */
#include "eventdb/catalog/term-list.h"

#include <inttypes.h>

#include "eventdb/base/digits.h"
#include "eventdb/base/error.h"

int term_list_add(struct term_list *list, struct slice name, uint64_t value,
		  struct eventdb_error *error)
{
	for (size_t i = 0; i < list->count; i++) {
		struct listed_term *term = &list->terms[i];

		if (slices_equal(term->name, name)) {
			/* Whether the two add up or the later wins, the result must be the same. */
			if (term->value & ~value)
				return error_set(error, -EINVAL,
						 "%.*s is given as both 0x%" PRIx64
						 " and 0x%" PRIx64,
						 SLICE_ARGS(name), term->value, value);
			term->value = value;
			return 0;
		}
	}
	if (list->count == TERM_LIST_MAX)
		return error_set(error, -E2BIG, "it has more than %d terms", TERM_LIST_MAX);
	list->terms[list->count++] = (struct listed_term){ name, value };
	return 0;
}

static bool is_term_name(struct slice name)
{
	for (size_t i = 0; i < name.length; i++)
		if (!ascii_is_letter(name.start[i]) && !ascii_is_digit(name.start[i]) &&
		    name.start[i] != '_')
			return false;
	return name.length && name.length <= TERM_NAME_MAX;
}

int term_list_parse(struct term_list *list, struct slice terms, struct eventdb_error *error)
{
	struct term term;
	uint64_t value;
	int result;

	while (terms_next(&terms, &term)) {
		if (!is_term_name(term.name))
			return error_set(error, -EINVAL, "'%.*s' is not a perf term",
					 SLICE_ARGS(term.name));
		if ((result = term_number(&term, &value, error)) < 0 ||
		    (result = term_list_add(list, term.name, value, error)) < 0)
			return result;
	}
	return 0;
}

static char *put_term(char *at, const struct listed_term *term)
{
	return put_hex(stpcpy(mempcpy(at, term->name.start, term->name.length), "="), term->value);
}

void term_list_format(const struct term_list *list, char text[TERM_LIST_TEXT_SIZE])
{
	char *at = text;

	for (size_t i = 0; i < list->count; i++) {
		if (!list->terms[i].value)
			continue;
		if (at > text)
			*at++ = ',';
		at = put_term(at, &list->terms[i]);
	}
	if (at == text && list->count)
		at = put_term(at, &list->terms[0]);
	*at = '\0';
}
