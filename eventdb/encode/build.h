/* An attr while it is being built. */
#ifndef EVENTDB_ENCODE_BUILD_H
#define EVENTDB_ENCODE_BUILD_H

#include "eventdb/device/ptt-config.h"
#include "eventdb/encode/request.h"

struct build {
	struct request *request;
	struct instance *instance;
	struct eventdb_attr *attr;
	struct meaning meaning;
	const char *given_name, *shared_terms;
	bool is_changed; /* a term has set config bits */
	uint64_t given;	 /* which, in the first word */
	struct ptt_words ptt;
};

int build_meaning(struct build *build, const struct meaning *meaning);
int build_terms(struct build *build);

#endif
