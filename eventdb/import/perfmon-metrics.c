/*
 * Intel's metrics. A formula has letters for its inputs, and we add what they stand for:
 * "a / b, where a = CPU_CLK_UNHALTED.THREAD, b = INST_RETIRED.ANY". Written out in full, some
 * would run to hundreds of kilobytes.
 */
#include "eventdb/import/perfmon.h"

static int print_aliases(struct catalog *catalog, struct json_object *metric, FILE *stream,
			 struct eventdb_error *error)
{
	static const char *const lists[] = { "Events", "Constants" };
	const char *separator = ", where ", *alias, *name;
	int result;

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
		struct json_object *list = json_object_object_get(metric, lists[i]);

		for (size_t j = 0; j < json_length(list); j++) {
			struct json_object *pair = json_object_array_get_idx(list, j);

			if ((result = json_member_text(catalog, pair, "Alias", &alias, error)) <
				    0 ||
			    (result = json_member_text(catalog, pair, "Name", &name, error)) < 0)
				return result;
			fprintf(stream, "%s%s = %s", separator, alias, name);
			separator = ", ";
		}
	}
	return 0;
}

static int read_formula(struct catalog *catalog, struct json_object *metric, const char **formula,
			struct eventdb_error *error)
{
	autofree char *text = NULL;
	size_t length;
	int result = json_member_text(catalog, metric, "Formula", formula, error);

	if (result < 0)
		return result;
	if (!**formula)
		return error_set(error, -EINVAL, "it has no Formula");

	FILE *stream = open_memstream(&text, &length);

	if (!stream)
		return error_no_memory(error);
	fputs(*formula, stream);
	result = print_aliases(catalog, metric, stream, error);
	if (ferror(stream) | fclose(stream))
		return error_no_memory(error);
	*formula = catalog_text(catalog, text);
	return result;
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
	    (result = read_formula(catalog, object, &metric->formula, error)) < 0 ||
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
