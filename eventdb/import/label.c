/* From prose to a name. Users keep these names in scripts, so the rules must not change. */
#include "eventdb/import/label.h"

#include <inttypes.h>

#include "eventdb/base/text.h"

/* Takes the next word off `prose`; it is empty at the end of the first sentence. */
static struct slice take_word(const char **prose, bool is_first)
{
	const char *at = *prose, *start;

	for (; *at && !ascii_is_alnum(*at); at++)
		if (!is_first && *at == '.' && ascii_is_space(at[1]))
			return slice_between(at, at);
	for (start = at; ascii_is_alnum(*at);)
		at++;
	*prose = at;
	return slice_between(start, at);
}

bool label_add(struct label *label, const char *prose)
{
	char part[LABEL_PART_MAX + 1];
	size_t length = 0;

	for (struct slice word; (word = take_word(&prose, !length)).length;) {
		if (length && length + 1 + word.length > LABEL_PART_MAX)
			break;
		if (length)
			part[length++] = '_';
		for (size_t i = 0; i < word.length && length < LABEL_PART_MAX; i++)
			part[length++] =
				(char)(ascii_is_letter(word.start[i]) ? word.start[i] & ~0x20
								      : word.start[i]);
	}
	if (!length)
		return false;
	/* In an event string, a leading digit starts a number. */
	text_append(label->text, sizeof(label->text), "%s%.*s",
		    label->text[0]	      ? "."
		    : ascii_is_digit(part[0]) ? "EVENT_"
					      : "",
		    (int)length, part);
	return true;
}

void label_add_code(struct label *label, uint64_t code)
{
	text_append(label->text, sizeof(label->text), "%s_0x%" PRIx64,
		    label->text[0] ? "" : "EVENT", code);
}
