/*
 * Trace entries. Source: Linux, Documentation/trace/hisi-ptt.rst. Each DW is little-endian.
 *
 *   8DW   marker, prefix, header DW0 to DW3, reserved, time
 *   4DW   Fmt 31:30, Type 29:25, T9 24, T8 23, TH 22, SO 21, Length 20:11, time 10:0;
 *         then header DW1 to DW3
 *
 * Header DW0 has Fmt 31:29, Type 28:24, T9 23, T8 19, TH 16 and Length 9:0.
 */
#include "eventdb/tlp/tlp.h"

#include "eventdb/base/array.h"
#include "eventdb/base/digits.h"
#include "eventdb/recording/cursor.h"

#define MARKER 0xfffff800
#define FMT_4DW_HEADER (1U << 29)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define ADDRESSED_SHAPES (1 << SHAPE_MEMORY | 1 << SHAPE_IO)

const struct tlp_kind_row tlp_kinds[TLP_KIND_COUNT] = {
	[TLP_UNKNOWN] = { "Unknown", SHAPE_NONE },
	[TLP_MRD] = { "MRd", SHAPE_MEMORY, PTT_NON_POSTED },
	[TLP_MRDLK] = { "MRdLk", SHAPE_MEMORY, PTT_NON_POSTED },
	[TLP_MWR] = { "MWr", SHAPE_MEMORY, PTT_POSTED, true },
	[TLP_DMWR] = { "DMWr", SHAPE_MEMORY, PTT_NON_POSTED, true },
	[TLP_FETCHADD] = { "FetchAdd", SHAPE_MEMORY, PTT_NON_POSTED, true },
	[TLP_SWAP] = { "Swap", SHAPE_MEMORY, PTT_NON_POSTED, true },
	[TLP_CAS] = { "CAS", SHAPE_MEMORY, PTT_NON_POSTED, true },
	[TLP_IORD] = { "IORd", SHAPE_IO, PTT_NON_POSTED },
	[TLP_IOWR] = { "IOWr", SHAPE_IO, PTT_NON_POSTED, true },
	[TLP_CFGRD0] = { "CfgRd0", SHAPE_CONFIG, PTT_NON_POSTED },
	[TLP_CFGWR0] = { "CfgWr0", SHAPE_CONFIG, PTT_NON_POSTED, true },
	[TLP_CFGRD1] = { "CfgRd1", SHAPE_CONFIG, PTT_NON_POSTED },
	[TLP_CFGWR1] = { "CfgWr1", SHAPE_CONFIG, PTT_NON_POSTED, true },
	[TLP_CPL] = { "Cpl", SHAPE_COMPLETION, PTT_COMPLETION },
	[TLP_CPLD] = { "CplD", SHAPE_COMPLETION, PTT_COMPLETION, true },
	[TLP_CPLLK] = { "CplLk", SHAPE_COMPLETION, PTT_COMPLETION },
	[TLP_CPLDLK] = { "CplDLk", SHAPE_COMPLETION, PTT_COMPLETION, true },
	[TLP_MSG] = { "Msg", SHAPE_MESSAGE, PTT_POSTED },
	[TLP_MSGD] = { "MsgD", SHAPE_MESSAGE, PTT_POSTED, true },
};

/* By Fmt and Type, the header's first byte. */
static const uint8_t kind_of[256] = {
	[0x00] = TLP_MRD,	   [0x20] = TLP_MRD,	       [0x01] = TLP_MRDLK,
	[0x21] = TLP_MRDLK,	   [0x40] = TLP_MWR,	       [0x60] = TLP_MWR,
	[0x5b] = TLP_DMWR,	   [0x7b] = TLP_DMWR,	       [0x4c] = TLP_FETCHADD,
	[0x6c] = TLP_FETCHADD,	   [0x4d] = TLP_SWAP,	       [0x6d] = TLP_SWAP,
	[0x4e] = TLP_CAS,	   [0x6e] = TLP_CAS,	       [0x02] = TLP_IORD,
	[0x42] = TLP_IOWR,	   [0x04] = TLP_CFGRD0,	       [0x44] = TLP_CFGWR0,
	[0x05] = TLP_CFGRD1,	   [0x45] = TLP_CFGWR1,	       [0x0a] = TLP_CPL,
	[0x4a] = TLP_CPLD,	   [0x0b] = TLP_CPLLK,	       [0x4b] = TLP_CPLDLK,
	[0x30 ... 0x37] = TLP_MSG, [0x70 ... 0x77] = TLP_MSGD,
};

