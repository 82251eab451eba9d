/*
 * Times commands in turns, so that a machine's changing load falls on all of them alike.
 *
 *	race SECONDS [NAME=VALUE...] [!] [<FILE] COMMAND... [:: another command]...
 *
 * After a round to warm the caches it runs rounds for SECONDS, and at least three; with 0 seconds
 * that first round is all. Each command gets a line: its median time in seconds and its peak
 * resident size in bytes. A command's output and messages go into a pipe. If it fails, their end is
 * shown and nothing is reported. After "!", it is to exit with 1, as for a name that is unknown.
 */
#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/timing.h"

enum {
	MAX_COMMANDS = 8,
	MIN_ROUNDS = 3,
	MAX_ROUNDS = 4000
};

struct command {
	char **environment; /* the whole of it, so that the caller's settings change no result */
	const char *input;
	int expected_status;
	char **argv;
	double times[MAX_ROUNDS];
	long peak_kib;
};

/* Takes the words up to "::" or the end, and returns those that are left. */
static char **parse(struct command *command, char **words)
{
	size_t settings = 0;

	while (words[settings] && strchr(words[settings], '='))
		settings++;
	command->environment = calloc(settings + 1, sizeof(*words));
	if (!command->environment)
		err(1, "calloc");
	memcpy(command->environment, words, settings * sizeof(*words));
	words += settings;
	command->expected_status = *words && strcmp(*words, "!") == 0;
	words += command->expected_status;
	command->input = *words && **words == '<' ? *words++ + 1 : "/dev/null";
	command->argv = words;
	while (*words && strcmp(*words, "::"))
		words++;
	if (*words)
		*words++ = NULL;
	if (!command->argv[0])
		errx(2, "a command is empty");
	return words;
}

static pid_t start(const struct command *command, int output)
{
	posix_spawn_file_actions_t actions;
	pid_t pid;
	int error;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command->input, O_RDONLY, 0);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
	error = posix_spawn(&pid, command->argv[0], &actions, NULL, command->argv,
			    command->environment);
	posix_spawn_file_actions_destroy(&actions);
	if (error)
		errx(1, "%s: %s", command->argv[0], strerror(error));
	return pid;
}

static double run(struct command *command)
{
	static char output[1 << 16];
	ssize_t got, last = 0;
	struct rusage usage;
	int ends[2], status;
	double began, took;
	pid_t pid;

	if (pipe2(ends, O_CLOEXEC))
		err(1, "pipe");
	began = seconds_now();
	pid = start(command, ends[1]);
	close(ends[1]);
	while ((got = read(ends[0], output, sizeof(output))) > 0)
		last = got;
	if (wait4(pid, &status, 0, &usage) < 0)
		err(1, "wait4");
	took = seconds_now() - began;
	close(ends[0]);

	if (WIFSIGNALED(status))
		errx(1, "%s: %s", command->argv[0], strsignal(WTERMSIG(status)));
	if (WEXITSTATUS(status) != command->expected_status)
		errx(1, "%s: exit status %d\n%.*s", command->argv[0], WEXITSTATUS(status),
		     (int)(last < 1000 ? last : 1000), output);
	if (usage.ru_maxrss > command->peak_kib)
		command->peak_kib = usage.ru_maxrss;
	return took;
}

int main(int argc, char **argv)
{
	static struct command commands[MAX_COMMANDS];
	size_t count = 0, rounds = 0;
	double seconds, deadline;

	if (argc < 3)
		errx(2, "usage: race SECONDS COMMAND... [:: COMMAND...]...");
	for (char **words = argv + 2; *words; count++) {
		if (count == MAX_COMMANDS)
			errx(2, "more than %d commands", MAX_COMMANDS);
		words = parse(&commands[count], words);
		commands[count].times[0] = run(&commands[count]);
	}

	seconds = strtod(argv[1], NULL);
	deadline = seconds_now() + seconds;
	while (seconds > 0 && rounds < MAX_ROUNDS &&
	       (rounds < MIN_ROUNDS || seconds_now() < deadline)) {
		for (size_t i = 0; i < count; i++)
			commands[i].times[rounds] = run(&commands[i]);
		rounds++;
	}
	for (size_t i = 0; i < count; i++)
		printf("%.9f %lld\n", median(commands[i].times, rounds ? rounds : 1),
		       commands[i].peak_kib * 1024LL);
	return 0;
}
