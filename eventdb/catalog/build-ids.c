/* The table's id ranges: those of data/cpus.tsv, and what the sources add to them. */
#include "eventdb/base/text.h"
#include "eventdb/catalog/build.h"
#include "eventdb/catalog/ids.h"

struct id_builder {
	struct draft *draft;
	struct id_ranges ranges;
	struct dict seen;	   /* each CPU's id texts and ranges */
	size_t own_first, own_end; /* the rows that come from data/cpus.tsv */
};

static void id_builder_release(struct id_builder *builder)
{
	free(builder->ranges.items);
	dict_release(&builder->seen);
}

static bool is_new(struct id_builder *builder, const struct catalog_cpu *cpu, struct slice text,
		   struct id_range range)
{
	char key[ID_TEXT_MAX + 40];
	int length = snprintf(key, sizeof(key), "%u %x-%x %.*s", cpu->index, range.first,
			      range.last, SLICE_ARGS(text));
	struct dict_entry *entry = dict_add(&builder->seen, key, strnlen(key, (size_t)length));

	builder->draft->out_of_memory |= !entry;
	return entry && !entry->value++;
}

static bool touches_own_ids(const struct id_builder *builder, const struct id_parts *parts,
			    struct id_range range)
{
	const struct draft *draft = builder->draft;

	for (size_t i = builder->own_first; i < builder->own_end; i++) {
		const struct table_id *own = &draft->ids.items[i];

		if (own->scheme == parts->scheme && own->first <= range.last &&
		    range.first <= own->last &&
		    slice_equals(parts->text, draft->strings.items + own->text))
			return true;
	}
	return false;
}

static void show_id(struct draft *draft, const struct catalog_cpu *cpu, struct slice id)
{
	text_t *shown = &draft->cpus.items[cpu->index].id_texts;
	char longer[1024] = "";

	if (text_append(longer, sizeof(longer), "%s%s%.*s", draft->strings.items + *shown,
			*shown ? " " : "", SLICE_ARGS(id)))
		*shown = draft_text(draft, slice_of(longer));
}

static int add_id(struct id_builder *builder, const struct catalog_cpu *cpu, struct slice id,
		  struct eventdb_error *error)
{
	struct draft *draft = builder->draft;
	struct id_parts parts;
	bool says_more = false;
	int result;

	if (!is_new(builder, cpu, id, (struct id_range){ 1, 0 }))
		return 0;
	builder->ranges.count = 0;
	if ((result = id_parse(cpu->arch, id, &parts, error)) < 0 ||
	    (result = id_expand(&parts, &builder->ranges, error)) < 0)
		return result;

	text_t text = draft_text(draft, parts.text);

	for (size_t i = 0; i < builder->ranges.count; i++) {
		struct id_range range = builder->ranges.items[i];

		if (!is_new(builder, cpu, parts.text, range))
			continue;
		says_more |= !touches_own_ids(builder, &parts, range);
		draft_add(draft, ids,
			  { range.first, range.last, text, parts.scheme, (uint16_t)cpu->index });
	}
	/* A source's catch-all pattern would only mislead a reader. */
	if (says_more)
		show_id(draft, cpu, id);
	return 0;
}

static int add_claimed_ids(struct id_builder *builder, const struct catalog *catalog,
			   bool of_new_cpus, struct eventdb_error *error)
{
	for (size_t i = 0; i < catalog->claims[CLAIM_ID].count; i++) {
		const struct id_claim *id =
			(const struct id_claim *)catalog->claims[CLAIM_ID].items[i];
		int result = (id->claim.cpu->place == CPU_IS_NEW) == of_new_cpus
				     ? add_id(builder, id->claim.cpu, slice_of(id->text), error)
				     : 0;

		if (result < 0) {
			error_prefix(error, "%s", id->claim.file->shown);
			return result;
		}
	}
	return 0;
}

int catalog_build_ids(const struct catalog *catalog, struct draft *draft,
		      struct eventdb_error *error)
{
	cleanup(id_builder_release) struct id_builder builder = { draft };
	/* Of equal ranges the first wins, and a table made for an id knows better than we do. */
	int result = add_claimed_ids(&builder, catalog, true, error);

	builder.own_first = builder.own_end = draft->ids.count;
	for (size_t i = 0; result == 0 && i < catalog->cpus.count; i++) {
		struct slice ids = slice_of(catalog->cpus.items[i]->own_ids), id;

		while (result == 0 && slice_split(&ids, ' ', &id))
			result = add_id(&builder, catalog->cpus.items[i], id, error);
	}
	builder.own_end = draft->ids.count;
	return result < 0 ? result : add_claimed_ids(&builder, catalog, false, error);
}
