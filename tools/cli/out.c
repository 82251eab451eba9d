/* The output buffer, numbers, styles and text made safe for a terminal. */
#include "tools/cli/out.h"

#include <fcntl.h>
#include <iconv.h>
#include <stdarg.h>
#include <sys/ioctl.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/base/digits.h"
#include "tools/cli/plain.h"

#define LARGE_PIPE (1 << 20)

void out_init(struct out *out, int fd)
{
	struct winsize size;

	memset(out, 0, offsetof(struct out, buffer));
	out->fd = fd;
	if (ioctl(fd, TIOCGWINSZ, &size) < 0)
		return;

	const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");

	out->width = size.ws_col ? size.ws_col : 80;
	out->colour = !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void write_all(struct out *out, const char *bytes, size_t length)
{
	while (length && !out->error) {
		ssize_t written = write(out->fd, bytes, length);

		if (written >= 0) {
			bytes += written;
			length -= (size_t)written;
		} else {
			/* Even EINTR: only event-mon interrupts a write, to give up on a stalled
			 * reader. */
			out->error = errno;
		}
	}
}

void out_flush(struct out *out)
{
	out->flushed_column = out_column(out);
	out->flushes++;
	write_all(out, out->buffer, out->length);
	out->length = 0;
}

void out_bytes_slowly(struct out *out, const char *bytes, size_t length)
{
	/* Long output: a pipe of the default size would stop us at every buffer to let its reader
	 * run. */
	if (!out->has_overflowed)
		fcntl(out->fd, F_SETPIPE_SZ, LARGE_PIPE);
	out->has_overflowed = true;
	out_flush(out);
	if (length > OUT_BUFFER_SIZE) {
		write_all(out, bytes, length);
		return;
	}
	memcpy(out->buffer, bytes, length);
	out->length = length;
}

size_t out_column(const struct out *out)
{
	const char *end = out->buffer + out->length;
	const char *newline = memrchr(out->buffer, '\n', out->length);
	size_t column = newline ? 0 : out->flushed_column;
	bool in_style = false;

	for (const char *at = newline ? newline + 1 : out->buffer; at < end; at++) {
		if (in_style || *at == '\033')
			in_style = *at != 'm';
		else
			column += (*at & 0xc0) != 0x80;
	}
	return column;
}

void out_hex(struct out *out, uint64_t value)
{
	char digits[DIGITS_MAX];

	out_bytes(out, digits, (size_t)(put_hex(digits, value) - digits));
}

void out_decimal(struct out *out, uint64_t value)
{
	char digits[DIGITS_MAX];

	out_bytes(out, digits, (size_t)(put_decimal(digits, value) - digits));
}

void out_repeat(struct out *out, const char *text, size_t count)
{
	while (count--)
		out_string(out, text);
}

void out_style(struct out *out, enum style style)
{
	static const char codes[][8] = {
		[STYLE_PLAIN] = "\033[0m",  [STYLE_BOLD] = "\033[1m",
		[STYLE_DIM] = "\033[2m",    [STYLE_NAME] = "\033[1;36m",
		[STYLE_GOOD] = "\033[32m",  [STYLE_WARNING] = "\033[33m",
		[STYLE_BAD] = "\033[1;31m",
	};

	if (out->colour)
		out_string(out, codes[style]);
}

size_t utf8_decode(struct slice text, uint32_t *point)
{
	/* Unlike mbrtowc(), this needs no locale, and setting one up costs more than a lookup. */
	static iconv_t decoder;
	char *from = (char *)text.start, *to = (char *)point;
	size_t left = text.length < 4 ? text.length : 4, room = sizeof(*point);

	*point = (unsigned char)text.start[0];
	if (*point < 0x80)
		return 1;
	if (!decoder)
		decoder = iconv_open("WCHAR_T", "UTF-8");
	iconv(decoder, &from, &left, &to, &room);
	return room == 0 && *point <= 0x10ffff ? (size_t)(from - text.start) : 0;
}

static void write_safely(struct out *out, struct slice text, bool keep_layout)
{
	while (text.length) {
		const size_t plain = plain_length(text, false);

		out_bytes(out, text.start, plain);
		text = slice_from(text, plain);
		if (!text.length)
			return;

		char c = text.start[0];
		uint32_t point;
		size_t length = utf8_decode(text, &point);

		if (length && point >= FIRST_PRINTABLE_PAST_ASCII)
			out_bytes(out, text.start, length);
		else if (keep_layout && (c == '\n' || c == '\t'))
			out_char(out, c);
		else
			out_char(out, ascii_is_space(c) ? ' ' : '?');
		text = slice_from(text, length ? length : 1);
	}
}

void out_slice(struct out *out, struct slice text)
{
	write_safely(out, text, false);
}

void out_text(struct out *out, const char *text)
{
	out_slice(out, slice_of(text));
}

void out_styled(struct out *out, enum style style, const char *text)
{
	out_style(out, style);
	out_text(out, text);
	out_style(out, STYLE_PLAIN);
}

char *out_format(struct out *out, const char *format, va_list arguments)
{
	char *text;

	if (vasprintf(&text, format, arguments) >= 0)
		return text;
	out->error = ENOMEM;
	return NULL;
}

void out_printf(struct out *out, const char *format, ...)
{
	char line[1024];
	va_list arguments;

	va_start(arguments, format);
	int length = vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	if ((size_t)length < sizeof(line)) {
		write_safely(out, (struct slice){ line, (size_t)length }, true);
		return;
	}

	va_start(arguments, format);
	autofree char *text = out_format(out, format, arguments);
	va_end(arguments);
	if (text)
		write_safely(out, slice_of(text), true);
}

void out_shell_word(struct out *out, const char *text)
{
	struct slice rest = slice_of(text);
	bool plain = *text;

	for (const char *at = text; *at; at++)
		plain &= ascii_is_alnum(*at) || strchr("_-.,/=:+@%", *at);
	if (plain) {
		out_slice(out, rest);
		return;
	}
	out_char(out, '\'');
	for (const char *quote; (quote = memchr(rest.start, '\'', rest.length));) {
		out_slice(out, slice_between(rest.start, quote));
		out_string(out, "'\\''");
		rest = slice_between(quote + 1, slice_end(rest));
	}
	out_slice(out, rest);
	out_char(out, '\'');
}
