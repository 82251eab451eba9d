/* What libpfm4 and Intel's tools write around a name: skx::NAME:u=1:c=2, NAME:c1:e1:SUP. */
#include "eventdb/encode/request.h"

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

static int add_term(struct request *request, struct slice text, struct slice name, uint64_t value)
{
	if (request->suffix_count == MAX_SUFFIX_TERMS)
		return request_fail(request, text, -EINVAL, "more than %d modifiers",
				    MAX_SUFFIX_TERMS);
	request->suffix[request->suffix_count++] = (struct suffix_term){ name, text, value };
	return 0;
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
static int parse_foreign(struct request *request, struct slice part)
{
	struct slice key;
	uint64_t value;
	bool joined;

	if (!split(part, &key, &value, &joined))
		return 0;
	/* Intel's u0x80 is a umask, unlike everyone's u. */
	if (joined && slice_equals(key, "u") && part.length > 3 &&
	    ascii_lower(part.start[2]) == 'x')
		return add_term(request, part, slice_of("umask"), value) < 0 ? -EINVAL : 1;
	for (const struct spelling *row = spellings; row < spellings + ARRAY_SIZE(spellings);
	     row++) {
		bool is_bare = key.length == part.length;

		if (!slice_equals_nocase(key, row->key) || (joined && !row->joined) ||
		    (is_bare && !row->privilege && !slice_equals(key, "i")))
			continue;
		if (row->term[0])
			return add_term(request, part, slice_of(row->term), value) < 0 ? -EINVAL
										       : 1;
		if (value > 1)
			return request_fail(request, part, -ERANGE, "%.*s is 0 or 1",
					    SLICE_ARGS(key));
		*(value ? &request->modifiers.asked : &request->modifiers.denied) |= row->privilege;
		return 1;
	}
	if (joined || key.length == part.length)
		return 0;
	if (slice_equals(key, "precise") && value <= 3) {
		request->modifiers.precise_ip = (uint32_t)value;
		return 1;
	}
	return add_term(request, part, key, value) < 0 ? -EINVAL : 1;
}

int suffix_parse(struct request *request, struct slice suffix)
{
	struct slice part, bad;

	while (slice_split(&suffix, ':', &part)) {
		if (!part.length)
			return request_fail(request, part, -EINVAL, "a modifier is missing here");
		/* perf's reading comes first: e is "exclusive", and e1 or e=1 "edge". */
		if (modifiers_parse(&request->modifiers, part, &bad, NULL) == 0)
			continue;

		int result =
			part.length == 1 && part.start[0] != 'i' ? 0 : parse_foreign(request, part);

		if (result < 0)
			return result;
		if (result == 0) {
			modifiers_parse(&request->modifiers, part, &bad, request->error);
			return request_blame(request, bad, -EINVAL);
		}
	}
	return 0;
}

static const struct eventdb_cpu *cpu_named(const struct request *request, struct slice name)
{
	const struct eventdb_cpu *cpu = NULL;
	char text[64];

	snprintf(text, sizeof(text), "%.*s", SLICE_ARGS(name));
	eventdb_cpu_find(request->machine->db, text, &cpu, NULL);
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
static void name_box(struct request *request, struct slice box)
{
	struct slice unit = box;

	while (unit.length && ascii_is_digit(slice_end(unit)[-1]))
		unit.length--;
	snprintf(request->only_pmu, sizeof(request->only_pmu), "uncore_%.*s%s%s%.*s",
		 SLICE_ARGS(unit),
		 slice_equals(unit, "cbo") || slice_equals(unit, "sbo") ? "x" : "",
		 unit.length < box.length ? "_" : "", SLICE_ARGS(slice_from(box, unit.length)));
}

int prefix_parse(struct request *request, struct slice *head)
{
	const char *end = memchr(head->start, ':', head->length);
	struct slice prefix = slice_between(head->start, end), model = prefix;
	const char *uncore = memmem(prefix.start, prefix.length, "_unc_", strlen("_unc_"));
	const char *underscore = memrchr(prefix.start, '_', prefix.length);
	struct slice last = slice_between(underscore ? underscore + 1 : prefix.start, end);

	*head = slice_between(end + 2, slice_end(*head));
	if (slice_equals_nocase(prefix, "perf"))
		return 0;
	if (uncore) {
		model = slice_between(prefix.start, uncore);
		name_box(request, slice_between(uncore + strlen("_unc_"), end));
	} else if (underscore && hybrid_pmu(last)) {
		model = slice_between(prefix.start, underscore);
		snprintf(request->only_pmu, sizeof(request->only_pmu), "%s", hybrid_pmu(last));
	}

	const struct eventdb_cpu *cpu = cpu_named(request, model);

	if (!cpu && !(cpu = cpu_named(request, last)))
		return request_fail(request, prefix, -ENOENT, "'%.*s' names no CPU",
				    SLICE_ARGS(prefix));
	if (machine_has_model(request->machine, cpu))
		return 0;
	request_fail(request, prefix, -ENOENT, "this is an event of %s, not of this CPU",
		     eventdb_cpu_title(request->machine->db, cpu));
	error_hint(request->error, "leave '%.*s::' out, or add --cpu %s", SLICE_ARGS(prefix),
		   eventdb_cpu_name(request->machine->db, cpu));
	return -ENOENT;
}
