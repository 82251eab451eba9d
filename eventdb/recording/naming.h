/* Naming a recording's events by the CPU and the PMU numbers in the file, never this machine's. */
#ifndef EVENTDB_RECORDING_NAMING_H
#define EVENTDB_RECORDING_NAMING_H

#include "eventdb/decode/answer.h"
#include "eventdb/recording/recording.h"

struct naming {
	/* Set by the caller. */
	const struct recording *recording;
	const struct eventdb *db;
	const struct eventdb_cpu *chosen_cpu; /* the user's, which overrules the file; or NULL */
	bool exact_only;

	/* About the event that was named last. */
	struct answer answer;
	const char *pmu; /* as the recording calls it, or NULL */
	char code[256];	 /* the answer's input: "cpu_atom/cycles/", "cpu/config=0x1c3/" */
};

enum naming_result {
	NAMING_FOUND,
	NAMING_NOT_FOUND,
	NAMING_NO_CODE,	   /* a tracepoint, a trace or another event that no list covers */
	NAMING_UNANSWERED, /* the CPU or the PMU is unknown; the answer's obstacle says why */
};

/* The CPU that the file says it was recorded on. */
int naming_recorded_cpu(const struct naming *naming, const struct eventdb_cpu **cpu,
			struct eventdb_error *error);

/* Replaces the answer. Returns an enum naming_result, or -ENOMEM. */
int naming_answer(struct naming *naming, size_t index);

void naming_release(struct naming *naming);

#endif
