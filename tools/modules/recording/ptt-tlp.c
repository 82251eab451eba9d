/* A line for each TLP. A trace has millions, and printf would take most of the time. */
#include "eventdb/base/digits.h"
#include "tools/modules/recording/ptt-print.h"

#define LINE_SIZE 320

/* Where each column ends if it is aligned to the right, or else starts. */
enum {
	TIME_END = 10,
	KIND_START = 12,
	LENGTH_END = 25,
	REQUESTER_START = 27,
	TAG_END = 41,
	ADDRESS_START = 43,
	DETAILS_START = 58,
};

void tlp_print_heading(struct out *out)
{
	out_styled(out, STYLE_BOLD,
		   "      TIME  KIND       DW  REQUESTER  TAG  ADDRESS         DETAILS");
	out_char(out, '\n');
}

static inline char *put_text(char *at, const char *text)
{
	return mempcpy(at, text, strlen(text));
}

static inline void put_decimal_before(char *end, uint32_t value)
{
	do
		*--end = (char)('0' + value % 10);
	while (value /= 10);
}

static char *put_message(char *at, const struct tlp *tlp)
{
	const char *name = tlp_message_name(tlp_message_code(tlp));

	at = put_hex(put_text(at, " code="), tlp_message_code(tlp));
	if (name)
		at = put_text(put_text(at, " message="), name);
	at = put_text(put_text(at, " routing="), tlp_routing_name(tlp_routing(tlp)));
	if (tlp_routing(tlp) == ROUTED_BY_ID)
		at = tlp_id_format(put_text(at, " target="), tlp_target(tlp));
	return at;
}

static char *put_fields_of_kind(char *at, const struct tlp *tlp)
{
	if (tlp->shape == SHAPE_CONFIG) {
		at = tlp_id_format(put_text(at, " target="), tlp_target(tlp));
		at = put_hex(put_text(at, " register="), tlp_register(tlp));
	} else if (tlp->shape == SHAPE_COMPLETION) {
		at = put_text(put_text(at, " "), tlp_status_name(tlp_status(tlp)));
		at = tlp_id_format(put_text(at, " completer="), tlp_completer(tlp));
		at = put_decimal(put_text(at, " bytes="), tlp_byte_count(tlp));
		at = put_hex(put_text(at, " lower="), tlp_lower_address(tlp));
	} else if (tlp->shape == SHAPE_MESSAGE) {
		at = put_message(at, tlp);
	} else if (tlp->shape == SHAPE_NONE) {
		for (size_t i = 0; i < ARRAY_SIZE(tlp->header); i++)
			at = put_hex(put_text(at, i ? "," : " header="), tlp->header[i]);
	}
	if (tlp_has_byte_enables(tlp)) {
		at = put_hex(put_text(at, " be="), tlp_first_be(tlp));
		at = put_hex(put_text(at, ","), tlp_last_be(tlp));
	}
	return at;
}

/* These are most often 0, and are then left out. */
static char *put_rare_fields(char *at, const struct tlp *tlp)
{
	if (tlp_has_pasid(tlp))
		at = put_hex(put_text(at, " pasid="), tlp_pasid(tlp));
	else if (tlp->prefix)
		at = put_hex(put_text(at, " prefix="), tlp->prefix);
	if (tlp_traffic_class(tlp))
		at = put_decimal(put_text(at, " tc="), tlp_traffic_class(tlp));
	if (tlp_attributes(tlp))
		at = put_decimal(put_text(at, " attr="), tlp_attributes(tlp));
	if (tlp_address_type(tlp))
		at = put_decimal(put_text(at, " at="), tlp_address_type(tlp));
	if (tlp_has_hint(tlp))
		at = put_text(at, " th");
	if (tlp_has_digest(tlp))
		at = put_text(at, " td");
	if (tlp_is_poisoned(tlp))
		at = put_text(at, " poisoned");
	return tlp->so ? put_text(at, " so") : at;
}

