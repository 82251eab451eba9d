/* Event strings and device names, on machines of each shape. The first byte picks the machine. */
#include <assert.h>

#include "eventdb/encode/render.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const trees[] = { "skylakex", "sapphirerapids", "alderlake",
				     "kunpeng",	 "neoverse-n1",	   NULL };

static struct eventdb_machine *machine_at(size_t index)
{
	static struct eventdb_machine *machines[ARRAY_SIZE(trees)];
	struct eventdb_machine_options options = { sizeof(options),
						   trees[index] ? NULL : "alderlake" };
	const char *build = getenv("BUILD");
	char path[4096];

	if (machines[index])
		return machines[index];
	snprintf(path, sizeof(path), "%s/machines/%s", build ? build : "build",
		 trees[index] ? trees[index] : "");
	options.sysfs = trees[index] ? path : NULL;
	if (eventdb_machine_open(eventdb_builtin(), &options, &machines[index], NULL) < 0)
		abort();
	return machines[index];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (!size)
		return 0;

	cleanup(eventdb_attrs_free_at) struct eventdb_attrs *attrs = eventdb_attrs_new();
	autofree char *spec = strndup((const char *)data + 1, size - 1);
	char *device = strchr(spec, '\n'), text[SPELL_SIZE];
	struct eventdb_resolve_options options = { sizeof(options),
						   device && device[1] ? device + 1 : NULL };
	const struct eventdb_attr *attr;
	const struct eventdb_cpu *cpu;
	struct eventdb_error error;

	if (device)
		*device = '\0';
	eventdb_cpu_find(eventdb_builtin(), spec, &cpu, &error);
	if (eventdb_resolve(machine_at(data[0] % ARRAY_SIZE(trees)), spec, &options, attrs,
			    &error) < 0) {
		assert(error.message[0] && error.offset + error.length <= strlen(spec) + 1);
		assert(eventdb_attrs_count(attrs) == 0);
		return 0;
	}
	assert(eventdb_attrs_count(attrs) > 0);
	for (size_t i = 0; (attr = eventdb_attrs_at(attrs, i)); i++) {
		assert(attr->leader <= (int)i);
		assert(attr->leader < 0 ||
		       eventdb_attrs_at(attrs, (size_t)attr->leader)->leader == attr->leader);
		render_for_perf(attr, text, &error);
		render_as_raw(attr, text, &error);
		render_as_c(attr, text, &error);
	}
	return 0;
}
