/*
 * TOOL --complete WORD...: what the last word could be, one candidate a line, for the shells'
 * completion. It goes by the names that --help gives to values and operands. No output leaves the
 * word to the shell, which then offers files.
 */
#include "eventdb/decode/labels.h"
#include "eventdb/encode/generic.h"
#include "tools/cli/data.h"
#include "tools/cli/options.h"

struct completion {
	struct session *session;
	struct slice kept;  /* the start of the word, up to a list's last separator */
	struct slice typed; /* the rest of it */
};

/* Candidates keep the case that was typed, or the shell would not take them. */
static void offer(const struct completion *completion, struct slice candidate)
{
	struct slice rest = candidate;
	struct out *out = completion->session->out;
	bool is_upper = false;

	if (candidate.length < completion->typed.length)
		return;
	for (size_t i = 0; i < completion->typed.length; i++) {
		if (ascii_lower(completion->typed.start[i]) != ascii_lower(candidate.start[i]))
			return;
		is_upper |= completion->typed.start[i] != ascii_lower(completion->typed.start[i]);
	}
	out_slice(out, completion->kept);
	out_slice(out, completion->typed);
	rest = slice_from(rest, completion->typed.length);
	for (size_t i = 0; i < rest.length; i++)
		out_slice(out,
			  (struct slice){ &(char){ (char)(is_upper ? rest.start[i]
								   : ascii_lower(rest.start[i])) },
					  1 });
	out_char(out, '\n');
}

static void offer_each(const struct completion *completion, const char *words, char separator)
{
	struct slice rest = slice_of(words), word;

	while (slice_split(&rest, separator, &word))
		offer(completion, word);
}

static void offer_cpus(const struct completion *completion)
{
	const struct eventdb_machine *machine = session_machine(completion->session);
	const struct eventdb_cpu *cpu;

	for (size_t i = 0; machine && (cpu = eventdb_cpu_at(machine->db, i)); i++) {
		const char *name = eventdb_cpu_name(machine->db, cpu);
		const struct slice short_name = cpu_short_name(machine->db, cpu);

		offer(completion, slice_of(name));
		if (short_name.start != name)
			offer(completion, short_name);
	}
}

static void offer_pmus(const struct completion *completion)
{
	const struct eventdb_machine *machine = session_machine(completion->session);

	for (uint32_t i = 0; machine && i < machine->db->pmu_count; i++) {
		const struct eventdb_pmu *pmu = &machine->db->pmus[i];
		const struct eventdb_cpu *cpu = eventdb_pmu_cpu(machine->db, pmu);

		if (!completion->session->cpu || cpu->is_soc || machine_has_model(machine, cpu))
			offer(completion, slice_of(eventdb_pmu_name(machine->db, pmu)));
	}
}

static void offer_events(struct completion *completion)
{
	const struct eventdb_machine *machine = session_machine(completion->session);
	const char *start = slice_end(completion->typed);
	struct generic_names generics;

	while (start > completion->typed.start && !strchr(",{/", start[-1]))
		start--;
	completion->typed = slice_between(start, slice_end(completion->typed));
	completion->kept = slice_between(completion->kept.start, start);
	generic_names_list(&generics);
	for (size_t i = 0; i < generics.count; i++)
		offer(completion, slice_of(generics.items[i]));
	for (size_t i = 0; machine && i < machine->model_count; i++)
		for (uint32_t j = 0; j < machine->models[i]->event_count; j++)
			offer(completion,
			      slice_of(eventdb_event_name(
				      machine->db,
				      &machine->db->events[machine->models[i]->first_event + j])));
}

static bool has_word(const char *text, const char *word)
{
	const char *at = strstr(text, word);

	return at && !ascii_is_letter(at[strlen(word)]);
}

static void offer_values(struct completion *completion, const char *kind)
{
	if (has_word(kind, "CPU"))
		offer_cpus(completion);
	else if (has_word(kind, "PMU"))
		offer_pmus(completion);
	else if (has_word(kind, "WHEN"))
		offer_each(completion, "auto always never", ' ');
	else if (strstr(kind, "EVENT") || has_word(kind, "SPEC") || has_word(kind, "NAME") ||
		 has_word(kind, "GLOB") || has_word(kind, "CODE"))
		offer_events(completion);
	else if (strchr(kind, '|') && ascii_lower(kind[0]) == kind[0] && ascii_is_letter(kind[0]))
		offer_each(completion, kind, '|');
}

static void offer_options(const struct completion *completion, const struct command *command)
{
	const struct option_row *rows[MAX_OPTIONS];
	size_t count = options_of(command, rows);
	char word[64];

	for (size_t i = 0; i < count; i++) {
		snprintf(word, sizeof(word), "--%s", rows[i]->name);
		offer(completion, slice_of(word));
	}
}

/* The option that `word` is, if a value follows it or is joined to it by '='. */
static const struct option_row *option_with_value(const struct command *command, const char *word)
{
	const struct option_row *rows[MAX_OPTIONS];
	struct slice name = { word, strcspn(word, "=") };
	size_t count = options_of(command, rows);
	bool is_long = slice_skip(&name, "--");

	for (size_t i = 0; i < count; i++)
		if (rows[i]->argument &&
		    (is_long ? slice_equals(name, rows[i]->name)
			     : word[0] == '-' && word[1] && word[1] == rows[i]->letter && !word[2]))
			return rows[i];
	return NULL;
}

/* Takes in the words before the last, and returns the option whose value the last one is. */
static const struct option_row *read_context(struct session *session, int count, char **words)
{
	const struct option_row *pending = NULL;

	for (int i = 0; i < count; i++) {
		const struct command *sub =
			pending ? NULL : subcommand_of(session->command, words[i]);
		const char *value = words[i];

		if (sub)
			session->command = sub;
		if (!pending && (pending = option_with_value(session->command, words[i])))
			value = strchr(words[i], '=') ? strchr(words[i], '=') + 1 : NULL;
		if (pending && value) {
			session->given[session->given_count++] =
				(struct given_option){ pending, value };
			pending = NULL;
		}
	}
	return pending;
}

int complete_run(struct session *session, int count, char **words)
{
	const char *last = count ? words[count - 1] : "";
	struct completion completion = { session, { last, 0 }, slice_of(last) };
	const struct option_row *option = read_context(session, count - 1, words);
	const struct command *command = session->command;

	/* A half-typed line is no place for complaints. */
	session->err->error = EBADF;
	options_apply_common(session);
	if (!option && strchr(last, '=') && (option = option_with_value(command, last))) {
		completion.kept.length = strcspn(last, "=") + 1;
		completion.typed = slice_from(completion.typed, completion.kept.length);
	}
	if (option)
		offer_values(&completion, option->argument);
	else if (last[0] == '-')
		offer_options(&completion, command);
	else if (command->operands && !command->subcommands)
		offer_values(&completion, command->operands);
	for (const struct command *const *sub = command->subcommands; !option && sub && *sub; sub++)
		offer(&completion, slice_of((*sub)->name));
	return STATUS_OK;
}