void tlp_print(struct out *out, const struct tlp *tlp)
{
	char line[LINE_SIZE], *at = line + ADDRESS_START - 1;

	memset(line, ' ', 64);
	put_decimal_before(line + TIME_END, tlp->time);
	put_text(line + KIND_START, tlp_kinds[tlp->kind].name);
	if (tlp->kind != TLP_UNKNOWN) {
		put_decimal_before(line + LENGTH_END, tlp->length);
		tlp_id_format(line + REQUESTER_START, tlp->requester);
		put_decimal_before(line + TAG_END, tlp->tag);
	}
	/* With no address, the details take its place. */
	if (tlp->has_address) {
		at = put_hex(line + ADDRESS_START, tlp->address);
		if (at < line + DETAILS_START)
			at = line + DETAILS_START;
	}
	at = put_rare_fields(put_fields_of_kind(at, tlp), tlp);
	while (at[-1] == ' ')
		at--;
	*at++ = '\n';
	out_bytes(out, line, (size_t)(at - line));
}

static void print_fields_of_kind_json(struct out *out, const struct tlp *tlp)
{
	if (tlp_has_byte_enables(tlp)) {
		json_hex(out, "first_be", tlp_first_be(tlp));
		json_hex(out, "last_be", tlp_last_be(tlp));
	}
	if (tlp->shape == SHAPE_CONFIG) {
		json_pci_id(out, "target", tlp_target(tlp));
		json_hex(out, "register", tlp_register(tlp));
	} else if (tlp->shape == SHAPE_COMPLETION) {
		json_pci_id(out, "completer", tlp_completer(tlp));
		json_string(out, "status", tlp_status_name(tlp_status(tlp)));
		json_number(out, "byte_count", tlp_byte_count(tlp));
		json_hex(out, "lower_address", tlp_lower_address(tlp));
	} else if (tlp->shape == SHAPE_MESSAGE) {
		json_hex(out, "code", tlp_message_code(tlp));
		json_string(out, "message", tlp_message_name(tlp_message_code(tlp)));
		json_string(out, "routing", tlp_routing_name(tlp_routing(tlp)));
		if (tlp_routing(tlp) == ROUTED_BY_ID)
			json_pci_id(out, "target", tlp_target(tlp));
	} else if (tlp->shape == SHAPE_NONE) {
		json_open(out, "header", '[');
		for (size_t i = 0; i < ARRAY_SIZE(tlp->header); i++)
			json_hex(out, NULL, tlp->header[i]);
		json_close(out, ']');
	}
}

void tlp_print_json(struct out *out, const struct tlp *tlp)
{
	json_begin(out);
	json_string(out, "kind", tlp_kinds[tlp->kind].name);
	if (tlp->kind == TLP_UNKNOWN) {
		json_null(out, "length");
		json_null(out, "requester");
		json_null(out, "tag");
	} else {
		json_number(out, "length", tlp->length);
		json_pci_id(out, "requester", tlp->requester);
		json_number(out, "tag", tlp->tag);
	}
	if (tlp->has_address)
		json_hex(out, "address", tlp->address);
	else
		json_null(out, "address");
	json_number(out, "time", tlp->time);
	print_fields_of_kind_json(out, tlp);
	if (tlp_has_pasid(tlp))
		json_number(out, "pasid", tlp_pasid(tlp));
	else if (tlp->prefix)
		json_hex(out, "prefix", tlp->prefix);
	json_bool(out, "th", tlp_has_hint(tlp));
	if (tlp->is_4dw_format) {
		json_bool(out, "so", tlp->so);
	} else {
		json_number(out, "tc", tlp_traffic_class(tlp));
		json_number(out, "attr", tlp_attributes(tlp));
		json_number(out, "at", tlp_address_type(tlp));
		json_bool(out, "td", tlp_has_digest(tlp));
		json_bool(out, "poisoned", tlp_is_poisoned(tlp));
	}
	json_number(out, "offset", tlp->offset);
	json_end(out);
}
