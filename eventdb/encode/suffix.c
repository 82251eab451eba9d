/* What libpfm4 and Intel's tools write around a name: skx::NAME:u=1:c=2, NAME:c1:e1:SUP. */
#include "eventdb/encode/suffix.h"

#include <stdio.h>

#include "eventdb/base/array.h"
#include "eventdb/base/error.h"

struct spelling {
	char key[12];
	char term[12];	    /* perf's term, or "" for a privilege level */
	uint32_t privilege; /* its EXCLUDE flag */
	bool joined;	    /* the number may follow with no '=', as in c1 */
};

static const struct spelling spellings[] = {
	{ "c", "cmask", .joined = true },
	{ "e", "edge", .joined = true },
	{ "i", "inv", .joined = true },
	{ "eq", "eq", .joined = true },
	{ "t", "any" },
	{ "amt", "any", .joined = true },
	{ "intx", "in_tx" },
	{ "intxcp", "in_tx_cp" },
	{ "ocr_msr_val", "offcore_rsp" },
	{ "opc", "filter_opc" },
	{ "u", .privilege = EVENTDB_ATTR_EXCLUDE_USER },
	{ "user", .privilege = EVENTDB_ATTR_EXCLUDE_USER },
	{ "k", .privilege = EVENTDB_ATTR_EXCLUDE_KERNEL },
	{ "sup", .privilege = EVENTDB_ATTR_EXCLUDE_KERNEL },
	{ "h", .privilege = EVENTDB_ATTR_EXCLUDE_HV },
};

static int add_term(struct suffix *suffix, struct suffix_term term, struct eventdb_error *error)
{
	if (suffix->count == MAX_SUFFIX_TERMS)
		return error_set(error, -EINVAL, "more than %d modifiers", MAX_SUFFIX_TERMS);
	suffix->terms[suffix->count++] = term;
	return 1;
}

/* Splits "c=2", "c2" and "SUP". False if what follows the key is no number. */
static bool split(struct slice part, struct slice *key, uint64_t *value, bool *joined)
{
	const char *equals = memchr(part.start, '=', part.length);
	size_t letters = 0;

	while (letters < part.length && ascii_is_letter(part.start[letters]))
		letters++;
	*key = equals ? slice_between(part.start, equals) : (struct slice){ part.start, letters };
	*joined = !equals && letters < part.length;
	*value = 1;
	return key->length &&
	       (key->length == part.length ||
		slice_to_u64(slice_from(part, key->length + (equals != NULL)), 0, value) == 0);
}

/* 1 if the part is another tool's, 0 if it is not, or an error. */
static int parse_foreign(struct suffix *suffix, struct slice part, struct eventdb_error *error)
{
	struct slice key;
	uint64_t value;
	bool joined;

	if (!split(part, &key, &value, &joined))
		return 0;
	/* Intel's u0x80 is a umask, unlike everyone's u. */
	if (joined && slice_equals(key, "u") && part.length > 3 &&
	    ascii_lower(part.start[2]) == 'x')
		return add_term(suffix, (struct suffix_term){ slice_of("umask"), part, value },
				error);
	for (const struct spelling *row = spellings; row < spellings + ARRAY_SIZE(spellings);
	     row++) {
		bool is_bare = key.length == part.length;

		if (!slice_equals_nocase(key, row->key) || (joined && !row->joined) ||
		    (is_bare && !row->privilege && !slice_equals(key, "i")))
			continue;
		if (row->term[0])
			return add_term(suffix,
					(struct suffix_term){ slice_of(row->term), part, value },
					error);
		if (value > 1)
			return error_set(error, -ERANGE, "%.*s is 0 or 1", SLICE_ARGS(key));
		*(value ? &suffix->modifiers.asked : &suffix->modifiers.denied) |= row->privilege;
		return 1;
	}
	if (joined || key.length == part.length)
		return 0;
	if (slice_equals(key, "precise") && value <= 3) {
		suffix->modifiers.precise_ip = (uint32_t)value;
		return 1;
	}
	return add_term(suffix, (struct suffix_term){ key, part, value }, error);
}

