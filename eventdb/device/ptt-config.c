/* PTT's four fields: their words, their meanings and their rules. */
#include "eventdb/device/ptt-config.h"

#include "eventdb/base/array.h"
#include "eventdb/base/text.h"

#define ALL_TYPES (PTT_POSTED | PTT_NON_POSTED | PTT_COMPLETION)
#define OUTBOUND 1
#define INBOUND_8DW 2

static const struct {
	char word[4], text[20];
} types[] = { { "p", "posted requests" },
	      { "np", "non-posted requests" },
	      { "cpl", "completions" } };

static const char directions[2][4][88] = {
	[PTT_4DW] = { "inbound", "outbound",
		      "outbound, and inbound requests and peer-to-peer completions (CPL B)",
		      "outbound, and inbound completions other than peer-to-peer (CPL A)" },
	[PTT_8DW] = { "reserved", "outbound",
		      "inbound requests and peer-to-peer completions (CPL B)",
		      "inbound completions other than peer-to-peer (CPL A)" },
};

struct ptt_config ptt_config_split(uint64_t config)
{
	return (struct ptt_config){ config & 0xfffff, config >> 20 & 0xf, config >> 24 & 0xff,
				    config >> 32 & 0xf };
}

uint64_t ptt_config_join(struct ptt_config config)
{
	return config.filter | config.direction << 20 | (uint64_t)config.type << 24 |
	       (uint64_t)config.format << 32;
}

/* Keeps whatever a newer driver has above the four fields. */
static void store(uint64_t *config, struct ptt_config fields)
{
	*config = (*config & ~ptt_config_join(ptt_config_split(UINT64_MAX))) |
		  ptt_config_join(fields);
}

uint32_t ptt_port_filter(struct pci_address port)
{
	return PTT_FILTER_PORTS | 1U << (port.device & 7) * 2;
}

uint32_t ptt_requester_filter(struct pci_address function)
{
	return (uint32_t)(function.bus << 8 | function.device << 3 | function.function);
}

static int refuse(struct eventdb_error *error, const char *reason, const char *hint)
{
	error_describe(error, "%s", reason);
	error_hint(error, "%s", hint);
	return -EINVAL;
}

int ptt_config_check(struct ptt_config config, struct eventdb_error *error)
{
	bool has_outbound =
		config.direction == OUTBOUND || (config.format == PTT_4DW && config.direction);

	if (config.format > PTT_8DW)
		return refuse(error, "PTT's format is 0 or 1", "write format=4dw or format=8dw");
	if (config.direction > 3)
		return refuse(error, "PTT's direction is 0 to 3",
			      "write direction=inbound or direction=outbound");
	if (!config.type || config.type > ALL_TYPES)
		return refuse(error, "PTT needs a type from 1 to 7",
			      "write type=p, np or cpl, or join them: type=p+np");
	if (config.format == PTT_8DW && !config.direction)
		return refuse(error, "PTT's direction 0 is reserved in the 8DW format",
			      "write direction=inbound, or 1 to 3");
	if (has_outbound && config.type & (config.type - 1))
		return refuse(error, "PTT traces only one type of outbound TLP at a time",
			      "choose one of type=p, np and cpl");
	if (config.format == PTT_8DW && config.direction == 3 && !(config.type & PTT_COMPLETION))
		return refuse(error, "PTT's direction 3 traces only completions in the 8DW format",
			      "write type=cpl, or direction=inbound for requests");
	if (config.filter & PTT_FILTER_PORTS && !(config.filter & 0xffff))
		return refuse(error, "PTT's filter selects no root port",
			      "name a port with --device");
	if (config.filter & PTT_FILTER_PORTS && config.filter & 0xaaaa)
		return refuse(error, "PTT's filter has a root port only at each even bit",
			      "name the ports with --device");
	return 0;
}

