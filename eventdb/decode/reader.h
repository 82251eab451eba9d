/*
 * What the files of the code reader share:
 *
 *   code.c         lists, and the parts of one event
 *   code-number.c  a code that is one number
 *   code-terms.c   perf's terms and modifiers
 *   code-attr.c    a perf_event_attr as perf, strace or C writes it
 *   code-value.c   the C expressions in an attr
 *   code-manual.c  fields as Intel's manuals write them
 */
#ifndef EVENTDB_DECODE_READER_H
#define EVENTDB_DECODE_READER_H

#include "eventdb/decode/code.h"

struct reader {
	const char *input;
	struct code *code;
	struct eventdb_error *error;
};

static inline int reader_blame(const struct reader *reader, struct slice span, int result)
{
	error_point_at(reader->error, reader->input, span);
	return result;
}

#define reader_fail(reader, span, code, ...)                                                       \
	reader_blame(reader, span, error_set((reader)->error, code, __VA_ARGS__))

static inline bool is_word_char(char c)
{
	return ascii_is_alnum(c) || c == '_';
}

/* Takes the letters, digits and underscores that start `rest`, which may be none. */
struct slice take_word(struct slice *rest);

/* Steps past white space and any of `characters`. */
void skip_any(struct slice *rest, const char *characters);

/* slice_to_u64() that also takes C's "ull" and a manual's "H". `text` must be all number. */
int number_parse(struct slice text, unsigned base, uint64_t *value);

/* -EINVAL if `text` is no number, and so perhaps a name. */
int read_number(struct code *code, struct slice text);

/* Takes an expression off `rest`. A PERF_COUNT_ constant sets the code's type, if it has none. */
#define NO_TYPE UINT32_MAX
int read_value(const struct reader *reader, struct slice *rest, uint64_t *value);

/* Adds a term under perf's name for it. One that says nothing about what is counted is dropped. */
int reader_add_term(const struct reader *reader, struct code_term term);
int reader_add_terms(const struct reader *reader, struct slice terms);
int reader_add_suffix(const struct reader *reader, struct slice text);

/* perf's name for a field that another tool or a manual names, or NULL. */
const char *term_of_field(struct slice name);

/* Each reads one event off `rest` and returns 1, or returns 0 if the text is not of its kind. */
int read_attr(const struct reader *reader, struct slice *rest);
int read_manual(const struct reader *reader, struct slice *rest);

#endif
