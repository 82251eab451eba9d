/* What there is to say about a match's event, be it a vendor's or only the kernel's. */
#ifndef EVENTDB_DECODE_DESCRIBE_H
#define EVENTDB_DECODE_DESCRIBE_H

#include "eventdb/decode/explain.h"
#include "eventdb/encode/spell.h"

const char *describe_match(const struct answer *answer, const struct reading *reading,
			   const struct match *match);

/* A string that any perf accepts; "" if Linux cannot count the event. */
void describe_for_perf(const struct answer *answer, const struct reading *reading,
		       const struct match *match, char text[SPELL_SIZE]);

/* The same for a person: by name where that is safe, and with the modifiers that the code adds. */
void describe_for_people(const struct answer *answer, const struct reading *reading,
			 const struct match *match, char text[SPELL_SIZE]);

/* "Linux 6.12, sapphirerapids/memory.json (v1.23)"; "" if only the kernel names it. */
void describe_source(const struct answer *answer, const struct match *match,
		     char text[EXPLAIN_SIZE]);

/* The vendor's public page for the CPU's events, or NULL if its address is not certain. */
const char *describe_vendor_page(const struct eventdb *db, const struct eventdb_pmu *pmu);

/* Who says what a READING_KERNEL is: "Linux 7.3" or "sysfs". */
void describe_mapping(const struct reading *reading, char text[EXPLAIN_SIZE]);

/* The event number as AMD's manuals write it, "PMCx1C3". */
void describe_pmc(uint64_t config, char text[EXPLAIN_SIZE]);

#endif
