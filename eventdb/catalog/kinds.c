/* Reading data/layouts.tsv and data/pmus.tsv, whose head comments give their columns. */
#include "eventdb/catalog/kinds.h"

#include "eventdb/base/embed.h"
#include "eventdb/base/tsv.h"
#include "eventdb/catalog/catalog.h"

EMBED_FILE(layouts_tsv, "data/layouts.tsv");
EMBED_FILE(pmus_tsv, "data/pmus.tsv");

static int find_layout(const struct kinds *kinds, struct slice name, size_t *index,
		       struct eventdb_error *error)
{
	for (size_t i = 1; i < kinds->layouts.count; i++) {
		if (slices_equal(kinds->layouts.items[i].name, name)) {
			*index = i;
			return 0;
		}
	}
	return error_set(error, -ENOENT, "there is no layout '%.*s'", SLICE_ARGS(name));
}

/* Adds a field to the layout that is being read, or replaces its namesake there. */
static int put_field(struct kinds *kinds, struct known_layout *layout, struct field field,
		     struct eventdb_error *error)
{
	size_t i = layout->first_field;

	while (i < kinds->fields.count && strcmp(kinds->fields.items[i].name, field.name) != 0)
		i++;
	if (array_reserve(&kinds->fields, 1) < 0)
		return error_no_memory(error);
	kinds->fields.count += i == kinds->fields.count;
	kinds->fields.items[i] = field;
	layout->field_count = kinds->fields.count - layout->first_field;
	return 0;
}

static int read_field(struct kinds *kinds, struct known_layout *layout, struct slice text,
		      struct eventdb_error *error)
{
	struct slice name = text;
	struct field field;
	size_t other;
	int result;

	if (!slice_skip(&text, "@")) {
		slice_split(&text, '=', &name);
		result = field_parse(&field, name, text, error);
		return result < 0 ? result : put_field(kinds, layout, field, error);
	}
	if ((result = find_layout(kinds, text, &other, error)) < 0)
		return result;

	const struct known_layout *base = &kinds->layouts.items[other];

	for (size_t i = 0; result == 0 && i < base->field_count; i++)
		result =
			put_field(kinds, layout, kinds->fields.items[base->first_field + i], error);
	return result;
}

static int read_layout(struct kinds *kinds, const struct slice cells[4],
		       struct eventdb_error *error)
{
	struct known_layout layout = { .name = cells[0], .first_field = kinds->fields.count };
	struct slice fields = cells[3], field;
	int result = 0;

	if (slice_to_u64(cells[1], 0, &layout.control) < 0 ||
	    slice_to_u64(cells[2], 0, &layout.dropped) < 0)
		return error_set(error, -EINVAL, "control and dropped must be numbers");
	while (result == 0 && slice_split(&fields, ' ', &field))
		result = read_field(kinds, &layout, field, error);
	if (result < 0)
		return result;
	if (array_reserve(&kinds->layouts, 1) < 0)
		return error_no_memory(error);
	kinds->layouts.items[kinds->layouts.count++] = layout;
	return 0;
}

static int read_kind(struct kinds *kinds, const struct slice cells[5], struct eventdb_error *error)
{
	struct kind *kind = array_push(&kinds->rows);

	if (!kind)
		return error_no_memory(error);
	*kind = (struct kind){ cells[0], cells[1], cells[3], cells[4] };
	return find_layout(kinds, cells[2], &kind->layout, error);
}

int kinds_load(struct kinds *kinds, struct eventdb_error *error)
{
	struct known_layout *unknown = array_push(&kinds->layouts);
	struct slice rest = slice_of(layouts_tsv), cells[5];
	int result;

	if (!unknown)
		return error_no_memory(error);
	*unknown = (struct known_layout){ .name = slice_of("") };
	while (tsv_next(&rest, cells, 4)) {
		if ((result = read_layout(kinds, cells, error)) < 0) {
			error_prefix(error, "data/layouts.tsv: %.*s", SLICE_ARGS(cells[0]));
			return result;
		}
	}
	for (rest = slice_of(pmus_tsv); tsv_next(&rest, cells, 5);) {
		if ((result = read_kind(kinds, cells, error)) < 0) {
			error_prefix(error, "data/pmus.tsv: %.*s", SLICE_ARGS(cells[1]));
			return result;
		}
	}
	return 0;
}

void kinds_release(struct kinds *kinds)
{
	free(kinds->rows.items);
	free(kinds->layouts.items);
	free(kinds->fields.items);
}

const struct kind *kinds_find(const struct kinds *kinds, const struct catalog_cpu *cpu,
			      const char *pmu)
{
	static const struct kind unknown = { { "", 0 }, { "", 0 }, { "", 0 }, { "", 0 }, 0 };

	for (size_t i = 0; i < kinds->rows.count; i++) {
		const struct kind *kind = &kinds->rows.items[i];

		if (slice_equals(kind->pmu, pmu) && catalog_cpu_is_listed(cpu, kind->cpus))
			return kind;
	}
	return &unknown;
}

struct layout kinds_layout(const struct kinds *kinds, const struct kind *kind)
{
	const struct known_layout *known = &kinds->layouts.items[kind->layout];

	return (struct layout){ kinds->fields.items + known->first_field, known->field_count,
				known->control };
}

unsigned kind_core_order(const char *pmu)
{
	static const char *const cores[KIND_NOT_CORE] = { "cpu", "cpu_core", "cpu_atom",
							  "cpu_lowpower", "cpum_cf" };
	unsigned order = 0;

	while (order < KIND_NOT_CORE && strcmp(pmu, cores[order]) != 0)
		order++;
	return order;
}
