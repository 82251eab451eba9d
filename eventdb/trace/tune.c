/* Reading and writing PTT's settings. Source: Documentation/trace/hisi-ptt.rst. */
#include "eventdb/trace/tune.h"

#include <fcntl.h>
#include <inttypes.h>

#include "eventdb/base/array.h"
#include "eventdb/base/cleanup.h"
#include "eventdb/table/suggest.h"

#define TUNE SYSFS_PMUS "/%s/tune"
#define MAX_LEVEL 2 /* the driver takes any larger number, and the device makes it this */

static const struct {
	char name[20], meaning[40];
} settings[] = {
	{ "qos_tx_cpl", "weight of outbound completions" },
	{ "qos_tx_np", "weight of outbound non-posted requests" },
	{ "qos_tx_p", "weight of outbound posted requests" },
	{ "rx_alloc_buf_level", "watermark of the inbound buffer" },
	{ "tx_alloc_buf_level", "watermark of the outbound buffer" },
};

int tune_names(const struct sysfs *sysfs, const char *pmu, struct arena *arena,
	       struct name_list *names, struct eventdb_error *error)
{
	int result = sysfs_list(sysfs, arena, names, error, TUNE, pmu);

	return result < 0 || names->count ? result
					  : error_set(error, -ENOENT, "%s has no settings", pmu);
}

const char *tune_meaning(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(settings); i++)
		if (strcmp(name, settings[i].name) == 0)
			return settings[i].meaning;
	return "";
}

static int find_name(struct slice name, const struct name_list *names, const char **found,
		     struct eventdb_error *error)
{
	struct suggestions suggestions = { .typed = name };

	for (size_t i = 0; i < names->count; i++) {
		if (slice_equals_nocase(name, names->names[i])) {
			*found = names->names[i];
			return 0;
		}
		suggest_consider(&suggestions, slice_of(names->names[i]));
	}
	error_describe(error, "there is no setting '%.*s'", SLICE_ARGS(name));
	if (!suggest_hint(&suggestions, error))
		error_hint(error, "'event-mon ptt tune' lists them");
	return -ENOENT;
}

int tune_parse(const char *text, const struct name_list *names, struct tune_request *request,
	       struct eventdb_error *error)
{
	const char *equals = strchrnul(text, '='), *name;
	uint64_t level = 0;
	int result = find_name(slice_trim(slice_between(text, equals)), names, &name, error);

	if (result < 0)
		return result;
	if (*equals &&
	    (slice_to_u64(slice_trim(slice_of(equals + 1)), 0, &level) < 0 || level > MAX_LEVEL))
		return error_set(error, -EINVAL, "the level of %s is 0, 1 or 2, not '%s'", name,
				 equals + 1);
	*request = (struct tune_request){ name, *equals, (unsigned)level };
	return 0;
}

static int explain(int code, const char *verb, const char *pmu, const char *name,
		   struct eventdb_error *error)
{
	error_set_errno(error, code, "cannot %s %s of %s", verb, name, pmu);
	if (code == -EACCES)
		error_hint(error, "only root may read and set these");
	else if (code == -ETIMEDOUT)
		error_hint(error, "the device did not answer the driver");
	return code;
}

int tune_read(const struct sysfs *sysfs, const char *pmu, const char *name, uint64_t *level,
	      struct eventdb_error *error)
{
	int result = sysfs_read_number(sysfs, level, error, TUNE "/%s", pmu, name);

	return result == 0 || result == -EINVAL ? result
						: explain(result, "read", pmu, name, error);
}

int tune_check_access(const struct sysfs *sysfs, const char *pmu, const char *name,
		      struct eventdb_error *error)
{
	autoclose int fd = sysfs_open(sysfs, O_WRONLY, NULL, TUNE "/%s", pmu, name);

	return fd < 0 ? explain(fd, "set", pmu, name, error) : 0;
}

int tune_write(const struct sysfs *sysfs, const char *pmu, const char *name, unsigned level,
	       struct eventdb_error *error)
{
	autoclose int fd = sysfs_open(sysfs, O_WRONLY | O_TRUNC, NULL, TUNE "/%s", pmu, name);
	uint64_t now;

	if (fd < 0 || dprintf(fd, "%u\n", level) < 0)
		return explain(fd < 0 ? fd : -errno, "set", pmu, name, error);

	int result = tune_read(sysfs, pmu, name, &now, error);

	if (result == 0 && now != level)
		return error_set(error, -EIO, "%s of %s was set to %u, but reads back as %" PRIu64,
				 name, pmu, level, now);
	return result;
}
