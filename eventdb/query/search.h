/* Finding events and metrics by the words of their names and descriptions. */
#ifndef EVENTDB_QUERY_SEARCH_H
#define EVENTDB_QUERY_SEARCH_H

#include "eventdb/query/events.h"
#include "eventdb/query/metrics.h"

#define SEARCH_MAX_WORDS 32

struct search {
	struct slice phrase;
	struct slice words[SEARCH_MAX_WORDS]; /* without endings such as "s" and "ed" */
	size_t word_count;
};

/* Borrows `text`. -EINVAL if it has no word, -E2BIG if it has too many. */
int search_parse(struct search *search, const char *text, struct eventdb_error *error);

/* Both fill an empty list with what has every word, best first. 0 or -ENOMEM. */
int search_events(const struct search *search, const struct pmu_set *scope,
		  struct event_list *list);
int search_metrics(const struct search *search, const struct pmu_set *scope,
		   struct metric_list *list);

#endif
