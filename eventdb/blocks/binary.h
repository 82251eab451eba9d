/*
 * The functions and source lines of one ELF file. This uses libelf and libdw but never libdwfl,
 * which is the part that would ask a debuginfod server.
 */
#ifndef EVENTDB_BLOCKS_BINARY_H
#define EVENTDB_BLOCKS_BINARY_H

#include "eventdb/recording/recording.h"

struct binary;

/* A name is borrowed from the binary, and NULL if it has none for the address. */
struct place {
	const char *symbol, *file;
	uint64_t symbol_offset;
	unsigned line;
};

/* -ENOENT if there is no ELF file, -ESTALE if it has another build id, or -ENOMEM. */
int binary_open(const char *path, const struct build_id *build_id, struct binary **binary);
void binary_close(struct binary *binary);

bool binary_has_lines(const struct binary *binary);

/* False for an offset outside the code, and in a file that has only debug information. */
bool binary_address_of_offset(const struct binary *binary, uint64_t offset, uint64_t *address);
bool binary_address_of_symbol(const struct binary *binary, const char *name, uint64_t *address);

/* Fills in what it knows and `place` lacks. */
void binary_describe(struct binary *binary, uint64_t address, struct place *place);

#endif
