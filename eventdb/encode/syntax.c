/* The scanner for event strings. */
#include "eventdb/encode/syntax.h"

static int fail_at(const struct scanner *scanner, const char *at, const char *message,
		   struct eventdb_error *error)
{
	error_describe(error, "%s", message);
	error_point_at(error, scanner->spec, (struct slice){ at, 1 });
	return -EINVAL;
}

static bool next_is(const struct scanner *scanner, char c)
{
	return scanner->rest.length && scanner->rest.start[0] == c;
}

static bool take_char(struct scanner *scanner, char c)
{
	if (!next_is(scanner, c))
		return false;
	scanner->rest = slice_from(scanner->rest, 1);
	return true;
}

/* The spec's terminator stops it too. */
static struct slice take_until(struct scanner *scanner, const char *stops)
{
	struct slice taken = { scanner->rest.start, strcspn(scanner->rest.start, stops) };

	scanner->rest = slice_from(scanner->rest, taken.length);
	return slice_trim(taken);
}

static int scan_terms(struct scanner *scanner, struct event_syntax *event,
		      struct eventdb_error *error)
{
	const char *start = scanner->rest.start;

	for (take_until(scanner, "/'"); next_is(scanner, '\''); take_until(scanner, "/'")) {
		const char *quote = scanner->rest.start;

		take_char(scanner, '\'');
		take_until(scanner, "'");
		if (!take_char(scanner, '\''))
			return fail_at(scanner, quote, "this quote is never closed", error);
	}
	event->terms = slice_trim(slice_between(start, scanner->rest.start));
	if (!take_char(scanner, '/')) {
		fail_at(scanner, scanner->rest.start, "the terms need a closing '/'", error);
		error_hint(error, "write PMU/TERMS/, as in cpu/event=0x3c/");
		return -EINVAL;
	}
	take_char(scanner, ':');
	event->suffix = take_until(scanner, ",{}");
	return 0;
}

/* In mem:0x1000/8:w the slash brings a length, and opens no terms. */
static void scan_breakpoint_length(struct scanner *scanner, struct event_syntax *event)
{
	struct slice head = event->head;

	if (slice_skip(&head, "mem:") && next_is(scanner, '/') &&
	    ascii_is_digit(scanner->rest.start[1])) {
		take_char(scanner, '/');
		event->head =
			slice_between(event->head.start, slice_end(take_until(scanner, ",{}/")));
	}
}

static int scan_separator(struct scanner *scanner, struct event_syntax *event,
			  struct eventdb_error *error)
{
	if (next_is(scanner, '}')) {
		if (!scanner->open_brace)
			return fail_at(scanner, scanner->rest.start, "this '}' closes no group",
				       error);
		take_char(scanner, '}');
		scanner->open_brace = NULL;
		event->closes_group = true;
		event->group_modifiers = take_until(scanner, ",{}");
		if (event->group_modifiers.length &&
		    (!slice_skip(&event->group_modifiers, ":") || !event->group_modifiers.length))
			return fail_at(scanner, event->group_modifiers.start,
				       "a group ends with '}', or with ':' and its modifiers",
				       error);
	}
	if (take_char(scanner, ','))
		return 1;
	if (scanner->rest.length)
		return fail_at(scanner, scanner->rest.start, "events are separated by ','", error);
	if (scanner->open_brace)
		return fail_at(scanner, scanner->open_brace, "this group is never closed", error);
	scanner->done = true;
	return 1;
}

int syntax_next(struct scanner *scanner, struct event_syntax *event, struct eventdb_error *error)
{
	if (scanner->done)
		return 0;
	*event = (struct event_syntax){ .head = take_until(scanner, ",{}/") };

	/* What stands before a brace is the group's name, which nothing uses. */
	while (next_is(scanner, '{')) {
		if (scanner->open_brace)
			return fail_at(scanner, scanner->rest.start, "a group cannot hold a group",
				       error);
		scanner->open_brace = scanner->rest.start;
		event->opens_group = true;
		take_char(scanner, '{');
		event->head = take_until(scanner, ",{}/");
	}
	if (!event->head.length)
		return fail_at(scanner, scanner->rest.start, "an event is missing here", error);
	scan_breakpoint_length(scanner, event);
	if (take_char(scanner, '/') && scan_terms(scanner, event, error) < 0)
		return -EINVAL;
	event->text = slice_trim(slice_between(event->head.start, scanner->rest.start));
	return scan_separator(scanner, event, error);
}
