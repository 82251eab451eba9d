/* One run of a tool: its command, options, operands, output streams and diagnostics. */
#ifndef TOOLS_CLI_SESSION_H
#define TOOLS_CLI_SESSION_H

#include "tools/cli/out.h"

enum status {
	STATUS_OK = 0,
	STATUS_FAILED = 1,
	STATUS_USAGE = 2
};

struct session;

/* The parser, --help and completion all read these rows. A list ends with an empty row. */
struct option_row {
	const char *name;
	const char *argument; /* its name in --help; NULL for a flag */
	const char *help;
	char letter;
};

/* Where a command to run starts on the command line. */
enum workload {
	WORKLOAD_NONE,
	WORKLOAD_AT_FIRST_OPERAND,
	WORKLOAD_AFTER_DASHES
};

struct command {
	const char *name;
	const char *operands; /* "[GLOB]" */
	const char *summary;  /* one line */
	const char *examples; /* whole command lines, '\n' between them */
	const struct option_row *options;
	const struct command *const *subcommands; /* ends with NULL */
	int (*run)(struct session *session);	  /* returns the exit status */
	enum workload workload;
	bool needs_no_table; /* so it has no --cpu, --sysfs or --db */
};

struct given_option {
	const struct option_row *row;
	const char *value;
};

struct session {
	const struct command *command;
	char path[64];		    /* "eventdb list" */
	struct given_option *given; /* in the order of the command line */
	size_t given_count;
	char **operands; /* ends with NULL */
	size_t operand_count;
	char **workload; /* ends with NULL; NULL if there is none */

	/* The options of every tool, from the command line or the environment; NULL if unset. */
	const char *cpu, *sysfs, *db_path;
	bool all_cpus; /* --cpu all; `cpu` is then NULL */
	bool json;

	struct out *out, *err;
	struct session_data *data; /* see data.h */
};

/* A tool's whole main(): parses, runs the command, and turns a failed write into a failure. */
int session_main(const struct command *tool, int argc, char **argv);

/* The last value given for one of the command's options, "" for a flag, or NULL. */
const char *session_option(const struct session *session, const char *name);

/* Leaves `value` alone if the option is absent. Reports a bad number and returns its status. */
int session_number(struct session *session, const char *name, uint64_t min, uint64_t max,
		   uint64_t *value);

/*
 * Calls `answer` for each operand and, for "-", each line of stdin that is not blank. It goes on
 * past failures and returns the worst status. Output is flushed whenever stdin has to be waited
 * for.
 */
int session_each_operand(struct session *session,
			 int (*answer)(struct session *session, const char *operand, void *context),
			 void *context);

/* ---- Diagnostics, on stderr. Those that return give the exit status. ---- */

/* "tool: command: message" */
int session_fail(struct session *session, const char *format, ...) PRINTF_LIKE(2);
int session_no_memory(struct session *session);
int session_usage(struct session *session, const char *format, ...) PRINTF_LIKE(2);

/* The message, `input` (which may be NULL) with a caret under the fault, and the hint. */
int session_report(struct session *session, const char *input, const struct eventdb_error *error);

/* A wrapped paragraph for the reader, which is no part of the result. */
void session_note(struct session *session, const char *format, ...) PRINTF_LIKE(2);

#endif
