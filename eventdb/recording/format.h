/* The numbers of perf.data that its reader and its writer share. */
#ifndef EVENTDB_RECORDING_FORMAT_H
#define EVENTDB_RECORDING_FORMAT_H

#include <stdint.h>

#define AUXTRACE_KIND_PTT 6

/* The records that perf adds to the kernel's. */
enum {
	RECORD_ATTR = 64,
	RECORD_TRACING_DATA = 66,
	RECORD_BUILD_ID = 67,
	RECORD_FINISHED_ROUND = 68,
	RECORD_AUXTRACE_INFO = 70,
	RECORD_AUXTRACE = 71,
	RECORD_EVENT_UPDATE = 78,
	RECORD_FEATURE = 80,
	RECORD_COMPRESSED = 81,
	RECORD_COMPRESSED2 = 83,
};

enum {
	FEATURE_BUILD_ID = 2,
	FEATURE_HOSTNAME = 3,
	FEATURE_OSRELEASE = 4,
	FEATURE_CPUID = 9,
	FEATURE_EVENT_DESC = 12,
	FEATURE_PMU_MAPPINGS = 16,
	FEATURE_DIRECTORY = 24,
	FEATURE_COUNT = 256
};

struct file_section {
	uint64_t offset, size;
};

#endif