static uint32_t dw_at(const uint8_t *entry, size_t index)
{
	return load_u32(entry + 4 * index, false);
}

bool tlp_entry_is_marked(const uint8_t *entry)
{
	return (dw_at(entry, 0) & MARKER) == MARKER;
}

/* Moves the fields of a 4DW entry's first DW to where a header has them. */
static uint32_t header_from_4dw(uint32_t dw)
{
	return (dw >> 25) << 24 | (dw >> 24 & 1) << 23 | (dw >> 23 & 1) << 19 |
	       (dw >> 22 & 1) << 16 | (dw >> 11 & 0x3ff);
}

/* Kinds follow each other at random, so a branch on one would often be mispredicted. */
static ALWAYS_INLINE enum entry_verdict take_apart(struct tlp *tlp, uint32_t dw0,
						   const uint8_t *rest)
{
	const uint32_t dw1 = dw_at(rest, 0), dw2 = dw_at(rest, 1), dw3 = dw_at(rest, 2);
	const uint8_t kind = kind_of[dw0 >> 24], shape = tlp_kinds[kind].shape;
	const uint32_t owner = shape == SHAPE_COMPLETION ? dw2 : dw1;
	const bool has_length = tlp_kinds[kind].has_data | (tlp_kinds[kind].type == PTT_NON_POSTED);
	const bool is_addressed_message = (dw0 >> 24 & ~0x40U) == (0x30 | ROUTED_BY_ADDRESS);

	tlp->header[0] = dw0;
	tlp->header[1] = dw1;
	tlp->header[2] = dw2;
	tlp->header[3] = dw3;
	tlp->kind = kind;
	tlp->shape = shape;
	/* A Length of 0 stands for the largest. */
	tlp->length = has_length * ((dw0 - 1) % TLP_MAX_LENGTH + 1);
	tlp->requester = owner >> 16;
	tlp->tag = (dw0 >> 23 & 1) << 9 | (dw0 >> 19 & 1) << 8 | (owner >> 8 & 0xff);
	tlp->has_address = (ADDRESSED_SHAPES >> shape & 1) | is_addressed_message;
	/* The two lowest bits hold a hint. */
	tlp->address =
		((uint64_t)dw2 << 32 | dw3) >> (dw0 & FMT_4DW_HEADER ? 0 : 32) & ~(uint64_t)3;
	return kind == TLP_UNKNOWN ? ENTRY_UNKNOWN : ENTRY_TLP;
}

static ALWAYS_INLINE enum entry_verdict decode(const uint8_t *entry, enum ptt_format format,
					       struct tlp *tlp)
{
	static const uint8_t zeros[PTT_MAX_ENTRY_SIZE];
	const uint32_t first = dw_at(entry, 0);
	const bool is_4dw = format == PTT_4DW;

	if (!first && memcmp(entry, zeros, ptt_entry_size(format)) == 0)
		return ENTRY_EMPTY;
	if (!is_4dw && !tlp_entry_is_marked(entry))
		return ENTRY_UNMARKED;
	tlp->is_4dw_format = is_4dw;
	tlp->so = is_4dw & first >> 21;
	tlp->prefix = is_4dw ? 0 : dw_at(entry, 1);
	tlp->time = is_4dw ? first & 0x7ff : dw_at(entry, 7);
	return take_apart(tlp, is_4dw ? header_from_4dw(first) : dw_at(entry, 2),
			  entry + (is_4dw ? 4 : 12));
}

