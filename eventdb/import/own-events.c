/* data/events.tsv: events that no vendor file has. */
#include "eventdb/base/embed.h"
#include "eventdb/base/tsv.h"
#include "eventdb/catalog/term-list.h"
#include "eventdb/import/import.h"

EMBED_FILE(events_tsv, "data/events.tsv");

enum column {
	TABLE,
	PMU,
	NAME,
	TERMS,
	DESCRIPTION,
	COLUMNS
};

static int add_row(struct catalog *catalog, struct catalog_file *file, const struct slice *cells,
		   struct eventdb_error *error)
{
	char terms[TERM_LIST_TEXT_SIZE];
	struct term_list list = { 0 };
	struct event_claim event = {
		.claim = { catalog_find_cpu(catalog, cells[TABLE]), file },
		.pmu = catalog_slice(catalog, cells[PMU]),
		.name = catalog_slice(catalog, cells[NAME]),
		.terms = terms,
		.brief = catalog_slice(catalog, cells[DESCRIPTION]),
	};
	int result = term_list_parse(&list, cells[TERMS], error);

	if (result == 0 && !event.claim.cpu)
		result = catalog_add_cpu(catalog, catalog_slice(catalog, cells[TABLE]), "arm64",
					 true, &event.claim.cpu, error);
	if (result < 0)
		return result;
	term_list_format(&list, terms);
	return catalog_add_event(catalog, &event, error);
}

int import_own_events(struct catalog *catalog, struct eventdb_error *error)
{
	struct catalog_source *source =
		catalog_add_source(catalog, (struct catalog_source){ "eventdb", "eventdb",
								     EVENTDB_VERSION, RANK_OURS });
	struct catalog_file *file =
		source ? catalog_add_file(catalog,
					  (struct catalog_file){ source, "data/events.tsv" })
		       : NULL;
	struct slice rest = slice_of(events_tsv), cells[COLUMNS];

	if (!file)
		return error_no_memory(error);
	while (tsv_next(&rest, cells, COLUMNS)) {
		int result = add_row(catalog, file, cells, error);

		if (result < 0) {
			error_prefix(error, "%s: %.*s", file->shown, SLICE_ARGS(cells[NAME]));
			return result;
		}
	}
	return 0;
}
