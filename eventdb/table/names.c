/* Other spellings of event and PMU names. */
#include "eventdb/table/names.h"

#include <stdio.h>

bool event_name_from_perfmon(struct slice name, char linux_name[EVENT_NAME_MAX + 1])
{
	struct slice request;

	if (name.length > EVENT_NAME_MAX || !slice_skip_nocase(&name, "OFFCORE_RESPONSE"))
		return false;
	if (slice_skip(&name, "_0.")) {
		snprintf(linux_name, EVENT_NAME_MAX + 1, "OFFCORE_RESPONSE.%.*s", SLICE_ARGS(name));
		return true;
	}
	if (!slice_skip_nocase(&name, ":request=") || !slice_split(&name, ':', &request) ||
	    !slice_skip_nocase(&name, "response="))
		return false;
	snprintf(linux_name, EVENT_NAME_MAX + 1, "OFFCORE_RESPONSE.%.*s.%.*s", SLICE_ARGS(request),
		 SLICE_ARGS(name));
	return true;
}

/* "_3", "0_2", or an address in hex such as "_21a80". */
static bool is_instance_suffix(struct slice suffix)
{
	bool has_digit = false, has_letter = false;

	for (size_t i = 0; i < suffix.length; i++) {
		char c = suffix.start[i];

		if (!ascii_is_hex(c) && c != '_')
			return false;
		has_digit |= ascii_is_digit(c);
		has_letter |= ascii_is_letter(c);
	}
	return has_digit && (!has_letter || (suffix.start[0] == '_' && suffix.length > 3));
}

bool pmu_name_is_of_kind(struct slice name, struct slice kind)
{
	size_t at = 0;
	bool after_digit = false;

	slice_skip(&name, "uncore_");
	slice_skip(&kind, "uncore_");
	for (size_t i = 0; i < kind.length; i++) {
		/* perf's tables write hisi_sccl,l3c. */
		char wanted = (char)(kind.start[i] == ',' ? '_' : kind.start[i]);

		while (wanted == '_' && !after_digit && at < name.length &&
		       ascii_is_digit(name.start[at]))
			at++;
		if (at == name.length || (name.start[at] == ',' ? '_' : name.start[at]) != wanted)
			return false;
		after_digit = ascii_is_digit(wanted);
		at++;
	}
	if (at == name.length)
		return true;
	/* uncore_iio_10 is no instance of uncore_iio_1. */
	if (after_digit && name.start[at] != '_')
		return false;
	return is_instance_suffix(slice_from(name, at));
}

void pmu_kind_for_perf(const char *kind, char *text, size_t size)
{
	const char *unit = strrchr(kind, '_');

	if (strncmp(kind, "hisi_s", strlen("hisi_s")) == 0 && unit != strchr(kind, '_'))
		snprintf(text, size, "%.*s*%s*", (int)(unit - kind), kind, unit);
	else
		snprintf(text, size, "%s", kind);
}
