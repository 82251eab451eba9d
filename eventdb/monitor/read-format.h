/*
 * The words that read() gives for a perf event, and that a sample's READ block holds. Each is a
 * native 64-bit number. One in brackets is there only if its read_format bit is set:
 *
 *   without GROUP   value [enabled] [running] [id] [lost]
 *   with GROUP      nr [enabled] [running], then nr times: value [id] [lost]
 *
 * Source: perf_read_one() and perf_read_group() in kernel/events/core.c.
 */
#ifndef EVENTDB_MONITOR_READ_FORMAT_H
#define EVENTDB_MONITOR_READ_FORMAT_H

#include <stddef.h>
#include <stdint.h>

/* PERF_FORMAT_*, which older kernel headers have only some of. */
enum read_format {
	READ_ENABLED = 1 << 0,
	READ_RUNNING = 1 << 1,
	READ_ID = 1 << 2,
	READ_GROUP = 1 << 3,
	READ_LOST = 1 << 4,
	READ_KNOWN_BITS = (1 << 5) - 1
};

/*
 * The bytes of a block whose first word is `first_word`, which for a group is its number of
 * events. SIZE_MAX if the format has an unknown bit or the number is absurd.
 */
size_t read_format_size(uint64_t format, uint64_t first_word);

#endif
