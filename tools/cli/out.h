/*
 * Buffered output for people and for pipes. Colour and wrapping happen only on a terminal.
 * A failed write is remembered, drops what follows, and is reported when the tool ends.
 */
#ifndef TOOLS_CLI_OUT_H
#define TOOLS_CLI_OUT_H

#include <stdarg.h>

#include "eventdb/base/error.h"

#define OUT_BUFFER_SIZE 65536

struct out {
	int fd;
	int error;	/* the errno of the first failed write */
	unsigned width; /* the terminal's columns; 0 for anything else */
	bool colour;
	bool json_needs_comma;
	bool has_overflowed;
	size_t length;
	size_t flushed_column; /* where on its line the buffer starts */
	size_t flushes;
	char buffer[OUT_BUFFER_SIZE];
};

enum style {
	STYLE_PLAIN,
	STYLE_BOLD,
	STYLE_DIM,
	STYLE_NAME,
	STYLE_GOOD,
	STYLE_WARNING,
	STYLE_BAD
};

/* Finds the width, and turns colour on for a terminal unless NO_COLOR is set. */
void out_init(struct out *out, int fd);
void out_flush(struct out *out);

/* ---- Our own text, written as it is ---- */

void out_bytes_slowly(struct out *out, const char *bytes, size_t length);

static inline void out_bytes(struct out *out, const char *bytes, size_t length)
{
	if (length > OUT_BUFFER_SIZE - out->length) {
		out_bytes_slowly(out, bytes, length);
		return;
	}
	memcpy(out->buffer + out->length, bytes, length);
	out->length += length;
}

static inline void out_string(struct out *out, const char *text)
{
	out_bytes(out, text, strlen(text));
}

static inline void out_char(struct out *out, char c)
{
	out_bytes(out, &c, 1);
}

void out_hex(struct out *out, uint64_t value); /* "0x1c3" */
void out_decimal(struct out *out, uint64_t value);
void out_repeat(struct out *out, const char *text, size_t count);
void out_style(struct out *out, enum style style);

/* ---- Anyone's text: control characters and bytes that are not UTF-8 never get through ---- */

/* White space such as a newline becomes a space. */
void out_slice(struct out *out, struct slice text);
void out_text(struct out *out, const char *text);
void out_styled(struct out *out, enum style style, const char *text);

/* Newlines and tabs in the result pass; use out_text() for text that may hold its own. */
void out_printf(struct out *out, const char *format, ...) PRINTF_LIKE(2);

/* A new string for the caller to free. NULL if memory ran out, which counts as a failed write. */
char *out_format(struct out *out, const char *format, va_list arguments)
	__attribute__((format(printf, 2, 0)));

/* As one word of a shell command, in quotes if it needs them. */
void out_shell_word(struct out *out, const char *text);

/* ---- Columns ---- */

/* The column that the next character goes to, from 0. */
size_t out_column(const struct out *out);

/* Writes spaces up to `column`; none if it has been passed. */
void out_pad(struct out *out, size_t column);

/* Goes on from the current column, breaking between words; later lines start at `indent`. */
void out_wrap(struct out *out, size_t indent, const char *text);
void out_wrapf(struct out *out, size_t indent, const char *format, ...) PRINTF_LIKE(3);

/* As much as fits on the rest of a terminal's line, then "...". A pipe gets it all. */
void out_clip(struct out *out, const char *text);

/* Terminals take U+0080 to U+009F for controls too. */
#define FIRST_PRINTABLE_PAST_ASCII 0xa0

/* The length of the character that starts `text`, or 0 if that is not UTF-8. */
size_t utf8_decode(struct slice text, uint32_t *point);

#endif
