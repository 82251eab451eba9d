/* What a HiSilicon PTT config asks for. Source: Documentation/trace/hisi-ptt.rst and its driver. */
#ifndef EVENTDB_DEVICE_PTT_CONFIG_H
#define EVENTDB_DEVICE_PTT_CONFIG_H

#include "eventdb/device/pci.h"
#include "eventdb/table/terms.h"

#define PTT_FILTER_PORTS 0x80000 /* the low 16 bits are a mask of root ports, and no requester */
#define PTT_TEXT_SIZE 160

enum ptt_type {
	PTT_POSTED = 1,
	PTT_NON_POSTED = 2,
	PTT_COMPLETION = 4
};
enum ptt_format {
	PTT_4DW,
	PTT_8DW
};

#define PTT_MAX_ENTRY_SIZE 32

/* The bytes that one TLP takes in a trace. */
static inline size_t ptt_entry_size(enum ptt_format format)
{
	return format == PTT_8DW ? PTT_MAX_ENTRY_SIZE : 16;
}

struct ptt_config {
	uint32_t filter;
	unsigned direction, type, format;
};

struct ptt_config ptt_config_split(uint64_t config);
uint64_t ptt_config_join(struct ptt_config config);

uint32_t ptt_port_filter(struct pci_address port);
uint32_t ptt_requester_filter(struct pci_address function);

/* Refuses, with the reason, what the driver or its documentation rules out. */
int ptt_config_check(struct ptt_config config, struct eventdb_error *error);

/* One field in words: "root ports with device number 0 or 2 (modulo 8)", "posted requests". */
void ptt_describe_filter(struct ptt_config config, char text[PTT_TEXT_SIZE]);
void ptt_describe_type(struct ptt_config config, char text[PTT_TEXT_SIZE]);
const char *ptt_describe_direction(struct ptt_config config);
const char *ptt_describe_format(struct ptt_config config);

/* Terms given as words. "inbound" has a number only once the format is known. Starts zeroed. */
struct ptt_words {
	bool is_inbound;
};

/* Sets the field of a term such as type=p+np. */
int ptt_word_apply(struct ptt_words *words, const struct term *term, uint64_t *config,
		   struct eventdb_error *error);
int ptt_words_finish(const struct ptt_words *words, uint64_t *config, struct eventdb_error *error);

#endif