void ptt_describe_filter(struct ptt_config config, char text[PTT_TEXT_SIZE])
{
	size_t count = (size_t)__builtin_popcount(config.filter & 0x5555), shown = 0;

	text[0] = '\0';
	if (!(config.filter & PTT_FILTER_PORTS)) {
		text_append(text, PTT_TEXT_SIZE, "requester %02x:%02x.%x",
			    config.filter >> 8 & 0xff, config.filter >> 3 & 0x1f,
			    config.filter & 7);
		return;
	}
	text_append(text, PTT_TEXT_SIZE, "%s",
		    count ? "root ports with device number " : "no root port");
	for (unsigned device = 0; device < 8; device++)
		if (config.filter >> 2 * device & 1)
			text_append(text, PTT_TEXT_SIZE, "%s%u",
				    text_separator(shown++, count, " or "), device);
	if (count)
		text_append(text, PTT_TEXT_SIZE, " (modulo 8)");
}

void ptt_describe_type(struct ptt_config config, char text[PTT_TEXT_SIZE])
{
	size_t count = (size_t)__builtin_popcount(config.type & ALL_TYPES), shown = 0;

	text[0] = '\0';
	for (size_t i = 0; i < ARRAY_SIZE(types); i++)
		if (config.type >> i & 1)
			text_append(text, PTT_TEXT_SIZE, "%s%s",
				    text_separator(shown++, count, " and "), types[i].text);
	if (!count)
		text_append(text, PTT_TEXT_SIZE, "no TLPs");
}

const char *ptt_describe_direction(struct ptt_config config)
{
	return config.format <= PTT_8DW && config.direction <= 3
		       ? directions[config.format][config.direction]
		       : "undefined";
}

const char *ptt_describe_format(struct ptt_config config)
{
	if (config.format > PTT_8DW)
		return "undefined";
	return config.format == PTT_8DW ? "8DW" : "4DW";
}

static bool parse_types(struct slice words, unsigned *type)
{
	struct slice word;

	if (!words.length || slice_end(words)[-1] == '+')
		return false;
	for (*type = 0; slice_split(&words, '+', &word);) {
		size_t i = 0;

		while (i < ARRAY_SIZE(types) &&
		       !slice_equals_nocase(slice_trim(word), types[i].word))
			i++;
		if (i == ARRAY_SIZE(types))
			return false;
		*type |= 1U << i;
	}
	return true;
}

int ptt_word_apply(struct ptt_words *words, const struct term *term, uint64_t *config,
		   struct eventdb_error *error)
{
	struct ptt_config fields = ptt_config_split(*config);
	struct slice word = term->value;

	if (slice_equals(term->name, "type")) {
		if (!parse_types(word, &fields.type))
			return error_set(error, -EINVAL,
					 "type is a number, or p, np and cpl joined by '+'");
	} else if (slice_equals(term->name, "format")) {
		if (!slice_equals_nocase(word, "4dw") && !slice_equals_nocase(word, "8dw"))
			return error_set(error, -EINVAL, "format is a number, 4dw or 8dw");
		fields.format = word.start[0] == '8' ? PTT_8DW : PTT_4DW;
	} else if (slice_equals(term->name, "direction")) {
		words->is_inbound = slice_equals_nocase(word, "inbound");
		if (!words->is_inbound && !slice_equals_nocase(word, "outbound"))
			return error_set(error, -EINVAL,
					 "direction is a number, inbound or outbound");
		fields.direction = OUTBOUND;
	} else {
		return term_number(term, &(uint64_t){ 0 }, error);
	}
	store(config, fields);
	return 0;
}

int ptt_words_finish(const struct ptt_words *words, uint64_t *config, struct eventdb_error *error)
{
	struct ptt_config fields = ptt_config_split(*config);

	if (!words->is_inbound)
		return 0;
	if (fields.format == PTT_8DW && fields.type & PTT_COMPLETION)
		return refuse(
			error,
			"in the 8DW format, inbound completions are either direction 2 or direction 3",
			"direction=2 has requests and peer-to-peer completions (CPL B), direction=3 all other completions (CPL A)");
	fields.direction = fields.format == PTT_8DW ? INBOUND_8DW : 0;
	store(config, fields);
	return 0;
}
