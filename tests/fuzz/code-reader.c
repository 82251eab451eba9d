/* Any text goes through the reader, the matcher and both printers, on several sorts of CPU. */
#include "eventdb/decode/meanings.h"
#include "tools/cli/matches.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void answer_and_print(const struct scope *scope, const struct code *code)
{
	static struct out out = { .fd = -1, .width = 60 };
	cleanup(answer_release) struct answer answer = { .suggestions_made = MAX_SUGGESTIONS };
	cleanup(meanings_release) struct meanings meanings = { 0 };

	if (answer_code(&answer, scope, code) < 0 || meanings_group(&meanings, &answer) < 0)
		abort();
	/* On a chosen CPU, a code has a reading or a reason. */
	if (scope->cpus && !answer.readings.count && !answer.obstacle.message[0])
		abort();
	matches_print(&out, &answer, false);
	matches_print_json(&out, &answer, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const names[] = {
		"bdw", "adl", "zen4", "neoverse-n1", "power10", "all"
	};
	const char *input = (const char *)data;
	struct slice rest = { input, size };
	const struct eventdb_cpu *cpu = NULL;
	struct scope scope = { eventdb_builtin() };
	struct eventdb_error error;
	struct code code;
	int result, answered = 0;

	if (eventdb_cpu_find(scope.db, names[size % ARRAY_SIZE(names)], &cpu, NULL) == 0) {
		scope.cpus = &cpu;
		scope.cpu_count = 1;
	}
	for (size_t left = size; (result = code_next(input, &rest, &code, &error));
	     left = rest.length) {
		if (rest.length >= left || (result < 0 && error.offset > size))
			abort();
		/* Answering costs far more than reading, and the first events show as much as all.
		 */
		if (result > 0 && answered++ < 2)
			answer_and_print(&scope, &code);
	}
	return 0;
}
