/* From a CPU's name or id to its row. */
#include "eventdb/base/array.h"
#include "eventdb/base/error.h"
#include "eventdb/table/cpu-id.h"
#include "eventdb/table/suggest.h"

static bool is_filler(char c)
{
	return c == ' ' || c == '-' || c == '_';
}

static bool same_cpu_name(struct slice a, struct slice b)
{
	for (size_t i = 0, j = 0;; i++, j++) {
		while (i < a.length && is_filler(a.start[i]))
			i++;
		while (j < b.length && is_filler(b.start[j]))
			j++;
		if (i == a.length || j == b.length)
			return i == a.length && j == b.length;
		if (ascii_lower(a.start[i]) != ascii_lower(b.start[j]))
			return false;
	}
}

static const struct eventdb_cpu *find_by_name(const struct eventdb *db, struct slice name)
{
	for (const struct eventdb_cpu *cpu = db->cpus; cpu < db->cpus + db->known_cpu_count;
	     cpu++) {
		struct slice aliases = slice_of(table_text(db, cpu->aliases)), alias;

		if (same_cpu_name(name, slice_of(table_text(db, cpu->name))) ||
		    same_cpu_name(name, slice_of(table_text(db, cpu->title))))
			return cpu;
		while (slice_split(&aliases, ',', &alias))
			if (same_cpu_name(name, alias))
				return cpu;
	}
	return NULL;
}

static const struct eventdb_cpu *find_after_maker(const struct eventdb *db, struct slice name)
{
	static const char makers[][10] = { "intel", "amd",    "arm",	  "ibm",
					   "aws",   "nvidia", "hisilicon" };

	for (size_t i = 0; i < ARRAY_SIZE(makers); i++)
		if (slice_skip_nocase(&name, makers[i]))
			return find_by_name(db, name);
	return NULL;
}

static const struct table_id *narrowest_range(const struct eventdb *db, enum id_scheme scheme,
					      const char *vendor, uint32_t key)
{
	const struct table_id *best = NULL;

	for (const struct table_id *id = db->ids; id < db->ids + db->id_count; id++)
		if (id->scheme == scheme && id->first <= key && key <= id->last &&
		    (scheme != ID_X86 ||
		     ascii_compare_nocase(table_text(db, id->text), vendor) == 0) &&
		    (!best || id->last - id->first < best->last - best->first))
			best = id;
	return best;
}

static int ambiguous(const struct eventdb *db, struct slice spelling, const struct table_id *a,
		     const struct table_id *b, struct eventdb_error *error)
{
	const struct eventdb_cpu *one = &db->cpus[a->cpu], *other = &db->cpus[b->cpu];

	error_describe(error, "%.*s may be %s or %s", SLICE_ARGS(spelling),
		       eventdb_cpu_title(db, one), eventdb_cpu_title(db, other));
	error_hint(error, "give the %s too, or name the CPU: %s or %s",
		   a->text == b->text ? "stepping" : "vendor", eventdb_cpu_name(db, one),
		   eventdb_cpu_name(db, other));
	return -EINVAL;
}

static int find_by_range(const struct eventdb *db, struct slice spelling, const struct cpu_id *id,
			 const struct eventdb_cpu **cpu, struct eventdb_error *error)
{
	bool any_vendor = id->scheme == ID_X86 && !id->text[0];
	const char *vendors[] = { any_vendor ? "GenuineIntel" : id->text, "AuthenticAMD" };
	const struct table_id *found = NULL;

	for (size_t i = 0; i <= any_vendor; i++) {
		for (uint32_t step = 0; step <= id->last - id->first; step++) {
			const struct table_id *row =
				narrowest_range(db, id->scheme, vendors[i], id->first + step);

			if (row && found && row->cpu != found->cpu)
				return ambiguous(db, spelling, found, row, error);
			found = row ? row : found;
		}
	}
	*cpu = found ? &db->cpus[found->cpu] : NULL;
	return 0;
}

static int find_by_pattern(const struct eventdb *db, const struct cpu_id *id,
			   const struct eventdb_cpu **cpu, struct eventdb_error *error)
{
	for (const struct table_id *row = db->ids; row < db->ids + db->id_count && !*cpu; row++) {
		int matches = row->scheme == ID_PATTERN
				      ? pattern_matches(table_text(db, row->text), id->text)
				      : 0;

		if (matches < 0)
			return error_no_memory(error);
		if (matches)
			*cpu = &db->cpus[row->cpu];
	}
	return 0;
}

static int unknown_name(const struct eventdb *db, struct slice name, struct eventdb_error *error)
{
	struct suggestions suggestions = { .typed = name };
	const struct eventdb_cpu *cpu;

	for (size_t i = 0; (cpu = eventdb_cpu_at(db, i)); i++)
		suggest_consider(&suggestions, slice_of(eventdb_cpu_name(db, cpu)));
	for (size_t i = 0; (cpu = eventdb_cpu_at(db, i)); i++) {
		struct slice aliases = slice_of(table_text(db, cpu->aliases)), alias;

		while (slice_split(&aliases, ',', &alias))
			suggest_consider(&suggestions, alias);
	}
	error_describe(error, "unknown CPU '%.*s'", SLICE_ARGS(name));
	if (!suggest_hint(&suggestions, error))
		error_hint(error, "'eventdb cpus' lists the CPUs");
	return -ENOENT;
}

static int no_data(const struct eventdb *db, struct slice spelling, const struct eventdb_cpu *cpu,
		   struct eventdb_error *error)
{
	if (cpu)
		error_describe(error, "no event data for %s (%.*s)", eventdb_cpu_title(db, cpu),
			       SLICE_ARGS(spelling));
	else
		error_describe(error, "no event data for the CPU %.*s", SLICE_ARGS(spelling));
	error_hint(error,
		   "newer data may have it: run scripts/fetch-data --upstream and make, or add "
		   "the vendor's files with 'eventdb import'");
	return -ENODATA;
}

int eventdb_cpu_find(const struct eventdb *db, const char *spelling, const struct eventdb_cpu **cpu,
		     struct eventdb_error *error)
{
	struct slice text = slice_trim(slice_of(spelling));
	const struct eventdb_cpu *found = NULL;
	struct cpu_id id;

	if (cpu_id_parse(text, &id)) {
		int result = id.scheme == ID_PATTERN ? find_by_pattern(db, &id, &found, error)
						     : find_by_range(db, text, &id, &found, error);

		if (result < 0)
			return result;
		/* A CPU that is new to us goes by the name its source gives, whatever that looks
		 * like. */
		if (!found)
			found = find_by_name(db, text);
	} else if (!(found = find_by_name(db, text)) && !(found = find_after_maker(db, text))) {
		return unknown_name(db, text, error);
	}
	if (!found || found >= db->cpus + db->cpu_count)
		return no_data(db, text, found, error);
	*cpu = found;
	return 0;
}
