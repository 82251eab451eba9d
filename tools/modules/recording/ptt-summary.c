/* The tables of ptt summary. */
#include <inttypes.h>
#include <stdio.h>

#include "eventdb/base/text.h"
#include "tools/modules/recording/ptt-print.h"

#define LABEL_SIZE 32
#define BAR_WIDTH 32

/* One table of traffic: `name` is its section and its key in JSON. */
struct section {
	const char *name, *heading;
	const struct tlp_totals *list;
	void (*label)(char text[LABEL_SIZE], uint64_t key);
};

static void label_kind(char text[LABEL_SIZE], uint64_t key)
{
	strcpy(text, tlp_kinds[key].name);
}

static void label_id(char text[LABEL_SIZE], uint64_t key)
{
	*tlp_id_format(text, (unsigned)key) = '\0';
}

static void label_page(char text[LABEL_SIZE], uint64_t key)
{
	snprintf(text, LABEL_SIZE, "0x%" PRIx64, key);
}

static void each_section(struct out *out, const struct summary *summary,
			 void (*print)(struct out *, const struct summary *,
				       const struct section *))
{
	print(out, summary, &(struct section){ "kind", "KIND", &summary->kinds, label_kind });
	print(out, summary,
	      &(struct section){ "requester", "REQUESTER", &summary->requesters, label_id });
	print(out, summary, &(struct section){ "page", "PAGE", &summary->pages, label_page });
}

static unsigned smallest_of(size_t size_class)
{
	return size_class ? (2U << size_class) + 4 : 4;
}

static unsigned largest_of(size_t size_class)
{
	return 4U << size_class;
}

static void print_heading(struct out *out, const char *first, const char *rest)
{
	out_char(out, '\n');
	out_style(out, STYLE_BOLD);
	out_printf(out, "%-18s %12s %s", first, "TLPS", rest);
	out_style(out, STYLE_PLAIN);
	out_char(out, '\n');
}

static void print_section(struct out *out, const struct summary *summary,
			  const struct section *section)
{
	char label[LABEL_SIZE];

	if (section->list->count)
		print_heading(out, section->heading, "  SHARE   PAYLOAD BYTES  REQUESTED BYTES");
	for (size_t i = 0; i < section->list->count; i++) {
		const struct tlp_total *row = &section->list->items[i];

		section->label(label, row->key);
		out_printf(out, "%-18s %12" PRIu64 " %6.2f%% %15" PRIu64 " %16" PRIu64 "\n", label,
			   row->tlps, 100.0 * (double)row->tlps / (double)summary->total.tlps,
			   row->bytes, row->requested);
	}
}

static void print_sizes(struct out *out, const struct summary *summary)
{
	uint64_t all = 0;

	for (size_t i = 0; i < SUMMARY_SIZE_CLASSES; i++)
		all += summary->size_classes[i];
	if (all)
		print_heading(out, "PAYLOAD BYTES", "  SHARE");
	for (size_t i = 0; i < SUMMARY_SIZE_CLASSES; i++) {
		const uint64_t tlps = summary->size_classes[i];
		char label[LABEL_SIZE] = "";

		if (!tlps)
			continue;
		if (smallest_of(i) < largest_of(i))
			text_append(label, sizeof(label), "%u-", smallest_of(i));
		text_append(label, sizeof(label), "%u", largest_of(i));
		out_printf(out, "%-18s %12" PRIu64 " %6.2f%%  ", label, tlps,
			   100.0 * (double)tlps / (double)all);
		out_repeat(out, "#", (size_t)((tlps * BAR_WIDTH + all - 1) / all));
		out_char(out, '\n');
	}
}

static void print_failures(struct out *out, const struct summary *summary)
{
	char requester[LABEL_SIZE], completer[LABEL_SIZE];

	if (!summary->failures.count) {
		out_string(out, "\nNo failed completion was traced.\n");
		return;
	}
	print_heading(out, "FAILED COMPLETIONS", " REQUESTER  COMPLETER  FIRST AT OFFSET");
	for (size_t i = 0; i < summary->failures.count; i++) {
		const struct failure *failure = &summary->failures.items[i];

		label_id(requester, failure->requester);
		label_id(completer, failure->completer);
		out_printf(out, "%-18s %12" PRIu64 "  %-10s %-10s %" PRIu64 "\n",
			   tlp_status_name(failure->status), failure->tlps, requester, completer,
			   failure->first_offset);
	}
}

void summary_print(struct out *out, const struct summary *summary, size_t page_count)
{
	const struct tlp_total *total = &summary->total;

	out_wrapf(out, 0, "%" PRIu64 " %s %" PRIu64 " bytes; reads ask for %" PRIu64 ".",
		  total->tlps, total->tlps == 1 ? "TLP carries" : "TLPs carry", total->bytes,
		  total->requested);
	out_char(out, '\n');
	each_section(out, summary, print_section);
	if (page_count > summary->pages.count)
		out_printf(out, "and %zu more; --top N shows them\n",
			   page_count - summary->pages.count);
	print_sizes(out, summary);
	print_failures(out, summary);
}

static void begin_object(struct out *out, const char *section)
{
	json_begin(out);
	json_string(out, "section", section);
}

static void end_with_traffic(struct out *out, const struct tlp_total *traffic)
{
	json_number(out, "tlps", traffic->tlps);
	json_number(out, "bytes", traffic->bytes);
	json_number(out, "requested", traffic->requested);
	json_end(out);
}

static void print_section_json(struct out *out, const struct summary *summary,
			       const struct section *section)
{
	char label[LABEL_SIZE];

	(void)summary;
	for (size_t i = 0; i < section->list->count; i++) {
		section->label(label, section->list->items[i].key);
		begin_object(out, section->name);
		json_string(out, section->name, label);
		end_with_traffic(out, &section->list->items[i]);
	}
}

void summary_print_json(struct out *out, const struct summary *summary, size_t page_count)
{
	begin_object(out, "total");
	json_number(out, "pages", page_count);
	end_with_traffic(out, &summary->total);
	each_section(out, summary, print_section_json);
	for (size_t i = 0; i < SUMMARY_SIZE_CLASSES; i++) {
		if (!summary->size_classes[i])
			continue;
		begin_object(out, "size");
		json_number(out, "min", smallest_of(i));
		json_number(out, "max", largest_of(i));
		json_number(out, "tlps", summary->size_classes[i]);
		json_end(out);
	}
	for (size_t i = 0; i < summary->failures.count; i++) {
		const struct failure *failure = &summary->failures.items[i];

		begin_object(out, "failure");
		json_string(out, "status", tlp_status_name(failure->status));
		json_pci_id(out, "requester", failure->requester);
		json_pci_id(out, "completer", failure->completer);
		json_number(out, "tlps", failure->tlps);
		json_number(out, "offset", failure->first_offset);
		json_end(out);
	}
}
