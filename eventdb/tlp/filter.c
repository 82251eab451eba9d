/* Reading a filter's values, and testing TLPs against them. */
#include "eventdb/tlp/filter.h"

#include <stdlib.h>

#include "eventdb/base/text.h"

static unsigned type_named(struct slice text)
{
	static const struct {
		char name[11];
		uint8_t type;
	} types[] = { { "posted", PTT_POSTED },
		      { "non-posted", PTT_NON_POSTED },
		      { "completion", PTT_COMPLETION } };

	for (size_t i = 0; i < ARRAY_SIZE(types); i++)
		if (slice_equals_nocase(text, types[i].name))
			return types[i].type;
	return 0;
}

int tlp_filter_add_kind(struct tlp_filter *filter, struct slice text, struct eventdb_error *error)
{
	const unsigned type = type_named(text);
	char names[sizeof(error->hint)] = "";
	uint32_t kinds = 0;

	for (unsigned kind = 0; kind < TLP_KIND_COUNT; kind++) {
		if ((tlp_kinds[kind].type & type) ||
		    slice_equals_nocase(text, tlp_kinds[kind].name))
			kinds |= 1U << kind;
		if (kind != TLP_UNKNOWN)
			text_append(names, sizeof(names), "%s, ", tlp_kinds[kind].name);
	}
	filter->kinds |= kinds;
	if (kinds)
		return 0;
	error_describe(error, "'%.*s' is not a kind of TLP", SLICE_ARGS(text));
	error_hint(error, "choose from %sposted, non-posted and completion", names);
	return -EINVAL;
}

int tlp_filter_add_requester(struct tlp_filter *filter, struct slice text,
			     struct eventdb_error *error)
{
	struct pci_address address;

	if (!pci_address_parse(text, &address))
		return error_set(error, -EINVAL, "'%.*s' is not a PCI address such as 01:00.0",
				 SLICE_ARGS(text));

	uint16_t *requester = array_push(&filter->requesters);

	if (!requester)
		return error_no_memory(error);
	*requester = (uint16_t)ptt_requester_filter(address);
	return 0;
}

static bool parse_range(struct slice text, struct address_range *range)
{
	const char *plus = memchr(text.start, '+', text.length);
	const char *sign = plus ? plus : memchr(text.start, '-', text.length);
	const struct slice first = sign ? slice_between(text.start, sign) : text;
	const struct slice second = sign ? slice_between(sign + 1, slice_end(text)) : text;

	if (slice_to_u64(slice_trim(first), 16, &range->first) < 0 ||
	    slice_to_u64(slice_trim(second), plus ? 0 : 16, &range->last) < 0 ||
	    (plus && !range->last))
		return false;
	if (plus)
		range->last += range->first - 1;
	return range->first <= range->last;
}

int tlp_filter_add_range(struct tlp_filter *filter, struct slice text, struct eventdb_error *error)
{
	struct address_range range;

	if (!parse_range(text, &range)) {
		error_describe(error, "'%.*s' is not a range of addresses", SLICE_ARGS(text));
		error_hint(error, "write 0x4000, 0x4000-0x4fff or 0x4000+4096");
		return -EINVAL;
	}
	if (array_reserve(&filter->ranges, 1) < 0)
		return error_no_memory(error);
	filter->ranges.items[filter->ranges.count++] = range;
	return 0;
}

static bool passes_requester(const struct tlp_filter *filter, const struct tlp *tlp)
{
	for (size_t i = 0; i < filter->requesters.count; i++)
		if (tlp->kind != TLP_UNKNOWN && tlp->requester == filter->requesters.items[i])
			return true;
	return !filter->requesters.count;
}

static bool passes_range(const struct tlp_filter *filter, const struct tlp *tlp)
{
	for (size_t i = 0; i < filter->ranges.count && tlp->has_address; i++) {
		const struct address_range *range = &filter->ranges.items[i];

		if (tlp->address <= range->last && (tlp->address >= range->first ||
						    range->first - tlp->address < 4U * tlp->length))
			return true;
	}
	return !filter->ranges.count;
}

size_t tlp_filter_apply(const struct tlp_filter *filter, struct tlp *tlps, size_t count)
{
	size_t kept = 0;

	if (!filter->kinds && !filter->requesters.count && !filter->ranges.count)
		return count;
	for (const struct tlp *tlp = tlps; tlp < tlps + count; tlp++)
		if ((!filter->kinds || filter->kinds >> tlp->kind & 1) &&
		    passes_requester(filter, tlp) && passes_range(filter, tlp))
			tlps[kept++] = *tlp;
	return kept;
}

void tlp_filter_release(struct tlp_filter *filter)
{
	free(filter->requesters.items);
	free(filter->ranges.items);
}
