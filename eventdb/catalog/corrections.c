/* Finding the correction for an event. */
#include "eventdb/catalog/corrections.h"

#include "eventdb/base/embed.h"
#include "eventdb/base/tsv.h"

EMBED_FILE(corrections_tsv, "data/corrections.tsv");

int corrections_load(struct corrections *corrections, const char *tsv, struct eventdb_error *error)
{
	struct slice rest = slice_of(tsv), cells[5];
	char name[EVENT_NAME_MAX];

	while (tsv_next(&rest, cells, ARRAY_SIZE(cells))) {
		struct dict_entry *entry =
			dict_add(&corrections->by_name, name, event_name_fold(cells[2], name));
		struct correction *row = entry ? array_push(&corrections->rows) : NULL;

		if (!row)
			return error_no_memory(error);
		*row = (struct correction){ cells[0], cells[1], cells[3], cells[4], entry->value };
		entry->value = (uint32_t)corrections->rows.count;
	}
	return 0;
}

void corrections_release(struct corrections *corrections)
{
	free(corrections->rows.items);
	dict_release(&corrections->by_name);
}

const struct correction *corrections_find(const struct corrections *corrections,
					  const struct event_claim *event,
					  const struct layout *layout,
					  const uint64_t config[CONFIG_WORDS])
{
	char name[EVENT_NAME_MAX];
	const struct dict_entry *entry = dict_find(&corrections->by_name, name,
						   event_name_fold(slice_of(event->name), name));

	for (uint32_t next = entry ? entry->value : 0; next;) {
		const struct correction *row = &corrections->rows.items[next - 1];
		uint64_t wrong[CONFIG_WORDS] = { 0 };

		if (slice_equals(row->pmu, event->pmu) &&
		    catalog_cpu_is_listed(event->claim.cpu, row->cpus) &&
		    layout_place(layout, row->wrong, wrong, NULL) == 0 &&
		    memcmp(wrong, config, sizeof(wrong)) == 0)
			return row;
		next = row->next;
	}
	return NULL;
}
