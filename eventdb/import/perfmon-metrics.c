/* Intel's metrics. A formula has letters for its inputs; we write the inputs' names instead. */
#include "eventdb/base/text.h"
#include "eventdb/import/perfmon.h"

/* Written out, the top-down bottleneck formulas would run to hundreds of kilobytes. */
#define FORMULA_SIZE 2048
#define MAX_ALIASES 128

struct aliases {
	size_t count;
	struct {
		const char *alias, *name;
	} items[MAX_ALIASES];
};

/* `count` goes past MAX_ALIASES if they do not fit. */
static int read_aliases(struct catalog *catalog, struct json_object *list, struct aliases *aliases,
			struct eventdb_error *error)
{
	int result = 0;

	for (size_t i = 0; result == 0 && i < json_length(list); i++) {
		size_t at = aliases->count++ % MAX_ALIASES;
		const struct json_text_member texts[] = {
			{ "Alias", &aliases->items[at].alias },
			{ "Name", &aliases->items[at].name },
		};

		result = json_member_texts(catalog, json_object_array_get_idx(list, i), texts,
					   ARRAY_SIZE(texts), error);
	}
	return result;
}

static bool is_word_part(char c)
{
	return ascii_is_alnum(c) || c == '_' || c == '.';
}

static const char *find_alias(const struct aliases *aliases, struct slice word)
{
	for (size_t i = 0; i < aliases->count; i++)
		if (aliases->items[i].alias[0] == word.start[0] &&
		    slice_equals(word, aliases->items[i].alias))
			return aliases->items[i].name;
	return NULL;
}

/* False if it does not fit. */
static bool spell_out(const char *formula, const struct aliases *aliases, char text[FORMULA_SIZE])
{
	const char *copied = formula;
	bool fits = aliases->count <= MAX_ALIASES;

	text[0] = '\0';
	for (const char *at = formula; fits && *at;) {
		struct slice word = { at, 1 };

		while (is_word_part(*at) && is_word_part(at[word.length]))
			word.length++;

		const char *name = is_word_part(*at) ? find_alias(aliases, word) : NULL;

		at += word.length;
		if (!name)
			continue;
		/* A constant may be a product. */
		fits = text_append(text, FORMULA_SIZE, strchr(name, ' ') ? "%.*s(%s)" : "%.*s%s",
				   SLICE_ARGS(slice_between(copied, word.start)), name);
		copied = at;
	}
	return fits && text_append(text, FORMULA_SIZE, "%s", copied);
}

/* A formula that is too long gives way to BaseFormula, which is in terms of other metrics. */
static int read_formula(struct catalog *catalog, struct json_object *object,
			struct metric_claim *metric, struct eventdb_error *error)
{
	struct aliases aliases;
	char text[FORMULA_SIZE];
	const char *formula, *base;
	int result;

	aliases.count = 0;
	if ((result = json_scalar(json_object_object_get(object, "Formula"), "Formula", &formula,
				  error)) < 0 ||
	    (result = read_aliases(catalog, json_object_object_get(object, "Events"), &aliases,
				   error)) < 0 ||
	    (result = read_aliases(catalog, json_object_object_get(object, "Constants"), &aliases,
				   error)) < 0)
		return result;
	if (!formula)
		return error_set(error, -EINVAL, "it has no Formula");
	if (spell_out(formula, &aliases, text)) {
		metric->formula = catalog_text(catalog, text);
		return 0;
	}
	if ((result = json_member_text(catalog, object, "BaseFormula", &base, error)) < 0)
		return result;
	metric->formula = base[0] ? base : formula;
	/* It may give a fraction where Formula gives a percentage. */
	metric->scale_unit = base[0] ? NULL : metric->scale_unit;
	return 0;
}

static int add_metric(struct catalog *catalog, struct json_object *object,
		      struct metric_claim *metric, struct eventdb_error *error)
{
	const struct json_text_member texts[] = {
		{ "MetricName", &metric->name },
		{ "BriefDescription", &metric->brief },
		{ "MetricGroup", &metric->groups },
		{ "UnitOfMeasure", &metric->scale_unit },
	};
	int result;

	if ((result = json_member_texts(catalog, object, texts, ARRAY_SIZE(texts), error)) < 0 ||
	    (result = read_formula(catalog, object, metric, error)) < 0 ||
	    (result = json_member_text(catalog, json_object_object_get(object, "Threshold"),
				       "BaseFormula", &metric->threshold, error)) < 0)
		return result;
	return catalog_add_metric(catalog, metric, error);
}

int perfmon_add_metrics(struct import *import, struct json_object *metrics,
			const struct found_file *file, const struct perfmon_use *use,
			struct eventdb_error *error)
{
	for (size_t i = 0; i < json_length(metrics); i++) {
		struct metric_claim metric = { use->claim, use->core_pmu };
		int result = add_metric(import->catalog, json_object_array_get_idx(metrics, i),
					&metric, error);

		if (result < 0) {
			json_blame(file, metric.name, i, error);
			return result;
		}
	}
	return 0;
}
