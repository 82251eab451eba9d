/*
 * Reading an XML file with libxml2. A file may have any number of elements at its top, as
 * Streamline's do. It may not have a DOCTYPE, so it has no entities to load or to expand.
 */
#ifndef EVENTDB_IMPORT_XML_FILE_H
#define EVENTDB_IMPORT_XML_FILE_H

#include <libxml/tree.h>

#include "eventdb/import/import.h"

#define XML_MAX_FILE_SIZE (8 << 20)
#define XML_MAX_ATTRIBUTES 1000 /* of one element */

DEFINE_CLEANUP(xmlDoc *, xmlFreeDoc)
#define autoxml cleanup(xmlFreeDoc_at)

/* Takes and parses a file. A failure names the file and the line. The caller frees `document`. */
int xml_file_read(struct import *import, struct found_file *file, xmlDoc **document,
		  struct eventdb_error *error);

/* The next element of that name at any depth below `top`, after `node`; NULL starts and ends. */
xmlNode *xml_next(const xmlNode *top, const xmlNode *node, const char *name);

/* Trimmed and borrowed from the document; empty if `node` is NULL or lacks it. */
struct slice xml_attribute(const xmlNode *node, const char *name);

/* The catalog's copy of the text inside an element, which may be NULL. */
const char *xml_text(struct catalog *catalog, const xmlNode *node);

/* `base` is as for slice_to_u64(). */
int xml_number(const xmlNode *node, const char *name, unsigned base, uint64_t *value,
	       struct eventdb_error *error);

/* Refuses an attribute, other than the space-separated `known`, that may hold a code. */
int xml_check_attributes(struct import *import, const xmlNode *node, const char *known,
			 struct eventdb_error *error);

/* Puts the file and the element's line before the message, and gives `result` back. */
int xml_blame(int result, const struct found_file *file, const xmlNode *node,
	      struct eventdb_error *error);

#endif