enum entry_verdict tlp_decode(const uint8_t *entry, enum ptt_format format, struct tlp *tlp)
{
	return decode(entry, format, tlp);
}

static ALWAYS_INLINE size_t decode_run(const uint8_t *entry, size_t count, enum ptt_format format,
				       uint64_t offset, struct tlp *tlps)
{
	const size_t size = ptt_entry_size(format);
	size_t i = 0;

	for (; i < count && decode(entry + i * size, format, &tlps[i]) == ENTRY_TLP; i++)
		tlps[i].offset = offset + i * size;
	return i;
}

size_t tlp_decode_run(const uint8_t *entry, size_t count, enum ptt_format format, uint64_t offset,
		      struct tlp *tlps)
{
	/* A constant lets the compiler make a loop for each format. */
	return format == PTT_8DW ? decode_run(entry, count, PTT_8DW, offset, tlps)
				 : decode_run(entry, count, PTT_4DW, offset, tlps);
}

bool tlp_has_byte_enables(const struct tlp *tlp)
{
	if (tlp->shape != SHAPE_MEMORY)
		return tlp->shape == SHAPE_IO || tlp->shape == SHAPE_CONFIG;
	if (tlp->kind == TLP_FETCHADD || tlp->kind == TLP_SWAP || tlp->kind == TLP_CAS)
		return false;
	return tlp->kind == TLP_MWR || !tlp_has_hint(tlp);
}

const char *tlp_status_name(unsigned status)
{
	static const char names[8][12] = { "success", "unsupported", "retry",	   "reserved-3",
					   "abort",   "reserved-5",  "reserved-6", "reserved-7" };

	return names[status % 8];
}

const char *tlp_routing_name(unsigned routing)
{
	static const char names[8][12] = { "to-root", "by-address", "by-id",	  "broadcast",
					   "local",   "gathered",   "reserved-6", "reserved-7" };

	return names[routing % 8];
}

const char *tlp_message_name(unsigned code)
{
	static const struct {
		uint8_t code;
		char name[23];
	} messages[] = {
		{ 0x00, "Unlock" },
		{ 0x01, "Invalidate_Request" },
		{ 0x02, "Invalidate_Completion" },
		{ 0x04, "Page_Request" },
		{ 0x05, "PRG_Response" },
		{ 0x10, "LTR" },
		{ 0x12, "OBFF" },
		{ 0x14, "PM_Active_State_Nak" },
		{ 0x18, "PM_PME" },
		{ 0x19, "PME_Turn_Off" },
		{ 0x1b, "PME_TO_Ack" },
		{ 0x20, "Assert_INTA" },
		{ 0x21, "Assert_INTB" },
		{ 0x22, "Assert_INTC" },
		{ 0x23, "Assert_INTD" },
		{ 0x24, "Deassert_INTA" },
		{ 0x25, "Deassert_INTB" },
		{ 0x26, "Deassert_INTC" },
		{ 0x27, "Deassert_INTD" },
		{ 0x30, "ERR_COR" },
		{ 0x31, "ERR_NONFATAL" },
		{ 0x33, "ERR_FATAL" },
		{ 0x50, "Set_Slot_Power_Limit" },
		{ 0x52, "PTM_Request" },
		{ 0x53, "PTM_Response" },
		{ 0x7e, "Vendor_Defined_0" },
		{ 0x7f, "Vendor_Defined_1" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(messages); i++)
		if (messages[i].code == code)
			return messages[i].name;
	return NULL;
}

char *tlp_id_format(char *text, unsigned id)
{
	*put_hex_digits(text, id >> 8, 2) = ':';
	*put_hex_digits(text + 3, id >> 3 & 0x1f, 2) = '.';
	return put_hex_digits(text + 6, id & 7, 1);
}
