/* libxml2, kept to the file itself and to time and memory in proportion to it. */
#include "eventdb/import/xml-file.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

#include "eventdb/import/json-file.h"

/* The file goes inside this element, where a DOCTYPE is a syntax error. */
#define WRAPPER "end-of-file"

#if LIBXML_VERSION >= 21200
typedef const xmlError parse_error;
#else
typedef xmlError parse_error;
#endif

DEFINE_CLEANUP(xmlParserCtxt *, xmlFreeParserCtxt)

struct fault {
	int line; /* 0 while there is none */
	char message[120];
};

/* What follows the first error is only its echo. */
static void note_fault(void *context, parse_error *reported)
{
	struct fault *fault = ((xmlParserCtxt *)context)->_private;
	const char *message = reported->message ?: "unknown error";

	if (fault->line || reported->level < XML_ERR_ERROR)
		return;
	fault->line = reported->line > 0 ? reported->line : 1;
	snprintf(fault->message, sizeof(fault->message), "%.*s", (int)strcspn(message, "\n"),
		 message);
}

/* libxml2 compares each of an element's attributes with all before it. No value can hold a '<'. */
static int check_limits(const struct found_file *file, struct slice text,
			struct eventdb_error *error)
{
	size_t quotes = 0;

	if (!slice_trim(text).length)
		return error_set(error, -EINVAL, "%s is empty", file->shown);
	if (text.length > XML_MAX_FILE_SIZE)
		return error_set(error, -EFBIG, "%s is larger than the limit of %d MiB for XML",
				 file->shown, XML_MAX_FILE_SIZE >> 20);
	for (const char *at = text.start; at < slice_end(text); at++) {
		quotes = *at == '<' ? 0 : quotes + (*at == '"' || *at == '\'');
		if (quotes > 2 * XML_MAX_ATTRIBUTES)
			return error_set(error, -E2BIG,
					 "%s: line %zu: an element has more than %d attributes",
					 file->shown, import_line_at(text, at), XML_MAX_ATTRIBUTES);
	}
	return 0;
}

/* An XML declaration stays in front. Every line keeps its number. -1 if memory ran out. */
static int wrap(struct slice text, char **wrapped)
{
	struct slice rest = slice_trim(text), declaration = { rest.start, 0 };
	struct slice blank = slice_between(text.start, rest.start);
	const char *end = strncmp(rest.start, "<?xml", 5) == 0 ? strstr(rest.start, "?>") : NULL;

	if (end)
		declaration = slice_between(rest.start, end + 2);
	rest = slice_from(rest, declaration.length);

	int length = asprintf(wrapped, "%.*s%.*s<" WRAPPER ">%.*s</" WRAPPER ">",
			      SLICE_ARGS(declaration), SLICE_ARGS(blank), SLICE_ARGS(rest));

	if (length < 0)
		*wrapped = NULL;
	return length;
}

static int report(const struct found_file *file, struct slice text, const struct fault *fault,
		  struct eventdb_error *error)
{
	const char *doctype = strstr(text.start, "<!DOCTYPE");

	if (doctype && import_line_at(text, doctype) <= (size_t)fault->line) {
		error_describe(error,
			       "%s: line %zu: a DOCTYPE is not read, as it can define entities",
			       file->shown, import_line_at(text, doctype));
		error_hint(error, "remove it; event files need none");
		return -EINVAL;
	}
	if (strstr(fault->message, "Excessive depth"))
		return error_set(error, -E2BIG, "%s: line %d: XML nests deeper than 256",
				 file->shown, fault->line);
	return error_set(error, -EINVAL, "%s: line %d: bad XML: %s", file->shown, fault->line,
			 strstr(fault->message, "and " WRAPPER) ? "the file ends too soon"
								: fault->message);
}

int xml_file_read(struct import *import, struct found_file *file, xmlDoc **document,
		  struct eventdb_error *error)
{
	autofree char *wrapped = NULL;
	struct fault fault = { 0 };
	struct slice text;
	int result;

	if ((result = import_read(import, file, &text, error)) < 0 ||
	    (result = check_limits(file, text, error)) < 0)
		return result;

	cleanup(xmlFreeParserCtxt_at) xmlParserCtxt *parser = xmlNewParserCtxt();
	int length = wrap(text, &wrapped);

	if (!parser || length < 0)
		return error_no_memory(error);
	parser->_private = &fault;
	parser->sax->serror = note_fault;

	autoxml xmlDoc *parsed = xmlCtxtReadMemory(parser, wrapped, length, NULL, NULL,
						   XML_PARSE_NONET | XML_PARSE_BIG_LINES);

	if (fault.line)
		return report(file, text, &fault, error);
	if (!parsed)
		return error_set(error, -EINVAL, "%s: bad XML", file->shown);
	*document = take(parsed);
	return 0;
}

xmlNode *xml_next(const xmlNode *top, const xmlNode *node, const char *name)
{
	/* An element that was found is not searched again, so nesting cannot multiply the work. */
	bool may_enter = !node;
	xmlNode *at = (xmlNode *)(node ?: top);

	do {
		if (may_enter && at->children) {
			at = at->children;
		} else {
			while (at != top && !at->next)
				at = at->parent;
			if (at == top)
				return NULL;
			at = at->next;
		}
		may_enter = at->type == XML_ELEMENT_NODE;
	} while (!may_enter || strcmp((const char *)at->name, name) != 0);
	return at;
}

/* With no entities of the file's own, a value is one piece of text. */
static struct slice value_of(const xmlAttr *attribute)
{
	const xmlNode *text = attribute->children;

	return slice_trim(slice_of(text && text->content ? (const char *)text->content : ""));
}

struct slice xml_attribute(const xmlNode *node, const char *name)
{
	for (const xmlAttr *attribute = node ? node->properties : NULL; attribute;
	     attribute = attribute->next)
		if (strcmp((const char *)attribute->name, name) == 0)
			return value_of(attribute);
	return slice_of("");
}

const char *xml_text(struct catalog *catalog, const xmlNode *node)
{
	xmlChar *content = node ? xmlNodeGetContent(node) : NULL;
	const char *text = catalog_text(catalog, (const char *)content);

	catalog->out_of_memory |= node && !content;
	xmlFree(content);
	return text;
}

int xml_number(const xmlNode *node, const char *name, unsigned base, uint64_t *value,
	       struct eventdb_error *error)
{
	struct slice text = xml_attribute(node, name);

	if (!text.length)
		return error_set(error, -EINVAL, "the %s has no %s", node->name, name);
	if (slice_to_u64(text, base, value) < 0)
		return error_set(error, -EINVAL, "%s '%.*s' is not a number of up to 64 bits", name,
				 text.length < 40 ? (int)text.length : 40, text.start);
	return 0;
}

int xml_check_attributes(struct import *import, const xmlNode *node, const char *known,
			 struct eventdb_error *error)
{
	for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
		if (word_list_has(slice_of(known), (const char *)attribute->name))
			continue;

		struct slice text = value_of(attribute);
		autojson struct json_object *value =
			json_object_new_string_len(text.start, (int)text.length);

		if (!value)
			return error_no_memory(error);
		if (json_could_be_encoding(value))
			return error_set(
				error, -EINVAL,
				"the unknown attribute '%.60s' may be part of the encoding",
				attribute->name);
		import_ignore_key(import, (const char *)attribute->name);
	}
	return 0;
}

int xml_blame(int result, const struct found_file *file, const xmlNode *node,
	      struct eventdb_error *error)
{
	error_prefix(error, "%s: line %ld", file->shown, xmlGetLineNo(node));
	return result;
}