/* On failure `*bad` is what is at fault. */
static int parse_part(struct suffix *suffix, struct slice part, struct slice *bad,
		      struct eventdb_error *error)
{
	/* perf's reading comes first: e is "exclusive", and e1 or e=1 "edge". */
	if (part.length && modifiers_parse(&suffix->modifiers, part, bad, NULL) == 0)
		return 0;
	*bad = part;
	if (!part.length)
		return error_set(error, -EINVAL, "a modifier is missing here");

	int result =
		part.length == 1 && part.start[0] != 'i' ? 0 : parse_foreign(suffix, part, error);

	if (result != 0)
		return result;
	if (!memchr(part.start, '_', part.length))
		return modifiers_parse(&suffix->modifiers, part, bad, error);
	error_describe(error, "unknown modifier '%.*s'", SLICE_ARGS(part));
	error_hint(
		error,
		"to count several umasks at once, give their sum as a term, as in NAME/umask=0x3/");
	return -EINVAL;
}

int suffix_parse(struct suffix *suffix, const char *spec, struct slice text,
		 struct eventdb_error *error)
{
	struct slice part, bad;

	while (slice_split(&text, ':', &part)) {
		int result = parse_part(suffix, part, &bad, error);

		if (result < 0) {
			error_point_at(error, spec, bad);
			return result;
		}
	}
	return 0;
}

static const struct eventdb_cpu *cpu_named(const struct eventdb *db, struct slice name)
{
	const struct eventdb_cpu *cpu = NULL;
	char text[64];

	snprintf(text, sizeof(text), "%.*s", SLICE_ARGS(name));
	eventdb_cpu_find(db, text, &cpu, NULL);
	return cpu;
}

/* libpfm4 names a hybrid's PMUs after its cores. */
static const char *hybrid_pmu(struct slice core)
{
	static const char cores[][2][9] = {
		{ "glc", "cpu_core" }, { "rwc", "cpu_core" }, { "lnc", "cpu_core" },
		{ "grt", "cpu_atom" }, { "cmt", "cpu_atom" }, { "skt", "cpu_atom" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cores); i++)
		if (slice_equals_nocase(core, cores[i][0]))
			return cores[i][1];
	return NULL;
}

/* "imc0" is uncore_imc_0, and "cbo3" uncore_cbox_3. */
static void name_box(char pmu[PREFIX_PMU_SIZE], struct slice box)
{
	struct slice unit = box;

	while (unit.length && ascii_is_digit(slice_end(unit)[-1]))
		unit.length--;
	snprintf(pmu, PREFIX_PMU_SIZE, "uncore_%.*s%s%s%.*s", SLICE_ARGS(unit),
		 slice_equals(unit, "cbo") || slice_equals(unit, "sbo") ? "x" : "",
		 unit.length < box.length ? "_" : "", SLICE_ARGS(slice_from(box, unit.length)));
}

const struct eventdb_cpu *prefix_cpu(const struct eventdb *db, struct slice prefix,
				     char pmu[PREFIX_PMU_SIZE])
{
	const char *end = slice_end(prefix);
	const char *uncore = memmem(prefix.start, prefix.length, "_unc_", strlen("_unc_"));
	const char *underscore = memrchr(prefix.start, '_', prefix.length);
	struct slice last = slice_between(underscore ? underscore + 1 : prefix.start, end);
	struct slice model = prefix;

	if (uncore) {
		model = slice_between(prefix.start, uncore);
		name_box(pmu, slice_between(uncore + strlen("_unc_"), end));
	} else if (underscore && hybrid_pmu(last)) {
		model = slice_between(prefix.start, underscore);
		snprintf(pmu, PREFIX_PMU_SIZE, "%s", hybrid_pmu(last));
	}

	const struct eventdb_cpu *cpu = cpu_named(db, model);

	return cpu ? cpu : cpu_named(db, last);
}
