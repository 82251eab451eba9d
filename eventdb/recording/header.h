/* The reader's parts that take in what a recording says about itself. */
#ifndef EVENTDB_RECORDING_HEADER_H
#define EVENTDB_RECORDING_HEADER_H

#include "eventdb/recording/recording.h"

/* Reads the header and, in file mode, the attrs and features. Sets where the records are. */
int header_read(struct recording *recording, struct eventdb_error *error);

/* Takes in a record that stands for a part of the header, and ignores any other. */
int header_read_record(struct recording *recording, const struct record *record,
		       struct eventdb_error *error);

/* An attr may be shorter or longer than ours. */
struct recorded_event attr_read(struct cursor attr);

bool feature_is_used(uint64_t feature);

/* `offset` is for messages. */
int feature_read(struct recording *recording, uint64_t feature, struct cursor content,
		 uint64_t offset, struct eventdb_error *error);

/* `entry` is what follows a record header. 0 or -ENOMEM. */
int build_id_read(struct recording *recording, uint16_t misc, struct cursor *entry);

#endif
