/*
 * Writes a perf.data file with an 8DW PTT trace of made-up traffic: four devices that read and
 * write 16 MiB of memory at random, and the completions of their reads.
 *
 *	make-trace MEBIBYTES >FILE
 */
#include <err.h>

#include "eventdb/base/cleanup.h"
#include "eventdb/recording/recording.h"

#define PMU_TYPE 42
#define PIECE_SIZE (1 << 20)

struct info {
	struct perf_event_header header;
	uint32_t kind, padding;
	uint64_t pmu_type;
};

struct piece {
	struct perf_event_header header;
	uint64_t size, offset, reference;
	uint32_t index, tid, cpu, padding;
};

struct start {
	uint64_t magic, header_size, attr_size, sections[6], features[4];
	struct perf_event_attr attr;
	uint64_t ids[2];
	struct info info;
};

static void write_entry(unsigned *seed)
{
	const uint32_t choice = (uint32_t)rand_r(seed), length = 4U << (choice >> 2 & 3);
	const uint32_t owner = (1 + (choice >> 4 & 3)) << 24 | (choice & 0xff00);
	const uint32_t address = (uint32_t)rand_r(seed) & 0xffff80;
	uint32_t entry[8] = { 0xffffffff, 0, 0x60000000 | length, owner | 0xff, 0x820,
			      address,	  0, choice >> 16 };

	if (choice % 4 == 0) {
		entry[2] = 0x20000000 | length;
	} else if (choice % 4 == 1) {
		entry[2] = 0x4a000000 | length;
		entry[3] = 4 * length;
		entry[4] = owner;
		entry[5] = 0;
	}
	for (size_t i = 0; i < ARRAY_SIZE(entry); i++)
		entry[i] = htole32(entry[i]);
	fwrite(entry, sizeof(entry), 1, stdout);
}

int main(int argc, char **argv)
{
	uint64_t pieces;
	unsigned seed = 1;

	if (argc != 2 || slice_to_u64(slice_of(argv[1]), 10, &pieces) < 0)
		errx(2, "usage: make-trace MEBIBYTES >FILE");

	const size_t attrs_at = offsetof(struct start, attr),
		     data_at = offsetof(struct start, info);
	const struct start start = {
		0x32454c4946524550, /* "PERFILE2" */
		attrs_at,
		data_at - attrs_at,
		{ attrs_at, data_at - attrs_at, data_at,
		  sizeof(struct info) + pieces * (sizeof(struct piece) + PIECE_SIZE) },
		.attr = { PMU_TYPE, sizeof(start.attr), 0x107180001, .sample_period = 1 },
		.info = { { RECORD_AUXTRACE_INFO, 0, sizeof(struct info) }, 6, 0, PMU_TYPE },
	};

	fwrite(&start, sizeof(start), 1, stdout);
	for (uint64_t i = 0; i < pieces; i++) {
		const struct piece piece = { { RECORD_AUXTRACE, 0, sizeof(piece) },
					     PIECE_SIZE,
					     i * PIECE_SIZE };

		fwrite(&piece, sizeof(piece), 1, stdout);
		for (size_t done = 0; done < PIECE_SIZE; done += 32)
			write_entry(&seed);
	}
	if (ferror(stdout) || fclose(stdout))
		err(1, "cannot write");
	return 0;
}
