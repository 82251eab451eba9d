/* PCIe transaction layer packets, as HiSilicon's PTT traces their headers. */
#ifndef EVENTDB_TLP_TLP_H
#define EVENTDB_TLP_TLP_H

#include "eventdb/base/error.h"
#include "eventdb/device/ptt-config.h"

#define TLP_MAX_LENGTH 1024
#define TLP_ID_SIZE 7 /* "01:00.0" */

enum tlp_kind {
	TLP_UNKNOWN,
	TLP_MRD,
	TLP_MRDLK,
	TLP_MWR,
	TLP_DMWR,
	TLP_FETCHADD,
	TLP_SWAP,
	TLP_CAS,
	TLP_IORD,
	TLP_IOWR,
	TLP_CFGRD0,
	TLP_CFGWR0,
	TLP_CFGRD1,
	TLP_CFGWR1,
	TLP_CPL,
	TLP_CPLD,
	TLP_CPLLK,
	TLP_CPLDLK,
	TLP_MSG,
	TLP_MSGD,
	TLP_KIND_COUNT
};

/* Which fields the header has after its first DW. */
enum tlp_shape {
	SHAPE_NONE,
	SHAPE_MEMORY,
	SHAPE_IO,
	SHAPE_CONFIG,
	SHAPE_COMPLETION,
	SHAPE_MESSAGE,
};

struct tlp_kind_row {
	char name[9];
	uint8_t shape;
	uint8_t type; /* enum ptt_type */
	bool has_data;
};

extern const struct tlp_kind_row tlp_kinds[TLP_KIND_COUNT];

enum tlp_routing {
	ROUTED_BY_ADDRESS = 1,
	ROUTED_BY_ID = 2
};

/* What every kind has is taken apart. The functions below read the rest from `header`. */
struct tlp {
	uint64_t offset;    /* of its entry in the file */
	uint64_t address;   /* if `has_address` */
	uint32_t header[4]; /* as on the wire; 4DW format leaves TC, Attr, AT, TD and EP as 0 */
	uint32_t prefix;    /* or 0 */
	uint32_t time;	    /* in the tracer's ticks */
	uint16_t length;    /* DWs carried or asked for; 0 for a kind that has none */
	uint16_t requester, tag;
	uint8_t kind, shape;
	bool has_address;
	bool is_4dw_format;
	bool so; /* a bit of 4DW format that is not documented */
};

enum entry_verdict {
	ENTRY_TLP,
	ENTRY_UNKNOWN,	/* a TLP of TLP_UNKNOWN kind */
	ENTRY_EMPTY,	/* all zeros: a part of the buffer that was never written */
	ENTRY_UNMARKED, /* no entry of 8DW format, so nothing in it can be trusted */
};

bool tlp_entry_is_marked(const uint8_t *entry);

/* Fills in all but `offset`, for the first two verdicts. */
enum entry_verdict tlp_decode(const uint8_t *entry, enum ptt_format format, struct tlp *tlp);

/* Decodes `count` entries from `offset` on, up to one that is no known TLP. Returns how many. */
size_t tlp_decode_run(const uint8_t *entry, size_t count, enum ptt_format format, uint64_t offset,
		      struct tlp *tlps);

/* `width` bits of a header DW, from bit `low` up. */
static inline unsigned tlp_bits(const struct tlp *tlp, unsigned dw, unsigned low, unsigned width)
{
	return tlp->header[dw] >> low & ((1U << width) - 1);
}

/* Any kind */
#define tlp_traffic_class(tlp) tlp_bits(tlp, 0, 20, 3)
#define tlp_attributes(tlp) (tlp_bits(tlp, 0, 18, 1) << 2 | tlp_bits(tlp, 0, 12, 2))
#define tlp_has_hint(tlp) tlp_bits(tlp, 0, 16, 1)
#define tlp_has_digest(tlp) tlp_bits(tlp, 0, 15, 1)
#define tlp_is_poisoned(tlp) tlp_bits(tlp, 0, 14, 1)
#define tlp_address_type(tlp) tlp_bits(tlp, 0, 10, 2)
#define tlp_has_pasid(tlp) ((tlp)->prefix >> 24 == 0x91)
#define tlp_pasid(tlp) ((tlp)->prefix & 0xfffff)
/* Requests */
#define tlp_first_be(tlp) tlp_bits(tlp, 1, 0, 4)
#define tlp_last_be(tlp) tlp_bits(tlp, 1, 4, 4)
/* Configuration requests, and for the target also messages routed by id */
#define tlp_target(tlp) tlp_bits(tlp, 2, 16, 16)
#define tlp_register(tlp) (tlp_bits(tlp, 2, 2, 10) << 2)
/* Completions */
#define tlp_completer(tlp) tlp_bits(tlp, 1, 16, 16)
#define tlp_status(tlp) tlp_bits(tlp, 1, 13, 3)
#define tlp_byte_count(tlp) (((tlp_bits(tlp, 1, 0, 12) - 1) & 0xfff) + 1)
#define tlp_lower_address(tlp) tlp_bits(tlp, 2, 0, 7)
/* Messages */
#define tlp_routing(tlp) tlp_bits(tlp, 0, 24, 3)
#define tlp_message_code(tlp) tlp_bits(tlp, 1, 0, 8)

/* In a memory read with a hint, their place holds a steering tag. Atomics have none. */
bool tlp_has_byte_enables(const struct tlp *tlp);

const char *tlp_status_name(unsigned status);
const char *tlp_routing_name(unsigned routing);
const char *tlp_message_name(unsigned code); /* NULL if we know none */

/* Writes TLP_ID_SIZE characters and no NUL, and returns their end. */
char *tlp_id_format(char *text, unsigned id);

#endif
